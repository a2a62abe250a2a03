"""SurveyMonkey's two header rows: a question above the first of its columns, and a row or a choice above each."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pmgames.survey.bookkeeping import RECORD, by_heading
from pmgames.survey.labels import is_rating
from pmgames.survey.responses import Column, Known
from pmgames.survey.wording import folded, key
from pmgames.tables import Row

_NO_ROW = re.compile(
    r"(open ended )?response|(respuesta|resposta|reponse)( abierta| aberta| ouverte)?|(offene )?antwort"
)
_OTHER = re.compile(r"(other|otro|autre|outro|sonstiges)\b.*|comments?")

Under = tuple[str, tuple[str, ...]]  # a cell of the second header row, and the answers below it


def is_header(first: Row, second: Row) -> bool:
    """The tool's own columns come first and have nothing in the second row. Without them, its stock words tell."""
    if not first.cell(0) or sum(map(bool, first.cells)) < 2 or any(cell.isdigit() for cell in first.cells[:2]):
        return False
    stock = [top for top, cell in zip(first.cells, second.cells, strict=False) if _NO_ROW.fullmatch(folded(cell))]
    if any(stock) and (not second.cell(0) or "open ended response" in map(key, second.cells)):
        return True
    # A grid's rows stand side by side under one question. A student's row with a cell too many holds ratings there.
    start = next((index for index, cell in enumerate(second.cells) if cell and not first.cell(index)), 0)
    rows = second.cells[start - 1 : start + 1] if start and not second.cell(0) else ()
    own = all(first.cells[:4]) and len(first.cells) > 4 and not any(second.cells[:4])
    return bool(rows) and all(rows) and (own or not any(map(is_rating, rows)))


def columns(questions: Sequence[str], choices: Sequence[str], answers: Sequence[tuple[str, ...]]) -> Iterator[Column]:
    """One column for each statement, whether the export was condensed or expanded."""
    asked: list[tuple[str, list[Under]]] = []
    for index, given in enumerate(answers):
        question, choice = (row[index] if index < len(row) else "" for row in (questions, choices))
        if question or not choice or not asked:
            asked.append((question, []))
        asked[-1][1].append((choice, given))
    own = True
    for question, under in asked:
        own = own and not under[0][0]
        if own and question and key(questions[0]).replace("_", "").replace(" ", "") == "respondentid":
            yield Column(question, question, under[0][1], by_heading(question) or RECORD)
        else:
            yield from _question(question, under)


def _question(question: str, under: list[Under]) -> Iterator[Column]:
    written = [entry for entry in under if _OTHER.fullmatch(folded(entry[0])) and not _ticked([entry])]
    offered = [entry for entry in under if entry not in written]
    rows = [(row, list(group)) for row, group in groupby(offered, key=lambda entry: entry[0].rpartition(" - ")[0])]
    grid = [(row, [(choice[len(row) + 3 :], given) for choice, given in group]) for row, group in rows]
    if expanded := [row for row, group in grid if row and len(group) > 1 and _ticked(group)]:
        yield from (_joined(f"{question} [{row}]", group) for row, group in grid if row in expanded)
        written += [entry for row, group in rows if row not in expanded for entry in group]
    elif len(offered) > 1 and _ticked(offered) and any(not all(given) for _, given in offered):
        yield _joined(question, offered)
    else:
        written = under
    for choice, given in written:
        header = question if not choice or _NO_ROW.fullmatch(folded(choice)) else f"{question} [{choice}]"
        yield Column(header, header, given)


def _ticked(under: Sequence[Under]) -> bool:
    """Whether each column holds just its own choice or, in an export of numbers, a number that stands for it."""
    seen = [{key(mark) for mark in set(given) if mark} for _, given in under]
    if any(len(marks) > 1 for marks in seen):
        return False
    if all(
        mark == key(choice) or mark.endswith(f" {key(choice)}")
        for (choice, _), marks in zip(under, seen, strict=True)
        for mark in marks
    ):
        return True
    numbers = [(place, mark) for place, marks in enumerate(seen, start=1) for mark in marks]
    one_each = all(sum(map(bool, row)) < 2 for row in zip(*(given for _, given in under), strict=True))
    counted = all(mark == str(place) for place, mark in numbers) or {mark for _, mark in numbers} == {"1"}
    return len(under) > 1 and all(mark.isdigit() for _, mark in numbers) and (one_each or counted)


def _joined(header: str, under: Sequence[Under]) -> Column:
    choices = tuple(choice for choice, _ in under)
    chosen = [
        [choice for choice, mark in zip(choices, row, strict=True) if mark]
        for row in zip(*(given for _, given in under), strict=True)
    ]
    several = any(len(ticks) > 1 for ticks in chosen)
    return Column(header, header, tuple(map("; ".join, chosen)), known=Known("ticks", choices) if several else None)
