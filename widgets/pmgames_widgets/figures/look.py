"""What the figures share: the screens' colours and type, and which activities to show when there are too many."""

from html import escape
from typing import Any, NamedTuple

from pmgames.charts import palette
from pmgames.schedule import Schedule
from pmgames.schedule.analysis import Timing
from pmgames.schedule.exact import show

RED, RED_PALE, BLUE, BLUE_PALE = palette.BAD, palette.BAD_PALE, palette.BLUEPRINT, palette.SKY
INK, SOFT, LINE, CARD, HIVIS = palette.INK, palette.SOFT, palette.mixed(palette.LINE, 60), palette.CARD, palette.HIVIS
FONT = '"Avenir Next", "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", system-ui, sans-serif'
CONFIG = {
    "displaylogo": False,
    "displayModeBar": True,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"filename": "figure", "scale": 2},
    "responsive": True,
}


class Figure(NamedTuple):
    """What plotly.js draws. It is plain data, so that a browser can make it without plotly's Python."""

    data: list[dict[str, Any]]
    layout: dict[str, Any]

    @property
    def room(self) -> str:
        """The style of the box to draw it in. With no width of its own, it fills the page's."""
        width = f"{self.layout['width']}px" if "width" in self.layout else "100%"
        return f"height: {self.layout['height']}px; width: {width}"

    def for_script(self) -> dict[str, Any]:
        return self._asdict() | {"config": CONFIG}

    def for_python(self) -> Any:
        import plotly.graph_objects as go

        return go.Figure(self.data, self.layout | {"template": "none"})


def text(words: str, most: int = 80) -> str:
    """Users' text, safe from plotly's own markup and from MathJax."""
    short = words if len(words) <= most else words[: most - 1] + "…"
    return escape(short, quote=False).replace("$", "&#36;")


def figure(traces: list[dict[str, Any]], title: str, height: float, **layout: Any) -> Figure:
    """Dragging is left to the page, so that a finger can scroll past the figure."""
    axis = {"fixedrange": True, "automargin": True, "gridcolor": LINE, "zeroline": False, "ticklabelstandoff": 4}
    look = {
        "height": height,
        "title": {"text": f"<b>{title}</b>", "x": 0, "xref": "container", "y": 1, "yanchor": "top"}
        | {"pad": {"l": 10, "t": 12}, "font": {"size": 15}},
        "font": {"family": FONT, "size": 14, "color": INK},
        "paper_bgcolor": CARD,
        "plot_bgcolor": CARD,
        "margin": {"l": 10, "r": 16, "t": 44, "b": 10},
        "legend": {"orientation": "h", "x": 0, "xref": "container", "y": 0, "yref": "container"}
        | {"yanchor": "bottom", "itemclick": False, "itemdoubleclick": False, "traceorder": "normal"},
        "hoverlabel": {"bgcolor": "white", "font": {"color": INK}, "align": "left"},
        "modebar": {"bgcolor": CARD, "color": SOFT, "activecolor": INK},
        "dragmode": False,
    }
    axes = {name: axis | layout.pop(name, {}) for name in {"xaxis", "yaxis", *layout} if "axis" in name}
    return Figure(traces, look | axes | layout)


def titled(words: str) -> dict[str, Any]:
    """An axis with a title."""
    return {"title": {"text": words, "standoff": 8}}


def least_float(schedule: Schedule, most: int, keep: str | None = None) -> list[Timing]:
    """The critical and nearest-to-critical activities, in the project's order."""
    ranked = sorted(schedule, key=lambda t: (t.id != keep, t.total_float, t.early_start))
    return sorted(ranked[:most], key=lambda t: schedule.project.position(t.id))


def part(shown: int, schedule: Schedule) -> str:
    everything = len(schedule.activities)
    return f": {shown} of {everything:,}, by least float" if shown < everything else ""


def details(t: Timing) -> str:
    return (
        f"<b>{text(t.id)}</b> {text(t.name)}<br>Duration {show(t.duration)}<br>"
        f"Early {show(t.early_start)} to {show(t.early_finish)}<br>"
        f"Late {show(t.late_start)} to {show(t.late_finish)}<br>"
        f"Total float {show(t.total_float)}, free float {show(t.free_float)}"
    )
