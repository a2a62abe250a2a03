"""Answers as students type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pmgames.errors import InputError
from pmgames.exercises import question

RIGHT = {
    "play-days": [12, 12.0, "12", " 12 days ", "12 Days.", "12d", "12,0", "24/2", "１２"],
    "expected-loss": ["1100", "$1,100", "$ 1 100", "1100$", "1,100.00", "1100 dollars"],
    "two-suppliers": ["72", "72%", "72 %", "0.72", ".72", "0,72", "0,720", "18/25", "72 percent", "72 per cent"],
    "play-path": ["ABDF", "a, b, d, f", "A → B → D → F", "A-B-D-F", "F D B A", "A, B, D and F", list("ABDF")],
    "which-step": ["Check", " check "],
}


@pytest.mark.parametrize(("key", "typed"), [(key, typed) for key, ways in RIGHT.items() for typed in ways])
def test_a_right_answer_is_right_however_it_is_typed(key, typed):
    assert question(key).check(typed).verdict == "right"


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        ("play-days", "twelve", "one number in digits, in days"),
        ("play-days", "12 weeks", "in days"),
        ("play-days", "$12", "in days"),
        ("play-days", "12 or 13", "one number"),
        ("play-days", "1/0", "one number"),
        ("play-days", float("nan"), "one number"),
        ("play-days", "9" * 500, "200 characters"),
        ("expected-loss", "1.1k", "in dollars"),
        ("play-path", "A B Z", "from A to F"),
        ("which-step", "Study", "not one of the choices"),
    ],
)
def test_an_unreadable_answer_is_neither_right_nor_wrong(key, typed, message):
    with pytest.raises(InputError, match=message):
        question(key).check(typed)


@pytest.mark.parametrize(("key", "typed"), [("play-days", "-12"), ("play-days", "1.2"), ("two-suppliers", "0.72%")])
def test_a_wrong_answer_with_no_known_cause_names_none(key, typed):
    feedback = question(key).check(typed)
    assert (feedback.verdict, feedback.misconception) == ("wrong", "")


@given(st.sampled_from(list(RIGHT)), st.text("0123456789 ,./$%-−dAB²٣", max_size=12))
def test_anything_typed_gets_a_verdict_or_a_message(key, typed):
    try:
        assert question(key).check(typed).text
    except InputError as error:
        assert "“" in str(error)


def test_a_mistyped_name_or_hint_number_says_so():
    with pytest.raises(InputError, match="Did you mean 'play-days'"):
        question("play-day")
    with pytest.raises(InputError, match="has 2 hints"):
        question("play-days").hint(3)
