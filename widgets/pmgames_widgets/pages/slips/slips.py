"""Pairing-code slips to print, for a kit that was made without them."""

from pmgames.survey.codes import slip_codes
from pmgames_widgets.screen import Screen, render


class Slips(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.use_style("pages/slips/slips.css")
        self.codes = slip_codes()

    def draw(self) -> str:
        return render("pages/slips/slips.html", screen=self)

    def do_renew(self) -> None:
        self.codes = slip_codes()
