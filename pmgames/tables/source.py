"""A user's file, upload or pasted text: its name for messages, its bytes, and its text."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from pmgames.errors import InputError

MAX_BYTES = 50_000_000

# What spreadsheets and editors save. The fewer there are to choose from, the more often a short table is right.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1258))),
    *("gb18030", "mac_roman", "cp850"),
    "latin-1",  # read as cp1252; without it, a long English text with one accent is taken for cp850
)


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise InputError(f"{self.name} is too big: the limit is {MAX_BYTES // 1_000_000} MB.")

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Source":
        file = Path(path).expanduser()
        if file.is_dir():
            raise InputError(f"{path} is a folder. Name a file inside it.")
        try:
            with file.open("rb") as stream:
                return cls(str(path), stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error

    @classmethod
    def pasted(cls, text: str, name: str = "The pasted table") -> "Source":
        return cls(name, text.encode("utf-8-sig", errors="replace"))  # with the mark, nothing is left to guess

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        """The text in whichever usual encoding it was saved, with plain line ends."""
        return self._text

    @cached_property
    def _text(self) -> str:
        import chardet

        # It reads the whole file, since the first accent may come late.
        found = chardet.detect(self.data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, prefer_superset=True)
        if not found["encoding"] or self.data.startswith(b"{\\rtf"):
            raise InputError(f'{self.name} is not a table or plain text. Save the table as "CSV UTF-8" or XLSX.')
        text = self.data.decode(found["encoding"], errors="replace").lstrip("\ufeff").rstrip("\x00\x1a")
        # A program that writes Windows line ends on Windows can double their first half.
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
