"""Python is compiled beforehand, by Pyodide's own version of it, since compiling is most of a slow start."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pmgames.tables.files import write_whole
from pmgames_widgets.screen.templates import source
from pmgames_widgets.site.packs import Files, digest, joined
from pmgames_widgets.site.runtime import Runtime, cache_folder, run_tool

KEPT_OF_A_PACK = 4


def zipped(files: Files) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writing:
        for name in sorted(files):
            writing.writestr(zipfile.ZipInfo(name), files[name])
    return archive.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def compiled(packs: Mapping[str, Files], runtime: Runtime) -> dict[str, Files] | None:
    """The packs with .pyc in place of .py, or None if there is no Node to run Pyodide. What is unchanged is cached."""
    script = source("site/compile.js").encode()
    compiler = digest(script, runtime["pyodide.asm.wasm"]).encode()
    kept = {name: cache_folder() / f"{name}.{digest(compiler, joined(files))}.zip" for name, files in packs.items()}
    done = {name: unzipped(file.read_bytes()) for name, file in kept.items() if file.exists()}
    if not (wanted := [name for name in packs if name not in done]):
        return done
    if not (node := shutil.which("node")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        inputs = {**runtime, "compile.mjs": script, **{f"{name}.zip": zipped(packs[name]) for name in wanted}}
        for name, data in inputs.items():
            Path(folder, name).write_bytes(data)
        failed = "Pyodide could not compile the site. It needs Node 18 or later."
        run_tool([node, "compile.mjs", *(f"{name}.zip" for name in wanted)], failed, folder)
        for name in wanted:
            data = Path(folder, f"{name}.zip").read_bytes()
            write_whole(kept[name], data)
            done[name] = unzipped(data)
            _forget_old(name)
    return done


def _forget_old(pack: str) -> None:
    with suppress(OSError):  # another build may be at it too
        for file in sorted(cache_folder().glob(f"{pack}.*.zip"), key=lambda file: -file.stat().st_mtime)[
            KEPT_OF_A_PACK:
        ]:
            file.unlink()
