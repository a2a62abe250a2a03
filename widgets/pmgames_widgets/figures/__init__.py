"""Plotly figures of schedules, risk and cost, and a report that holds them all."""

from pmgames_widgets.figures.bars import gantt
from pmgames_widgets.figures.boxes import network
from pmgames_widgets.figures.cost import time_cost
from pmgames_widgets.figures.document import report
from pmgames_widgets.figures.risk import criticality, histogram, s_curve, tornado

__all__ = ["criticality", "gantt", "histogram", "network", "report", "s_curve", "time_cost", "tornado"]
