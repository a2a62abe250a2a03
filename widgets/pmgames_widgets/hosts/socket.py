"""The socket host: many screens in the server's own process, each behind one websocket, with no kernel.

The event loop only carries messages. Screens do their work on a few threads, one thing at a time for each.
"""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import msgspec

from pmgames.classroom import StoreError
from pmgames.classroom.students import mark_seen
from pmgames.classroom.watcher import Topic, Watcher
from pmgames_widgets.hosts.session import BEAT_SECONDS, RETRY_SECONDS, Session
from pmgames_widgets.hosts.workers import Workers
from pmgames_widgets.screen import Job, Screen
from pmgames_widgets.screen.context import Message
from pmgames_widgets.screen.site import Site
from pmgames_widgets.screen.templates import source

THREADS = 6
WATCH_SECONDS = 0.05  # for what bots and other servers change; a tap here is looked for at once
GREETING_SECONDS = 15
HERE_SECONDS = 12  # a page says "here" every eight
SILENT_SECONDS = 35
# A page may keep the processor for a burst, and then has this share of it.
BURST_SECONDS, SHARE = 0.3, 0.1
LEAST_COST = 0.002  # what a message costs in the event loop, even if it asks for nothing
MOST_COST = 0.1  # so that one heavy step, such as opening a file, is not followed by a long wait

Answer = TypeVar("Answer")
log = logging.getLogger("pmgames")


class Line(Protocol):
    """A websocket."""

    def put(self, frame: str | bytes) -> None: ...

    def hang_up(self) -> None: ...

    @property
    def congested(self) -> bool:
        """Whether much of what was put on it has yet to leave."""


class Page:
    """A screen, and the line to its browser while there is one."""

    def __init__(self, host: "SocketHost", route: str, screen: Screen) -> None:
        self.host, self.route, self.token = host, route, secrets.token_urlsafe(18)
        self.session = Session(screen, self._run, host.site)
        self.line: Line | None = None
        self.heard = time.monotonic()
        self.topics: frozenset[Topic] = frozenset()
        self.for_teacher = False
        self._loop = asyncio.get_running_loop()
        self._one_at_a_time = asyncio.Lock()
        self._ticking: asyncio.Task[None] | None = None
        self._woken = False
        self._alarm: asyncio.TimerHandle | None = None
        self._free_at = 0.0
        self._html: str | None = None
        self._styles = 0
        self._kept: dict[object, Message] = {}

    async def attach(self, line: Line) -> None:
        """Begin on a new line, with all that the last one may have lost."""
        async with self._one_at_a_time:
            if self.line:
                self.line.hang_up()
            self.line, self.heard, self._html, self._styles = line, time.monotonic(), None, 0
            session = self.session
            welcome = {"token": self.token, "remembers": session.remembers, "greeted": session.greeted}
            self._put([*self._kept.values(), {"type": "welcome", **welcome}])
        await self.turn(session.draw)
        self.wake()

    def detach(self) -> None:
        self.line, self.heard = None, time.monotonic()
        self._follow(frozenset())

    async def receive(self, message: object, data: bytes = b"") -> None:
        """A line waits for this before it reads on, so a flood of taps only queues in its sender's own socket."""
        self.heard = time.monotonic()
        if message == {"type": "here"} and self._rest(LEAST_COST) == 0:
            return
        await self.turn(lambda: self.session.receive(message, data))
        self.host.look_now()

    def wake(self) -> None:
        """Tick soon. However often it is woken meanwhile, it ticks once more."""
        self._woken = True
        if self.line and not (self._ticking and not self._ticking.done()):
            self._ticking = self._loop.create_task(self._tick())

    async def _tick(self) -> None:
        while self._woken and self.line:
            self._woken = False
            await self.turn(self.session.tick)

    def _run(self, job: Job[Any]) -> None:
        def changed() -> None:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self.wake)

        self.host.workers.run(job, changed)

    def _rest(self, cost: float) -> float:
        """Charge the page for processor time. Return how long it must now wait to be within its share."""
        now = time.monotonic()
        self._free_at = max(self._free_at, now - BURST_SECONDS / SHARE) + cost / SHARE
        return max(0, self._free_at - now)

    async def turn(self, work: Callable[[], object]) -> None:
        def timed() -> tuple[float, frozenset[Topic], bool]:
            began, screen = time.thread_time(), self.session.screen
            work()
            return time.thread_time() - began, frozenset(screen.following()), screen.for_teacher

        async with self._one_at_a_time:
            if rest := self._rest(0):
                await asyncio.sleep(rest)
            while self.line and self.line.congested:  # a page that stops reading must not fill the server's memory
                await asyncio.sleep(0.2)
            cost, topics, self.for_teacher = await self.host.in_thread(timed)
            self._rest(min(max(cost, LEAST_COST), MOST_COST))
            self._deliver()
            if self._alarm:
                self._alarm.cancel()
            if (due := self.session.due) is not None:
                self._alarm = self._loop.call_later(due - time.monotonic(), self.wake)
            if self.line and topics != self.topics:
                self._follow(topics)
                self.wake()  # in case one changed between being read and being followed

    def _follow(self, topics: frozenset[Topic]) -> None:
        followers = self.host.followers
        for topic in self.topics - topics:
            followers[topic].discard(self)
            if not followers[topic]:
                del followers[topic]
        for topic in topics:
            followers[topic].add(self)
        self.topics = topics

    def _deliver(self) -> None:
        session = self.session
        styles = session.context.styles[self._styles :]
        out: list[Message] = [{"type": "style", "name": name, "css": source(name)} for name in styles]
        if session.html != self._html:
            out.append({"type": "html", "html": session.html})
        self._html, self._styles = session.html, self._styles + len(styles)
        for message in session.messages():
            if message["type"] in ("remember", "address"):
                self._kept[message.get("key")] = message
            if self.line and "data" in message:
                self._put(out)
                self.line.put(message.pop("data"))
                out = []
            out.append(message)
        self._put(out)

    def _put(self, messages: list[Message]) -> None:
        if self.line and messages:
            self.line.put(msgspec.json.encode(messages).decode())

    def beat(self) -> None:
        if self.line and not self.line.congested:
            self._put([{"type": "beat", "idle": not self._one_at_a_time.locked()}])


class SocketHost:
    def __init__(self, site: Site, idle_seconds: float, most_idle: int) -> None:
        """A page whose line breaks is kept for `idle_seconds`; of more than `most_idle`, the oldest go."""
        self.site, self.idle_seconds, self.most_idle = site, idle_seconds, most_idle
        self.workers = Workers()
        self.pages: dict[str, Page] = {}
        self.followers: defaultdict[Topic, set[Page]] = defaultdict(set)
        self._threads = ThreadPoolExecutor(THREADS, "pmgames-page")
        self._tapped = asyncio.Event()
        self._chores = [asyncio.create_task(chore()) for chore in (self._watch, self._beat, self._take_register)]

    async def in_thread(self, work: Callable[[], Answer]) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def open(self, route: str, make: Callable[[], Screen], token: str = "") -> Page:
        """The page that has this token, if it is still kept; or else a new one."""
        page = self.pages.get(token)
        if not page or page.route != route:
            page = Page(self, route, await self.in_thread(make))
            self.pages[page.token] = page
        return page

    def end(self, page: Page) -> None:
        line = page.line
        page.detach()
        page.session.close()
        self.pages.pop(page.token, None)
        if line:
            line.hang_up()

    def park(self, page: Page) -> None:
        page.detach()
        idle = [each for each in self.pages.values() if not each.line and each.session.greeted]
        if not page.session.greeted or len(idle) > self.most_idle:
            self.end(min(idle, key=lambda each: each.heard) if page.session.greeted else page)

    @property
    def has_a_class(self) -> bool:
        return any(kind in ("class", "room") for kind, _ in list(self.followers))

    def look_now(self) -> None:
        self._tapped.set()

    async def _watch(self) -> None:
        watcher = Watcher(self.site.store)
        with ThreadPoolExecutor(1, "pmgames-watcher") as thread:  # its own, so that it never queues behind pages
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._tapped.wait(), WATCH_SECONDS)
                self._tapped.clear()
                if not (topics := [topic for topic in self.followers if topic[0] != "student"]):
                    continue
                try:
                    changed = await asyncio.wrap_future(thread.submit(watcher.changed, topics))
                except Exception as error:
                    log.warning("%s (%s)", error, error.__cause__)
                    changed = topics  # each page then says what is wrong
                    await asyncio.sleep(RETRY_SECONDS)
                for topic in changed:
                    for page in self.followers.get(topic, ()):
                        page.wake()
                await asyncio.sleep(WATCH_SECONDS / 5)

    async def _beat(self) -> None:
        """A slice of the pages at a time, so that a large room's beats never hold up a move."""
        slices, address = 20, self.site.address
        while True:
            pages, moved, address = list(self.pages.values()), address != self.site.address, self.site.address
            for start in range(slices):
                await asyncio.sleep(BEAT_SECONDS / slices)
                for page in pages[start::slices]:
                    self._tend(page)
                    if moved:
                        self._chores.append(asyncio.create_task(page.turn(page.session.draw)))
            self._chores = [chore for chore in self._chores if not chore.done()]

    def _tend(self, page: Page) -> None:
        silent = time.monotonic() - page.heard
        if not page.line:
            if silent > self.idle_seconds:
                self.end(page)
        elif silent > (SILENT_SECONDS if page.session.greeted else GREETING_SECONDS):
            page.line.hang_up()
        else:
            page.beat()

    async def _take_register(self) -> None:
        """One write for everyone who is here."""
        while True:
            await asyncio.sleep(HERE_SECONDS / 2)
            since = time.monotonic() - HERE_SECONDS
            students = ((id, pages) for (kind, id), pages in self.followers.items() if kind == "student")
            if here := [student for student, pages in students if any(page.heard > since for page in pages)]:
                with suppress(StoreError):  # only a move is worth a message
                    await asyncio.to_thread(mark_seen, self.site.store, *here)

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        for page in list(self.pages.values()):
            self.end(page)
        self.workers.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
