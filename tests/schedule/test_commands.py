import json

import pytest

from pmgames.schedule import example, write


@pytest.fixture(autouse=True)
def plan(tmp_path):
    write(example("treehouse"), tmp_path / "plan.csv")


def test_schedule(pmgames):
    run = pmgames("schedule", "plan.csv", "--json", "--output", "plan.xml")
    result = json.loads(run.stdout)
    assert (result["duration"], result["critical"], result["warnings"]) == (13, list("ABDFG"), [])
    assert result["activities"][4] == {
        **{"id": "E", "name": "Make the ladder", "duration": 2, "early_start": 5, "early_finish": 7},
        **{"late_start": 10, "late_finish": 12, "total_float": 5, "free_float": 5},
    }
    assert ".0" not in run.stdout
    assert "13 days. The critical path is A → B → D → F → G." in pmgames("schedule", "plan.xml").stdout


def test_risk(pmgames):
    options = ["--trials", 2000, "--seed", 3, "--deadline", 14, "--event", "Rain,100%,2 days,G"]
    result = json.loads(pmgames("risk", "plan.csv", *options, "--json").stdout)
    assert result["mean"] == pytest.approx(15, abs=0.1)
    assert result["percentiles"]["50"] < result["percentiles"]["80"] < result["percentiles"]["90"]
    assert (result["criticality"]["A"], result["criticality"]["E"], result["pert"]["mean"]) == (1, 0, 13)
    assert f"{result['deadline']['chance']:.1%} ±" in pmgames("risk", "plan.csv", *options).stdout


def test_crash(pmgames):
    assert json.loads(pmgames("crash", "plan.csv", "--target", 11, "--json").stdout)["extra_cost"] == 100
    assert "9 days is cheapest: 1,180 in all" in pmgames("crash", "plan.csv", "--overhead", 100).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["schedule", "missing.csv"], "missing.csv cannot be read"),
        (["schedule", "plan.csv", "--output", "plan.csv"], "is the file being read"),
        (["crash", "plan.csv", "--target", 3], "shortest duration is 8 days"),
        (["risk", "plan.csv", "--spread", 20], "write 20%"),
        (["risk", "plan.csv", "--deadline", "nan"], "must be a number"),
    ],
)
def test_bad_input_gets_a_message(pmgames, arguments, message):
    run = pmgames(*arguments, "--json")
    assert (run.returncode, run.stdout) == (1, "")
    assert message in run.stderr
    assert "Traceback" not in run.stderr


def test_a_command_writes_its_report(pmgames, tmp_path):
    assert pmgames("crash", "plan.csv", "--target", 11, "--report", "plan.html").returncode == 0
    assert "Finishing in 11 days costs 100 extra." in (tmp_path / "plan.html").read_text(encoding="utf-8")


def test_the_user_says_which_column_is_which(pmgames, tmp_path):
    (tmp_path / "own.csv").write_text("Ref,Effort,Waits on,Colour\nA,3,,red\nB,4,A,blue")
    refusal = pmgames("schedule", "own.csv").stderr
    assert "'Effort'" in refusal
    assert "--column ROLE=HEADING" in refusal
    columns = ["--column", "id=Ref", "--column", "Duration=effort", "--column", "predecessors=Waits on"]
    run = pmgames("risk", "own.csv", *columns, "--trials", 10, "--json", "--report", "own.html")
    result, warning = json.loads(run.stdout), "Columns that were not used"
    assert result["mean"] == 7
    for output in (run.stderr, result["warnings"][0], (tmp_path / "own.html").read_text(encoding="utf-8")):
        assert warning in output


def test_a_report_has_the_plan_where_the_curve_is_past_its_limit(pmgames, tmp_path):
    rows = [f"{n},2,{n - 1 or ''},1,{n}" for n in range(1, 1002)]
    (tmp_path / "long.csv").write_text("\n".join(["id,duration,predecessors,crash_duration,cost_per_period", *rows]))
    run = pmgames("crash", "long.csv", "--target", 2000, "--report", "long.html")
    for output in (run.stdout, (tmp_path / "long.html").read_text(encoding="utf-8")):
        assert "Finishing in 2,000 days costs 3 extra." in output
