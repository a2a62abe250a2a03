"""What the site plan shows: its squares, the tokens and a route."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from pmgames.display import count, listed
from pmgames.games.float_game import routes, story
from pmgames.games.float_game.site import CRANE, SQUARES, ZONES, Place, Route, end_of
from pmgames.games.float_game.state import View
from pmgames_widgets.games.float_game import plan
from pmgames_widgets.games.float_game.plan import Arrow
from pmgames_widgets.screen.templates import do

STATUS_WORDS = {"ready": "Ready", "laid": "✓ Today", "done": "✓ Done", "blocked": "Not ready", "": ""}


@dataclass(frozen=True)
class Square:
    place: Place
    x: int
    y: int
    status: str
    way: Route | None
    """The route that a tap would lay, if the square is within reach."""
    label: str
    bricks: tuple[tuple[int, bool], ...]


@dataclass(frozen=True)
class Site:
    view: View
    names: tuple[str, ...]
    start: Place
    shown: Route
    """From `start`: the route being laid, the suggested one, or the last that someone took."""
    question: str | None = None
    """Set for the seat that is laying a route."""
    route: Route = ()

    plan, words = plan, STATUS_WORDS

    @property
    def laying(self) -> bool:
        return self.question is not None

    def pick(self, route: Route) -> Markup:
        return do("pick", question=self.question, draft=route)

    def squares(self) -> Iterator[Square]:
        view, activity = self.view, self.view.activity if self.view.working_on else None
        ways = routes.ways_on(view, self.route) if self.laying else {}
        laid = routes.worked_by(view, self.route) if self.route else frozenset()
        ready = view.ready_zones(activity) if activity else frozenset()
        for place, position in SQUARES.items():
            status = ""
            if activity and place in ZONES:
                done = place in activity.done
                status = "done" if done else "laid" if place in laid else "ready" if place in ready else "blocked"
            here = [seat for seat, company in enumerate(view.companies) if company.token == place]
            facts = [
                story.place_name(place).removeprefix("the ").capitalize(),
                "not in use" * (place == CRANE and not view.phase.crane),
                STATUS_WORDS[status].removeprefix("✓ ").replace("Today", "on your route").lower(),
                f"{listed(self.names[seat] for seat in here)} here" * bool(here),
                f"{count(len(ways[place]) - len(self.route), 'step')} away" if place in ways else "",
            ]
            label = ", ".join(filter(None, facts))
            bricks = tuple((each.sequence, place in each.done) for each in view.activities if place in ZONES)
            yield Square(place, *plan.corner(*position), status, ways.get(place), label, bricks)

    def tokens(self) -> list[tuple[float, float, float]]:
        """By seat. The mover's token walks along the route as it is laid."""
        places = [company.token for company in self.view.companies]
        spots = [
            plan.token_spot(place, places[:seat].count(place), places.count(place)) for seat, place in enumerate(places)
        ]
        if self.route:
            end = end_of(self.view.company.token, self.route)
            x, y, scale = plan.token_spot(end, 0, 1)
            shared = end in places and end != self.view.company.token
            spots[self.view.turn] = (x + 12 * shared, y + 8 * shared, scale)
        return spots

    def trail(self) -> tuple[str, list[Arrow]]:
        kind = "laid" if self.route else "hint" if self.laying else "past"
        return kind, plan.arrows(self.start, self.shown) if self.shown else []
