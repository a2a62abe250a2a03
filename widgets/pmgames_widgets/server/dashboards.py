"""What `pmgames serve` offers. Only the notebooks listed here can be run."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "dashboards"


@dataclass(frozen=True)
class Dashboard:
    route: str
    """Its address, and its notebook's name."""
    title: str
    section: str = ""
    """Where the front page lists it, if it does."""
    blurb: str = ""
    """On the front page, under the picture `dashboards/<route>.svg`."""
    plots: bool = False
    """Plotly's front end is half of a first visit's download, so only pages with figures load it."""


PLAY, LEARN, TEACH = "Play on this device", "Explore", "Teach"

DASHBOARDS = (
    Dashboard("float", "FLOAT!", PLAY, "Run a company on a building site. Finish in time, or trade for spare days."),
    Dashboard("mawc", "MAWC", PLAY, "Hire a team, face a risk a week, then learn whether it was judgement or luck."),
    Dashboard("party", "Nearly Done", PLAY, "The party game. Fill in the blanks, and race through Plan-Do-Check-Act."),
    Dashboard("lessons", "Lessons", LEARN, "Predict, try it, then see why: float, risk and luck, with no code."),
    Dashboard("practice", "Practice", LEARN, "Fresh networks to solve, with hints and worked solutions."),
    Dashboard(
        "explorer",
        "Schedule explorer",
        LEARN,
        "Delay an activity, and watch float drain and the critical path move. Bring your own project.",
        plots=True,
    ),
    Dashboard("teacher", "Run a class", TEACH, "Project a code, and have a whole room playing on its own devices."),
    Dashboard("join", "Join a class"),
    Dashboard("projector", "Projector"),
    Dashboard("mawc-strategy", "MAWC strategy", LEARN, "Let a bot play all 81 teams, and see which wins most often."),
)
