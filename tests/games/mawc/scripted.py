"""Set up a position, and say which cards fall."""

import tomllib

from msgspec.structs import replace

from pmgames.core import load_content
from pmgames.core.content import check_content
from pmgames.games.mawc import GAME, Choose, Hire, rules
from pmgames.games.mawc.state import KINDS

PRINTED = load_content(GAME)
WILD = {"On Schedule": "on_schedule", "Double Shift": "double_shift"}


def position(tier="standard", content=PRINTED, **changes):
    state, _ = rules.apply(rules.start(content), 0, Hire((tier,) * 4))
    return replace(state, **changes)


def draw(state, name):
    areas = zip(KINDS, state.content.areas, strict=False)
    outcomes = [WILD[name]] if name in WILD else [next(k for k, a in areas if name in [c.name for c in a.cards]), name]
    for outcome in outcomes:
        assert rules.pending(state).odds[outcome]
        state, _ = rules.resolve(state, outcome)
    return state


def play(state, name, action=None):
    state, action = draw(state, name), action or Choose()
    assert action in rules.legal(state)
    return rules.apply(state, 0, action)[0]


def printed_data():
    return tomllib.loads(GAME.scenarios["printed"].read_text(encoding="utf-8"))


def small_content(**changes):
    """Seven risk cards, four of them dealt: small enough to solve exactly, and its piles run out."""
    data = printed_data() | {"starting_budget": 165_000, "starting_efficiency": 55, "last_week": 7} | changes
    keep = {
        "shipping": ["Retire the Vans"],
        "inventory": ["Water Damage", "Forklift Certified"],
        "it": ["Bean Bag Shopping", "Scrum Board"],
        "website": ["Website Crash", "Compiling Error"],
    }
    for area, names in keep.items():
        data[area]["cards"] = [card | {"copies": 1} for card in data[area]["cards"] if card["name"] in names]
        for tier in ("budget", "standard", "premium"):
            data[area][tier]["cards"] = 1
    return check_content(GAME, data, "small")
