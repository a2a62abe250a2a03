"""A page without a browser: the same requests, connections and messages, cheap enough to run by the hundred."""

import asyncio
import gzip
import html
import json
import re
import time
import uuid

from tornado.websocket import websocket_connect

HOST = "127.0.0.1"
CONNECTIONS = 6  # as many as a browser opens to one server


class Http:
    """One connection, kept as long as the server allows, as a browser does. A full client costs too much."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def request(self, path, method="GET"):
        self.streams = reader, writer = self.streams or await asyncio.open_connection(HOST, self.port, limit=2**22)
        head = f"{method} {path} HTTP/1.1\r\nHost: {HOST}:{self.port}\r\nAccept-Encoding: gzip\r\nContent-Length: 0"
        writer.write(f"{head}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if head.split()[1] not in ("200", "204"):
            raise RuntimeError(f"{path}: {head.splitlines()[0]}")
        body = b""
        if length := re.search(r"content-length: (\d+)", head):
            body = await reader.readexactly(int(length[1]))
        while "chunked" in head and (size := int(await reader.readline(), 16)):
            body += (await reader.readexactly(size + 2))[:-2]
        if "chunked" in head:
            await reader.readline()
        if "connection: close" in head:
            self.close()
        return gzip.decompress(body) if "text/html" in head and "encoding: gzip" in head else body

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class WirePage:
    """A page of the socket host."""

    def __init__(self, port):
        self.port, self.memory, self.html = port, {}, ""
        self.watchers = []  # each is called with the time of the next change, once
        self.changed, self._answers = asyncio.Event(), asyncio.Queue()
        self._connections = [Http(self.port) for _ in range(CONNECTIONS)]
        self._beats = 0

    async def open(self, path, address, files=()):
        """Load the page and its files, connect, and greet the screen as its script would."""
        text, waiting = (await self._connections[0].request(path)).decode(), list(files)

        async def fetch(connection):
            while waiting:
                await connection.request(waiting.pop())

        await asyncio.gather(*map(fetch, self._connections))
        self.html = ""
        await self._connect(path, text)
        self._listening = asyncio.create_task(self._listen())
        await self.shows("<")
        self._tell({"type": "hello", "address": address, "memory": self.memory})
        await self._answers.get()

    async def _connect(self, path, page):
        self.socket = await self._websocket(f"/socket{path}")

    def _websocket(self, path):
        return websocket_connect(f"ws://{HOST}:{self.port}{path}", connect_timeout=300, compression_options={})

    def _tell(self, message):
        self.socket.write_message(json.dumps(message))

    def _messages(self, frame):
        return json.loads(frame)

    def close(self):
        self._listening.cancel()
        self.socket.close(1001)
        for connection in self._connections:
            connection.close()

    async def _listen(self):
        while (frame := await self.socket.read_message()) is not None:
            for message in self._messages(frame) if isinstance(frame, str) else ():
                self._hear(message)

    def _hear(self, message):
        match message.get("type"):
            case "html":
                self.html, watchers, self.watchers = message["html"], self.watchers, []
                for watcher in watchers:
                    watcher(time.perf_counter())
                self.changed.set()
            case "done":
                self._answers.put_nowait(message["problem"])
            case "remember":
                self.memory[message["key"]] = message["value"]
            case "beat":
                self._beats += 1
                if self._beats % 4 == 1:
                    self._tell({"type": "here"})

    async def shows(self, text):
        while text not in self.html:
            self.changed.clear()
            await self.changed.wait()

    def next_step(self):
        """The handler and arguments of the control that moves play on, if there is one."""
        found = re.search(r'data-do="(move|pick)" data-args="([^"]*)"[^>]*data-focus', self.html)
        return found and (found[1], json.loads(html.unescape(found[2])))

    async def do(self, handler, arguments):
        """Press a control, and return what the page would show as its problem."""
        self._tell({"type": "do", "do": handler, "args": arguments})
        return await self._answers.get()


class VoilaPage(WirePage):
    """The same screen, in a kernel under stock Voila."""

    async def _connect(self, path, page):
        kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
        self.widget, self.session = re.search(r'"model_id": "(\w+)"', page)[1], uuid.uuid4().hex
        await self._connections[0].request(f"/api/kernels/{kernel}")
        self.socket = await self._websocket(f"/api/kernels/{kernel}/channels?session_id={self.session}")
        control = uuid.uuid4().hex
        self._send("kernel_info_request", {})
        self._send("comm_open", {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}})
        self._send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})

    def _send(self, kind, content):
        header = {"msg_type": kind, "msg_id": uuid.uuid4().hex, "session": self.session, "version": "5.3"}
        parts = {"header": header, "parent_header": {}, "metadata": {"version": "1.0.0"}, "content": content}
        self.socket.write_message(json.dumps({"channel": "shell", **parts}))

    def _tell(self, message):
        self._send("comm_msg", {"comm_id": self.widget, "data": {"method": "custom", "content": message}})

    def _messages(self, frame):
        data = json.loads(frame)["content"].get("data", {})
        state = data.get("states", {}).get(self.widget, data).get("state", {})
        return [{"type": "html", "html": state["html"]} if "html" in state else data.get("content", {})]
