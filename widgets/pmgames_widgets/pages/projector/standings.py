"""Every table on one screen: a card each while they fit, and then a line each, in pages that turn by themselves."""

from markupsafe import Markup

from pmgames_widgets.pages.paging import Paged
from pmgames_widgets.pages.watch import Watch
from pmgames_widgets.screen import Context, Screen, render
from pmgames_widgets.screen.job import Pause

LINES_A_PAGE = 75
PAGE_SECONDS = 10
# In ems of a 16:9 screen, as classroom.css lays the cards out.
HEIGHT, CARD, SEAT = 37.5, 2.9, 1.9
COLUMNS, COLUMNS_ALONE = 4, 6


class Standings(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._page = 0
        self._turning: Pause | None = None

    def tick(self) -> bool:
        if not (self._turning and self._turning.over):
            return False
        self.do_standings_page(self._page + 1)
        return True

    def do_standings_page(self, number: int) -> None:
        self._page, self._turning = number, None

    def draw_standings(self, watch: Watch) -> Markup:
        alone = watch.table_size == 1
        rows = int(HEIGHT / (CARD + SEAT * watch.table_size))
        tables = (
            sorted(watch.tables, key=lambda each: each.stored.occupants[0].name.casefold()) if alone else watch.tables
        )
        page = Paged(tables, LINES_A_PAGE, self._page)
        if page.pages > 1 and not self._turning:
            self._turning = self.context.wait(PAGE_SECONDS)
        cards = len(tables) <= rows * (COLUMNS_ALONE if alone else COLUMNS)
        won = sum(bool(table.stored.match.winners) for table in tables)
        context = {"watch": watch, "page": page, "alone": alone, "cards": cards, "won": won}
        return Markup(render("pages/projector/standings.html", **context))
