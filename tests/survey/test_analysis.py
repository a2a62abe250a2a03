"""Reverse-keying, concept questions, groups, exports, the report and the command."""

import csv
import io
import json
import re

import pytest
from openpyxl import load_workbook
from pytest import approx

from pmgames.errors import InputError
from pmgames.survey import analyse, invented_class
from pmgames.tables import Source
from pmgames_widgets.pages.survey.bars import segments
from pmgames_widgets.survey import report_page

LOST, FLOAT = "I feel lost when something goes wrong.", "In a project schedule, what is float?"
RIGHT, WRONG = "Time a task can slip without delaying the project", "A worker who moves from one crew to another"
HOSTILE = '=HYPERLINK("x"), <script>alert(1)</script>\n$5 or $6'


def test_a_reverse_keyed_fall_in_agreement_counts_as_up(compare):
    before, after = ["Agree a bit"] * 7, ["Disagree strongly"] * 7
    analysis = compare(before, after, LOST)
    (change,) = analysis.items
    assert (change.up, change.rank_biserial, change.mean_post, change.counts_post) == (7, 1, 4, (7, 0, 0, 0))
    assert "0 moved towards “Agree strongly”, 7 towards “Disagree strongly”" in analysis.summary[2]
    assert compare(before, after, LOST, forward="feel lost").items[0].down == 7
    assert compare(before, after, reverse="plan").items[0].up == 7
    with pytest.raises(InputError, match=r"“sing” must be part of.*I plan ahead"):
        compare(before, after, reverse="sing")


def test_concept_questions_give_share_gain_and_mcnemar(compare):
    before = [RIGHT, RIGHT, "I don't know", *[WRONG] * 7, ""]
    after = ["b", WRONG, *[RIGHT] * 6, "C", WRONG, RIGHT]
    (concept,) = compare(before, after, FLOAT).concepts
    assert (concept.n_pairs, concept.gained, concept.lost, concept.test) == (10, 6, 1, "McNemar")
    assert (concept.share_pre, concept.share_post, concept.gain, concept.p) == approx((0.2, 0.7, 0.625, 16 / 128))


def test_a_class_that_knew_it_all_has_no_gain(compare):
    analysis = compare([RIGHT, RIGHT], [RIGHT, WRONG], FLOAT)
    assert analysis.concepts[0].gain is None and "100% at the Start and 50% at the End" in analysis.summary[1]


def test_an_item_that_no_pair_answered_is_not_counted_as_a_test(table):
    start = table(("code", "A", "B"), *((f"s{i}", 1, "" if i else 2) for i in range(6)))
    analysis = analyse(start, table(("code", "A", "B"), *((f"s{i}", 2, 3 if i else "") for i in range(6))))
    assert [(change.n_pairs, change.p_holm) for change in analysis.items] == [(6, 1 / 32), (0, 1)]
    assert "Nobody answered this both times" in report_page(analysis)


def test_a_big_class_is_told_of_the_approximation(compare):
    analysis = compare([2] * 600, [3] * 320 + [1] * 280)
    assert not analysis.items[0].exact and "normal approximation" in analysis.warnings[0]
    assert "≈ .102" in report_page(analysis)


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ({"Red": 6, "Blue": 5}, {"Blue": 5, "Red": 6}),
        ({"Red": 6, "Tiny": 3, "Wee": 2}, {"Red": 6, "Everyone else": 5}),
        ({"Red": 7, "Blue": 6, "Tiny": 1}, {"Red": 7, "Everyone else": 7}),
        ({"Red": 9, "Tiny": 4}, {}),
    ],
)
def test_no_group_under_five_is_shown_or_can_be_worked_out(table, sizes, shown):
    teams = [team for team, size in sizes.items() for _ in range(size)]
    start = table(("code", "Team", "I plan."), *((f"s{i}", team, 2) for i, team in enumerate(teams)))
    analysis = analyse(start, table(("code", "I plan."), *((f"s{i}", 4) for i in range(len(teams)))), group="team")
    assert {row.group: row.up for row in analysis.groups.changes} == shown
    assert "Tiny" not in report_page(analysis) + json.dumps(analysis.to_dict()) + analysis.to_csv().decode()


def test_skipped_answers_cannot_shrink_a_shown_group_below_five(table):
    start = table(("code", "Team", "I plan."), *((f"s{i}", "AB"[i % 2], 2 if i else "") for i in range(10)))
    analysis = analyse(start, table(("code", "I plan."), *((f"s{i}", 4) for i in range(10))), group="Team")
    assert analysis.groups.changes == () and "A statement is missing" in analysis.groups.note


def test_exports_hold_no_code_and_do_not_depend_on_the_order_of_rows():
    start, end = invented_class()

    def turned(source):
        header, *rows = source.text().splitlines()
        return Source(source.name, "\n".join([header, *reversed(rows)]).encode())

    exported = analyse(start, end).to_csv()
    assert exported == analyse(turned(start), turned(end)).to_csv()
    assert b"INVENTED" not in exported


def test_the_tidy_file_gives_back_the_results():
    analysis = analyse(*invented_class())
    rows = list(csv.DictReader(io.StringIO(analysis.to_csv().decode("utf-8-sig"))))
    for change in analysis.items:
        scores = {(r["student"], r["survey"]): int(r["score"]) for r in rows if r["question"] == change.text}
        steps = [
            scores[n, "End"] - score for (n, at), score in scores.items() if at == "Start" and (n, "End") in scores
        ]
        assert (len(steps), sum(step > 0 for step in steps)) == (change.n_pairs, change.up)
    assert {r["student"] for r in rows if r["question"] == "Where are you in your studies?"} == {""}


def test_students_text_stays_text(table):
    start = table(("code", "<b>I plan.</b>"), ("a", 1), ("<i>", 2))
    analysis = analyse(start, table(("code", "<b>I plan.</b>", "Why?"), ("a", 2, HOSTILE)))
    page = report_page(analysis)
    assert "&lt;script&gt;" in page and not re.search(r"<script|<b>I plan|\(<i>|https?:|src=|url\(", page)
    assert list(csv.reader(io.StringIO(analysis.to_csv().decode())))[-1][4] == "'" + HOSTILE
    cell = load_workbook(io.BytesIO(analysis.to_xlsx()))["Open answers"]["C2"]
    assert (cell.value, cell.data_type) == (HOSTILE, "s")


def test_bars_diverge_from_the_middle_of_the_scale():
    assert [(s.label, s.left, s.width) for s in segments("abcde", [1, 0, 2, 1, 1])] == [
        ("a", 30, 10), ("c", 40, 20), ("d", 60, 10), ("e", 70, 10),
    ]  # fmt: skip
    assert [(s.left, s.width) for s in segments("abcd", [0, 0, 0, 3])] == [(50, 50)]


def test_the_command_prints_and_writes_everything(pmgames, tmp_path):
    for source in invented_class():
        (tmp_path / source.name).write_bytes(source.data)
    files = "invented-start.csv", "invented-end.csv"
    result = json.loads(pmgames("survey", *files, "--json").stdout)
    assert (result["pre"], result["post"], result["pairs"], len(result["items"])) == (28, 27, 26, 8)
    printed = pmgames("survey", *files, "--html", "r.html", "--csv", "r.csv", "--xlsx", "r.xlsx").stdout
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    for words in ("without a control group", "A small class can miss", "Clear rise", "no code"):
        assert words in printed and words in page
    assert load_workbook(tmp_path / "r.xlsx")["Ratings"].max_row == 9
    refused = pmgames("survey", *files, "--csv", files[0])
    assert refused.returncode and "would be overwritten" in refused.stderr and "Traceback" not in refused.stderr
