"""Each tool's export gives what the plain table gives, and its bookkeeping is neither a code nor a statement."""

import pytest

from pmgames.errors import InputError
from pmgames.survey import analyse, limits
from pmgames.survey.reading import read
from tests.survey import layouts
from tests.survey.layouts import FIVE, PAIRED, STATEMENTS, UNPAIRED


def said(analysis, words):
    return any(words in warning for warning in analysis.warnings)


def results(analysis):
    return analysis.pre, analysis.post, analysis.pairs, [(c.text, c.p, c.mean_pre, c.mean_post) for c in analysis.items]


@pytest.fixture
def both(table):
    return lambda layout: [table(*layout(late), name=name) for late, name in enumerate(("one.csv", "two.csv"))]


def plain(late):
    yield "Code", *STATEMENTS
    yield from ((layouts.code(student), *scores) for _, student, scores in layouts.students(late))


@pytest.mark.parametrize("name", PAIRED | UNPAIRED)
def test_a_tools_export_gives_the_plain_tables_results(both, name):
    analysis = analyse(*both((PAIRED | UNPAIRED)[name]))
    assert results(analysis) == results(analyse(*both(plain), paired=name in PAIRED))
    assert (analysis.tallies, analysis.open_answers) == ((), ()) and not said(analysis, "swapped")
    assert said(analysis, "name it as the code column") == (name in UNPAIRED)


@pytest.mark.parametrize("name", ["lime", "lime-token", "moodle", "feedback-named", "microsoft-spanish"])
def test_the_columns_may_have_been_moved(both, name):
    layout = (PAIRED | UNPAIRED)[name]

    def turned(late):
        header, *rows = layout(late)
        return [[*row, *[""] * (len(header) - len(row))][::-1] for row in (header, *rows)]

    found, expected = analyse(*both(turned)), analyse(*both(layout))
    assert (found.pre, found.pairs) == (expected.pre, expected.pairs)
    assert found.items[::-1] == expected.items


def test_a_token_pairs_only_when_it_is_named(both):
    files = both(UNPAIRED["lime-token"])
    assert said(analyse(*files), "If “Zugangscode” is the same for each student")
    assert results(analyse(*files, code="Zugangscode")) == results(analyse(*both(plain)))


def test_question_codes_are_kept_whole_and_a_code_under_one_is_pointed_out(both):
    headings = ["G01Q01", "G01Q02[SQ001]", "G01Q03[SQ001]"]
    files = both(layouts.limesurvey(layouts.LIME_CODES, headings, ["interviewtime", "groupTime4", "G01Q01Time"]))
    assert [change.text for change in analyse(*files).items] == headings[1:]
    assert said(analyse(*files), "headed by question codes") and said(analyse(*files), "looks like names or codes")
    assert analyse(*files, code="G01Q01").pairs == 8


def test_surveymonkeys_expanded_choices_become_one_question(table):
    file = table(
        ("Respondent ID", "Collector ID", "Tools?", "", "", "I plan.", "", ""),
        ("", "", "Excel", "Paper", "Other (please specify)", "Disagree", "Neutral", "Agree"),
        (1101, 7, "Excel", "Paper", "", "", "", "Agree"),
        (1102, 7, "", "Paper", "Chalk", "", "Neutral", ""),
    )
    analysis = analyse(file)
    assert [(t.text, t.kind, t.n, max(t.counts)) for t in analysis.tallies] == [
        ("Tools?", "ticks", 2, 2),
        ("I plan.", "rating", 2, 1),
    ]
    assert analysis.open_answers[0].answers == ("Chalk",)


def test_one_table_may_hold_both_surveys(both, table):
    expected = results(analyse(*both(plain)))
    for layout in (plain, PAIRED["long"]):
        (header, *start), (_, *end) = layout(0), layout(1)
        rows = [("Wave", *header), *(("post", *row) for row in end), *(("pre", *row) for row in start)]
        assert results(analyse(table(*rows))) == expected
    with pytest.raises(InputError, match="add a column “Survey”"):
        analyse(table(header, *start, *end))


def test_a_student_who_answers_twice_in_a_long_table_is_set_aside(both, table):
    start = table(*PAIRED["long"](0), *(("oak1x", text, "Agree") for text in STATEMENTS))
    analysis = analyse(start, both(plain)[1], scales=[FIVE])
    assert (analysis.pre, analysis.pairs) == (9, 7) and said(analysis, "more than one row")


def test_headings_that_sound_like_answers_or_like_a_long_table_are_plain_headings(table):
    header = ("Name", "Easy", "Question", "Rating")
    files = (table(header, *((f"n{n}", score, f"Why {n}?", "Agree") for n in range(4))) for score in (2, 4))
    assert [change.text for change in analyse(*files).items] == ["Easy", "Rating"]


def test_qualtrics_timings_are_no_ratings(table):
    names, texts = ("ResponseId", "Q1", "Q2_Click Count"), ("ID de respuesta", "I plan.", "Tiempo - Clics")
    survey = read(table(names, texts, ("R_1", 2, 3), ("R_2", 4, 1)))
    assert [column.text for column in survey.columns if not column.aside] == ["I plan."]


def test_student_numbers_and_codes_in_other_languages_still_pair(table):
    for heading, codes in (("ID", (20260417, 20251133, 20260090)), ("Student ID", (4, 2, 3)), ("Seu código", "abc")):
        files = (table((heading, "I plan."), *((code, score) for code in codes)) for score in (2, 4))
        assert analyse(*files).pairs == 3
    files = (table(("Código postal", "I plan."), (28001, score), (41003, score)) for score in (2, 4))
    assert analyse(*files).pairs == 0


@pytest.mark.parametrize(
    "scale",
    [
        "Totalmente en desacuerdo/En desacuerdo/Neutral/De acuerdo/Totalmente de acuerdo",
        "Pas du tout d’accord/Plutôt pas d'accord/Plutot d'accord/Tout à fait d'accord",
        "Stimme überhaupt nicht zu/Stimme eher nicht zu/Teils-teils/Stimme eher zu/Ich stimme voll und ganz zu",
        "Trifft nicht zu/Trifft eher nicht zu/Trifft eher zu/Trifft zu",
        "Discordo totalmente/Discordo/Não concordo nem discordo/Concordo/Concordo totalmente",
        "None at all/A little/A moderate amount/A lot/A great deal",
        "Never/Sometimes/About half the time/Most of the time/Always",
        "Definitely not/Probably not/Might or might not/Probably yes/Definitely yes",
        "Extremely difficult/Somewhat difficult/Neither easy nor difficult/Somewhat easy/Extremely easy",
        "Extremely bad/Moderately bad/Slightly bad/Neither good nor bad/Slightly good/Moderately good/Extremely good",
        "Not well at all/Slightly well/Moderately well/Very well/Extremely well",
        "Dislike a great deal/Dislike somewhat/Neither like nor dislike/Like somewhat/Like a great deal",
        "Far below average/Somewhat below average/Average/Somewhat above average/Far above average",
        "Terrible/Poor/Average/Good/Excellent",
        "Much worse/Somewhat worse/About the same/Somewhat better/Much better",
    ],
)
def test_each_step_up_a_stock_or_translated_scale_is_one_point(compare, scale):
    labels = scale.split("/")
    (change,) = compare(labels[:-1], labels[1:]).items
    assert (change.up, len(change.scale)) == (len(labels) - 1, len(labels))


@pytest.mark.parametrize("mark", ["-999", "-99", "-9", "99", "999.0", "88", "9", "Keine Angabe", "No sé"])
def test_a_code_for_no_answer_costs_only_those_answers(compare, mark):
    analysis = compare([1, 2, 3, 4, 2, *[mark] * 4], [2, 3, 4, 5, 3, 1, 2, 3, 4])
    assert (analysis.items[0].up, analysis.items[0].n_pairs, analysis.items[0].scale) == (5, 5, tuple("12345"))
    assert said(analysis, f"“{mark}” (row 7")


def test_a_lone_zero_is_left_out_and_several_are_pointed_out(compare):
    lone = compare([0, *[1, 2, 3, 4] * 3], [5, *[2, 3, 4, 5] * 3])
    assert lone.items[0].n_pairs == 12 and said(lone, "“0” (row 2)") and said(lone, "0-5")
    before, after = [0, 0, 0, *[1, 2, 3, 4] * 2, 1], [5, 5, 5, *[2, 3, 4, 5] * 2, 2]
    assert said(compare(before + [3] * 4, after + [3] * 4), "0 was given 3 times")
    assert compare(before, after, scales="1-5").items[0].n_pairs == 9


def test_a_short_scale_keeps_its_own_ends_beside_a_longer_one(table):
    start = table(("Skill", "I plan."), *[(0, 1), (1, 3), (0, 5)] * 4)
    analysis = analyse(start, table(("Skill", "I plan."), *[(2, 2), (1, 3), (2, 4)] * 4))
    assert [change.scale for change in analysis.items] == [tuple("012"), tuple("12345")]
    assert "nearer “2”" in analysis.summary[2]


@pytest.mark.parametrize(
    ("first", "second", "swapped"),
    [
        ("2026/05/11 9:10:00 am EET", "2026/05/11 2:00:00 pm EET", False),
        ("2026/05/11 2:00:00 p.\u00a0m. GMT-5", "2026/05/11 9:10:00 a.\u00a0m. GMT-5", True),
        ("2026/05/11 9:10:00 π.μ. EET", "2026/05/11 2:00:00 μ.μ. EET", False),
        ("2026-05-11 09:10", "2026-05-11", False),
        ("2026-05-11 09:10:00", "1980-01-01 00:00:00", False),
    ],
)
def test_times_say_swapped_only_when_they_are_sure(table, first, second, swapped):
    files = (table(("Marca temporal", "I plan."), row) for row in ((first, 2), (second, 4)))
    assert said(analyse(*files), "seem to be swapped") == swapped


def test_each_limit_is_named_in_the_refusal(table):
    with pytest.raises(InputError, match="20,000 responses, 500 columns and 5,000,000 cells"):
        read(table([f"Q {n}" for n in range(501)], [1] * 501))
    with pytest.raises(InputError, match="500 columns"):
        read(table(("Code", "Question", "Answer"), *(("a", f"Q {n}", 1) for n in range(501))))


def test_surveys_that_would_be_slow_are_refused_or_say_what_was_cut_short(table, compare, monkeypatch):
    header = [f"Statement {n}" for n in range(51)]
    analysis = analyse(*(table(header, *[[score] * 51] * 51) for score in (2, 3)))
    assert not analysis.items[0].exact and said(analysis, "stops at 50 statements")
    analysis = compare([2] * 5 + [-999] * 300, [3] * 305)
    assert len(analysis.left_out) == 200 and said(analysis, "300 answers")
    monkeypatch.setattr(limits, "MOST_DIFFERENT", 5)
    with pytest.raises(InputError, match="different answers"):
        read(table(["Why?"], *([f"Because {n}"] for n in range(6))))


@pytest.mark.parametrize(
    ("name", "pairs", "first_p"),
    [
        ("limesurvey-anon", 0, 0.0071),
        ("moodle-999", 12, 0.0195),
        *(
            (name, 12, 0.0098)
            for name in ("limesurvey", "surveymonkey", "long", "lowercase-pm", "zero-skip", "amount", "spanish")
        ),
    ],
)
def test_the_reference_exports(shared, name, pairs, first_p):
    analysis = analyse(*(shared / "cases" / "files" / f"{name}_{form}.csv" for form in ("pre", "post")))
    assert (analysis.pre, analysis.pairs, len(analysis.items), round(analysis.items[0].p, 4)) == (12, pairs, 3, first_p)
    assert not said(analysis, "swapped")
