"""A page without a browser: the same HTTP requests and kernel messages, cheap enough to run by the dozen."""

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
    """One kept-alive connection. A full client would take more processor time than the server under test."""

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
        return gzip.decompress(body) if "text/html" in head and "encoding: gzip" in head else body

    def close(self):
        if self.streams:
            self.streams[1].close()


class WirePage:
    def __init__(self, port):
        self.port, self.memory, self.html = port, {}, ""
        self.watchers = []  # each is called with the time of the next change, once
        self._changed, self._answers = asyncio.Event(), asyncio.Queue()

    async def open(self, path, address, files=()):
        """Load the page and its files, connect to its kernel, and greet the widget as its script would."""
        connections = [Http(self.port) for _ in range(CONNECTIONS)]
        text = (await connections[0].request(path)).decode()
        self.kernel = re.search(r'"kernelId": "([\w-]+)"', text)[1]
        self.widget = re.search(r'"model_id": "(\w+)"', text)[1]
        waiting = list(files)

        async def fetch(connection):
            while waiting:
                await connection.request(waiting.pop())

        await asyncio.gather(*map(fetch, connections))
        await connections[0].request(f"/api/kernels/{self.kernel}")
        for connection in connections:
            connection.close()
        self.session, self.html = uuid.uuid4().hex, ""
        channels = f"ws://{HOST}:{self.port}/api/kernels/{self.kernel}/channels?session_id={self.session}"
        self.socket = await websocket_connect(channels, connect_timeout=300, compression_options={})
        self._listening = asyncio.create_task(self._listen())
        control = uuid.uuid4().hex
        self._send("kernel_info_request", {})
        self._send("comm_open", {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}})
        self._send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        await self.shows("<")
        self._tell({"type": "hello", "address": address, "memory": self.memory})
        await self._answers.get()

    def hang_up(self):
        self._listening.cancel()
        self.socket.close()

    async def close(self):
        self.hang_up()
        goodbye = Http(self.port)
        await goodbye.request(f"/voila/api/shutdown/{self.kernel}", "POST")
        goodbye.close()

    def _send(self, kind, content):
        header = {"msg_type": kind, "msg_id": uuid.uuid4().hex, "session": self.session, "version": "5.3"}
        parts = {"header": header, "parent_header": {}, "metadata": {"version": "1.0.0"}, "content": content}
        self.socket.write_message(json.dumps({"channel": "shell", **parts}))

    def _tell(self, content):
        self._send("comm_msg", {"comm_id": self.widget, "data": {"method": "custom", "content": content}})

    async def _listen(self):
        beats = 0
        while (frame := await self.socket.read_message()) is not None:
            data = json.loads(frame)["content"].get("data", {}) if isinstance(frame, str) else {}
            state = data.get("states", {}).get(self.widget, data).get("state", {})
            told = data.get("content", {})
            if "html" in state:
                self.html, watchers, self.watchers = state["html"], self.watchers, []
                for watcher in watchers:
                    watcher(time.perf_counter())
                self._changed.set()
            elif told.get("type") == "done":
                self._answers.put_nowait(told["problem"])
            elif told.get("type") == "remember":
                self.memory[told["key"]] = told["value"]
            elif told.get("type") == "beat" and (beats := beats + 1) % 4 == 1:
                self._tell({"type": "here"})

    async def shows(self, text):
        while text not in self.html:
            self._changed.clear()
            await self._changed.wait()

    def next_step(self):
        """The handler and arguments of the control that moves play on, if there is one."""
        found = re.search(r'data-do="(move|pick)" data-args="([^"]*)"[^>]*data-focus', self.html)
        return found and (found[1], json.loads(html.unescape(found[2])))

    async def do(self, handler, arguments):
        """Press a control, and return what the page would show as its problem."""
        self._tell({"type": "do", "do": handler, "args": arguments})
        return await self._answers.get()
