"""Exports as the tools write them, against values computed in R."""

import json

import pytest
from pytest import approx

from pmgames.errors import InputError
from pmgames.survey import analyse
from pmgames.survey.reading import read


@pytest.fixture
def synthetic(shared):
    return shared / "data" / "surveys" / "synthetic"


@pytest.fixture
def real(shared):
    return shared / "data" / "surveys" / "real"


def ratings(analysis):
    return [tally for tally in analysis.tallies if tally.kind == "rating"]


@pytest.mark.parametrize(
    "name", ["{}.csv", "google_{}.csv", "qualtrics_{}.csv", "msforms_{}.xlsx", "typed_{}.csv", "paper_{}.csv"]
)
def test_every_layout_gives_the_expected_results(synthetic, name):
    answers = synthetic / ("paper_expected.json" if name.startswith("paper") else "expected.json")
    expected = json.loads(answers.read_text(encoding="utf-8"))
    found = analyse(synthetic / name.format("pre"), synthetic / name.format("post")).to_dict()
    assert [found[key] for key in ("pre", "post", "pairs")] == [expected[key] for key in ("pre", "post", "pairs")]
    for item, right in zip(found["items"], expected["items"], strict=True):
        assert {key: item[key] for key in right} == approx(right, abs=1e-12)
    assert len(found["warnings"]) == (0 if name.startswith("paper") else 1)


def test_the_two_surveys_may_come_from_different_tools(synthetic):
    plain = analyse(synthetic / "pre.csv", synthetic / "post.csv")
    mixed = analyse(synthetic / "google_pre.csv", synthetic / "qualtrics_post.csv")
    assert mixed.items == plain.items
    assert any("word a scale differently" in warning for warning in mixed.warnings)


def test_a_real_course_gives_its_exact_and_its_published_values(real):
    expected = json.loads((real / "expected.json").read_text(encoding="utf-8"))
    files = real / "uppmax_pre.csv", real / "uppmax_post.csv"
    exact, normal = analyse(*files), analyse(*files, exact=False)
    assert (exact.pre, exact.post, exact.pairs, len(exact.items)) == (20, 10, 0, 16)
    for change, rough, right in zip(exact.items, normal.items, expected["items"], strict=True):
        for key in ("text", "n_pre", "n_post", "mean_pre", "mean_post", "u_post"):
            assert getattr(change, key) == approx(right[key])
        assert change.p == approx(right["p_exact"], rel=1e-10)
        assert rough.p == approx(right["p_published"], abs=5.1e-8)
        assert change.exact and not rough.exact
    assert any("from 0 to 5" in warning for warning in exact.warnings)


def test_a_workbook_saved_from_google_sheets(real):
    analysis = analyse(real / "uppmax_sheet.xlsx")
    assert (analysis.pre, len(ratings(analysis)), len(analysis.open_answers)) == (11, 30, 1)
    assert sum(11 - tally.n for tally in ratings(analysis)) == 12
    assert {tally.labels for tally in ratings(analysis)} == {tuple("012345")}


def test_canvas_points_are_not_ratings(real):
    analysis = analyse(real / "canvas_quiz.csv")
    assert (analysis.pre, len(ratings(analysis)), len(analysis.open_answers)) == (13, 5, 2)
    assert {(tally.n, len(tally.labels)) for tally in ratings(analysis)} == {(13, 5)}
    assert not any(tally.text[0].isdigit() for tally in analysis.tallies)


@pytest.mark.parametrize("name", ["qualtrics_german.csv", "qualtrics_legacy.csv"])
def test_a_numbered_choice_in_qualtrics_is_no_rating(real, name):
    analysis = analyse(real / name)
    assert (analysis.pre, analysis.tallies) == (1, ())
    assert [question.answers for question in analysis.open_answers] == [("Hello World!",)]


def test_rows_that_qualtrics_generated_are_not_respondents(real):
    survey = read(real / "qualtrics_utf16.tsv")
    assert (len(survey), len(survey.columns), len(survey.left_out)) == (0, 112, 15)
    with pytest.raises(InputError, match=r"no responses.*15 rows \(a preview, a test"):
        analyse(survey)
