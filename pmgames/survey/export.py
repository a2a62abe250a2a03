"""Tidy files for other tools. Scores carry no code, time or file order, and other answers not even a student number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from pmgames.survey.summary import method
from pmgames.tables import Cell, csv_bytes, xlsx_bytes

if TYPE_CHECKING:
    from pmgames.survey.analysis import Analysis


def to_csv(analysis: Analysis) -> bytes:
    return csv_bytes(_long_rows(analysis))


def _long_rows(analysis: Analysis) -> Iterator[Sequence[Cell]]:
    yield "student", "paired", "survey", "question", "answer", "score"
    for student in analysis.scored:
        for text, (label, score) in student.answers.items():
            yield student.number, int(student.paired), student.survey, text, label, score
    for tally in analysis.tallies:
        if tally.kind in ("choice", "ticks"):
            for label, n in zip(tally.labels, tally.counts, strict=True):
                yield from [(None, None, tally.survey, tally.text, label, None)] * n
    for question in analysis.open_answers:
        for answer in question.answers:
            yield None, None, question.survey, question.text, answer, None


def to_xlsx(analysis: Analysis) -> bytes:
    texts = list(dict.fromkeys(text for student in analysis.scored for text in student.answers))
    order = [result.text for results in (analysis.items, analysis.concepts) for result in results]
    texts = [text for text in order if text in texts] + [text for text in texts if text not in order]
    notes = [*analysis.summary, *analysis.warnings, *method(analysis)]
    notes += [analysis.groups.note] if analysis.groups else []
    counted = [(t.survey, t.text, *entry) for t in analysis.tallies for entry in zip(t.labels, t.counts, strict=True)]
    sheets: dict[str, list[Sequence[Cell]]] = {
        "Summary": [("summary",), *((note,) for note in notes)],
        "Ratings": _records(analysis.items),
        "Concepts": _records(analysis.concepts),
        "Groups": _records(analysis.groups.changes if analysis.groups else ()),
        "Scores": [
            ("student", "paired", "survey", *texts),
            *(
                (s.number, int(s.paired), s.survey, *(s.answers.get(text, (None, None))[1] for text in texts))
                for s in analysis.scored
            ),
        ],
        "Counts": [("survey", "question", "answer", "count"), *counted],
        "Open answers": [
            ("survey", "question", "answer"),
            *((q.survey, q.text, answer) for q in analysis.open_answers for answer in q.answers),
        ],
        "Left out": [("survey", "what", "where", "reason"), *analysis.left_out],
    }
    return xlsx_bytes({name: rows for name, rows in sheets.items() if len(rows) > 1})


def _records(results: Sequence[Any]) -> list[Sequence[Cell]]:
    if not results:
        return []
    names = [field.name for field in fields(results[0]) if not isinstance(getattr(results[0], field.name), tuple)]
    return [names, *([getattr(result, name) for name in names] for result in results)]
