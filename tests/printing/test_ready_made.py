"""What the site offers a mentor."""

import re
import sys

import pypdfium2

from pmgames.core import load_content
from pmgames.games import get_game
from pmgames.survey.codes import typed_code
from pmgames_widgets.dashboards.in_browser import in_browser
from pmgames_widgets.pages.slips.slips import Slips
from pmgames_widgets.site.extras import extras
from tests.printing.kits import MM
from tests.screens import Shown


def dead_links(offered):
    routes = [each.route for each in (*offered.pages, *in_browser())]
    links = {link for page in offered.pages for link in re.findall('href="([^"#]*)', page.html)}
    return links - {"./", *offered.files, *(f"{route}.html" for route in routes)}


def test_a_kit_is_ready_on_both_papers_with_own_cards_first_and_no_codes(monkeypatch):
    monkeypatch.setattr("pmgames_widgets.site.kits.GAMES", ["float"])
    offered = extras({"float": {"ours": load_content(get_game("float"))}})
    assert not dead_links(offered) and not offered.warnings
    assert len(offered.files) == 4 and 'href="kits/float-ours-a4.pdf"' in offered.pages[0].html
    first, last = map(int, re.search(r"pages (\d+) to (\d+)", offered.pages[0].html).groups())
    for paper, width in (("a4", 210), ("letter", 216)):
        with pypdfium2.PdfDocument(offered.files[f"kits/float-printed-{paper}.pdf"]) as pdf:
            assert round(pdf[0].get_width() / MM) == width
            pages = [page.get_textpage().get_text_bounded() for page in pdf]
        assert "The slips are not in this file" in pages[0] and "Keep it: both surveys" not in "".join(pages)
        assert "The aim" in pages[first - 1] and "Money" in pages[last - 1] and "Copy the code" in pages[last]


def test_without_typst_the_build_says_so_and_leaves_no_dead_link(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    offered = extras({})
    assert [page.route for page in offered.pages] == ["mentor"] and not dead_links(offered)
    assert "no paper kits" in offered.warnings[0] and "without its paper kits" in offered.pages[0].html


def test_every_class_gets_codes_of_its_own():
    page = Shown(Slips())
    sheets = [re.findall(r"<b>(\w+)</b>", html) for html in (page.html, page.do("renew"), Shown(Slips()).html)]
    assert [len(set(map(typed_code, sheet))) for sheet in sheets] == [72] * 3
    assert len(set(map(tuple, sheets))) == 3
