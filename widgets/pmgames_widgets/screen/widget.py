"""A widget that draws itself as HTML in the kernel, and is told what was tapped."""

import inspect
import logging
import threading
import time
import uuid
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import anywidget
import msgspec
import traitlets

from pmgames.errors import InputError
from pmgames.tables import MAX_BYTES, Source
from pmgames_widgets.screen.templates import PACKAGE
from pmgames_widgets.served import is_served

TICK_SECONDS = 0.1
BEAT_SECONDS = 2.0
CANNOT = "This page cannot do that."
UNEXPECTED = "Something went wrong here, but nothing is lost. Try again. The details are in the log."

log = logging.getLogger("pmgames")


class Screen(anywidget.AnyWidget):
    """Subclass it: `draw` returns the HTML, and each `do_<name>` method answers a control marked `do("<name>")`.

    A handler gets the control's arguments, converted to its annotations, and with them a form's fields by name,
    a lone field's `value`, or a file field's `file` (a `Source`). The screen is drawn again afterwards.
    A form with `data-on-change="<name>"` also sends its fields whenever one changes; a button with `data-once`
    is safe from double taps, one with `data-confirm` asks first, and `data-focus` marks where lost focus goes.
    An `InputError` is shown beside the control. Call `refresh` at the end of `__init__`.

    A page can read and overwrite any synced trait, so those hold no secrets and are never read back.
    """

    _esm = "\n".join((PACKAGE / "screen" / name).read_text(encoding="utf-8") for name in ("morph.js", "screen.js"))
    html = traitlets.Unicode().tag(sync=True)
    edition = traitlets.Int().tag(sync=True)
    styles = traitlets.Dict().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)

    durable: ClassVar[bool] = False
    """Whether a reload loses nothing, so that a page whose kernel has gone may reload by itself."""

    def __init__(self) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id)  # see `initialize` in screen.js
        self.served = is_served()
        self._turn = threading.RLock()  # taps and ticks arrive on different threads
        self._clock: threading.Thread | None = None
        self._upload = bytearray()
        self.use_style("screen/style.css")
        self.on_msg(self._receive)

    def draw(self) -> str:
        raise NotImplementedError

    def arrived(self, address: str, memory: dict[str, str]) -> None:
        """A browser shows the screen. `address` follows its `#`, and `memory` is what it was asked to `remember`."""

    def present(self) -> None:
        """Called every few seconds while a served page is still in touch."""

    def allows(self, handler: str) -> bool:
        """Asked before any handler runs."""
        return True

    def tick(self) -> bool:
        """Called ten times a second once a browser shows the screen. Return True to be drawn again."""
        return False

    def refresh(self) -> None:
        with self._turn:
            html = self.draw()
            if html != self.html:
                with self.hold_sync():
                    self.html, self.edition = html, self.edition + 1

    def use_style(self, name: str) -> None:
        """Add a style sheet, named by its path in this package."""
        if name not in self.styles:
            self.styles = {**self.styles, name: (PACKAGE / name).read_text(encoding="utf-8")}

    def download(self, name: str, data: bytes) -> None:
        self.send({"type": "download", "name": name}, [data])

    def remember(self, key: str, value: str) -> None:
        """Keep a small text in this browser, for later visits."""
        self.send({"type": "remember", "key": key, "value": value})

    def set_address(self, address: str) -> None:
        """Put text after the `#` of a served page's address, where a reload will find it."""
        if self.served:
            self.send({"type": "address", "address": address})

    def handle(self, name: str, arguments: dict[str, Any]) -> str:
        """Run a handler and draw again. Return what went wrong, in words for the user, or nothing."""

        def run() -> bool:
            handler = getattr(self, f"do_{name}", None)
            if handler is None or not self.allows(name):
                raise InputError(CANNOT)
            handler(**_converted(handler, arguments))
            return True

        return self._guarded(run)

    def _guarded(self, work: Callable[[], bool]) -> str:
        with self._turn:
            problem = ""
            try:
                try:
                    changed = work()
                except InputError as error:
                    problem, changed = str(error), True
                    if error.__cause__:
                        log.warning("%s (%s)", error, error.__cause__)
                if changed:
                    self.refresh()
            except Exception:
                log.exception("%s failed", type(self).__name__)
                problem = problem or UNEXPECTED
            return problem

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        kind, arguments = message.get("type"), message.get("args", {})
        if kind == "hello":
            if message.get("edition", self.edition) != self.edition:  # the page missed something while it loaded
                self.send_state()
            self._greet(str(message.get("address", "")), message.get("memory", {}))
        elif kind == "here":
            self.present()
        elif kind == "resend":
            self.send_state()
        elif kind == "piece":  # a file comes in pieces, since a websocket message is limited
            if message.get("first"):
                self._upload.clear()
            if len(self._upload) <= MAX_BYTES:
                self._upload += b"".join(buffers)
        elif kind == "do":
            if "file" in message:
                arguments = {**arguments, "file": Source(str(message["file"]), bytes(self._upload[:MAX_BYTES]))}
                self._upload.clear()
            self.send({"type": "done", "problem": self.handle(str(message.get("do")), arguments)})

    def _greet(self, address: str, memory: dict[str, str]) -> None:
        def run() -> bool:
            self.arrived(address if self.served else "", memory)
            return True

        self.send({"type": "done", "problem": self._guarded(run)})
        if self._clock is None:
            self._clock = threading.Thread(target=self._keep_time, daemon=True)
            self._clock.start()

    def _keep_time(self) -> None:
        last_beat, last_problem, retry_at = 0.0, "", 0.0
        while self.comm is not None:
            now = time.monotonic()
            idle = self._turn.acquire(blocking=False)  # a long handler must not stop the beat
            try:
                if self.served and now - last_beat > BEAT_SECONDS:
                    self.send({"type": "beat", "edition": self.edition, "durable": self.durable, "idle": idle})
                    last_beat = now
                if idle and now >= retry_at:
                    problem = self._guarded(self.tick)
                    if problem != last_problem:
                        self.send({"type": "trouble", "problem": problem})
                    last_problem, retry_at = problem, now + (BEAT_SECONDS if problem else 0)
            finally:
                if idle:
                    self._turn.release()
            time.sleep(TICK_SECONDS)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell to use it>"


def _converted(handler: Callable[..., None], arguments: dict[str, Any]) -> dict[str, Any]:
    """Forms send text, and a page may send anything."""
    parameters = inspect.signature(handler, eval_str=True).parameters
    rest = next((p for p in parameters.values() if p.kind is p.VAR_KEYWORD), None)
    converted = {}
    for name, value in arguments.items():
        parameter = parameters.get(name, rest)
        if parameter is None or isinstance(value, Source):
            converted[name] = value
            continue
        if parameter.annotation is Source:
            raise InputError("Choose a file first.")
        try:
            converted[name] = msgspec.convert(value, parameter.annotation, strict=False)
        except msgspec.ValidationError:
            numeric = parameter.annotation in (int, float)
            wanted = f"{'a whole' if parameter.annotation is int else 'a'} number" if numeric else "usable here"
            raise InputError(f"“{value}” is not {wanted}.") from None
    return converted
