"""A project's results as one HTML file that needs no network."""

from typing import NamedTuple

import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from pmgames.schedule import Project, analyse
from pmgames.schedule.crashing import CostCurve, CrashPlan
from pmgames.schedule.exact import Number
from pmgames.schedule.risk import Simulation
from pmgames_widgets.figures import look
from pmgames_widgets.figures.bars import gantt
from pmgames_widgets.figures.boxes import network
from pmgames_widgets.figures.cost import time_cost
from pmgames_widgets.figures.risk import criticality, histogram, s_curve, tornado
from pmgames_widgets.screen.templates import PACKAGE, render

MOST_ROWS = 2000


class Section(NamedTuple):
    """One view of a project, the same in the report and in the explorer."""

    title: str
    summary: str
    figures: list[go.Figure]
    tables: dict[str, tuple[list[str], list[list[str]]]]
    narrow: go.Figure | None = None  # stands in for the figures on a phone


def risk_section(result: Simulation, deadline: Number | float | None, rows: int = MOST_ROWS) -> Section:
    how = f"{result.trials:,} trials, seed {result.seed}, {result.distribution} distribution"
    return Section(
        "Risk",
        result.summary(deadline),
        [histogram(result), s_curve(result, deadline), tornado(result), criticality(result)],
        {f"Finish ({how})": result.table(deadline), "Criticality": result.activity_table(rows)},
    )


def cost_section(curve: CostCurve, plan: CrashPlan | None, overhead: Number | float | None) -> Section:
    tables = {"What to shorten": plan.table()} if plan and plan.cuts else {}
    return Section(
        "Cost",
        " ".join([curve.summary(overhead), *([plan.summary()] if plan else [])]),
        [time_cost(curve, overhead=overhead, target=plan.duration if plan else None)],
        tables | {"The time-cost curve": curve.table()},
    )


def report(
    project: Project,
    *,
    simulation: Simulation | None = None,
    deadline: Number | float | None = None,
    curve: CostCurve | None = None,
    plan: CrashPlan | None = None,
    overhead: Number | float | None = None,
) -> str:
    """The schedule, and the risk and cost results that are given."""
    schedule = analyse(project)
    dates = {"Dates and float" + first_rows(project, MOST_ROWS): schedule.table(MOST_ROWS)}
    sections = [Section("Schedule", schedule.summary(), [network(schedule), gantt(schedule)], dates)]
    if simulation:
        sections.append(risk_section(simulation, deadline))
    if curve:
        sections.append(cost_section(curve, plan, overhead))
    return render(
        "figures/report.html",
        title=project.name or "Project",
        warnings=simulation.warnings if simulation else project.warnings,
        sections=sections,
        style=Markup((PACKAGE / "screen" / "style.css").read_text(encoding="utf-8")),
        plotly=Markup(get_plotlyjs()),
        plot=lambda figure: Markup(figure.to_html(config=look.CONFIG, include_plotlyjs=False, full_html=False)),
    )


def first_rows(project: Project, rows: int) -> str:
    everything = len(project.activities)
    return f" (the first {rows:,} of {everything:,} activities)" if everything > rows else ""
