"""A game on one device: set it up, play it alone or pass it around, save it and open it again."""

from pmgames.core import Match, Player
from pmgames.core.names import LONGEST_NAME, tidy_name
from pmgames.debrief.rewind import played_by
from pmgames.errors import InputError
from pmgames.games import new_match, replay
from pmgames.tables import Source
from pmgames_widgets.pages.board.choices import Choices
from pmgames_widgets.pages.board.stepping import Review, Stepping
from pmgames_widgets.pages.board.table import KernelTable
from pmgames_widgets.screen import render

PLAYING_ON = "Playing on starts a new game from this point, with the same dice. The original stays as it is."


class Board(Stepping):
    """`Board("float")` opens on a form for a new game; `Board(match)` shows a game that you started in code."""

    def __init__(self, game: str | Match = "float") -> None:
        super().__init__()
        self._choices = Choices(game if isinstance(game, str) else game.game.name)
        self._names = list(self._choices.face.seat_names)
        self._bots = ["", *[next(iter(self._choices.game.bots))] * (len(self._names) - 1)]
        self._setting_up = True
        self.original: Match | None = None
        self.use_style(self._choices.face.file("style.css"))
        if isinstance(game, Match):
            self._begin(game)
        self.refresh()

    @property
    def match(self) -> Match | None:
        """The game on the board, once there is one."""
        return self.table.match if self.table else None

    def _begin(self, match: Match) -> None:
        self.sit(KernelTable(match))
        self._setting_up = False

    def draw(self) -> str:
        if self.review:
            return self.draw_review(note=PLAYING_ON, can_play_on=True)
        if not self._setting_up:
            return self.draw_game("pages/board/board.html")
        choices = self._choices
        return render(
            "pages/board/setup.html",
            screen=self,
            choices=choices,
            seats=list(zip(self._names, self._bots, strict=True))[: choices.players],
            longest_name=LONGEST_NAME,
            rules=choices.face.rules(choices.content) if self.rules_open else "",
        )

    def tick(self) -> bool:
        return not self._setting_up and super().tick()

    def do_choose(self, **fields: str) -> None:
        """Keep what the form holds, so that it is still there after a look at the rules."""
        for seat in range(len(self._names)):
            self._names[seat] = fields.get(f"name_{seat}", self._names[seat])
            self._bots[seat] = fields.get(f"bot_{seat}", self._bots[seat])
        self._choices.update(fields)

    def do_start(self, **fields: str) -> None:
        self.do_choose(**fields)
        choices = self._choices
        players: list[Player] = []
        for name, bot in zip(self._names[: choices.players], self._bots, strict=False):
            players.append(Player(tidy_name(name, [player.name for player in players]), bot or None))
        self._begin(new_match(choices.game.name, players, settings=choices.settings, content=choices.content))
        self.original = None

    def do_setup(self, show: bool) -> None:
        self._setting_up = show or not self.table

    def do_save(self) -> None:
        if self.match:
            self.download(f"{self.match.game.name}-game.json", self.match.record().to_json())

    def do_open(self, file: Source) -> None:
        match = replay(file)
        if match.game is not self._choices.game:
            raise InputError(f"{file.name} is a game of {match.game.title}. Open it on that game’s page.")
        self._begin(match)
        self.original = None

    def do_review(self) -> None:
        if self.match:
            self.review = Review(self.match, self.match.game.title)

    def do_play_on(self) -> None:
        """In a game between bots, the user takes the seats that are to move."""
        if self.review and not self.review.position.over:
            position = self.review.position
            people = [seat for seat, player in enumerate(position.players) if not player.bot]
            original = self.original or self.match
            self._begin(played_by(position, people or position.waiting_for))
            self.original, self.review = original, None

    def do_original(self) -> None:
        if self.original:
            self._begin(self.original)
            self.original = None

    def do_load_content(self, file: Source) -> None:
        self._choices.load(file)

    def do_export_content(self, suffix: str) -> None:
        self.download(*self._choices.export(suffix))
