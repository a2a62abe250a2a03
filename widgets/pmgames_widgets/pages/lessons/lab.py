"""An experiment with knobs to turn, which reports in sentences, bars and tables."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from pmgames.errors import InputError
from pmgames_widgets.pages.lessons.part import Part
from pmgames_widgets.screen.widget import CANNOT

PLUS_MINUS = "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}"
MOST_ROWS = 10
SECONDS_A_TICK = 0.25


class Knob(NamedTuple):
    """A slider over a range, whose value is shown through `form`; or a menu of values and their labels."""

    label: str
    values: range | Mapping[Any, str]
    start: Any
    form: str = "{}"


class Bar(NamedTuple):
    label: str
    size: float
    text: str
    marked: bool = False


class Bars(NamedTuple):
    caption: str
    bars: Sequence[Bar]
    full: float = 1


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


Block = str | Bars | Table


def percent(chance: float) -> str:
    """Never rounds to a certainty that is not one."""
    return "<1%" if 1e-12 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


class Lab(Part):
    """Keyword arguments set where the knobs start."""

    template = "lab"
    buttons: ClassVar[Mapping[str, str]] = {}
    progress: float | None = None
    problem = ""

    def __init__(self, **start: object) -> None:
        self.knobs = self.make_knobs()
        self.now: dict[str, Any] = {name: knob.start for name, knob in self.knobs.items()}
        for name, value in start.items():
            Lab.do_turn(self, name, str(value))

    def make_knobs(self) -> dict[str, Knob]:
        raise NotImplementedError

    def report(self) -> Iterable[Block]:
        raise NotImplementedError

    def do_turn(self, knob: str, value: str) -> None:
        if knob not in self.knobs:
            raise InputError(f"{CANNOT} There is no knob {knob!r}; there are: {', '.join(self.knobs)}.")
        values = {str(each): each for each in self.knobs[knob].values}
        if value not in values:
            raise InputError(f"“{self.knobs[knob].label}” cannot be {value}. It can be: {', '.join(values)}.")
        self.now[knob] = values[value]


class LongLab(Lab):
    """Works on request, a little at each tick, and keeps a row for each run so that they can be compared."""

    buttons: ClassVar[Mapping[str, str]] = {"run": "Run"}
    header: ClassVar[Sequence[str]]

    def __init__(self, **start: object) -> None:
        super().__init__(**start)
        self.rows: list[Sequence[object]] = []
        self._work: Iterator[float] = iter(())

    def work(self, **knobs: Any) -> Iterator[float]:
        """Yield the share done, and add to `rows`."""
        raise NotImplementedError

    def do_run(self) -> None:
        if self.progress is None:
            self._work, self.progress = self.work(**self.now), 0

    def tick(self) -> bool:
        if self.progress is None:
            return False
        until = time.monotonic() + SECONDS_A_TICK
        self.problem = ""
        try:
            while self.progress is not None and time.monotonic() < until:
                self.progress = next(self._work, None)
        except InputError as error:
            self.progress, self.problem = None, str(error)
        del self.rows[:-MOST_ROWS]
        return True

    def report(self) -> Iterable[Block]:
        return [Table(self.header, self.rows)] if self.rows else []
