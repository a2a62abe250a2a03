"""Overrun, a toy game: allow spare days for each job, and finish in the fewest."""

from functools import partial
from pathlib import Path

from pmgames.games.overrun import rules

from pmgames.core import Game

GAME = Game(
    name="overrun",
    title="Overrun",
    rules_version=2,
    earlier_rules={1: {"resolve": partial(rules.resolve, penalty=3)}},
    table_sizes=range(2, 9),
    low_score_wins=True,
    bot_seconds=0.1,
    content_type=rules.Content,
    scenarios={"standard": Path(__file__).with_name("standard.toml")},
    actions=rules.Allow,
    bots={"guesser": rules.guesser},
    start=rules.start,
    pending=rules.pending,
    legal=rules.legal,
    apply=rules.apply,
    resolve=rules.resolve,
    view=lambda state, seat: state,
    tell=lambda event, names: f"Days late: {event.facts['days']}.",
    standings=lambda view: [{"Days": days} for days in view.days],
    simulate=f"{__package__}.results:simulate",
    simulate_options={"players": "2 to 8."},
    debrief=f"{__package__}.results:debrief",
)
