"""The Pyodide runtime: getting it, and having it compile Python to its own bytecode."""

import hashlib
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_cache_path

from pmgames.errors import InputError

VERSION = "314.0.8"
SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"  # of the npm package
PYTHON, ABI = "3.14", "2026_0"
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
GET_NODE = "Install Node.js, which brings npm, from nodejs.org or with your system's package manager"

Runtime = Mapping[str, bytes]
"""Each of `FILES`."""


def cache_folder() -> Path:
    folder = Path(os.environ.get("PMGAMES_CACHE") or user_cache_path("pmgames", appauthor=False)) / "site"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def run_tool(command: list[str], failed: str, folder: str | None = None) -> None:
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
        raise InputError("\n".join([f"{failed} It said:", *(line[:200] for line in said[-6:])]))


def get_runtime(path: Path | None) -> Runtime:
    """From the npm package, or from `path`: that package's archive, or a folder with its files."""
    path = path or _npm_package()
    wanted = f"Give the archive of the npm package pyodide@{VERSION}, or the folder with its pyodide.asm.wasm."
    try:
        runtime = _read(path)
        info = json.loads(runtime["pyodide-lock.json"])["info"]
    except (OSError, EOFError, KeyError, ValueError, tarfile.TarError):
        raise InputError(f"{path} {'is not Pyodide' if path.exists() else 'does not exist'}. {wanted}") from None
    if info.get("abi_version") != ABI:
        raise InputError(f"{path} is a Pyodide for Python {info.get('python')}, not for {PYTHON}. {wanted}")
    return runtime


def _read(path: Path) -> Runtime:
    if path.is_dir():
        inside = (path / name for name in ("package", "pyodide", "node_modules/pyodide"))
        folder = next((each for each in inside if (each / FILES[0]).exists()), path)
        return {name: (folder / name).read_bytes() for name in FILES}
    with tarfile.open(path) as archive:
        ours = ((Path(each.name).name, archive.extractfile(each)) for each in archive if each.isfile())
        found = {name: file.read() for name, file in ours if file and name in FILES}
    return {name: found[name] for name in FILES}


def _npm_package() -> Path:
    kept = cache_folder() / f"pyodide-{VERSION}.tgz"
    if kept.exists():
        return kept
    if not (npm := shutil.which("npm")):
        raise InputError(
            f"npm is needed to fetch Pyodide. {GET_NODE}. Or get Pyodide {VERSION} elsewhere, and add --pyodide PATH."
        )
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        failed = f"npm could not fetch pyodide@{VERSION}. The first build needs the network, or --pyodide PATH."
        run_tool([npm, "pack", f"pyodide@{VERSION}"], failed, folder)
        fetched = Path(folder, kept.name)
        if hashlib.sha256(fetched.read_bytes()).hexdigest() != SHA256:
            raise InputError(f"What npm fetched is not the published pyodide@{VERSION}. Check npm's settings.")
        return fetched.replace(kept)
