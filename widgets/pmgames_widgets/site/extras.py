"""The site's plain pages and files, which need no Python. Add to them here."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup


class Page(NamedTuple):
    """It is written to ROUTE.html. With a `blurb` and a `picture` (SVG), it has a door on the front page."""

    route: str
    title: str
    html: Markup
    """What goes in `<main>`, usually a `.pm` around a `.pm-page`. A script in it runs each time that it is shown."""
    blurb: str = ""
    picture: str = ""


class Extras(NamedTuple):
    pages: list[Page]
    files: dict[str, bytes]
    """By their paths in the site. The button that fetches everything includes them."""


def extras(cards: Mapping[str, Mapping[str, Any]]) -> Extras:
    """`cards` is the instructor's own content, by game and scenario."""
    return Extras([], {})
