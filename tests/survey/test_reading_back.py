"""What we export reads back to the same findings, or is refused with the reason."""

import io
import json
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook

from pmgames.errors import InputError
from pmgames.survey import analyse, invented_class
from pmgames.tables import Source, csv_bytes
from pmgames_widgets.pages.survey.report import report_file

RELEASED = Path(__file__).parents[1] / "released" / "1"
LOST, FLOAT = "I feel lost when something goes wrong.", "In a project schedule, what is float?"
ANSWERS = {
    LOST: ["Disagree strongly", "Disagree a bit", "Agree a bit", "Agree strongly"],
    "=I plan [mostly] ahead": ["Never", "Rarely", "Sometimes", "Often", "N/A"],
    "Ich plane.": ["Stimme nicht zu", "Stimme zu", "Stimme voll zu"],
    "Mood": ["-2", "-1", "0", "+1", "+2"],
    "Pace | speed": ["slow | dull", "fine", "fast"],
    FLOAT: ["a", "b", "c", "I don't know"],
    "Which of these were part of that work?": ["Leading others", "Helping customers; Leading others"],
    "Team": ["Red", "Blue", "7"],
    "What are you still wondering about?": ["=1+1", 'Two\nlines, "quoted"', "Agree", "5", "Größe"],
}


def random_analysis(seed):
    random = Random(seed)
    students, skipping = random.randint(6, 14), random.choice([0, 0.1, 0.6])
    files = []
    for name in random.choice([("start", "end")] * 4 + [("start",), ("end",)]):
        texts = [LOST, *random.sample(list(ANSWERS)[1:], random.randint(4, 8))]
        rows = [["Code", *texts], ["all", *(ANSWERS[text][name == "end"] for text in texts)]]
        for student in random.sample(range(students), students - 2):
            rows.append([f"s{student}", *(random.choice(ANSWERS[t]) * (random.random() > skipping) for t in texts)])
        files.append(Source(f"{name}.csv", csv_bytes(rows)))
    keyed = {random.choice(["reverse", "forward"]): LOST}
    return analyse(*files, scales=[ANSWERS["Pace | speed"]], paired=random.random() < 0.7, **keyed)


def findings(analysis):
    return {name: found for name, found in analysis.to_dict().items() if name not in ("warnings", "left_out")}


def statistics(analysis):
    ratings = [
        (c.text, c.up, c.down, c.same, c.p_holm, c.rank_biserial, c.mean_pre, c.mean_post) for c in analysis.items
    ]
    return analysis.pre, analysis.post, analysis.pairs, ratings, analysis.concepts


def sheets(workbook):
    book = load_workbook(io.BytesIO(workbook))
    return {sheet.title: Source("sheet.csv", csv_bytes(sheet.values)) for sheet in book}


@pytest.mark.parametrize("seed", range(20))
def test_each_export_reads_back(seed):
    analysis = random_analysis(seed)
    tidy, workbook = (Source(*report_file(analysis, kind)) for kind in ("csv", "xlsx"))
    assert findings(analyse(tidy)) == findings(analysis) == findings(analyse(workbook))
    assert analyse(tidy).to_csv() == tidy.data
    for title, sheet in sheets(workbook.data).items():
        if title != "Scores":
            with pytest.raises(InputError, match=f"the “{title}” sheet of a pmgames workbook"):
                analyse(sheet)
        else:
            assert statistics(analyse(sheet)) == statistics(analysis)


def test_the_tidy_file_keeps_which_wrong_option_was_chosen(compare):
    assert b'A worker who moves from one crew to another",0' in compare(["a", "c", "d"], "bbb", FLOAT).to_csv()


def test_a_reversed_rise_stays_a_rise_when_the_scores_are_split_by_hand(compare, table):
    analysis = compare(["Agree strongly", "Agree a bit"] * 4, ["Disagree a bit"] * 8, LOST)
    header, *rows = load_workbook(io.BytesIO(analysis.to_xlsx()))["Scores"].values
    for first in (0, 3):  # with and without the columns that say whose each row is
        halves = [table(header[first:], *(row[first:] for row in rows if row[2] == form)) for form in ("Start", "End")]
        assert analyse(*halves).items[0].rank_biserial == 1


def test_the_student_numbers_of_two_separate_exports_pair_nobody():
    start, end = (Source(file.name, analyse(file).to_csv()) for file in invented_class())
    assert analyse(start, end).items == analyse(*invented_class(), paired=False).items


def test_exports_that_are_mixed_or_changed_are_refused():
    one, other = (Source("tidy.csv", analyse(*invented_class(8, seed)).to_csv()) for seed in (1, 2))
    assert analyse(one, one).items == analyse(one).items
    with pytest.raises(InputError, match="holds both the Start and the End"):
        analyse(one, other)
    with pytest.raises(InputError, match="cannot be pasted into one file"):
        analyse(Source("both.csv", one.data + other.data))
    with pytest.raises(InputError, match="does not have the score 1"):
        analyse(Source("edited.csv", one.data.replace(b'"Agree a bit",3', b'"Agree a bit",1')))
    with pytest.raises(InputError, match="Group the original files"):
        analyse(one, group="inside a building site")
    with pytest.raises(InputError, match="web page"):
        analyse(Source(*report_file(analyse(one), "html")))


@pytest.mark.parametrize("kind", ["csv", "xlsx", "Scores"])
def test_the_first_releases_exports_give_the_findings_that_it_printed(kind):
    expected = json.loads((RELEASED / "invented-survey.json").read_text(encoding="utf-8"))
    workbook = (RELEASED / "invented-survey.xlsx").read_bytes()
    found = analyse(sheets(workbook)[kind] if kind == "Scores" else RELEASED / f"invented-survey.{kind}")
    assert found.pairs == expected["pairs"]
    assert sorted([c.text, c.up, c.down, c.same, c.p_holm, c.mean_post] for c in found.items) == sorted(
        expected["items"]
    )
    assert sorted([c.text, c.gained, c.lost, c.p_holm] for c in found.concepts) == sorted(expected["concepts"])
