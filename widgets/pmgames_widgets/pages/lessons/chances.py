"""Experiments with chance that answer as soon as a knob is turned."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, floor

from pmgames.display import count
from pmgames.exercises import odds
from pmgames.exercises.paths import check_small
from pmgames.schedule import Project, simulate
from pmgames.schedule.risk import Simulation
from pmgames_widgets.pages.lessons.lab import Bar, Bars, Block, Knob, Lab, Table, percent

LOSS, POLICY = 50_000, 12_000


class Crews(Lab):
    """Crews of 8 to 12 days each, side by side or one after another."""

    title = "Waiting for the crews"

    def make_knobs(self) -> dict[str, Knob]:
        ways = {"parallel": "Side by side", "series": "One after another"}
        return {"crews": Knob("Crews", range(1, 7), 1), "way": Knob("They work", ways, "parallel")}

    def report(self) -> Iterator[Block]:
        crews, combine = self.now["crews"], max if self.now["way"] == "parallel" else sum
        days = odds.combined(odds.CREW_DAYS, crews, combine)
        plan = combine([sum(odds.CREW_DAYS) // len(odds.CREW_DAYS)] * crews)
        yield f"The plan says {plan} days. The chance of keeping to it is {percent(odds.at_most(days, plan))}."
        yield f"On average the work takes {odds.mean(days):.1f} days."
        bars = [Bar(f"{n} days{', late' * (n > plan)}", float(p), percent(float(p)), n > plan) for n, p in days.items()]
        yield Bars("When is the last crew done?", bars, max(0.4, *(bar.size for bar in bars)))


class Forecast(Lab):
    """A project with three-point estimates, simulated."""

    title = "Promise a date"

    def __init__(self, project: Project) -> None:
        self.project = check_small(project)
        super().__init__()

    @cached_property
    def result(self) -> Simulation:
        return simulate(self.project, trials=10_000, seed=1)

    def make_knobs(self) -> dict[str, Knob]:
        plan = ceil(self.result.planned)
        days = range(min(plan, floor(self.result.percentile(1))), max(plan, ceil(self.result.percentile(99))) + 1)
        return {"promise": Knob("You promise", days, plan, f"{{}} {self.project.unit}s")}

    def report(self) -> Iterator[Block]:
        result, promise, span = self.result, self.now["promise"], self.project.span
        chance = result.chance(promise)
        yield f"You keep your promise in {percent(chance)} of {result.trials:,} trials (± {result.margin(chance):.0%})."
        shares = {day: result.chance(day) - result.chance(day - 1) for day in self.knobs["promise"].values}
        bars = [Bar(span(day) + ", late" * (day > promise), p, percent(p), day > promise) for day, p in shares.items()]
        yield Bars("How long it took, rounded up", bars, max(shares.values()))
        sometimes = {id: share for id, share in result.criticality.items() if share}
        bars = [Bar(self.project[id].label, share, percent(share)) for id, share in sometimes.items()]
        yield Bars("How often each activity was critical", bars)


class SpareDay(Lab):
    """What moving one day from a seller's card to a buyer's does to their chances."""

    title = "Sell a day"

    def make_knobs(self) -> dict[str, Knob]:
        return {
            "seller_steps": Knob("Steps the seller needs", range(1, 8), 4),
            "seller_days": Knob("Days on the seller’s card", range(1, 4), 2),
            "buyer_steps": Knob("Steps the buyer needs", range(1, 8), 3),
        }

    def report(self) -> Iterator[Block]:
        steps, days, needed = self.now["seller_steps"], self.now["seller_days"], self.now["buyer_steps"]
        kept, sold = odds.chance_to_finish(steps, days), odds.chance_to_finish(steps, days - 1)
        bought = odds.chance_to_finish(needed, 1)
        yield f"The seller’s chance falls {100 * (kept - sold):.0f} points. The buyer’s rises {100 * bought:.0f}."
        chances = {"Seller, before": kept, "Seller, after": sold, "Buyer, before": 0.0, "Buyer, after": bought}
        yield Bars("Chance of finishing in time", [Bar(who, p, percent(p)) for who, p in chances.items()])


class Insurance(Lab):
    """Carry several risks, or insure them all."""

    title = "Insure, or take the risk?"

    def make_knobs(self) -> dict[str, Knob]:
        return {
            "risks": Knob("Risks of $50,000", range(1, 9), 1),
            "chance": Knob("Chance of each", range(2, 51, 2), 20, "{}%"),
            "cash": Knob("Your cash", range(25_000, 300_001, 25_000), 300_000, "${:,}"),
        }

    def report(self) -> Iterator[Block]:
        cash, price = self.now["cash"], POLICY * self.now["risks"]
        losses = odds.losses(self.now["risks"], self.now["chance"], LOSS)
        rows = [
            ["Take the risks", f"${odds.mean(losses):,.0f}", percent(1 - odds.at_most(losses, cash - 1))],
            ["Insure them all", f"${price:,}", percent(price >= cash)],
        ]
        yield Table(["Choice", "Average cost", "Chance of going broke"], rows)
        bars = [
            Bar(f"${loss:,}{', broke' * (loss >= cash)}", float(p), percent(float(p)), loss >= cash)
            for loss, p in losses.items()
        ]
        yield Bars("What you lose without insurance", bars)


class Contest(Lab):
    """How often the better of two managers comes out ahead."""

    title = "Does the better manager win?"

    def make_knobs(self) -> dict[str, Knob]:
        games = {n: str(n) for n in (1, 3, 10, 30, 100, 300)}
        return {
            "games": Knob("Games each", games, 1),
            "rate": Knob("Against 50%, the better one wins", range(55, 96, 5), 60, "{}%"),
        }

    def report(self) -> Iterator[Block]:
        ahead, level, behind = odds.contest(self.now["rate"], 50, self.now["games"])
        chances = {"Ahead": ahead, "Level": level, "Behind": behind}
        bars = [Bar(label, p, percent(p), label == "Behind") for label, p in chances.items()]
        yield Bars(f"After {count(self.now['games'], 'game')} each, the better manager is", bars)


class Checks(Lab):
    """How often to stop and check a job that may go off course."""

    title = "How often should you check?"

    def make_knobs(self) -> dict[str, Knob]:
        return {
            "chance": Knob("Daily chance of going off course", range(0, 31), 10, "{}%"),
            "hours": Knob("A check takes", {8: "A whole day", 4: "Half a day", 1: "An hour"}, 8),
        }

    def report(self) -> Iterator[Block]:
        gaps = [gap for gap in range(1, odds.JOB_DAYS + 1) if odds.JOB_DAYS % gap == 0]
        extra = {gap: odds.checks_and_rework(gap, self.now["chance"], self.now["hours"]) for gap in gaps}
        totals = {gap: odds.JOB_DAYS + sum(days) for gap, days in extra.items()}
        names = {gap: f"Every {gap} days" for gap in gaps} | {1: "Every day", odds.JOB_DAYS: "Only at the end"}
        best = min(totals, key=totals.__getitem__)
        checks, rework = extra[best]
        yield f"Quickest: check {names[best].lower()}. Checks then take {checks:.1f} days, and rework {rework:.1f}."
        bars = [Bar(names[gap], days, f"{'◆ ' * (gap == best)}{days:.1f}") for gap, days in totals.items()]
        yield Bars("Days for the whole job, on average", bars, max(totals.values()))
