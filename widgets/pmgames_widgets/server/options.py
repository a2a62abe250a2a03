"""How a server is to run."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pmgames_widgets.dashboards import Dashboard

MOST_PAGES = 600
MOST_KERNELS = 20
SPARE_KERNELS = 2
IDLE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Options:
    data: Path
    store: str
    base: str
    """The path of the front page, with a slash at each end."""
    dashboards: "tuple[Dashboard, ...]"
    ready: int
    most_pages: int
    most_kernels: int
    idle_seconds: float
