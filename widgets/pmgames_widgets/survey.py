"""The survey report: in a notebook, in the teacher's console, and as one file."""

from pmgames_widgets.pages.survey.report import SurveyReport, report_page

__all__ = ["SurveyReport", "report_page"]
