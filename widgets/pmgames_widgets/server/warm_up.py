"""What the server and its spare kernels do before anyone comes."""

import gc

from pmgames.core import load_content
from pmgames.games import GAMES
from pmgames_widgets.games.face import face_of
from pmgames_widgets.hosts.logs import keep_log
from pmgames_widgets.screen.templates import environment


def warm_up(*folders: str) -> None:
    """Load the games, and compile the templates in these folders."""
    keep_log()
    for game in GAMES:
        load_content(face_of(game).game)
    for template in environment.list_templates(["html"]):
        if template.startswith(folders):
            environment.get_template(template)
    gc.freeze()  # so that the collector does not keep stopping every page to look through all this again
