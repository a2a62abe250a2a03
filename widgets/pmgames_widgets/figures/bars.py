"""The Gantt chart: each activity at its earliest, with its float after it."""

from typing import Any

from pmgames.schedule import Schedule
from pmgames.schedule.exact import show
from pmgames_widgets.figures import look


def gantt(
    schedule: Schedule, *, most: int = 150, highlight: str | None = None, baseline: Schedule | None = None
) -> look.Figure:
    """Past `most` activities, those with least float are shown. `baseline` is the plan before any delay."""
    plan, project = baseline or schedule, schedule.project
    shown = look.least_float(schedule, max(1, most), highlight)
    if len(shown) > 15:
        shown.sort(key=lambda t: plan[t.id].early_start)
    rows = list(enumerate(shown))

    def bars(name: str, spans: list[tuple[int, Any, Any]], width: float, **marker: Any) -> dict[str, Any]:
        spans = [span for span in spans if span[2]]
        return {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "y": [row for row, _, _ in spans],
            "base": [float(start) for _, start, _ in spans],
            "x": [float(length) for _, _, length in spans],
            "hovertext": [look.details(shown[row]) for row, _, _ in spans],
            "hoverinfo": "text",
            "width": width,
            "marker": marker,
        }

    edge = {"color": look.BLUE, "width": 1}
    hatch = {"shape": "/", "fgcolor": look.BLUE, "bgcolor": "white", "size": 6, "solidity": 0.3}
    milestones = [(row, t) for row, t in rows if not t.duration]
    traces = [
        bars("Critical", [(r, t.early_start, t.duration) for r, t in rows if t.critical], 0.7, color=look.RED),
        bars(
            "Not critical",
            [(r, t.early_start, t.duration) for r, t in rows if not t.critical],
            0.7,
            color=look.BLUE_PALE,
            line=edge,
        ),
        bars("Free float", [(r, t.early_finish, t.free_float) for r, t in rows], 0.34, pattern=hatch, line=edge),
        bars(
            "Shared float",
            [(r, t.early_finish + t.free_float, t.total_float - t.free_float) for r, t in rows],
            0.34,
            color="white",
            line=edge,
        ),
        {
            "type": "scatter",
            "name": "Milestone",
            "mode": "markers",
            "x": [float(t.early_start) for _, t in milestones],
            "y": [row for row, _ in milestones],
            "hovertext": [look.details(t) for _, t in milestones],
            "hoverinfo": "text",
            "marker": {"symbol": "diamond", "size": 11, "color": look.INK},
            "cliponaxis": False,
        },
        {
            "type": "scatter",
            "mode": "text",
            "x": [float(t.late_finish) for t in shown],
            "y": list(range(len(shown))),
            "text": ["" if t.critical else f" +{show(t.total_float)}" for t in shown],
            "textposition": "middle right",
            "textfont": {"size": 12},
            "hoverinfo": "skip",
            "showlegend": False,
            "cliponaxis": False,
        },
    ]
    shapes = [_upright(schedule, "solid")]
    if plan.duration != schedule.duration:
        shapes.append(_upright(plan, "dash") | {"name": f"Planned finish: {show(plan.duration)}", "showlegend": True})
    for row, timing in rows:
        if timing.id == highlight:
            band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": row - 0.5, "y1": row + 0.5}
            shapes.append(band | {"fillcolor": look.HIVIS, "opacity": 0.4, "line": {"width": 0}, "layer": "below"})
    labels = [look.text(project[t.id].label, 20) for t in shown]
    end = float(max(schedule.duration, plan.duration)) or 1
    return look.figure(
        traces,
        "Gantt chart" + look.part(len(shown), schedule),
        175 + len(shown) * (28 if len(shown) <= 15 else 21 if len(shown) <= 45 else 16),
        barmode="overlay",
        margin={"l": 10, "r": 40, "t": 90, "b": 10},
        xaxis=look.titled(f"{project.unit.title()}s from the start") | {"side": "top", "range": [0, end * 1.01]},
        yaxis=look.titled("Activity")
        | {
            "tickvals": list(range(len(shown))),
            "ticktext": [f"<b>{label}</b>" if t.critical else label for label, t in zip(labels, shown, strict=True)],
            "range": [len(shown) - 0.4, -0.6],
            "showgrid": False,
            "tickfont": {"size": 13 if len(shown) <= 45 else 11},
        },
        shapes=shapes,
        showlegend=True,
    )


def _upright(schedule: Schedule, dash: str) -> dict[str, Any]:
    at = float(schedule.duration)
    line = {"color": "#8790a3", "width": 1.5, "dash": dash}
    return {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1, "line": line, "layer": "below"}
