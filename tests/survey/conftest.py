import csv
import io

import pytest

from pmgames.survey import analyse
from pmgames.tables import Source


@pytest.fixture
def table():
    """A CSV file with these rows."""

    def make(*rows, name="survey.csv"):
        out = io.StringIO()
        csv.writer(out).writerows(rows)
        return Source(name, out.getvalue().encode())

    return make


@pytest.fixture
def compare(table):
    """Analyse one statement. Lists are paired in order, and dicts by their codes."""

    def run(before, after, text="I plan ahead.", **options):
        files = []
        for name, answers in (("one.csv", before), ("two.csv", after)):
            coded = answers if isinstance(answers, dict) else {f"s{i}": answer for i, answer in enumerate(answers)}
            files.append(table(("code", text), *coded.items(), name=name))
        return analyse(*files, **options)

    return run
