"""The time-cost curve."""

from typing import Any

import plotly.graph_objects as go

from pmgames.schedule.crashing import CostCurve
from pmgames.schedule.exact import Number
from pmgames_widgets.figures import look


def time_cost(
    curve: CostCurve, *, overhead: Number | float | None = None, target: Number | float | None = None
) -> go.Figure:
    """The least extra cost of each duration. With an overhead, their sum too, and its lowest point."""
    times = [float(point.duration) for point in curve.points]
    costs = [float(point.extra_cost) for point in curve.points]

    def line(name: str, values: list[float], colour: str, dash: str) -> dict[str, Any]:
        trace = {"type": "scatter", "name": name, "x": times, "y": values, "mode": "lines+markers", "cliponaxis": False}
        return trace | {"line": {"color": colour, "dash": dash, "width": 2.5}, "hovertemplate": "%{x}: %{y:,}"}

    def spot(name: str, time: Number | float, cost: float, symbol: str) -> dict[str, Any]:
        marker = {"symbol": symbol, "size": 17, "color": look.HIVIS, "line": {"color": look.INK, "width": 2}}
        return {"type": "scatter", "name": name, "x": [float(time)], "y": [cost], "mode": "markers", "marker": marker}

    traces = [line("Crashing", costs, look.BLUE, "solid")]
    if overhead:
        running = [float(overhead) * time for time in times]
        totals = [cost + extra for cost, extra in zip(costs, running, strict=True)]
        best = curve.best_duration(overhead)
        traces += [
            line("Overhead", running, look.SOFT, "dot"),
            line("Both together", totals, look.RED, "dash"),
            spot("Cheapest", best, totals[times.index(float(best))], "star"),
        ]
    if target is not None:
        traces.append(spot("Chosen", target, float(curve.extra_cost(target)), "diamond"))
    return look.figure(
        traces,
        "What does time cost?",
        420,
        showlegend=True,
        xaxis={"title": {"text": f"Project duration, in {curve.project.unit}s"}},
        yaxis={"rangemode": "tozero", "tickformat": ",~f"},
    )
