"""Layouts, codes and scales, as people really have them."""

import pytest

from pmgames.errors import InputError
from pmgames.survey import analyse, limits
from pmgames.survey.reading import read
from pmgames.survey.wording import statements
from pmgames.tables import Source, xlsx_bytes

FIVE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def said(analysis, words):
    return any(words in warning for warning in analysis.warnings)


@pytest.mark.parametrize(
    ("header", "statement"),
    [
        ("1. I plan.", "I plan."),
        ("12)I plan.", "I plan."),
        ('1.2 "I plan."', "I plan."),
        ("Q3: I plan.", "I plan."),
        ("4410021: I plan. ", "I plan."),
        ("2. Rate these [I plan, then act.]", "I plan, then act."),
        ("3D drawing", "3D drawing"),
        ("3 days is enough.", "3 days is enough."),
        ("Float - spare time - is useful.", "Float - spare time - is useful."),
    ],
)
def test_a_statement_is_freed_of_its_trimmings(header, statement):
    assert statements([header], [""]) == [statement]


def test_two_grids_with_the_same_rows_stay_apart():
    headers = ["Skill [Excel]", "Interest [Excel]", "Skill [Word]"]
    assert statements(headers, [""] * 3) == ["Skill [Excel]", "Interest [Excel]", "Word"]


def test_every_row_and_column_is_accounted_for():
    start = Source.pasted(
        "Period 3;;;\n\nName;Code;I plan.;Age;Shoe size\nAl;a;Agree;15;41\nBo;b;Neutral;16;38\nCy;;Agree;17;44\n"
        "Name;Code;I plan.;Age;Shoe size\nDi;d;Agree;18;40\nEd;D ;Agree;19;39\nFa;f;Agree;20;37\nAverage;;3.8\n"
    )
    end = Source.pasted("Code;I plan\nA;Agree\n b ;Agree\n;Agree\nd;Agree\ng;Agree\nTyped up on Friday\n", "End")
    analysis = analyse(start, end)
    assert (analysis.pre, analysis.post, analysis.pairs) == (6, 5, 2)
    assert sorted((e.survey, e.where, e.reason.removeprefix("not paired: ")) for e in analysis.left_out) == [
        ("End", "4", "no code"),
        ("End", "5 (d)", "its code was used more than once"),
        ("End", "6 (g)", "no Start response has its code"),
        ("End", "7", "a note"),
        ("Start", "1", "above the header"),
        ("Start", "10 (f)", "no End response has its code"),
        ("Start", "11", "a total or an average"),
        ("Start", "6", "no code"),
        ("Start", "7", "the header again"),
        ("Start", "8 (d)", "its code was used more than once"),
        ("Start", "9 (D)", "its code was used more than once"),
        ("Start", "Age", "its numbers are not a rating"),
        ("Start", "Name", "it could identify a student"),
        ("Start", "Shoe size", "its numbers do not look like a scale"),
    ]


def test_qualtrics_previews_and_unfinished_rows_go_before_duplicates_are_sought(table):
    start = table(
        ("Status", "Finished", "ResponseId", "Q1", "Q2_1"),
        ("Response Type", "Finished", "Response ID", "Your code", "How true is it? - I plan - mostly."),
        ("Survey Preview", "True", "R_1", "x", "Agree"),
        ("IP Address", "False", "R_2", "a", ""),
        ("IP Address", "True", "R_3", "a", "Somewhat disagree"),
    )
    analysis = analyse(start, table(("code", "I plan - mostly."), ("a", "Somewhat agree")))
    assert (analysis.pre, analysis.pairs, analysis.items[0].up) == (1, 1, 1)


def test_a_typed_sheet_headed_like_qualtrics_keeps_its_first_student(table):
    assert len(read(table(("Code", "Q1", "Q2"), ("a", "Agree", "Fun"), ("b", "Agree", "Long")))) == 2


def test_microsoft_forms_id_is_not_a_code_and_canvas_points_are_not_ratings(table):
    rows = [("ID", "Start time", "Completion time", "I plan."), (2, "", "", "Agree"), (5, "", "", "Neutral")]
    forms = Source("forms.xlsx", xlsx_bytes({"Notes": [["Read me"]], "Sheet1": rows}))
    canvas = table(
        ("id", "attempt", "881: I plan.", "1.0", "n correct", "n incorrect"), (2, 1, "Agree", "0.0", 2, 3),
    )  # fmt: skip
    analysis = analyse(forms, canvas)
    assert (analysis.pairs, len(analysis.items), analysis.tallies) == (0, 1, ())


def test_whoever_declined_is_left_out(table):
    survey = read(table(("Do you agree to take part?", "I plan."), ("Yes", "Agree"), ("No, thanks", "Agree")))
    assert (len(survey), survey.left_out) == (1, (("row", "3", "the student declined to take part"),))


def test_ordinary_answers_are_not_taken_for_totals_notes_or_refusals(table):
    rows = [
        ("Average", "Good", "No"),
        ("Average", "", ""),
        ("Neither agree nor disagree", "", ""),
        ("Good", "Poor", "No"),
    ]
    assert len(read(table(("Pace", "Fun", "Would you agree to take part again?"), *rows))) == 4


def test_a_line_above_or_below_a_narrow_header_is_no_student():
    survey = read(Source.pasted("Details,Values\nCode,I plan.\n,-\na,2E+00\nb,3\n"))
    assert (survey.rows, analyse(survey).tallies[0].counts) == ((4, 5), (0, 1, 1, 0, 0))


def test_questions_may_be_headed_by_their_numbers_alone(table):
    files = (table(("Code", 1, 2), ("a", score, 3), ("b", score, 3)) for score in (1, 4))
    assert [(change.text, change.up) for change in analyse(*files).items] == [("1", 2), ("2", 0)]


def test_numbering_the_students_does_not_add_a_rating(table):
    files = (table(("Student", "I plan."), *((number, score) for number in range(1, 9))) for score in (1, 4))
    assert [change.text for change in analyse(*files).items] == ["I plan."]


def test_codes_are_text_and_near_misses_are_pointed_out(compare):
    analysis = compare({"007": 1, "a": 2, "n/a": 3}, {"7": 2, "a": 3, "N/A": 4})
    assert analysis.pairs == 1 and said(analysis, "007 and 7")


def test_row_numbers_pair_only_when_the_instructor_says_so(table):
    files = table(("ID", "I plan."), (1, 2), (2, 3)), table(("ID", "I plan."), (1, 4), (2, 5))
    assert analyse(*files).pairs == 0 and said(analyse(*files), "row numbers")
    assert analyse(*files, code="id").pairs == 2
    with pytest.raises(InputError, match="no column “Pet”"):
        analyse(*files, code="Pet")


def test_a_statement_about_code_is_not_the_code(table):
    files = table(["I can write code"], [1], [2], [3]), table(["I can write code"], [2], [3], [4])
    assert (analyse(*files).pairs, len(analyse(*files).items)) == (0, 1)


def test_the_code_may_have_another_heading_in_each_file(table):
    files = table(("Pet", "I plan."), ("Rex", 2)), table(("Animal", "I plan."), ("rex", 4))
    assert analyse(*files, code=["Pet", "Animal"]).pairs == 1


def test_names_under_any_heading_are_not_listed_as_answers(table):
    names = ["Al", "Bo", "Cy", "Di"]
    start, end = (table(("Who", "I plan."), *((name, score) for name in names)) for score in (2, 3))
    assert analyse(start, end).open_answers == () and said(analyse(start, end), "looks like names")


@pytest.mark.parametrize(
    "scale",
    [
        FIVE,
        ["Strongly disagree", "Somewhat disagree", "Neither agree nor disagree", "Somewhat agree", "Strongly agree"],
        ["Disagree", "Somewhat disagree", "Undecided", "Somewhat agree", "Agree"],
        ["Strongly disagree", "Disagree", "Agree", "Strongly agree"],
        ["Disagree strongly", "Disagree a bit", "Agree a bit", "Agree strongly"],
        ["Strongly disagree", "Disagree", "Somewhat disagree", "Neutral", "Somewhat agree", "Agree", "Strongly agree"],
        ["Very unfamiliar", "A bit unfamiliar", "A bit familiar", "Very familiar"],
        ["Not familiar at all", "Slightly familiar", "Moderately familiar", "Very familiar", "Extremely familiar"],
        ["Not at all familiar", "Slightly familiar", "Somewhat familiar", "Moderately familiar", "Extremely familiar"],
        ["Not at all familiar", "Slightly familiar", "Somewhat familiar", "Very familiar"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["1 - Strongly disagree", "2", "3", "4", "5 - Strongly agree"],
        ["Strongly disagree (5)", "Disagree (4)", "Neutral (3)", "Agree (2)", "Strongly agree (1)"],
        ["5 - Strongly disagree", "4", "3", "2", "1 - Strongly agree"],
        ["0.0", "1.0", "2.0", "3.0", "4.0", "5.0"],
        ["-2", "-1", "0", "+1", "+2"],
    ],
    ids=" ".join,
)
def test_each_step_up_a_usual_scale_is_one_point(compare, scale):
    (change,) = compare(scale[:-1], [label.upper() for label in scale[1:]]).items
    assert change.up == len(scale) - 1
    assert change.mean_post - change.mean_pre == pytest.approx(1)


def test_an_unused_midpoint_is_a_stated_assumption_that_can_be_overruled(compare):
    before, after = ["Disagree"] * 12, ["Agree"] * 12
    assumed = compare(before, after)
    assert len(assumed.items[0].scale) == 4 and said(assumed, "4 points")
    assert compare(before, after, scales=[FIVE]).items[0].counts_post == (0, 0, 0, 12, 0)


def test_a_midpoint_in_only_one_survey_is_pointed_out(compare):
    assert said(compare([label for label in FIVE if label != "Neutral"] * 10, FIVE * 8), "middle answer at the Start")


def test_a_class_that_gives_one_digit_throughout_still_has_a_rating(compare):
    assert compare([3, 3, 3], [3, 3, 3]).items[0].same == 3


def test_the_direction_of_digits_is_stated_and_can_be_turned(compare):
    assert said(compare([1, 2], [2, 5]), "assuming that 5 is the highest")
    (turned,) = compare([1, 2], [2, 5], scales="5-1").items
    assert (turned.down, turned.scale) == (2, tuple("54321"))


@pytest.mark.parametrize("slip", ["99", "9", "-1", "44", "3.5", "Agre"])
def test_a_slip_among_digits_is_left_out_and_named(compare, slip):
    analysis = compare([1, 2, 3, 4, 5, slip], [2, 3, 4, 5, 5, 5])
    assert (analysis.items[0].n_pairs, analysis.items[0].scale) == (5, tuple("12345"))
    assert said(analysis, f"“{slip}” (row 7)")


@pytest.mark.parametrize("numbers", [[55, 70, 85], [1.5, 2.5, 3.25], [0, 1, 1]])
def test_numbers_that_are_no_scale_are_refused(compare, numbers):
    with pytest.raises(InputError, match="do not look like a scale"):
        compare(numbers, numbers[::-1])


def test_labels_and_digits_meet_only_through_a_given_scale(compare):
    with pytest.raises(InputError, match="not on one known scale"):
        compare(FIVE[:4], [2, 3, 4, 5])
    assert compare(FIVE[:4], [2, 3, 4, 5], scales=[FIVE]).items[0].up == 4


def test_a_scale_in_another_language_can_be_given(compare):
    before, after = ["nie", "oft", "nie", "nie"], ["oft", "immer", "immer", "oft"]
    with pytest.raises(InputError, match="no known order"):
        compare(before, after)
    assert compare(before, after, scales="Nie, Oft, Immer").items[0].up == 4
    with pytest.raises(InputError, match="is not a scale"):
        compare(before, after, scales="nie")


def test_a_reworded_statement_is_not_matched_silently(table):
    start = table(("code", "I plan.", "I am good at schedules."), ("a", 1, 2))
    analysis = analyse(start, table(("code", "I plan.", "I am not good at schedules."), ("a", 3, 2)))
    assert len(analysis.items) == 1 and said(analysis, "wording differs")


def test_files_with_nothing_in_common_or_everything(table):
    start = table(("code", "I plan."), *((f"s{i}", FIVE[i % 5]) for i in range(40)), name="a.csv")
    with pytest.raises(InputError, match=r"(?s)no item in common.*I plan.*I sing"):
        analyse(start, table(("code", "I sing."), ("s1", "Agree")))
    with pytest.raises(InputError, match="the same survey twice"):
        analyse(start, Source("copy.csv", start.data))


@pytest.mark.parametrize(
    ("first", "second", "swapped"),
    [
        (("a.csv", "3/10/2026 1:05:00 PM"), ("b.csv", "3/10/2026 11:00:00 AM"), True),
        (("a.csv", "2026-03-10 09:00:00"), ("b.csv", "2026-03-10 10:00:00"), False),
        (("a.csv", "4/3/2026 9:00:00"), ("b.csv", "3/4/2026 9:00:00"), False),
        (("class_post.csv", ""), ("class_pre.csv", ""), True),
        (("end-of-term/pre.csv", ""), ("weekend.csv", ""), False),
    ],
)
def test_swapped_files_are_noticed(table, first, second, swapped):
    files = [
        table(("Timestamp", "code", "I plan."), (time, "a", answer), name=name)
        for (name, time), answer in ((first, 4), (second, 2))
    ]
    assert said(analyse(*files), "seem to be swapped") == swapped


def test_files_that_cannot_be_read_say_why(table):
    with pytest.raises(InputError, match="no header: row 1"):
        read(table(("a", "Agree"), ("b", "Neutral")))
    with pytest.raises(InputError, match="has no responses"):
        analyse(table(("code", "I plan.")))
    with pytest.raises(InputError, match="limit is 20,000 responses"):
        read(table(("code", "I plan."), *[("a", 1)] * (limits.MOST_RESPONDENTS + 1)))
