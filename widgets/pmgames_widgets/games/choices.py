"""What is chosen before a game starts: its size, its settings and its cards."""

from collections.abc import Mapping
from typing import Any, Self

from pmgames.core import Match
from pmgames.core.content import export_content, load_content
from pmgames.tables import Source
from pmgames_widgets.games.face import face_of

OWN = "own"


class Choices:
    """The state behind the fields of `games/choices.html`."""

    def __init__(self, game: str) -> None:
        self.face = face_of(game)
        self.game = self.face.game
        self.players = self.face.usual_players
        self.settings = self.game.settle(self.face.usual_settings)
        self.scenario = next(iter(self.game.scenarios))
        self._own: Any = None

    @classmethod
    def like(cls, match: Match) -> Self:
        choices = cls(match.game.name)
        choices.players, choices.settings = len(match.players), dict(match.settings)
        shipped = (name for name in match.game.scenarios if load_content(match.game, name) == match.content)
        choices.scenario = next(shipped, OWN)
        choices._own = match.content if choices.scenario == OWN else None
        return choices

    def scenarios(self) -> dict[str, str]:
        shipped = {name: load_content(self.game, name).title for name in self.game.scenarios}
        return shipped | ({OWN: f"{self._own.title} (your file)"} if self._own else {})

    @property
    def content(self) -> Any:
        return self._own if self.scenario == OWN else load_content(self.game, self.scenario)

    def update(self, fields: Mapping[str, str]) -> None:
        self.settings = self.game.settle({name: fields.get(name, value) for name, value in self.settings.items()})
        if fields.get("scenario") in self.scenarios():
            self.scenario = fields["scenario"]
        if fields.get("players", "") in map(str, self.game.table_sizes):
            self.players = int(fields["players"])

    def load(self, file: Source) -> None:
        self._own, self.scenario = load_content(self.game, file), OWN

    def export(self, suffix: str) -> tuple[str, bytes]:
        """The chosen shipped scenario, as a file to edit."""
        scenario = self.scenario if self.scenario != OWN else next(iter(self.game.scenarios))
        return f"{self.game.name}-{scenario}{suffix}", export_content(self.game, scenario, suffix)
