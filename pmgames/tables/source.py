"""A user's file, upload or pasted text: its name for messages, its bytes, and its text."""

import codecs
import os
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from pmgames.errors import InputError

MAX_BYTES = 50_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel's plain, Central European, Macintosh and MS-DOS "CSV" are saved in.
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850")
# Letters and signs that these encodings are really used for, and where in a word they stand.
_LIKELY = re.compile(
    r"[áàâãäåæçéèêëíîïñóôõöøúüßąćęłńśźżčďěňřšťůžőűýăşţ]"
    r"|(?<![a-z])[ÁÀÂÄÅÆÇÉÈÍÑÓÖØÚÜŁŚŻČŠŽ](?=[A-Za-z])"
    r"|(?<=\w)[’](?=[a-z])|(?<![a-z])[‘“„«¿¡€£]|[’”»…°](?![a-z])|(?<![a-z])[–—½\xa0](?![a-z])"
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True, slots=True)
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
        return cls(name, text.encode("utf-8", errors="replace"))

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        """The text in whichever usual encoding it was saved, with plain line ends."""
        text = _decode(self.data).lstrip("\ufeff").rstrip("\x00\x1a")
        start = text[:4000]
        if text.startswith(("%PDF", "{\\rtf")) or len(_CONTROL.findall(start)) > len(start) / 100:
            raise InputError(f"{self.name} is not a table or plain text. Save the table as CSV or XLSX.")
        return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    start = data[:2000]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 3 and zeros.count(0) > 0.9 * start.count(0):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
        return data.decode(_legacy_encoding(data), errors="replace")


def _legacy_encoding(data: bytes) -> str:
    sample = b"\n".join([line for line in data[:1_000_000].splitlines() if not line.isascii()][:200])
    # Statistical detection misreads a short Latin text with a few accents, so it gets only other scripts.
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_runs > len(re.findall(rb"[\x80-\xff]", sample)) / 3:
        from charset_normalizer import from_bytes

        usual = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "cp950", "cp1252"]
        if best := from_bytes(sample, cp_isolation=usual).best():
            return best.encoding
    return max(_LATIN, key=lambda name: len(_LIKELY.findall(sample.decode(name, errors="replace"))))
