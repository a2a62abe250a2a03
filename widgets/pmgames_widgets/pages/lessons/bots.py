"""Experiments in which bots play the games."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, ClassVar

from pmgames.core.protocol import Bot
from pmgames.errors import InputError
from pmgames.exercises import bot_games
from pmgames.exercises.bot_games import FLOAT_GAMES, MAWC_GAMES
from pmgames.exercises.recipe import Recipe
from pmgames.games.mawc.advice import win_rate
from pmgames.games.mawc.content import AREAS, TIERS
from pmgames.games.mawc.state import WINS, Team
from pmgames.margins import margin
from pmgames_widgets.pages.lessons.lab import PLUS_MINUS, Block, Knob, LongLab, Table

LOSSES = {"broke": "Money", "late": "Time", "collapsed": "Efficiency"}
VERDICTS_A_RUN = 5
RIVALS: dict[str, tuple[str, Team | None]] = {
    "Investor: all budget": ("investor", ("budget",)),
    "Analyst: its own team": ("analyst", None),
}


def _named(names: Iterable[str]) -> dict[str, str]:
    return {name: name.title() for name in names}


def _team_knobs(tier: str) -> dict[str, Knob]:
    return {area: Knob("IT" if area == "it" else area.title(), _named(TIERS), tier) for area in AREAS}


def _team_name(team: Team) -> str:
    return f"all {team[0]}" if len(set(team)) == 1 else ", ".join(team)


def _mean(values: Sequence[int]) -> str:
    return f"{fmean(values):.1f}{PLUS_MINUS}{margin(values):.1f}"


def _play(
    bot: str | Bot, team: Team | None, scenario: str, deals: int = 0, leg: int = 0, legs: int = 1
) -> Generator[float, None, list[str]]:
    """Yield the progress of this `leg` of a race. Return the win rate, and what most often ran out."""
    endings: Counter[str] = Counter()
    for batch in bot_games.mawc_games(bot, team, scenario, deals):
        endings.update(batch)
        yield (leg + endings.total() / MAWC_GAMES) / legs
    rate = win_rate(sum(endings[ending] for ending in WINS), MAWC_GAMES)
    worst = max(LOSSES, key=endings.__getitem__)
    return [f"{rate.value:.0%}{PLUS_MINUS}{100 * rate.margin:.0f}", LOSSES[worst] if endings[worst] else "–"]


class FloatTables(LongLab):
    """Short games of FLOAT! between six bots. With `you`, one of them can break ranks."""

    title = "A table of bots"
    buttons: ClassVar[Mapping[str, str]] = {"run": f"Play {FLOAT_GAMES} games"}
    header = ("Table", "Project days", "Takeovers", "Your $")

    def __init__(self, *, you: bool = False, **start: object) -> None:
        self.you = you
        super().__init__(**start)

    def make_knobs(self) -> dict[str, Knob]:
        if not self.you:
            return {"others": Knob("Everyone is a", _named(bot_games.HABITS), "miser")}
        return {
            "yours": Knob("Among five traders, you are a", _named(("trader", "miser")), "trader"),
            "fee": Knob("A takeover is paid for by", {"company": "Whoever failed", "owner": "The owner"}, "company"),
        }

    def work(self, **knobs: Any) -> Iterator[float]:
        others, fee = knobs.get("others", "trader"), knobs.get("fee", "company")
        yours = knobs.get("yours", others)
        games: list[tuple[int, int, int]] = []
        for batch in bot_games.float_games(yours, others, fee):
            games += batch
            yield len(games) / FLOAT_GAMES
        days, takeovers, money = zip(*games, strict=True)
        name = f"You: {yours}; {fee} pays" if self.you else f"All {others}s"
        self.rows.append([name, _mean(days), f"{fmean(takeovers):.1f}", _mean(money)])


class Teams(LongLab):
    """A team and a manager play MAWC many times."""

    title = "Hire and play"
    buttons: ClassVar[Mapping[str, str]] = {"run": f"Play {MAWC_GAMES:,} games"}
    header = ("Manager and team", "Wins", "Most often short of")

    def __init__(self, scenario: str = "printed", **start: object) -> None:
        self.scenario = scenario
        super().__init__(**start)

    def make_knobs(self) -> dict[str, Knob]:
        manager = {"bot": Knob("Manager", _named(("thrifty", "investor")), "thrifty")}
        if self.scenario == "printed":
            return manager | {"tier": Knob("All four vendors", _named(TIERS), "premium")}
        return manager | _team_knobs("budget")

    def work(self, **knobs: Any) -> Iterator[float]:
        team = tuple(knobs.get(area) or knobs["tier"] for area in AREAS)
        result = yield from _play(knobs["bot"], team, self.scenario)
        self.rows.append([f"{knobs['bot'].title()}: {_team_name(team)}", *result])


class Verdicts(LongLab):
    """Single games of MAWC, each split into judgement and luck."""

    title = "Judgement and luck, game by game"
    buttons: ClassVar[Mapping[str, str]] = {"run": f"Play {VERDICTS_A_RUN} games"}
    header = ("Game", "Start", "Choices", "Cards", "Result")
    findings = ("rows", "played")

    def __init__(self) -> None:
        super().__init__()
        self.played: Counter[str] = Counter()

    def make_knobs(self) -> dict[str, Knob]:
        return {"bot": Knob("Manager", _named(("analyst", "investor")), "analyst")}

    def work(self, **knobs: Any) -> Iterator[float]:
        bot = knobs["bot"]
        for game in range(VERDICTS_A_RUN):
            yield game / VERDICTS_A_RUN
            self.played[bot] += 1
            split = bot_games.judged_game(bot, self.played[bot])
            start, choices, result = (round(100 * part) for part in (split.expected, split.judgement, split.result))
            moves = (
                f"{points:+}".replace("-", "−") if points else "0" for points in (choices, result - start - choices)
            )
            self.rows.append([f"{bot.title()} {self.played[bot]}", start, *moves, "Won" if result else "Lost"])


class BotRace(LongLab):
    """Race a bot against the game's own, in the hard scenario: one set by its knobs, or a function of yours."""

    title = "Race your bot"
    buttons: ClassVar[Mapping[str, str]] = {"run": f"Race {MAWC_GAMES:,} games", "deal": "Switch to fresh deals"}
    header = ("Bot", "Wins", "Most often short of")
    findings = ("rows", "rivals", "tries")

    def __init__(self, bot: Bot | None = None) -> None:
        if not (bot is None or callable(bot)):
            raise InputError("Give the bot itself, without brackets after its name: BotRace(my_bot).")
        self.bot, self.deals, self.tries = bot, 0, 0
        self.rivals: dict[str, list[str]] = {}
        super().__init__()

    def make_knobs(self) -> dict[str, Knob]:
        prices = {
            "point": Knob("A point of efficiency is worth", range(0, 4001, 250), 500, "${:,}"),
            "week": Knob("Avoiding an added week is worth", range(0, 30_001, 2500), 10_000, "${:,}"),
            "on_schedule": Knob("Spend On Schedule if it gains over", range(0, 60_001, 5000), 60_000, "${:,}"),
            "reserve": Knob("Take the cheapest option when below", range(0, 100_001, 10_000), 50_000, "${:,}"),
        }
        return _team_knobs("standard") | ({} if self.bot else prices)

    def work(self, **knobs: Any) -> Iterator[float]:
        team = tuple(knobs.pop(area) for area in AREAS)
        unraced = [] if self.rivals else list(RIVALS.items())
        try:
            yours = yield from _play(self.bot or Recipe(**knobs), team, "hard", self.deals, 0, 1 + len(unraced))
        except Exception as error:  # a student's own function can fail in any way
            raise InputError(f"Your bot stopped. {type(error).__name__}: {error}") from None
        for leg, (name, rival) in enumerate(unraced, 1):
            self.rivals[name] = yield from _play(*rival, "hard", self.deals, leg, 1 + len(unraced))
        self.tries += 1
        prices = "".join(f"; ${dollars:,}" for dollars in knobs.values())
        self.rows.append([f"Try {self.tries}: {_team_name(team)}{prices}", *yours])

    def report(self) -> Iterator[Block]:
        yield f"Set of deals {self.deals + 1}."
        if self.rows:
            yield Table(self.header, [*([name, *result] for name, result in self.rivals.items()), *self.rows])

    def do_deal(self) -> None:
        if self.job:
            self.job.drop()
        self.deals, self.rows, self.rivals, self.job = self.deals + 1, [], {}, None
