"""MAWC on screen: what the templates need to know, taken from one sight.

A draft holds words: `shipping:budget` and the like while hiring, `boost` while On Schedule is about to be spent,
and `coach` once advice has been asked for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from pmgames.core.match import Sight
from pmgames.display import count, listed
from pmgames.games.mawc import GAME, charts, rules, story
from pmgames.games.mawc.advice import Advice, advise
from pmgames.games.mawc.content import AREAS, FULL, TIERS, Card, Option
from pmgames.games.mawc.debrief import MawcDebrief, from_events
from pmgames.games.mawc.state import ON_SCHEDULE, WINS, Actions, Choose, Effect, Hire, Ignore, State
from pmgames_widgets.games.face import Face
from pmgames_widgets.screen import Job


@dataclass(frozen=True)
class Offer:
    """One way to answer the card, and where it would leave the project."""

    action: Actions
    name: str
    does: str
    after: State


class MawcFace(Face):
    game = GAME
    blurb = (
        "Rescue a shop’s order system. Hire a team, then face one risk a week, and get efficiency to 100% "
        "before money or time runs out. Play alone, or decide as a group. A game takes five to ten minutes."
    )
    seat_names = ("Project manager",)
    areas, tiers, story, charts = AREAS, TIERS, story, charts
    view: State

    def __init__(self, sight: Sight, draft: Sequence[str] = ()) -> None:
        super().__init__(sight, draft if sight.question else ())
        self.picked = [next((tier for tier in TIERS if f"{area}:{tier}" in self.draft), "") for area in AREAS]
        self.draws_on_schedule = self.view.kind == ON_SCHEDULE
        self.boosting = "boost" in self.draft and self.view.held > 0

    def progress(self) -> str:
        view = self.view
        return f"Week {view.week} of {view.content.last_week}" if view.team else "Hiring"

    def prompt(self) -> str:
        view = self.view
        if view.ending:
            return f"{'Project won!' if view.ending in WINS else 'Project lost.'} {story.why_it_ended(view)}"
        if not self.sight.question:
            return f"{self.names[0]} is {f'deciding on {view.card.name}' if view.card else 'hiring a team'}."
        if view.card:
            task = "choose what to do" if len(self.sight.legal) > 1 else "there is no choice, so accept it"
            return f"You drew {view.card.name}: {task}."
        open_areas = [area.name for area, tier in zip(view.content.areas, self.picked, strict=True) if not tier]
        if not any(self.picked):
            return "Choose one vendor for each of the four areas."
        budget, efficiency, cards = self.totals
        task = f"Choose for {listed(open_areas)}." if open_areas else "Happy with this team? Hire it."
        return f"{task} {story.dollars(budget)} left, {efficiency}% efficiency, {count(cards, 'risk card')}."

    def tips(self) -> Iterator[tuple[str, str]]:
        view, content = self.view, self.view.content
        if not self.sight.question or self.coach:  # a tip would cover the coach
            return
        if not view.team:
            yield (
                "hire",
                "A cheaper vendor leaves you more money, but puts more risk cards in the deck that you must face.",
            )
            return
        if view.doubled:
            yield "doubled", "This card’s costs, losses and added weeks are doubled. The buttons already count that in."
        if view.held:
            yield "held", f"{content.on_schedule.name} works once. You can save it for a card that really hurts."
        stay = count(content.weeks_to_win, "week")
        yield "goal", f"Win by staying at 100% efficiency for {stay} in a row, or by getting through the whole deck."
        if any(view.effect(action).weeks for action in rules.legal(view)):
            yield (
                "weeks",
                "An added week puts one more card in the deck: one more bill, but one more chance to improve.",
            )
        if view.efficiency == FULL:
            yield "cap", "Efficiency cannot pass 100%. What counts now is not slipping, and not running out of money."

    def toggle(self, word: str) -> Markup:
        """Attributes for a button that puts a word in the draft, or takes it out."""
        others = [other for other in self.draft if other != word]
        return self.pick(others if word in self.draft else [*others, word])

    def pick_vendor(self, area: str, tier: str) -> Markup:
        chosen = dict(zip(AREAS, self.picked, strict=True)) | {area: tier}
        return self.pick([f"{area}:{tier}" for area, tier in chosen.items() if tier])

    @property
    def totals(self) -> tuple[int, int, int]:
        """Budget, efficiency and risk cards with the vendors picked so far."""
        effect = self.view.hiring(self.picked)
        return self.view.budget - effect.cost, self.view.efficiency_after(effect), effect.weeks

    @property
    def hire(self) -> Hire | None:
        return Hire(tuple(self.picked)) if Hire(tuple(self.picked)) in self.sight.legal else None

    def objection(self) -> str:
        return GAME.objection(self.view, 0, Hire(tuple(self.picked))) if all(self.picked) and not self.hire else ""

    def offers(self) -> list[Offer]:
        """A held On Schedule has buttons of its own, so that the card's options are listed only once."""
        moves = [move for move in rules.legal(self.view) if isinstance(move, Choose)]
        return [self.offer(move) for move in moves if self.draws_on_schedule or move.boost == self.boosting]

    def ignoring(self) -> Offer | None:
        return self.offer(Ignore()) if Ignore() in rules.legal(self.view) else None

    def offer(self, action: Actions) -> Offer:
        does = ", ".join(story.consequences(self.view.effect(action))) or "no cost"
        return Offer(action, story.move_name(self.view, action), does, rules.apply(self.view, 0, action)[0])

    @staticmethod
    def printed(part: Card | Option) -> str:
        return ", ".join(story.consequences(Effect(part.cost, part.efficiency, part.weeks)))

    @property
    def can_ask(self) -> bool:
        return self.view.coach and len(self.sight.legal) > 1

    @cached_property
    def coach(self) -> Job[Advice] | None:
        if not self.can_ask or "coach" not in self.draft:
            return None
        return self.context.job(advise, self.view, [self.hire] if self.hire else None)

    @cached_property
    def scores(self) -> list[tuple[int, int, int]]:
        """The score sheet: week, budget and efficiency."""
        facts = (event.facts for event in self.sight.events if "budget" in event.facts)
        return [(fact["week"], fact["budget"], fact["efficiency"]) for fact in facts]

    @cached_property
    def debriefing(self) -> Job[MawcDebrief]:
        return self.context.job(from_events, self.view.content, tuple(self.sight.events))
