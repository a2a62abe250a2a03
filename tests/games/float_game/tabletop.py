"""A FLOAT! table at which a test turns the cards and the die by hand."""

from msgspec.structs import replace

from pmgames.core import Match
from pmgames.core.record import Step
from pmgames.games.float_game import GAME, Move, Roll, day
from pmgames.games.float_game.state import Activity

CALM = "On-Time Complete"


def card(name, sequence, owner, days=None, done=""):
    return Activity(name, sequence, owner, days, frozenset(done))


class Tabletop:
    def __init__(self, *cards, capital=(10, 10, 10), tokens=(), calm_days=True, **settings):
        """Day 1 of a phase in which `cards` were dealt. With `calm_days`, the calm event never runs out."""
        self.match = match = Match(GAME, list("ABCDEF"[: len(capital)]), seed=0, settings=settings)
        content = match.content
        if calm_days:
            content = replace(
                content, events=tuple(replace(e, copies=9) if e.name == CALM else e for e in content.events)
            )
        state = replace(GAME.start(content, len(capital), match.settings), activities=cards, undealt=())
        for seat, dollars in enumerate(capital):
            state = state.with_company(seat, capital=dollars, token=dict(tokens).get(seat, state.home))
        if not cards:
            state = GAME.start(content, len(capital), match.settings)
        match.state, events = day.begin_phase(state) if cards else (state, ())
        match.pending, match.events = GAME.pending(match.state), list(events)

    @property
    def state(self):
        return self.match.state

    @property
    def capital(self):
        return [company.capital for company in self.state.companies]

    def token(self, seat):
        return self.state.companies[seat].token

    def __getitem__(self, name):
        return self.state.named(name)

    def luck(self, *outcomes):
        self.match.follow([Step(chance=outcome) for outcome in outcomes])
        return self

    def do(self, action, seat=None):
        self.match.follow([Step(self.state.turn if seat is None else seat, action)])
        return self

    def roll(self, dots):
        return self.do(Roll()).luck(dots)

    def walk(self, route, dots=6):
        """Roll, then move: `"43S"` goes by zones 4 and 3 to storage."""
        return self.roll(dots).do(steps(route))

    def calm_turn(self, route="", dots=6):
        return self.luck(CALM).walk(route, dots)


def steps(route):
    return Move(tuple({"S": "storage", "C": "crane"}.get(place, place) for place in route))
