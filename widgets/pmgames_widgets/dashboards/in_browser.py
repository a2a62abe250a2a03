"""The dashboards that run in a browser, where there is no kernel to show a notebook."""

from dataclasses import replace

from msgspec import structs

from pmgames_widgets.dashboards import FOLDER, About, Dashboard, shipped
from pmgames_widgets.screen import Screen

AS_ONE_SCREEN = {"explorer": "pmgames_widgets.pages.explorer.whole:WholeExplorer"}
SLIPS = Dashboard("slips", "Survey code slips", FOLDER, About(screen="pmgames_widgets.pages.slips.slips:Slips"))
"""It has no notebook. The page of paper kits leads to it."""


def in_browser() -> list[Dashboard]:
    screens = ((each, AS_ONE_SCREEN.get(each.route, each.about.screen)) for each in (*shipped(), SLIPS))
    return [replace(each, about=structs.replace(each.about, screen=screen)) for each, screen in screens if screen]


def screen_at(route: str) -> Screen:
    return next(each for each in in_browser() if each.route == route).screen()
