"""The Parade of Trades: one building a week at a time, and many at once."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from pmgames.display import count
from pmgames.exercises.parade import ROOMS, TRADES, averages, parade
from pmgames_widgets.pages.lessons.lab import PLUS_MINUS, Bar, Bars, Block, Knob, Lab, LongLab, Table

DICE = {
    f"{low} or {high}" if low < high else f"Always {low}": (low, high)
    for low, high in [(5, 5), (4, 6), (3, 7), (2, 8), (1, 9), (1, 11)]
}


def _die(start: str) -> Knob:
    return Knob("Rooms a crew can do in a week", {name: name for name in DICE}, start)


class Parade(Lab):
    """Five trades follow each other through one building."""

    title = "One building, week by week"
    buttons: ClassVar[Mapping[str, str]] = {"week": "Next week", "finish": "To the end", "another": "New dice"}
    week = seed = 0

    def make_knobs(self) -> dict[str, Knob]:
        return {"die": _die("1 or 9")}

    def report(self) -> Iterator[Block]:
        played = parade(DICE[self.now["die"]], seed=self.seed)
        if not self.week:
            yield f"{ROOMS} empty rooms. The framers start next week."
            return
        over, turns = self.week >= len(played.weeks), played.weeks[: self.week][-1]
        yield f"Finished in {count(len(played.weeks), 'week')}." if over else f"Week {self.week}."
        yield Bars(
            "Rooms done", [Bar(t, turn.done, str(turn.done)) for t, turn in zip(TRADES, turns, strict=True)], ROOMS
        )
        rows = [
            [trade, turn.rolled or "–", turn.did if turn.rolled else "–", played.lost_by(place, self.week)]
            for place, (trade, turn) in enumerate(zip(TRADES, turns, strict=True))
        ]
        yield Table(["Trade", "Rolled", "Did", "Wasted so far"], rows)

    def do_turn(self, knob: str, value: str) -> None:
        super().do_turn(knob, value)
        self.week = 0

    def do_week(self) -> None:
        self.week += 1

    def do_finish(self) -> None:
        self.week = len(parade(DICE[self.now["die"]], seed=self.seed).weeks)

    def do_another(self) -> None:
        self.week, self.seed = 0, self.seed + 1


class Parades(LongLab):
    """The averages of many buildings. With `gaps`, the trades can be kept further apart."""

    title = "Many buildings"
    buttons: ClassVar[Mapping[str, str]] = {"run": "Build 500"}
    header = ("Crews", "Gap", "Weeks to finish", "Weeks of wages")

    def __init__(self, *, gaps: bool = False, **start: object) -> None:
        self.gaps = gaps
        super().__init__(**start)

    def make_knobs(self) -> dict[str, Knob]:
        gap = {"gap": Knob("Weeks between arrivals", range(1, 7), 1)} if self.gaps else {}
        return {"die": _die("Always 5"), **gap}

    def work(self, **knobs: Any) -> Iterator[float]:
        yield 0.5
        gap = knobs.get("gap", 1)
        found = averages(DICE[knobs["die"]], gap)
        self.rows.append(
            [knobs["die"], gap, f"{found.weeks:.1f}{PLUS_MINUS}{found.margin:.1f}", f"{found.weeks_on_site:.0f}"]
        )
