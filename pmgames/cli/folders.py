"""Where `pmgames serve` keeps its classes, unless it is told."""

import sys
from pathlib import Path


def default_data_folder() -> Path:
    """The system's usual place for a program's data, except on Windows.

    There, a Python from the Microsoft Store is given a private copy of that place, which no other version of Python
    sees and which is deleted with it. A store that is already in either is still used.
    """
    from platformdirs import user_data_path

    from pmgames.classroom.store import FILE_NAME

    usual = user_data_path("pmgames", appauthor=False)
    if sys.platform != "win32":
        return usual
    lasting = Path.home() / "pmgames-data"
    private = usual.parent.glob(f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/pmgames/{FILE_NAME}")
    newest_first = sorted(private, key=lambda store: store.stat().st_mtime, reverse=True)
    stores = [lasting / FILE_NAME, usual / FILE_NAME, *newest_first]
    return next((store.parent for store in stores if store.is_file()), lasting)
