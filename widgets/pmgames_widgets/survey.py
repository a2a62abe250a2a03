"""The survey report: in a notebook, and as one file."""

from pmgames.survey import Analysis
from pmgames_widgets.hosts.jupyter import ScreenWidget
from pmgames_widgets.pages.survey.report import TITLE, ReportScreen, report_page

__all__ = ["SurveyReport", "report_page"]


class SurveyReport(ScreenWidget):
    """The report in a notebook, with buttons that save it."""

    def __init__(self, analysis: Analysis, title: str = TITLE) -> None:
        super().__init__(ReportScreen(analysis, title))
