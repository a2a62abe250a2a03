"""Faults that people meet when they analyse before-and-after ratings."""

import json

import pytest
from pytest import approx

from pmgames.survey import analyse
from pmgames.survey.reading import read
from pmgames.tables import Source
from pmgames_widgets.survey import report_page


def moved(change):
    return change.up, change.down, change.same


def test_ties_do_not_switch_to_an_approximation(compare):
    before, after = [3] * 21, [4] * 4 + [3] * 17
    (change,) = compare(before, after).items
    assert (moved(change), change.p, change.rank_biserial, change.exact) == ((4, 0, 17), 0.125, 1, True)
    assert compare(before, after, exact=False).items[0].p == approx(0.046, abs=5e-4)


def test_nobody_moves(compare):
    analysis = compare([2, 4, 4, 5], [2, 4, 4, 5])
    (change,) = analysis.items
    assert (moved(change), change.p, change.rank_biserial) == ((0, 0, 4), 1, None)
    assert "identical" in analysis.warnings[0]
    json.dumps(analysis.to_dict(), allow_nan=False)
    page = report_page(analysis)
    assert "Nobody moved" in page and "nan" not in page.lower() and "None" not in page


def test_half_ranks_are_kept(compare):
    first, second = [2, 3, 1, 2, 4, 1], [3, 4, 3, 4, 3, 4]
    (forth,), (back,) = compare(first, second).items, compare(second, first).items
    assert (forth.p, forth.rank_biserial, back.p, back.rank_biserial) == approx((0.125, 17 / 21, 0.125, -17 / 21))


def test_students_pair_by_code_and_not_by_row(compare):
    (change,) = compare({"a": 1, "b": 2, "c": 3, "d": 4}, {"d": 5, "c": 4, "b": 3, "a": 2}).items
    assert (change.up, change.p, change.rank_biserial) == (4, 0.125, 1)


def test_a_skipped_answer_costs_only_its_own_item(table):
    start = table(("code", "X", "Y"), ("a", 2, 3), ("b", 3, 2), ("c", "", 4), ("d", 1, 2))
    end = table(("code", "X", "Y"), ("a", 4, 4), ("b", 4, 4), ("c", 5, 3), ("d", 3, 2))
    analysis = analyse(start, end)
    assert analysis.pairs == 4
    assert [(c.n_pairs, c.p, c.rank_biserial) for c in analysis.items] == [(3, 0.25, 1), (4, 0.75, 0.5)]


def test_without_codes_every_answer_is_used_unpaired(table):
    files = table(["I plan."], *zip([1, 2, 2, 3, 3])), table(["I plan."], *zip([3, 4, 4, 5]))
    analysis = analyse(*files)
    (change,) = analysis.items
    assert (analysis.pairs, change.n_pre, change.n_post, change.u_post) == (0, 5, 4, 19)
    assert change.p == approx(6 / 126)
    assert "unpaired" in analysis.warnings[0] and "unpaired" in analysis.summary[0]
    assert analyse(*files, exact=False).items[0].p == approx(0.0327, abs=5e-5)


def test_labels_run_in_scale_order(compare):
    scale = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
    (change,) = compare(scale[:4], scale[1:]).items
    assert (change.scale, change.mean_pre, change.mean_post, change.up, change.p) == (scale, 2.5, 3.5, 4, 0.125)


def test_unused_answers_keep_their_place(compare):
    before = ["Neutral", "Agree", "Strongly agree", "Neutral"]
    (change,) = compare(before, ["Agree", "Agree", "Strongly agree", "Strongly agree"]).items
    assert (change.counts_pre, change.counts_post) == ((0, 0, 2, 1, 1), (0, 0, 0, 2, 2))
    assert (moved(change), change.p) == ((2, 0, 2), 0.5)


def test_a_fall_has_a_negative_effect(compare):
    (change,) = compare([5, 4, 4, 5, 2], [2, 2, 3, 3, 3]).items
    assert (change.up, change.down, change.p, change.rank_biserial) == (1, 4, 0.1875, -0.8)


def test_holm_keeps_its_running_maximum(table):
    header = ("code", "A", "B", "C", "D")
    start = table(header, *((f"s{i}", 3, 3, 3, 3) for i in range(7)))
    end = table(header, *((f"s{i}", 4, 4 if i else 3, 4, 3) for i in range(7)))
    items = analyse(start, end).items
    assert [change.p for change in items] == [1 / 64, 1 / 32, 1 / 64, 1]
    assert [change.p_holm for change in items] == [0.0625, 0.0625, 0.0625, 1]
    assert not any(change.clear for change in items)


IMPORT_IDS = '"{""ImportId"":""_recordId""}","{""ImportId"":""QID1_TEXT""}","{""ImportId"":""QID2_1""}"\n'


@pytest.mark.parametrize("third", [IMPORT_IDS, ""])
def test_qualtrics_has_two_header_rows_or_three(third):
    head = "ResponseId,Q1,Q2_1\nResponse ID,Your code,Rate these - I plan ahead.\n"
    survey = read(Source.pasted(head + third + "R_1,a,Disagree\nR_2,b,Agree\n"))
    analysis = analyse(survey)
    assert (len(survey), [tally.text for tally in analysis.tallies]) == (2, ["I plan ahead."])
    assert sorted(student.answers["I plan ahead."][1] for student in analysis.scored) == [2, 4]


def test_an_opt_out_is_no_rating(compare):
    analysis = compare(["Disagree", "Neutral", "Agree"], ["Agree", "Agree", "Not applicable"])
    (change,) = analysis.items
    assert (change.n_pairs, change.up, change.p, sum(change.counts_post)) == (2, 2, 0.5, 2)
    assert any("Not applicable" in warning for warning in analysis.warnings)
    assert [(entry.what, entry.where) for entry in analysis.left_out] == [("answer", "4")]
