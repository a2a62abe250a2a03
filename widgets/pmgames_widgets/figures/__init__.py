"""Plotly figures of schedules, risk and cost, and a report that holds them all."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from pmgames_widgets.figures import bars, boxes, cost, risk
from pmgames_widgets.figures.document import report
from pmgames_widgets.figures.look import Figure

__all__ = ["criticality", "gantt", "histogram", "network", "report", "s_curve", "time_cost", "tornado"]

Arguments = ParamSpec("Arguments")


def _for_python(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Any]:
    """A program gets plotly's own `Figure`. Our pages take the plain data, from the modules."""

    @wraps(draw, assigned=("__name__", "__qualname__", "__doc__"))
    def drawn(*arguments: Arguments.args, **named: Arguments.kwargs) -> Any:
        return draw(*arguments, **named).for_python()

    return drawn


criticality = _for_python(risk.criticality)
gantt = _for_python(bars.gantt)
histogram = _for_python(risk.histogram)
network = _for_python(boxes.network)
s_curve = _for_python(risk.s_curve)
time_cost = _for_python(cost.time_cost)
tornado = _for_python(risk.tornado)
