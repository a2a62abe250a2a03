"""Risks that may or may not happen."""

from dataclasses import dataclass

from pmgames.errors import InputError
from pmgames.schedule.exact import Number, show
from pmgames.schedule.project import make_exact


@dataclass(frozen=True, slots=True)
class RiskEvent:
    """Something that may happen. It adds `impact` to one activity or, without one, to the project's finish."""

    name: str
    probability: Number
    impact: Number
    activity: str | None = None

    def __post_init__(self) -> None:
        make_exact(self, probability=f"The probability of {self.name}", impact=f"The impact of {self.name}")
        if not 0 <= self.probability <= 1:
            raise InputError(
                f"The probability of {self.name} must be from 0 to 1 (0% to 100%), not {show(self.probability)}."
            )
        if self.impact < 0:
            raise InputError(f"The impact of {self.name} cannot be negative ({show(self.impact)}).")
