"""What a kernel does while it waits for a page."""

import gc
from functools import cache
from importlib import import_module

import ipywidgets

from pmgames.core import load_content
from pmgames.games import GAMES
from pmgames_widgets.games.face import face_of
from pmgames_widgets.screen.templates import environment

MODULES = (
    "pmgames_widgets.pages.board.served_board",
    "pmgames_widgets.pages.seat.student",
    "sqlalchemy.dialects.sqlite",
)


def warm_up() -> None:
    load_ahead()
    ipywidgets.register_comm_target()  # it does this on import, which in the nursery is before there is a kernel


@cache
def load_ahead() -> None:
    for module in MODULES:
        import_module(module)
    for game in GAMES:
        load_content(face_of(game).game)
    for template in environment.list_templates(["html"]):
        if template.startswith(("games/", "pages/", "screen/")):
            environment.get_template(template)
    gc.freeze()  # or the collector would write to, and so copy, every page shared with the nursery
