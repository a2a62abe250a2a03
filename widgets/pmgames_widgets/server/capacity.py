"""How many pages and connections a server takes, so that it turns visitors away before it runs out of sockets."""

import asyncio
import selectors
import socket
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.iostream import IOStream
from tornado.web import OutputTransform

if TYPE_CHECKING:
    from pmgames_widgets.server.kernels import Kernels

SELECT_LIMIT = 512  # on Windows, one socket more than this ends the server
WANTED_FILES = 8192
OWN_SOCKETS = 16
SOCKETS_A_KERNEL = 8
LOADING_SOCKETS = 48  # kept for the requests of pages that are loading, or being turned away
TEACHERS_PAGES = 8  # past the limit, for consoles and projectors


def most_sockets() -> int:
    if sys.platform == "win32" or issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        return SELECT_LIMIT
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # macOS starts with 256
    with suppress(ValueError, OSError):
        wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0] * 3 // 4  # the rest are for files


class OneRequestEach(OutputTransform):
    """Left to itself, a browser keeps six connections idle for each page."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")  # a websocket has its own
        return status_code, headers, chunk


class Capacity:
    def __init__(self, most_pages: int, kernels: "Kernels") -> None:
        self._most_pages, self._kernels = most_pages, kernels
        self._sockets = most_sockets() - OWN_SOCKETS
        self._connections: list[socket.socket] = []
        self.lines: set[object] = set()
        """The socket host's open websockets."""

    @property
    def _most_connections(self) -> int:
        # Those of the next two kernels too, which may start at any moment.
        return self._sockets - SOCKETS_A_KERNEL * (self._kernels.total + 2)

    @property
    def most_pages(self) -> int:
        return min(self._most_pages, self._most_connections - LOADING_SOCKETS - TEACHERS_PAGES)

    @property
    def pages(self) -> int:
        """Only pages that are connected, so a link's preview or a reload holds no place."""
        return len(self.lines) + self._kernels.connected

    def has_room(self, for_teacher: bool = False) -> bool:
        return self.pages < self.most_pages + TEACHERS_PAGES * for_teacher

    def has_sockets_for_a_kernel(self) -> bool:
        return self.pages + LOADING_SOCKETS + SOCKETS_A_KERNEL < self._most_connections

    async def accept(self, listener: socket.socket, server: HTTPServer) -> None:
        """Hand connections to the server while there is room. The rest wait in the system's queue."""
        while True:
            self._connections = [each for each in self._connections if each.fileno() >= 0]
            if len(self._connections) >= self._most_connections:
                await asyncio.sleep(0.05)
                continue
            try:
                connection, address = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the visitor gave up, or the system is out of files
                await asyncio.sleep(0.05)
                continue
            self._connections.append(connection)
            server.handle_stream(IOStream(connection, max_buffer_size=4_000_000), address)
