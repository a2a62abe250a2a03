"""Time `pmgames survey` from start to finish, on invented classes that rate 30 statements twice.

    python benchmarks/survey.py [--json]

The peer is SciPy's own exact route for tied ratings: `wilcoxon` over every assignment of signs. It doubles with
each student who moved, so the two are compared on a small class, and must give the same p-values.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from scipy import stats

from pmgames.cli.output import print_table
from pmgames.survey.statistics import signed_rank
from pmgames.tables import csv_bytes, xlsx_bytes

ITEMS = 30
LABELS = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
DIGITS = tuple(range(11))
CASES = {  # students, labels, with codes, file type, extra outputs
    "40": (40, LABELS, True, "csv", ()),
    "40_with_exports": (40, LABELS, True, "csv", ("csv", "xlsx")),
    "600_largest_exact": (600, LABELS, True, "csv", ()),
    "100_unpaired_0_to_10_largest_exact": (100, DIGITS, False, "csv", ()),
    "5000": (5000, LABELS, True, "csv", ()),
    "5000_from_xlsx": (5000, LABELS, True, "xlsx", ()),
    "5000_with_exports": (5000, LABELS, True, "csv", ("csv", "xlsx")),
}


def time_command(folder, students, labels, coded, suffix, outputs):
    random = Random(1)
    for name in ("start", "end"):
        rows = [["Code", *(f"Statement {item}" for item in range(ITEMS))]]
        rows += [[f"S{student}", *random.choices(labels, k=ITEMS)] for student in range(students)]
        rows = [row[0 if coded else 1 :] for row in rows]
        (folder / f"{name}.{suffix}").write_bytes(csv_bytes(rows) if suffix == "csv" else xlsx_bytes({"Answers": rows}))
    command = [sys.executable, "-m", "pmgames", "survey", f"start.{suffix}", f"end.{suffix}", "--json"]
    command += [f"--{kind}=report.{kind}" for kind in ("html", *outputs)]
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    seconds = time.perf_counter() - began
    result = json.loads(done.stdout)
    assert (result["pre"], result["pairs"], len(result["items"])) == (students, students * coded, ITEMS)
    return round(seconds, 2)


def ratio_to_scipy(movers=12, items=3):
    random = Random(1)
    changes = [random.choices((-2, -1, 1, 1, 2, 3), k=movers) for _ in range(items)]
    every_sign = stats.PermutationMethod(n_resamples=math.inf)
    began = time.perf_counter()
    theirs = [stats.wilcoxon(moves, method=every_sign).pvalue for moves in changes]
    between = time.perf_counter()
    ours = [signed_rank(moves).p for moves in changes]
    ended = time.perf_counter()
    assert all(map(math.isclose, ours, theirs))
    return round((between - began) / (ended - between))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    with tempfile.TemporaryDirectory() as folder:
        figures = {f"seconds_{name}": time_command(Path(folder), *case) for name, case in CASES.items()}
    figures["exact_test_speedup_over_scipy_12_movers"] = ratio_to_scipy()
    if as_json:
        print(json.dumps(figures, indent=2))
    else:
        print_table(("Figure", "Value"), figures.items())


if __name__ == "__main__":
    main()
