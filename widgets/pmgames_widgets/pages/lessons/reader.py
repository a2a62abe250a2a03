"""The lessons and the practice as served pages: a notebook's prose and results, a section at a time, with no code."""

from collections import Counter
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from markupsafe import Markup

from pmgames.errors import InputError
from pmgames.exercises.course import Cell, Lesson, lessons, run
from pmgames.exercises.practice import Drill
from pmgames_widgets.dashboards import shipped
from pmgames_widgets.dashboards.in_browser import in_browser
from pmgames_widgets.pages.lessons.part import Part, Sheet
from pmgames_widgets.pages.lessons.questions import Asking, Attempt, Exercise, Practice
from pmgames_widgets.screen import CANNOT, render


class Progress(msgspec.Struct):
    """Kept in the student's browser, and nowhere else."""

    section: int = 0
    attempts: dict[str, Attempt] = {}


class Reader(Sheet):
    """Runs only the packaged notebooks. A page chooses among them by name, and supplies no code."""

    durable = True
    remembers = ("lesson:",)

    def __init__(self) -> None:
        self.lesson: Lesson | None = None
        self.touched: int | None = None
        self.progress: dict[str, Progress] = {}
        self._namespace: dict[str, Any] = {}
        self._sections: list[list[Markup | Part]] = []
        super().__init__()

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        for name in lessons():
            with suppress(msgspec.DecodeError):
                self.progress[name] = msgspec.json.decode(memory.get(f"lesson:{name}", ""), type=Progress)
        if address:
            self.do_open(next((name for name in lessons() if name[:2] == address.zfill(2)), address))

    def recalled(self, key: str, value: str) -> None:
        """Take another tab's answers, so that this one's next tap does not write over them. Its own place stays."""
        try:
            theirs = msgspec.json.decode(value or "{}", type=Progress)
        except msgspec.DecodeError:
            return
        name = key.removeprefix("lesson:")
        if self.lesson and name == self.lesson.name:
            theirs.section = self.progress[name].section
            for part in self.shown:
                _restore(part, theirs)
        if name in lessons():
            self.progress[name] = theirs

    def draw(self) -> str:
        if not self.lesson:
            return render("pages/lessons/contents.html", screen=self, lessons=lessons().values())
        section = self.progress[self.lesson.name].section
        blocks, waiting = [], False
        for block in self._sections[section]:
            if not isinstance(block, Part):
                blocks.append(block)
                continue
            place = self.shown.index(block)
            blocks.append(block.draw(place, focus=place == self.touched))
            if waiting := block.waiting:
                break
        exercises = [part for part in self.shown if type(part) is Exercise]
        return render(
            "pages/lessons/lesson.html",
            screen=self,
            lesson=self.lesson,
            section=section,
            blocks=blocks,
            waiting=waiting,
            verdicts=[exercise.feedback.verdict for exercise in exercises],
            following=next((other for other in lessons().values() if other.number > self.lesson.number), None),
        )

    def do_open(self, name: str) -> None:
        if name and name not in lessons():
            raise InputError(f"There is no lesson called “{name[:40]}”. Choose one from the list.")
        self.lesson, self.shown, self._namespace, self._sections = None, [], {}, []
        self.set_address(name)
        if name:
            self._turn_to(lessons()[name], self.progress.setdefault(name, Progress()).section)

    def do_section(self, value: int) -> None:
        if not self.lesson:
            raise InputError(CANNOT)
        self._turn_to(self.lesson, value)

    def do_restart(self) -> None:
        if self.lesson:
            del self.progress[self.lesson.name]
            self.do_open(self.lesson.name)

    def do_part(self, place: int, action: str, **fields: str) -> None:
        super().do_part(place, action, **fields)
        self.touched = place
        self._save()

    def _turn_to(self, lesson: Lesson, section: int) -> None:
        progress = self.progress[lesson.name]
        section = max(0, min(section, len(lesson.sections) - 1))
        for unread in lesson.sections[len(self._sections) : section + 1]:
            self._sections.append([block for cell in unread.cells for block in self._show(cell, progress)])
        self.lesson, progress.section, self.touched = lesson, section, None
        self._save()

    def _show(self, cell: Cell, progress: Progress) -> list[Markup | Part]:
        if cell.kind == "markdown":
            return [Markup('<div class="pm-prose">{}</div>').format(Markup(_markdown().render(cell.source)))]
        if cell.kind == "page":
            here = in_browser() if self.in_browser else shipped()
            return [Markup(render("pages/lessons/door.html", page=page)) for page in here if page.route == cell.source]
        results = run(cell.source, self._namespace)
        for part in results:
            if isinstance(part, Part):
                self.add(part)
                _restore(part, progress)
        return [result if isinstance(result, Part) else _as_html(result) for result in results]

    def _save(self) -> None:
        if self.lesson:
            self.remember(f"lesson:{self.lesson.name}", msgspec.json.encode(self.progress[self.lesson.name]).decode())


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt  # the practice has no prose

    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _restore(part: Part, progress: Progress) -> None:
    if isinstance(part, Asking) and part.name:
        with suppress(InputError):  # an answer to a question that has since been reworded is dropped
            part.question.check(progress.attempts.setdefault(part.name, Attempt()).answer)
            part.attempt = progress.attempts[part.name]
        progress.attempts[part.name] = part.attempt


def _as_html(result: Any) -> Markup:
    if hasattr(result, "_repr_html_"):
        return Markup('<div class="pm-panel pm-scroll" tabindex="0">{}</div>').format(Markup(result._repr_html_()))
    return Markup('<p class="pm-printed">{}</p>').format(result)


class Practised(msgspec.Struct):
    """How far a student has got with one set."""

    kinds: list[str]
    tried: dict[str, int]
    right: dict[str, int]
    owed: dict[str, int]
    attempt: Attempt


class PracticePage(Sheet):
    """`practice#42` opens set 42, so that a class can share its problems. The browser keeps each set's progress."""

    durable = True
    remembers = ("practice:",)

    def __init__(self) -> None:
        self.practice = Practice()
        super().__init__(self.practice)

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        if seed := address or memory.get("practice:last", ""):
            self.practice.do_choose(kind="", seed=seed)
            self.recalled(self._key, memory.get(self._key, ""))

    @property
    def _key(self) -> str:
        return f"practice:{self.practice.drill.seed}"

    def recalled(self, key: str, value: str) -> None:
        if key != self._key:
            return
        with suppress(msgspec.DecodeError, InputError):
            kept = msgspec.json.decode(value, type=Practised)
            drill = Drill(kept.kinds, self.practice.drill.seed)
            drill.tried, drill.right, drill.owed = Counter(kept.tried), Counter(kept.right), Counter(kept.owed)
            drill.problem().check(kept.attempt.answer)
            self.practice.begin(drill)
            self.practice.attempt = kept.attempt

    def do_part(self, place: int, action: str, **fields: str) -> None:
        super().do_part(place, action, **fields)
        drill = self.practice.drill
        kept = Practised(drill.kinds, dict(drill.tried), dict(drill.right), dict(drill.owed), self.practice.attempt)
        self.remember(self._key, msgspec.json.encode(kept).decode())
        self.remember("practice:last", str(drill.seed))
        self.set_address(str(drill.seed))

    def draw(self) -> str:
        return render("pages/lessons/practice_page.html", screen=self, practice=self.practice.draw())
