"""Dates and times, as survey tools write them in any language."""

import re
from datetime import datetime, timedelta

_IN_DIGITS = re.compile(
    r"(\d{1,4})[-/.] ?(\d\d?)[-/.] ?(\d{1,4})\.?(?:[ ,T]+(\d\d?)[:.](\d\d)(?:[:.](\d\d))?[.\d]*)?(.*)"
)
_IN_WORDS = re.compile(r"(?:[^\W\d][\w.-]*,? ){0,2}\d\d?\D{1,22}(?:19|20)\d\d\D{1,7}\d\d?:\d\d.{0,15}")
_SERIAL = re.compile(r"[45]\d{4}[.,]\d{3,}")  # a spreadsheet's count of days, once the cell has lost its format
_HALF_OF_DAY = re.compile(r"\s*([ap])\.? ?m\b\.?", re.IGNORECASE)
_ZONE = re.compile(r"\s*[A-Z]{0,5}(?:[-+][\d:]+)?")
_UNDATED = 1980  # LimeSurvey's year for a survey that keeps no dates


def in_words(text: str) -> bool:
    """As Moodle writes them: `Monday, 2 March 2026, 9:10 AM`."""
    return len(text) < 70 and bool(_IN_WORDS.fullmatch(text))


def is_moment(text: str) -> bool:
    if len(text) >= 70:
        return False
    if _SERIAL.fullmatch(text):
        return True
    found = _IN_DIGITS.fullmatch(text)
    return bool(found and max(len(found[1]), len(found[3])) > 1 and (":" in text or not found[7])) or in_words(text)


def span(text: str, day_first: bool) -> tuple[datetime, datetime] | None:
    """The earliest and the latest that the text can mean. A time that may be on a 12-hour clock gives its whole day."""
    found = _IN_DIGITS.fullmatch(text[:70])
    if not found:
        return None
    a, b, c, hour, minute, second = (int(number or 0) for number in found.groups()[:6])
    year, month, day = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
    half = _HALF_OF_DAY.match(found[7])
    try:
        midnight = datetime(year + 2000 * (year < 100), month, day)
        moment = midnight.replace(hour=hour % 12 + 12 * (half[1] in "pP") if half else hour, minute=minute)
        moment = moment.replace(second=second)
    except ValueError:
        return None
    if year == _UNDATED:
        return None
    if found[4] and (half or _ZONE.fullmatch(found[7])):
        return moment, moment
    return midnight, midnight + timedelta(hours=23, minutes=59, seconds=59)
