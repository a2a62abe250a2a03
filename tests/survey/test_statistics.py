from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from pmgames.survey import statistics
from pmgames.survey.results import p_text
from pmgames.survey.statistics import holm, mann_whitney, mcnemar, normalised_gain, signed_rank

ratings = st.lists(st.integers(0, 6), min_size=1, max_size=7)


@given(st.lists(st.integers(-4, 4), max_size=11).filter(any))
def test_signed_rank_equals_counting_every_way_the_signs_could_fall(changes):
    moves = [change for change in changes if change]
    ranks = stats.rankdata([abs(move) for move in moves])
    seen = sum(rank if move > 0 else -rank for rank, move in zip(ranks, moves, strict=True))
    sums = [ranks @ signs for signs in product((1, -1), repeat=len(moves))]
    outcome = signed_rank(changes)
    assert outcome.p == approx(sum(abs(total) >= abs(seen) for total in sums) / len(sums))
    assert outcome.effect == approx(seen / ranks.sum())
    assert signed_rank(changes, exact=False).p == approx(stats.wilcoxon(moves, method="approx").pvalue)


@given(ratings, ratings)
def test_mann_whitney_equals_counting_every_way_to_split_the_answers(before, after):
    ranks = stats.rankdata(before + after) - (len(before + after) + 1) / 2
    sums = [sum(drawn) for drawn in combinations(ranks, len(after))]
    outcome = mann_whitney(before, after)
    assert outcome.p == approx(sum(abs(total) >= abs(ranks[len(before) :].sum()) for total in sums) / len(sums))
    if len(set(before + after)) > 1:
        peer = stats.mannwhitneyu(after, before, method="asymptotic")
        assert (outcome.statistic, mann_whitney(before, after, exact=False).p) == approx((peer.statistic, peer.pvalue))


@pytest.mark.parametrize(("gained", "lost"), [(1, 0), (9, 1), (4, 4), (2, 13), (1300, 1200)])
def test_mcnemar_is_the_binomial_test_on_those_who_changed(gained, lost):
    assert mcnemar(gained, lost) == approx(stats.binomtest(gained, gained + lost).pvalue)


def test_nothing_to_test_or_to_gain():
    assert (mcnemar(0, 0), holm([]), normalised_gain(1, 1)) == (1, [], None)
    assert normalised_gain(0.2, 0.6) == approx(0.5)


def test_exact_tests_hold_up_to_their_limits_and_then_say_that_they_approximate():
    most = statistics.MOST_EXACT_MOVERS
    at_limit = signed_rank([1] * 280 + [-1] * (most - 280) + [0] * 99)
    assert at_limit.exact and at_limit.p == approx(mcnemar(280, most - 280))
    assert not signed_rank([1] * (most + 1)).exact
    half = statistics.MOST_EXACT_ANSWERS // 2
    at_limit = mann_whitney([0] * 70 + [1] * (half - 70), [0] * 20 + [1] * (half - 20))
    assert at_limit.exact
    assert at_limit.p == approx(stats.fisher_exact([[70, half - 70], [20, half - 20]]).pvalue, abs=0, rel=1e-9)
    assert not mann_whitney([0] * half, [1] * (half + 1)).exact


def test_rounding_never_carries_a_p_across_the_line():
    assert [p_text(p) for p in (0.04999, 0.05, 0.0004, 1)] == [".0499", ".050", "< .001", "1.000"]
