"""Opening and saving records and content."""

from os import PathLike
from pathlib import Path

from pmgames.errors import InputError
from pmgames.tables import Source

MOST_BYTES = 5_000_000

File = str | PathLike[str] | Source


def read_text(file: File, kind: str) -> tuple[str, str]:
    """The name and text of a path or an upload. `kind` says what it should be, for messages."""
    source = file if isinstance(file, Source) else Source.open(file)
    if len(source.data) > MOST_BYTES:
        raise InputError(f"{source.name} is too big to be {kind}: the limit is {MOST_BYTES // 1_000_000} MB.")
    try:
        text = source.text()
    except InputError:
        raise InputError(f"{source.name} is not text, so it cannot be {kind}.") from None
    if not text.strip():
        raise InputError(f"{source.name} is empty, so it cannot be {kind}.")
    return source.name, text


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file only once all of the new one is written, so that a full disk loses nothing."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from error
