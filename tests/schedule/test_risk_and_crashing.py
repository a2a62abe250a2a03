from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from pmgames.errors import InputError
from pmgames.schedule import RiskEvent, cost_curve, crash, example, parse, pert, simulate
from pmgames.schedule.trials import beta_quantile


def uncertain(*rows):
    return parse("\n".join(["id,optimistic,most_likely,pessimistic,predecessors", *rows]))


def priced(*rows):
    return parse("\n".join(["id,duration,crash_duration,cost_per_period,predecessors", *rows]))


@pytest.mark.parametrize("trials", [1500, 20_000])
@pytest.mark.parametrize(
    ("name", "law"),
    [("pert", stats.beta(2, 4, 2, 8)), ("triangular", stats.triang(0.25, 2, 8)), ("uniform", stats.uniform(2, 8))],
)
def test_durations_follow_their_distribution(name, law, trials):
    result = simulate(uncertain("A,2,4,10,"), trials=trials, seed=1, distribution=name)
    assert stats.kstest(result.finishes, law.cdf).pvalue > 0.01


@pytest.mark.parametrize("peak", [0, 0.02, 0.3, 0.5, 0.9, 1])
def test_the_beta_table_errs_far_less_than_any_simulation_can_show(peak):
    chances = (np.arange(50_000) + 0.5) / 50_000
    drawn, law = beta_quantile(peak, chances), stats.beta(1 + 4 * peak, 5 - 4 * peak)
    assert np.abs(law.cdf(drawn) - chances).max() < 2e-4
    assert drawn.mean() == pytest.approx(law.mean(), abs=5e-5)


def test_merge_bias_shows_beside_pert():
    result = simulate(example("merge"), trials=40_000, seed=1)
    assert result.pert.chance(13) == 0.5
    assert result.chance(13) < 0.1
    two = simulate(uncertain("A,0,5,10,", "B,0,5,10,"), trials=40_000, distribution="uniform")
    assert two.mean == pytest.approx(20 / 3, abs=2 * two.mean_margin)
    assert two.chance(5) == pytest.approx(0.25, abs=0.01)
    assert two.criticality == pytest.approx({"A": 0.5, "B": 0.5}, abs=0.01)


def test_margins_cover_the_truth_about_95_times_in_100():
    project = uncertain("A,0,5,10,")
    runs = [simulate(project, trials=400, seed=seed, distribution="uniform") for seed in range(300)]
    for covered in (
        sum(abs(run.mean - 5) <= run.mean_margin for run in runs),
        sum(abs(run.percentile(80) - 8) <= run.percentile_margin(80) for run in runs),
        sum(abs(run.chance(3) - 0.3) <= run.margin(run.chance(3)) for run in runs),
    ):
        assert 273 <= covered < 300


def test_the_tornado_across_batches(monkeypatch):
    monkeypatch.setattr("pmgames.schedule.trials.BATCH_CELLS", 9000)
    seen = []
    result = simulate(uncertain("A,0,1,3,", "B,0,1,4,A", "C,1,1,1,B"), distribution="uniform", progress=seen.append)
    assert seen == [3000, 6000, 9000, 10_000]
    assert [driver.name for driver in result.drivers] == ["B", "A"]
    assert [driver.correlation for driver in result.drivers] == pytest.approx([0.8, 0.6], abs=0.02)


def test_risk_events_strike_an_activity_or_the_finish():
    project = parse("id,duration,predecessors\nA,10,\nB,8,")
    result = simulate(project, events=[RiskEvent("Storm", 0.3, 5, "B"), RiskEvent("Strike", 0.5, 1)])
    assert set(result.finishes) == {10, 11, 13, 14}
    assert result.chance(10) == pytest.approx(0.35, abs=0.015)
    assert result.criticality["B"] == pytest.approx(0.3, abs=0.015)


def test_a_spread_fills_in_for_missing_estimates():
    project = parse("id,duration,predecessors\nA,10,")
    assert "never vary" in simulate(project, trials=10).warnings[0]
    result = simulate(project, spread=(0.1, 0.5))
    assert (result.pert.mean, result.pert.variance) == (Fraction(32, 3), 1)
    assert "10% shorter to 50% longer" in result.warnings[0]
    assert 9 <= result.finishes[0] < 9.1 < 14 < result.finishes[-1] <= 15


def test_a_seed_repeats():
    one, same, other = (simulate(example("pipeline"), trials=50, seed=seed).finishes for seed in (1, 1, 2))
    assert one == same != other


def test_pert_counts_only_the_durations_that_set_the_finish():
    assert pert(uncertain("A,2,5,8,", "B,0,5,10,")).variance == Fraction(25, 9)
    assert pert(uncertain("A,0,6,12,", "B,7,10,13,A SS+1")).variance == 1
    assert pert(uncertain("A,0,6,12,", "B,7,10,13,A SS+50%")).variance == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 0}, "from 1 to 1,000,000"),
        ({"trials": 10**9}, "from 1 to 1,000,000"),
        ({"seed": -1}, "seed"),
        ({"distribution": "normal"}, "pert, triangular or uniform"),
        ({"spread": 20}, "0% to 100% shorter"),
        ({"events": [RiskEvent("Storm", 1, 1, "Z")]}, "no activity 'Z'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        simulate(example("treehouse"), **options)


def test_the_cheapest_plan_can_give_back_a_cut_that_greed_keeps():
    project = priced("A,5,4,40,", "B,3,2,10,A", "C,5,4,40,B;E", "D,7,7,0,A", "E,7,7,0,")
    assert (crash(project, 12).cuts, crash(project, 11).cuts) == ({"B": 1}, {"A": 1, "C": 1})
    assert cost_curve(project).points == [(13, 0), (12, 10), (11, 80)]
    assert cost_curve(project, greedy=True).points[-1] == (11, 90)


def test_the_best_duration_for_an_overhead():
    curve = cost_curve(priced("A,5,3,10,", "B,5,3,30,A"))
    assert [curve.best_duration(overhead) for overhead in (5, 10, 20, 40)] == [10, 10, 8, 6]
    assert (curve.total_cost(8, 20), curve.extra_cost(7.5)) == (180, 35)


def test_shortening_everything_is_not_always_shortest():
    project = priced("A,10,8,5,", "B,6,1,1,A FF", "C,9,9,0,B SS")
    assert crash(project, 11).cuts == {"A": 2}
    with pytest.raises(InputError, match="shortest duration is 11 days"):
        crash(project, 10.5)


def test_a_free_cut_is_made_only_where_needed():
    assert crash(priced("A,9,1,0,", "B,5,1,0,"), 7).cuts == {"A": 2}
