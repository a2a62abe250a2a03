"""Building the wheel, and installing it away from the checkout."""

import shutil
import subprocess
import sys

from tests.conftest import ROOT

PACKAGED = {"pmgames": "pmgames", "lessons": "pmgames/lessons", "widgets/pmgames_widgets": "pmgames_widgets"}
LITTER = shutil.ignore_patterns("__pycache__", ".*", "*.egg-info")


def python(*arguments, cwd, env=None):
    result = subprocess.run([sys.executable, *map(str, arguments)], cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_wheel(folder):
    """A copy of the source, with its wheel in `dist` and installed in `site`."""
    for name in PACKAGED:
        shutil.copytree(ROOT / name, folder / "source" / name, ignore=LITTER)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    shutil.copytree(folder / "source", folder / "work")
    python("-m", "build", "--no-isolation", "--outdir", "dist", "work", cwd=folder)
    [wheel] = folder.glob("dist/*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel, cwd=folder)
    return folder
