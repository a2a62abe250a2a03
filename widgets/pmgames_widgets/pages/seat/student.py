"""A student's page: find the class, join it, wait, and play one seat."""

import time

from pmgames.classroom import Classroom, StoreError, codes
from pmgames.classroom.classes import Details, Student, find_student, mark_seen
from pmgames.classroom.table import Gone, StoredTable
from pmgames.core.names import LONGEST_NAME
from pmgames.errors import InputError
from pmgames_widgets.pages.board.playing import Playing
from pmgames_widgets.pages.board.table import ServedTable
from pmgames_widgets.pages.qr import qr_code
from pmgames_widgets.pages.seat.survey_form import SurveyForms
from pmgames_widgets.screen import render
from pmgames_widgets.served import served, store

RESUME_SECONDS = 3 * 3600  # later than this, a bare /join is probably for another class


class StudentPage(SurveyForms, Playing):
    durable = True
    table: ServedTable | None

    def __init__(self) -> None:
        super().__init__()
        self.use_style("pages/classroom.css")
        self.store = store()
        self.room: Classroom | None = None
        self.details: Details | None = None
        self.student: Student | None = None
        self.offered_name = ""
        self.news = ""
        self.seat_open = False
        self._greeted = False
        self._memory: dict[str, str] = {}
        self._brake = codes.Brake(self.store)
        self.refresh()

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        super().arrived(address, memory)
        self._memory, self._greeted = memory, True
        if self.student:
            return
        last = find_student(self.store, memory.get(f"seat:{memory.get('class')}", ""))
        if address:
            self.do_enter(address)
        elif last and time.time() - last.seen < RESUME_SECONDS:
            self._become(last)

    def do_enter(self, code: str) -> None:
        """A class code leads to the seat that this browser already has there, or to joining. A seat code is a seat."""
        code = codes.tidy_code(code)
        if student := find_student(self.store, self._memory.get(f"seat:{code}", "")):
            return self._become(student)
        if len(code) not in (codes.CLASS_CODE_LENGTH, codes.SEAT_CODE_LENGTH):
            raise InputError(
                f"A class code has {codes.CLASS_CODE_LENGTH} letters, and a seat code {codes.SEAT_CODE_LENGTH}. "
                f"That has {len(code)}."
            )
        self._brake.wait()
        if student := find_student(self.store, code):
            return self._become(student)
        room = Classroom.find(self.store, code)
        if room is None:
            self._brake.wrong()
            raise InputError(f"Nothing here has the code {code}. Check it on the projector, and try again.")
        self.room, self.details, self.news = room, room.details(), ""
        self.set_address(code)
        return self.do_another_name()

    def do_another_name(self) -> None:
        if self.room:
            self.offered_name = codes.friendly_name([student.name for student in self.room.students()])

    def do_join(self, name: str = "") -> None:
        if self.room and not self.student:
            self._become(self.room.join(name, self.offered_name))

    def _become(self, student: Student) -> None:
        self.room, self.student, self.news = Classroom(self.store, student.class_id), student, ""
        self._look_again()
        assert self.details
        code = self.details.code
        self._memory |= {f"seat:{code}": student.secret}
        self.remember(f"seat:{code}", student.secret)
        self.remember("class", code)
        # Students pass addresses around, so the seat goes in it only where the browser can keep nothing.
        self.set_address(student.secret if "forgetful" in self._memory else code)
        if student.away:
            self.present()

    def present(self) -> None:
        if self.student:
            try:
                mark_seen(self.store, self.student)
            except StoreError:
                return  # only a move is worth a message

    def _look_again(self) -> None:
        assert self.room
        details = self.room.details()
        if self.student:
            if find_student(self.store, self.student.secret) is None:
                raise Gone("The teacher has taken you out of this class. Ask them, if that is a surprise.")
            place = next((p for p in self.room.places() if p.sitter.student_id == self.student.id), None)
            if place and not (self.table and self.table.stored.id == place.table_id):
                self.sit(ServedTable(StoredTable(self.store, place.table_id), self.student.id))
                self.seat_open = False
            elif self.table:
                self.table.catch_up()
            self.follow_surveys(self.room, details.code)
        self.details = details

    def tick(self) -> bool:
        if not self.room or not self.details:
            return False
        stored = self.table.stored if self.table else None
        room_revision, table_revision = self.room.pulse(stored.id if stored else None)
        try:
            if room_revision != self.details.revision:
                self._look_again()
                return True
            return stored is not None and table_revision != stored.revision and stored.catch_up()
        except Gone as why:
            self.do_leave()
            self.news = str(why)
            return True

    def do_leave(self) -> None:
        """Forget the seat on this device. It stays in the class, for its seat code to reach."""
        if self.details and self.student:
            self._memory.pop(f"seat:{self.details.code}", None)
            self.remember(f"seat:{self.details.code}", "")
        self.forget_surveys()
        self.room = self.details = self.student = None
        self.seat_open = False
        self.sit(None)
        self.set_address("")

    def do_seat(self, show: bool) -> None:
        self.seat_open = show

    def do_survey_resume(self) -> None:
        self.seat_open = False
        super().do_survey_resume()

    def do_take_back(self) -> None:
        if self.room and self.student:
            self.room.stand_in(self.student.id, bot=False)
            self._look_again()

    def draw(self) -> str:
        if not self._greeted:
            return '<p role="status">Finding your seat…</p>'
        if self.student and self.seat_open:
            link = f"{served().address}join#{self.student.secret}"
            code = codes.spaced(self.student.secret)
            return render("pages/seat/seat.html", screen=self, code=code, qr=qr_code(link), address=served().address)
        awaited = self.table and set(self.table.seats) & set(self.table.match.waiting_for)
        if form := self.draw_survey(awaited=bool(awaited and self.details and not self.details.paused)):
            return form
        if self.details and self.table and self.table.seats:
            stored, seat = self.table.stored, self.table.seats[0]
            return self.draw_game(
                "pages/seat/student.html",
                frozen=self.details.paused or bool(stored.sitters[seat].bot),
                stood_in=bool(stored.sitters[seat].bot),
                table_number=stored.number,
                seconds_left=None if self.details.paused else stored.seconds_left(seat, self.details.turn_seconds),
            )
        return render("pages/seat/join.html", screen=self, longest_name=LONGEST_NAME)
