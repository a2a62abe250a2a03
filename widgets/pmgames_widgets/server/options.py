"""How a server is to run."""

from dataclasses import dataclass
from pathlib import Path

MOST_PAGES = 100
IDLE_SECONDS = 60
CLASS_PAGES = 38  # 36 students, the console and the projector
FEW_PAGES = 2


@dataclass(frozen=True, kw_only=True)
class Options:
    data: Path
    store: str
    base: str
    """The path of the front page, with a slash at each end."""
    address: str
    reachable: bool
    ready: int
    most_pages: int
    idle_seconds: float
