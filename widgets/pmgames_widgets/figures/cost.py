"""The time-cost curve."""

from typing import Any

from pmgames.schedule.crashing import CostCurve
from pmgames.schedule.exact import Number, show
from pmgames_widgets.figures import look


def time_cost(
    curve: CostCurve, *, overhead: Number | float | None = None, target: Number | float | None = None
) -> look.Figure:
    """The least extra cost of each duration. With an overhead, the cost in all too, and its lowest point."""
    times = [point.duration for point in curve.points]

    def line(name: str, values: list[Any], colour: str, dash: str) -> dict[str, Any]:
        trace = {"name": name, "x": list(map(float, times)), "y": list(map(float, values)), "mode": "lines+markers"}
        return trace | {"line": {"color": colour, "dash": dash, "width": 2.5}, "hovertemplate": "%{x}: %{y:,}"}

    def spot(name: str, time: Number | float, cost: Number, symbol: str, side: str) -> dict[str, Any]:
        marker = {"symbol": symbol, "size": 17, "color": look.HIVIS, "line": {"color": look.INK, "width": 2}}
        trace = {"name": name, "x": [float(time)], "y": [float(cost)], "mode": "markers+text", "marker": marker}
        return trace | {"text": [f"<b>{show(cost)}</b>"], "textposition": side, "hoverinfo": "x+text"}

    traces = [line("Crashing", [point.extra_cost for point in curve.points], look.BLUE, "solid")]
    money = {"tickformat": ",~f"}
    axes = {"yaxis": money | look.titled("Extra cost" if overhead is None else "Cost") | {"rangemode": "tozero"}}
    if overhead is not None:
        best, panel = curve.best_duration(overhead), {}
        if curve.normal_cost:  # on one scale, normal costs would flatten every line
            panel = {"yaxis": "y2"}
            axes["yaxis"] |= {"domain": [0, 0.44]}
            axes["yaxis2"] = money | look.titled("Cost in all") | {"domain": [0.56, 1]}
        traces += [
            line("Overhead", [overhead * time for time in times], look.SOFT, "dot"),
            line("In all", [curve.total_cost(time, overhead) for time in times], look.RED, "dash") | panel,
            spot("Cheapest", best, curve.total_cost(best, overhead), "star", "bottom center") | panel,
        ]
    if target is not None:
        traces.append(spot("Chosen", target, curve.extra_cost(target), "diamond", "top center"))
    return look.figure(
        [trace | {"type": "scatter", "cliponaxis": False} for trace in traces],
        "What does time cost?",
        300 + 120 * len(axes),
        showlegend=True,
        xaxis=look.titled(f"Project duration, in {curve.project.unit}s"),
        **axes,
    )
