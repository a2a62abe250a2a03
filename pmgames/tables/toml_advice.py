"""What to do about a line of TOML that cannot be parsed, judged from what stands where the parser stopped."""

import re

from tomli import TOMLDecodeError

_NEAR = 80
_COMMA = "A comma is missing. Put one between the entries of a list [ ], and between the fields in { }."
_NUMBER = (
    "Write a number in plain digits, such as 12500 or 12_500: no commas, spaces, leading zeros, units or signs like $."
)
_QUOTES = 'Text needs straight "quotes" around it.'
_UNCLOSED = "A quotation mark or a bracket is never closed."

# The text just before the fault, the text from the fault on, and the advice. The first that fits is given.
_ADVICE = [
    (re.compile(rf"(?:{before})\Z"), re.compile(after), advice)
    for before, after, advice in (
        (r"\\.?", "", "Type a backslash twice: \\\\."),
        ("", "[“”„‘’«»]", f"{_QUOTES} Curly ones come from a word processor."),
        (r"= *[-+]?\d[\d_]*(?:,\d+)+ *", r"[,}\n#]", _NUMBER),
        (r"""(?:["'\]}\d]|true|false)\s*(?:#.*\s*)*""", r"""["'{]|[\w-]+ *=""", _COMMA),
        (r"= *[-+]?\d[\d_.]* *", r"[^\n\]}]", _NUMBER),
        (r"= *", r"[-+]?(?:[$€£¥] *-?|[.−–])\d", _NUMBER),
        (r"= *", r"(?i:true|false|yes|no) *[,}\n#]", "Write true or false, in small letters and without quotes."),
        (r"= *", r"[,}\n#]", "A value is missing after the = sign."),
        (r"= *", "", _QUOTES),
        (r'" *', r"\w", "To put \"quotes\" inside a text, put 'single quotes' around all of it."),
        (r"[\w\]] *", ":", "Put an = sign between a field and its value."),
        (r",\s*", ",", "There is one comma too many."),
        (r"[\[,]\s*", r"[^\W\d]", _QUOTES),
    )
]


def advise(error: TOMLDecodeError) -> str:
    """The line's number, what to do, and the line itself."""
    text, at = error.doc + "\n", error.pos
    before, after = text[max(0, at - _NEAR) : at], text[at : at + _NEAR]
    line = before.rpartition("\n")[2] + after.partition("\n")[0]
    if after.startswith("\n") and text[:at].rpartition("\n")[2].count('"') % 2:
        advice = _UNCLOSED
    else:
        fitting = (advice for ends, starts, advice in _ADVICE if starts.match(after) and ends.search(before))
        advice = next(fitting, f"{error.msg}.")
    if advice == _COMMA and not before.rpartition("\n")[2].strip():  # it belongs at the end of an earlier line
        above = before.rstrip()
        return _shown(error.lineno - before.count("\n", len(above)), advice, above.rpartition("\n")[2])
    return _shown(error.lineno, advice, line)


def _shown(number: int, advice: str, line: str) -> str:
    return f"line {number}. {advice}" + (f" The line has: {line.strip()}" if line.strip() else "")
