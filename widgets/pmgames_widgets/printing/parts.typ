// What every kit is made of. Black on white only; the printed area is the same on A4 and on Letter.

#import "/palette.typ": ink, pale

#let wide = 186mm
#let tall = 248mm
#let ruled = 0.5pt + ink
#let cut = (thickness: 0.5pt, paint: ink, dash: "dashed")

#let breakable(word) = word.text.clusters().join(sym.hyph.soft)

// Breaks only the words that are too wide for a line of their own.
#let within(width, body) = {
  show regex("\S{6,}"): word => context if measure(word).width > width { breakable(word) } else { word }
  body
}

// Fills the space that it is given, in the largest type at which `body` fits. Size text inside it in em.
#let fit(body, size: 12pt, at: left + top) = layout(room => {
  let sized(size) = {
    set text(size: size)
    set par(leading: 0.45em, spacing: 0.7em)
    within(room.width, body)
  }
  let size = size
  while size > 3pt and measure(sized(size), width: room.width).height > room.height { size *= 0.92 }
  block(width: room.width, height: room.height, align(at, sized(size)))
})

#let caption(words) = text(size: 8pt, tracking: 0.3pt, upper(words))
#let tick = box(width: 3.4mm, height: 3.4mm, baseline: 0.6mm, stroke: ruled)

// Starts a part of the kit on a new page, and lists it on the first.
#let part(title, copies: "One for each table") = {
  pagebreak(weak: true)
  [#metadata((title: title, copies: copies))<part>]
  place(hide(heading(level: 1, title)))  // a bookmark; the page's header shows the title
}

// Pieces to cut out, edge to edge so that one cut serves two.
#let cut-out(pieces, across: 3, height: 62mm) = grid(
  columns: (wide / across,) * across,
  rows: height,
  ..pieces.map(piece => grid.cell(stroke: cut, inset: 3mm, breakable: false, piece)),
)

#let card(deck, body, foot: none, size: 12pt, at: left + top) = grid(
  columns: 100%,
  rows: (4mm, 1fr) + if foot != none { (4mm,) },
  row-gutter: 1.5mm,
  block(stroke: (bottom: 1pt), fit(size: 8pt, strong(upper(deck)))),
  fit(body, size: size, at: at),
  ..if foot != none { (fit(size: 8pt, at: left + bottom, foot),) },
)

#let copies(cards, draw) = cards.map(each => (draw(each),) * each.copies).sum(default: ())

// A token is told from the others by its mark, never by a colour.
#let token(mark, name) = grid(
  columns: 100%,
  rows: (1fr, 3.5mm),
  row-gutter: 1mm,
  align(center + horizon, circle(radius: 6mm, inset: 0pt, stroke: 2pt, align(center + horizon, text(15pt, strong(mark))))),
  fit(size: 9pt, at: center + horizon, name),
)
#let tokens(pieces) = cut-out(pieces, across: 8, height: 23.25mm)

// A marked place on a board.
#let slot(body, ..style) = block(
  width: 100%, height: 100%, inset: 2.5mm, radius: 2mm, stroke: 1pt, ..style, fit(body, at: center + horizon),
)

// A table to write in. A row is its first few cells; the rest stay empty.
#let sheet(columns, header, rows, height: 7.5mm) = table(
  columns: columns,
  rows: (auto, height),
  stroke: ruled,
  inset: (x: 1.5mm, y: 1mm),
  fill: (_, y) => if y == 0 { pale },
  table.header(..header.map(name => table.cell(inset: 1.5mm, align: horizon, text(9.5pt, strong(name))))),
  ..rows.map(row => (
    row.map(cell => table.cell(breakable: false, fit(cell, size: 10.5pt, at: left + horizon)))
      + ([],) * (header.len() - row.len())
  )).flatten(),
)

#let prose(nodes) = for node in nodes {
  if type(node) == str { if node.trim() == "" [ ] else { node }; continue }
  let inside(..tags) = node.children.filter(child => type(child) != str and child.tag in tags.pos())
  let each(..tags) = inside(..tags).map(child => prose(child.children))
  if node.tag in ("h2", "h3", "summary") { heading(level: 2, prose(node.children)) }
  else if node.tag == "p" { parbreak(); prose(node.children); parbreak() }
  else if node.tag == "ul" { list(..each("li")) }
  else if node.tag == "ol" { enum(..each("li")) }
  else if node.tag in ("b", "strong") { strong(prose(node.children)) }
  else if node.tag in ("i", "em") { emph(prose(node.children)) }
  else if node.tag == "table" {
    table(
      columns: (1fr, 3fr), stroke: (_, _) => (top: 0.3pt, bottom: 0.3pt), inset: (x: 1mm, y: 1.3mm),
      ..inside("tr").map(row => {
        let (head, ..rest) = row.children.filter(child => type(child) != str).map(cell => prose(cell.children))
        (within(wide / 4 - 2mm, strong(head)), rest.join[ ]).map(table.cell.with(breakable: false))
      }).flatten(),
    )
  } else { prose(node.children) }
}

#let contents = context {
  let starts = query(<part>).map(found => (found.value, found.location().page()))
  let ends = starts.slice(1).map(((_, page)) => page - 1) + counter(page).final()
  let parts = starts.zip(ends).map((((part, first), last)) => part + (first_page: first, last_page: last))
  [#metadata(parts)<contents>]
  table(
    columns: (auto, 1fr, auto, auto), stroke: (_, _) => (bottom: 0.3pt), inset: 2mm,
    table.header([], [*Part*], [*Pages*], [*Copies*]),
    ..parts.map(part => (
      tick,
      part.title,
      if part.first_page == part.last_page [#part.first_page] else [#part.first_page–#part.last_page],
      part.copies,
    )).flatten(),
  )
}

#let kit(paper: "a4", game: "", title: "", body) = {
  let (width, height) = (a4: (210mm, 297mm), us-letter: (215.9mm, 279.4mm)).at(paper)
  set document(title: game + ": " + title)
  // Both fonts come with Typst. For a script that they lack, it looks among the computer's own.
  set text(font: ("Libertinus Serif", "DejaVu Sans Mono"), size: 11pt, fill: ink, lang: "en")
  set page(
    paper: paper,
    margin: (x: (width - wide) / 2, top: (height - tall) / 2 + 2mm, bottom: (height - tall) / 2 - 2.1mm),
    header-ascent: 3mm,
    header: context {
      let begun = query(<part>).filter(found => found.location().page() <= here().page())
      if begun != () { text(10pt)[*#game* · #begun.last().value.title #h(1fr) #here().page()] }
    },
  )
  show heading.where(level: 2): set text(13pt)
  show regex("\S{35,}"): breakable
  body
}
