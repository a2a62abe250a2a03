"""A predecessors cell: 'B;C', 'A, B', '3FS+2 days', 'A SS-1', 'A FS+50%', 'none'."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from pmgames.errors import InputError
from pmgames.schedule.project import Link
from pmgames.schedule.readers.amounts import BLANKS, Amounts

_LAG = r"(?:\s*([-+−–])\s*(\d[\d.,/ ]*?|\.\d+)\s*(%|[a-z]*)\??)"
_TYPED = re.compile(rf"(.+?)[\s:(\[]*(FS|SS|FF|SF){_LAG}?[)\]]?", re.IGNORECASE)
_UNTYPED = re.compile(rf"(.+?)(){_LAG}", re.IGNORECASE)
_LONGEST_NAME = 8  # pieces, when an id itself holds commas


def _loose(text: str) -> str:
    """Ignoring case and spacing, and the '.0' or leading zeros that a spreadsheet may add or drop."""
    return re.sub(r"^0*(\d+)(\.0)?$", r"\1", " ".join(text.casefold().split()))


class Predecessors:
    def __init__(self, ids: Sequence[str], aliases: Sequence[tuple[str, str]], amounts: Amounts) -> None:
        """`aliases` pairs other things that an activity may be called with its id."""
        self.ids = set(ids)
        self.amounts = amounts
        self.run_together = ""
        self.aliases_used = False
        self._letters = all(len(id) == 1 and id.isalpha() for id in ids)
        self._separators = any(re.search("[;,\n]", text) for text in (*ids, *(name for name, _ in aliases)))
        self._loose = _grouped([(id, id) for id in ids])
        self._aliases = _grouped(aliases)

    def links(self, cell: str, successor: str) -> list[Link]:
        if cell in self.ids:
            return [Link(cell, successor)]
        if cell.casefold() in BLANKS or (cell == "0" and not self._find(cell)):
            return []
        if cell[0] + cell[-1] in ("[]", "{}"):  # a list, as a program prints it
            cell = re.sub("['\"]", "", cell[1:-1])
        pieces = list(self._pieces(cell))
        links: list[Link] = []
        start = 0
        while start < len(pieces):
            for stop in range(min(len(pieces), start + (_LONGEST_NAME if self._separators else 1)), start, -1):
                text = "".join(pieces[start:stop]).strip(" ;,\n")
                if link := self._one(text, successor):
                    links.append(link)
                    break
            else:
                links += self._several(text, successor)
            start = stop
        return links

    def _pieces(self, cell: str) -> Iterator[str]:
        """Split after each separator, but not at a lag's decimal comma."""
        start = 0
        for mark in re.finditer("[;,\n]", cell):
            piece, rest = cell[start : mark.start()], cell[mark.end() : mark.end() + 60]
            if mark[0] == "," and re.search(r"[-+−–]\s*\d+$", piece) and not self._find(piece.strip()):
                following = re.split("[;,\n]", rest)[0]
                if rest[:1].isdigit() and self._is_decimal(piece, following, ";" in cell):
                    continue
            yield cell[start : mark.end()]
            start = mark.end()
        yield cell[start:]

    def _is_decimal(self, piece: str, following: str, semicolons: bool) -> bool:
        if semicolons or not self._one(following.strip(), ""):
            return bool(re.fullmatch(r"\d+\s*(%|[^\W\d]*)\??\s*", following))
        if self.amounts.decimal_commas is False or not following.strip().isdecimal():
            return False
        raise InputError(
            f"'{piece.strip()},{following}' is ambiguous. Write '{piece.strip()}.{following}' for a fractional "
            f"lag, or '{piece.strip()};{following}' for two predecessors."
        )

    def _find(self, text: str) -> str | None:
        if text in self.ids:
            return text
        key = _loose(text)
        found = self._loose.get(key) or self._aliases.get(key, [])
        if len(found) > 1:
            raise InputError(f"The predecessor {text!r} could be {found[0]} or {found[1]}. Write its exact id.")
        self.aliases_used |= bool(found) and key not in self._loose
        return found[0] if found else None

    def _one(self, text: str, successor: str) -> Link | None:
        if id := self._find(text):
            return Link(id, successor)
        match = (_TYPED.fullmatch(text) or _UNTYPED.fullmatch(text)) if len(text) < 300 else None
        id = self._find(match[1].strip()) if match else None
        if not match or not id:
            return None
        _, kind, sign, size, unit = match.groups()
        if self._letters and len(set(text)) == 3 == len(text) and self.ids.issuperset(text):
            raise InputError(f"{text!r} is ambiguous. Write '{text[0]} {text[1:]}' or '{';'.join(text)}'.")
        if not kind and sign != "+" and not unit:
            raise InputError(
                f"{text!r} is not an id. For a lead, write '{id} FS-{size}'; for several predecessors, list each."
            )
        link = Link(id, successor, kind.upper() or "FS")
        if not sign:
            return link
        percent = unit == "%"
        lag = self.amounts.number(size, "The lag") if percent else self.amounts.time(size + unit, "The lag")
        return replace(link, lag=lag if sign == "+" else -lag, percent=percent and bool(lag))

    def _several(self, text: str, successor: str) -> list[Link]:
        """A list with unusual separators, or none."""
        if text.casefold() in BLANKS:
            return []
        for gap in (r"\s+and\s+|^and\s+|\s*[&|/]\s*", r"\s+(?:and\s+|&\s+)?"):
            parts = [self._one(part, successor) for part in re.split(gap, text) if part]
            if parts and all(parts):
                return [link for link in parts if link]
        if self._letters and self.ids.issuperset(text) and len(set(text)) == len(text):
            self.run_together = self.run_together or text
            return [Link(letter, successor) for letter in text]
        close = get_close_matches(text[:60], sorted(self.ids)[:2000], n=1, cutoff=0.75)
        hint = f"Did you mean {close[0]}?" if close else "Use ids from the table, like 'B;C' or 'A SS+2'."
        if "." in text and self.ids.issuperset(text.split(".")):
            hint = f"If a spreadsheet took a list for a number, write '{text.replace('.', ';')}'."
        raise InputError(f"{successor} is linked to {text[:60]!r}, but there is no such activity. {hint}")


def _grouped(pairs: Sequence[tuple[str, str]]) -> Mapping[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for text, id in pairs:
        if text:
            groups.setdefault(_loose(text), []).append(id)
    return groups
