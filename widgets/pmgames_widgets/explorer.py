"""The schedule explorer: one project as a network, a Gantt chart, worked passes, risk and cost."""

from pmgames_widgets.pages.explorer.page import Explorer

__all__ = ["Explorer"]
