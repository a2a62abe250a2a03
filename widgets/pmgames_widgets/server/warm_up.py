"""What a kernel does while it waits for a page."""

import gc

from pmgames.games import GAMES
from pmgames_widgets.boards.face import face_of
from pmgames_widgets.screen.templates import environment


def warm_up() -> None:
    for game in GAMES:
        face_of(game)
    for template in environment.list_templates(
        filter_func=lambda name: name.startswith(("boards/", "screen/"))
    ):
        if template.endswith(".html"):
            environment.get_template(template)
    gc.freeze()
