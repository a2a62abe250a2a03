"""A project: activities and the links between them. One that exists is valid, and has no loop."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from math import lcm

from pmgames.display import count, html_table
from pmgames.errors import InputError
from pmgames.schedule.exact import Number, exact, ratio, show, spell
from pmgames.schedule.network import Network, connect

MAX_ACTIVITIES = 100_000
MAX_LINKS = 1_000_000
MAX_DENOMINATOR_DIGITS = 500
LINK_KINDS = ("FS", "SS", "FF", "SF")
ROWS_DISPLAYED = 200


def make_exact(record: object, **labels: str) -> None:
    """Let a frozen record be given floats."""
    for name, label in labels.items():
        object.__setattr__(record, name, exact(getattr(record, name), label))


@dataclass(frozen=True, slots=True)
class Estimate:
    """A three-point estimate of a duration."""

    optimistic: Number
    most_likely: Number
    pessimistic: Number

    def __post_init__(self) -> None:
        make_exact(self, optimistic="optimistic", most_likely="most_likely", pessimistic="pessimistic")
        if not 0 <= self.optimistic <= self.most_likely <= self.pessimistic:
            raise InputError(
                "Estimates must run 0 ≤ optimistic ≤ most likely ≤ pessimistic, not "
                f"{show(self.optimistic)}, {show(self.most_likely)}, {show(self.pessimistic)}."
            )

    @property
    def mean(self) -> Number:
        return ratio(self.optimistic + 4 * self.most_likely + self.pessimistic, 6)

    @property
    def variance(self) -> Number:
        """As classical PERT has it: a sixth of the range, squared."""
        return ratio((self.pessimistic - self.optimistic) ** 2, 36)

    def __contains__(self, duration: Number) -> bool:
        return self.optimistic <= duration <= self.pessimistic

    def moved(self, old: Number, new: Number) -> "Estimate":
        """For a duration that went from `old` to `new`. It shifts, or shrinks in proportion where it would reach 0."""
        points = (self.optimistic, self.most_likely, self.pessimistic)
        if new < old and self.optimistic + new - old <= 0:
            return Estimate(*(ratio(point * new, old) for point in points))
        return Estimate(*(point + new - old for point in points))


@dataclass(frozen=True, slots=True)
class Crash:
    """The shortest that an activity can be made, and the price of each period saved."""

    duration: Number
    cost_per_period: Number

    def __post_init__(self) -> None:
        make_exact(self, duration="A crash duration", cost_per_period="A cost per period")
        if self.duration < 0 or self.cost_per_period < 0:
            raise InputError(
                f"A crash duration ({show(self.duration)}) and its cost per period "
                f"({show(self.cost_per_period)}) cannot be negative."
            )

    def moved(self, old: Number, new: Number) -> "Crash":
        """For a duration that went from `old` to `new`. What had no time to sell, and no price, gains none."""
        unpriced = self.duration == old and not self.cost_per_period
        return replace(self, duration=new) if new >= 0 and (unpriced or new < self.duration) else self


@dataclass(frozen=True, slots=True)
class Activity:
    id: str
    duration: Number
    name: str = ""
    estimate: Estimate | None = None
    crash: Crash | None = None
    normal_cost: Number = 0

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not self.id.strip():
            raise InputError(f"An activity's id must be some text, not {self.id!r}.")
        make_exact(self, duration=f"The duration of {self.id}", normal_cost="A normal cost")
        if self.duration < 0:
            raise InputError(f"{self.id} has a negative duration ({show(self.duration)}). Use 0 or more.")
        if self.crash and self.crash.duration > self.duration:
            raise InputError(
                f"The crash duration of {self.id} ({show(self.crash.duration)}) is longer than "
                f"its normal duration ({show(self.duration)})."
            )

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}" if self.name and self.name != self.id else self.id


@dataclass(frozen=True, slots=True)
class Link:
    """`kind` names the predecessor's end, then the successor's: FS is finish-to-start.

    With `percent`, the lag is that percentage of the predecessor's duration, and follows it when it changes.
    """

    predecessor: str
    successor: str
    kind: str = "FS"
    lag: Number = 0
    percent: bool = False

    def __post_init__(self) -> None:
        if self.kind not in LINK_KINDS:
            raise InputError(f"A link's kind must be FS, SS, FF or SF, not {self.kind!r}.")
        if type(self.lag) is not int or self.lag:
            make_exact(self, lag="A lag")

    @property
    def label(self) -> str:
        """'SS+2'; empty for a plain finish-to-start link."""
        if not self.lag:
            return "" if self.kind == "FS" else self.kind
        return f"{self.kind}{'+' if self.lag > 0 else ''}{spell(self.lag)}{'%' if self.percent else ''}"

    @property
    def share(self) -> Number:
        """How much of the predecessor's duration passes before this link lets go."""
        return (self.kind[0] == "F") + (ratio(self.lag, 100) if self.percent else 0)

    @property
    def wait(self) -> Number:
        """The part of the lag that is fixed."""
        return 0 if self.percent else self.lag


@dataclass(frozen=True, repr=False)
class Project:
    activities: Sequence[Activity]
    links: Sequence[Link] = ()
    name: str = ""
    unit: str = "day"
    warnings: Sequence[str] = field(default=(), compare=False)  # what its reader assumed or left out
    unpriced: Sequence[str] = field(default=(), compare=False)  # ids that its file gave a crash duration but no price
    network: Network = field(init=False, compare=False)

    def __post_init__(self) -> None:
        for name in ("activities", "links", "warnings", "unpriced"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        check_size(len(self.activities), len(self.links))
        if not self.activities:
            raise InputError("There are no activities.")
        _check_fractions(self.activities, self.links)
        ids = [activity.id for activity in self.activities]
        ends = [(link.predecessor, link.successor) for link in self.links]
        object.__setattr__(self, "network", connect(ids, ends))

    def position(self, id: str) -> int:
        if id not in self.network.position:
            raise InputError(f"There is no activity {id!r} in this project.")
        return self.network.position[id]

    def __getitem__(self, id: str) -> Activity:
        return self.activities[self.position(id)]

    def __contains__(self, id: object) -> bool:
        return id in self.network.position

    def with_durations(self, durations: Mapping[str, Number | float]) -> "Project":
        """A copy in which these activities take these times. Their estimates move with them."""
        activities = list(self.activities)
        for id, value in durations.items():
            old, duration = self[id], exact(value, f"The duration of {id}")
            estimate = old.estimate and old.estimate.moved(old.duration, max(0, duration))
            crash = old.crash and old.crash.moved(old.duration, duration)
            activities[self.position(id)] = replace(old, duration=duration, estimate=estimate, crash=crash)
        return replace(self, activities=activities)

    def with_warnings(self, *warnings: str) -> "Project":
        """A copy with more warnings. Its network is not checked again."""
        result = copy(self)
        object.__setattr__(result, "warnings", (*self.warnings, *warnings))
        return result

    def delayed(self, id: str, by: Number | float) -> "Project":
        """A copy in which one activity takes longer."""
        return self.with_durations({id: self[id].duration + exact(by, "A delay")})

    def predecessors(self) -> dict[str, str]:
        """Each activity's links as the plain table writes them: 'B;C SS+2'."""
        cells: dict[str, list[str]] = {activity.id: [] for activity in self.activities}
        for link in self.links:
            cells[link.successor].append(f"{link.predecessor} {link.label}".rstrip())
        return {id: ";".join(parts) for id, parts in cells.items()}

    def open_ends(self) -> list[int]:
        """The positions of activities that no successor is sure to outlast."""
        followed = {link.predecessor for link in self.links if link.kind == "FS" and link.lag >= 0}
        return [place for place, activity in enumerate(self.activities) if activity.id not in followed]

    def span(self, time: Number | float) -> str:
        """'1 day', '2.5 weeks'."""
        text = show(time)
        return f"{text} {self.unit}{'' if text == '1' else 's'}"

    def __repr__(self) -> str:
        size = f"{count(len(self.activities), 'activity', 'activities')}, {count(len(self.links), 'link')}"
        return f"<Project {self.name + ': ' if self.name else ''}{size}>"

    def _repr_html_(self) -> str:
        after = self.predecessors()
        rows = [(a.id, a.name, show(a.duration), after[a.id]) for a in self.activities[:ROWS_DISPLAYED]]
        caption = " ".join([self.name, *self.warnings, rows_left_out(len(self.activities))]).strip()
        return html_table(("Activity", "Name", f"{self.unit.title()}s", "Predecessors"), rows, caption)


def rows_left_out(rows: int) -> str:
    return f"The first {ROWS_DISPLAYED} of {rows:,} activities are shown." if rows > ROWS_DISPLAYED else ""


def check_size(activities: int, links: int = 0) -> None:
    if activities > MAX_ACTIVITIES:
        raise InputError(f"There are {activities:,} activities; the limit is {MAX_ACTIVITIES:,}.")
    if links > MAX_LINKS:
        raise InputError(f"There are more than {MAX_LINKS:,} links, which is the limit.")


def _check_fractions(activities: Sequence[Activity], links: Sequence[Link]) -> None:
    """Exact sums over thousands of unrelated denominators would fill the memory."""
    times = [*(a.duration for a in activities), *(link.lag for link in links)]
    times += [a.crash.duration for a in activities if a.crash]
    times += [time for a in activities if (e := a.estimate) for time in (e.optimistic, e.most_likely, e.pessimistic)]
    common, most = 1, 10**MAX_DENOMINATOR_DIGITS
    for denominator in {time.denominator for time in times}:
        if (common := lcm(common, denominator)) >= most:
            raise InputError(
                f"The times are fractions whose common denominator has more than {MAX_DENOMINATOR_DIGITS} digits, "
                "which is the limit. Round them to decimals."
            )
