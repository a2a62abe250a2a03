"""The socket host's websockets."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from pmgames_widgets.hosts.socket import Page, SocketHost
from pmgames_widgets.screen import Screen
from pmgames_widgets.server.capacity import Capacity

LEFT = (1000, 1001)  # how a websocket closes when its page does
MOST_UNSENT = 200  # messages


class Line(WebSocketHandler):
    def initialize(self, route: str, screen: Callable[[], Screen], teachers: bool = False) -> None:
        """A `teachers` route may use the places that are kept for consoles and projectors."""
        self.route, self.screen, self.teachers = route, screen, teachers
        self.host: SocketHost = self.settings["socket_host"]
        self.capacity: Capacity = self.settings["capacity"]
        self.page: Page | None = None
        self._data = b""
        self._unsent = 0

    def get_compression_options(self) -> dict[str, int]:
        return {"compression_level": 3, "mem_level": 5}  # one drawing is much like the last, so little is sent

    async def get(self, *arguments: Any) -> None:
        old = self.host.pages.get(self.get_query_argument("page", ""))
        self._extra = not (self.capacity.has_room() or (old and old.line))
        if self._extra and not self.capacity.has_room(self.teachers):
            return self.set_status(503)  # a proxy then tries its next server
        return await super().get(*arguments)

    async def open(self, *_: str, **__: str) -> None:
        self.capacity.lines.add(self)
        self.set_nodelay(True)
        page = await self.host.open(self.route, self.screen, self.get_query_argument("page", ""))
        if self in self.capacity.lines:
            self.page = page
            await page.attach(self)

    async def on_message(self, message: str | bytes) -> None:
        """Bytes belong to the message that follows them."""
        if isinstance(message, bytes):
            self._data = message
        elif self.page and self.page.line is self:
            try:
                said = msgspec.json.decode(message)
            except (msgspec.DecodeError, RecursionError):
                return self.hang_up()
            data, self._data = self._data, b""
            await self.page.receive(said, data)
            if self._extra and not self.page.for_teacher:
                self.host.end(self.page)
        return None

    def put(self, frame: str | bytes) -> None:
        try:
            sending = self.write_message(frame, binary=isinstance(frame, bytes))
        except WebSocketClosedError:
            return
        self._unsent += 1
        sending.add_done_callback(self._sent)

    def _sent(self, sending: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        if not sending.cancelled():
            sending.exception()  # a closed line is dealt with in `on_close`

    @property
    def congested(self) -> bool:
        return self._unsent > MOST_UNSENT

    def hang_up(self) -> None:
        self.close()
        self.on_close()

    def on_close(self) -> None:
        self.capacity.lines.discard(self)
        if self.page and self.page.line is self:
            (self.host.end if self.close_code in LEFT else self.host.park)(self.page)
