"""Times and money as people type them: '2,5', '5d', '2 weeks', '1 1/2', '$1,200'."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from pmgames.errors import InputError
from pmgames.schedule.exact import Number, exact, ratio

DAYS_IN: dict[str, Number] = {"minute": Fraction(1, 480), "hour": Fraction(1, 8), "day": 1, "week": 5, "month": 20}
_SPELLINGS = {
    "minute": "min mins minute minutes",
    "hour": "h hr hrs hour hours hora horas heure heures std stunden",
    "day": "d dy dys day days wd workday workdays dia dias jour jours j tag tage giorni dagen",
    "week": "w wk wks week weeks semana semanas semaine semaines woche wochen",
    "month": "mo mos mon mons month months mes meses mois monat monate",
}
UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
BLANKS = frozenset({"", "-", "--", "---", "–", "—", "−", "_", "none", "n/a", "na", "nan", "nil", "null", "(none)"})

_TIME = re.compile(r"([-+]?[^a-z]+?(?:e[-+]?\d+)?)\s*(?:(?:working|work|business) )?([a-z]*)\.?\??")
_PLAUSIBLE = re.compile("[^¹²³⁰-⁹]{1,60}")  # a footnote mark must not become a digit
_CURRENCY = re.compile(r"(?:\b[A-Z]{1,2})?[$€£¥₹]|\b(?:USD|EUR|GBP|CAD|AUD|CHF|INR|JPY|SEK|NOK|DKK|kr)\b")
_FRACTION = re.compile(r"(?:(\d+)[ -])?(\d+)/([1-9]\d{0,8})")
_DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,. '’])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMAL_MARK = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])|(?<![\d.,])0([.,])\d")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


class Amounts:
    """Reads one table's numbers, all into one unit, and remembers what it had to assume."""

    def __init__(self, cells: Iterable[str] = (), separator: str = ",", unit: str | None = None) -> None:
        self.separator = separator
        self.stated_unit = unit
        self.unit = unit or "day"
        self._marks = {a or b for cell in cells if not cell.isdecimal() for a, b in _DECIMAL_MARK.findall(cell)}
        self._units: set[str | None] = set()
        self._elapsed = False

    @property
    def decimal_commas(self) -> bool | None:
        """None if the table does not show which mark it uses."""
        if self._marks:
            return "," in self._marks
        return False if self.separator == "," else None

    def time(self, text: str, what: str, unit: str | None = None) -> Number:
        """`unit` is that of the cell's column, if its heading names one."""
        if text.isdecimal() and len(text) < 15:
            value: Number = int(text)
        else:
            spaced = re.sub("(?<=\\d)([¼-¾⅐-⅞])", r" \1", text)
            match = _TIME.fullmatch(fold(spaced).replace("⁄", "/")) if _PLAUSIBLE.fullmatch(text) else None
            word = match[2] if match else ""
            if word == "m":
                raise InputError(f"{what} {text!r} could be minutes or months. Write 'min' or 'mo'.")
            if word.startswith("e") and word[1:] in UNITS:
                self._elapsed, word = True, word[1:]
                calendar_days: dict[str, Number] = {
                    "minute": Fraction(1, 1440),
                    "hour": Fraction(1, 24),
                    "week": 7,
                    "month": 30,
                }
                days = self.number(match[1] if match else "", what) * calendar_days.get(UNITS[word], 1)
                return ratio(days, DAYS_IN[self.unit])
            if not match or (word and word not in UNITS):
                raise InputError(f"{what} {text[:60]!r} is not a length of time. Write it like 3, 2.5, 5d or 2 weeks.")
            value, unit = self.number(match[1], what), UNITS.get(word, unit)
        if value:
            self._units.add(unit)
        return value if unit in (None, self.unit) else ratio(value * DAYS_IN[unit or ""], DAYS_IN[self.unit])

    def share(self, text: str, what: str) -> Number:
        """'30%' or '0.3'."""
        if text.endswith("%"):
            return ratio(self.number(text[:-1], what), 100)
        value = self.number(text, what)
        if not -1 <= value <= 1:
            raise InputError(f"{what} {text!r} is more than 1. For a percentage, write {text}%.")
        return value

    def money(self, text: str, what: str) -> Number:
        if text.isdecimal() and len(text) < 15:
            return int(text)
        return self.number(_CURRENCY.sub("", text), what, money=True)

    def number(self, text: str, what: str, *, money: bool = False) -> Number:
        typed = text.strip().lower().replace("−", "-").replace("–", "-")
        digits = typed.removeprefix("-" if typed.startswith("-") else "+").strip()[:60]
        if match := _FRACTION.fullmatch(digits):
            value = int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))
        else:
            either = _EITHER_WAY.fullmatch(digits)
            grouped = _GROUPED.fullmatch(digits)
            if grouped and not (either and self._is_decimal(either[1], digits, what, money)):
                digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
            digits = digits.replace(",", ".")
            if not _DECIMAL.fullmatch(digits) or len(text) > 50:
                raise InputError(f"{what} {text.strip()[:60]!r} is not a number.")
            value = Fraction(digits)
        return exact(-value if typed.startswith("-") else value, what)

    def _is_decimal(self, mark: str, text: str, what: str, money: bool) -> bool:
        """Whether 1,250 or 1.250 is one and a quarter."""
        if self._marks == {mark} or (mark == "." and self.separator == ""):  # a workbook's own numbers
            return True
        if money and (len(self._marks) == 1 or (mark == "," and self.separator != ";")):
            return False
        if mark == "." and not self._marks and (self.separator == "," or (self.separator != ";" and not money)):
            return True
        raise InputError(
            f"{what} {text!r} is ambiguous. Write {text.replace(mark, '')} if {mark!r} marks thousands, "
            f"or {text}0 if it marks decimals."
        )

    def warnings(self) -> list[str]:
        warnings = []
        if converted := self._units - {None, self.unit}:
            bare = " Numbers without a unit were read as days." * (None in self._units and not self.stated_unit)
            warnings.append(
                f"Times in {' and '.join(sorted(f'{unit}s' for unit in converted))} were turned into {self.unit}s, "
                f"at 8 hours a day, 5 days a week and 20 days a month.{bare}"
            )
        if self._elapsed:
            warnings.append("Elapsed days were counted as working days.")
        return warnings
