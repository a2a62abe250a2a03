"""Draw an analysis, and hand it over as files."""

from markupsafe import Markup

from pmgames.errors import InputError
from pmgames.survey import Analysis, summary
from pmgames.survey.results import percent, signed
from pmgames_widgets.pages.survey import bars
from pmgames_widgets.screen import Screen, render
from pmgames_widgets.screen.templates import source

STYLE = "pages/survey/style.css"
TITLE = "Survey report"


def report_body(analysis: Analysis) -> Markup:
    words = {"summary": summary, "percent": percent, "signed": signed}
    return Markup(render("pages/survey/report.html", analysis=analysis, bars=bars, **words))


def report_page(analysis: Analysis, title: str = TITLE) -> str:
    """The report as one HTML file, which has no script and loads nothing."""
    styles = source("screen/style.css", STYLE)
    return render("pages/survey/page.html", title=title, styles=Markup(styles), body=report_body(analysis))


def report_file(analysis: Analysis, kind: str, title: str = TITLE) -> tuple[str, bytes]:
    """The name and contents of a download."""
    if kind == "html":
        return "survey-report.html", report_page(analysis, title).encode("utf-8", errors="replace")
    if kind not in ("csv", "xlsx"):
        raise InputError(f"A survey can be saved as html, csv or xlsx, not as {kind}.")
    return f"survey.{kind}", analysis.to_csv() if kind == "csv" else analysis.to_xlsx()


class ReportScreen(Screen):
    """The report, with buttons that save it."""

    def __init__(self, analysis: Analysis, title: str = TITLE) -> None:
        super().__init__()
        self._analysis, self._title = analysis, title
        self.use_style(STYLE)

    def draw(self) -> str:
        return render("pages/survey/screen.html", title=self._title, body=report_body(self._analysis))

    def do_save_report(self, kind: str) -> None:
        self.download(*report_file(self._analysis, kind, self._title))
