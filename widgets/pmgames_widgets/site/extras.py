"""The site's plain pages and files, which need no Python: the mentor's page and the paper kits."""

from typing import NamedTuple

from markupsafe import Markup

from pmgames_widgets.screen.templates import render, source
from pmgames_widgets.site.kits import LEFT_OUT, PAPERS, Offer, ready_made
from pmgames_widgets.site.own import Cards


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
    warnings: tuple[str, ...] = ()


def extras(cards: Cards) -> Extras:
    offers = ready_made(cards)
    kit = next((offer for offer in offers if offer.game == "float"), None)
    how = "No install and no technical help: from nothing to a room that is playing."
    pages = [_page("mentor", "Run FLOAT! in a room", how, kit=kit, pages=kit and _game_pages(kit))]
    if not offers:
        return Extras(pages, {}, (LEFT_OUT,))
    pages.append(_page("kits", "Paper kits", "Every game, ready to print on A4 or Letter.", offers=offers))
    kits = {offer.file(paper): kit for offer in offers for paper, kit in offer.kits.items()}
    warnings = dict.fromkeys(warning for kit in kits.values() for warning in kit.warnings)
    return Extras(pages, {name: kit.pdf for name, kit in kits.items()}, tuple(warnings))


def _page(route: str, title: str, blurb: str, **context: object) -> Page:
    html = render(f"site/{route}.html", style=Markup(source("site/guides.css")), papers=PAPERS, **context)
    return Page(route, title, Markup(html), blurb, source(f"site/{route}.svg"))


def _game_pages(offer: Offer) -> tuple[int, int]:
    """The first and last, without the checklist before them and the surveys after."""
    parts = [part for part in offer.kits["a4"].parts if not part.title.endswith("survey")]
    return parts[0].first_page, parts[-1].last_page
