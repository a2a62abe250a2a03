"""The page for the big screen. It is drawn from public views only, and can change nothing."""

from pmgames.classroom import Classroom
from pmgames.classroom.table import Gone
from pmgames_widgets.classroom.qr import qr_code
from pmgames_widgets.classroom.watch import Watch
from pmgames_widgets.screen import Screen, render
from pmgames_widgets.served import served, store


class Projector(Screen):
    durable = True

    def __init__(self) -> None:
        super().__init__()
        self.use_style("boards/style.css")
        self.use_style("classroom/style.css")
        self.watch: Watch | None = None
        self.notice = "Opening…"
        self.showing = ""  # "join", "standings", a table's number, or nothing to follow the class
        self._secret = ""
        self.refresh()

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        self._secret, _, self.showing = address.partition("/")
        room = Classroom.for_projector(store(), self._secret)
        self.watch = Watch(room) if room else None
        self.notice = "Open this page from the teacher’s console."

    def tick(self) -> bool:
        try:
            return self.watch is not None and self.watch.tick()
        except Gone as why:
            self.watch, self.notice = None, str(why)
            return True

    def do_show(self, value: str) -> None:
        self.showing = value
        self.set_address(f"{self._secret}/{value}")

    def draw(self) -> str:
        watch = self.watch
        if not watch:
            return render("classroom/projector.html", watch=None, notice=self.notice)
        table = watch.table(int(self.showing)) if self.showing.isdecimal() else None
        if table:
            self.use_style(table.face.file("style.css"))
        showing = "table" if table else "join" if self.showing == "join" or not watch.tables else "standings"
        return render(
            "classroom/projector.html",
            watch=watch,
            showing=showing,
            table=table,
            served=served(),
            qr=qr_code(f"{served().address}join#{watch.details.code}"),
        )
