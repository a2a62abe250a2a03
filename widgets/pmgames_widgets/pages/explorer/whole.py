"""The explorer as one screen, for a host with no Jupyter. `plot.js` draws its figures."""

from markupsafe import Markup

from pmgames_widgets.pages.explorer.controls import Controls
from pmgames_widgets.screen import render


class WholeExplorer(Controls):
    def __init__(self) -> None:
        super().__init__(None, lambda section: None)
        self.use_style("pages/explorer/whole.css")

    def draw(self) -> str:
        controls = Markup(super().draw())
        return render("pages/explorer/whole.html", controls=controls, section=self.section, tables=self.section.tables)
