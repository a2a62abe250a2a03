"""Pages that share a process: none can hold the others up, and an idle one costs nothing."""

import asyncio
import json
import os
import threading
import time
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest

from pmgames.classroom import Classroom, Store
from pmgames.errors import InputError
from pmgames.tables import Source
from pmgames_widgets.hosts.jobs import FAILED
from pmgames_widgets.hosts.session import UNEXPECTED
from pmgames_widgets.hosts.socket import SocketHost
from pmgames_widgets.hosts.workers import AT_ONCE
from pmgames_widgets.pages.seat.student import StudentPage
from pmgames_widgets.screen import CANNOT, Screen
from pmgames_widgets.screen.site import Site
from tests.browser.harness import PATIENCE
from tests.classroom.helpers import answer, current_tables
from tests.conftest import ROOT


def endless(note, progress):
    Path(note).write_text(str(os.getpid()), encoding="utf-8")
    while True:
        progress(1, 2)
        time.sleep(0.05)


def quick(kind):
    if kind == "refused":
        raise InputError("Not with these cards.")
    return os._exit(1) if kind == "killed" else 1 / 0 if kind == "broken" else kind


class Probe(Screen):
    def __init__(self):
        super().__init__()
        self.taps, self.job, self.gate = 0, None, threading.Event()

    def draw(self):
        return f"{self.taps} taps; {self.job and (self.job.result or self.job.problem or self.job.percent)}"

    def do_tap(self):
        self.taps += 1

    def do_block(self):
        self.gate.wait(PATIENCE)

    def do_fail(self):
        raise KeyError("a secret detail")

    def do_open(self, file: Source):
        raise AssertionError("it takes no files")

    def do_endless(self, note: str):
        self.job = self.context.start(endless, note)

    def do_quick(self, kind: str):
        self.job = self.context.start(quick, kind)


class Tab:
    """The browser's end of a line."""

    congested = False

    def __init__(self):
        self.heard, self.html = [], ""

    def put(self, frame):
        self.heard += json.loads(frame)
        self.html = next((m["html"] for m in reversed(self.heard) if m["type"] == "html"), "")

    def hang_up(self):
        self.heard.append({"type": "hung up"})

    async def do(self, handler, /, file=None, **arguments):
        await self.page.receive({"type": "do", "do": handler, "args": arguments, "file": file})
        return [message["problem"] for message in self.heard if message["type"] == "done"][-1]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")]))  # for workers
    store = Store(tmp_path)
    yield store
    store.close()


@asynccontextmanager
async def hosting(store, most_idle=5):
    host = SocketHost(Site(lambda: store), idle_seconds=60, most_idle=most_idle)

    async def tab(make=Probe, address="", token="", route="probe"):
        tab = Tab()
        tab.page = await host.open(route, make, token)
        await tab.page.attach(tab)
        if not tab.page.session.greeted:
            await tab.page.receive({"type": "hello", "address": address})
        return tab

    try:
        yield host, tab
    finally:
        host.close()


def run(test):
    return lambda store, tmp_path, caplog: asyncio.run(test(store, tmp_path, caplog))


@run
async def test_a_stuck_handler_a_flood_and_an_error_leave_other_pages_alone(store, _, caplog):
    async with hosting(store) as (_, tab):
        stuck, flooding, failing, calm = [await tab() for _ in range(4)]

        async def flood():
            for _ in range(10_000):
                await flooding.do("tap")

        began = time.monotonic()
        busy = [asyncio.create_task(stuck.do("block")), asyncio.create_task(flood())]
        assert await failing.do("fail") == UNEXPECTED and "a secret detail" in caplog.text
        await until(lambda: flooding.page.session.screen.taps > 200)
        assert time.monotonic() - began > 0.9, "past its burst, a flood is made to wait"
        for _ in range(100):
            assert await calm.do("tap") == ""
        assert calm.html.startswith("100 taps") and not any(task.done() for task in busy)
        assert await failing.do("tap") == "" and "secret" not in str(failing.heard)
        busy[1].cancel()
        stuck.page.session.screen.gate.set()
        await busy[0]


@run
async def test_long_jobs_neither_delay_quick_ones_nor_outlive_their_page(store, folder, _):
    async with hosting(store) as (host, tab):
        hogs, asker = [await tab() for _ in range(AT_ONCE)], await tab()
        for number, hog in enumerate(hogs):
            await hog.do("endless", note=str(folder / str(number)))
        await until(lambda: all(hog.html.endswith("; 50") for hog in hogs))
        await hogs[0].do("quick", kind="queued")  # a page has one job at a time
        for kind, shown in {
            "advice": "advice",
            "refused": "cards.",
            "broken": FAILED,
            "killed": FAILED,
            "on": "on",
        }.items():
            await asker.do("quick", kind=kind)
            await until(lambda shown=shown: asker.html.endswith(shown))
        assert "queued" not in hogs[0].html
        worker = int((folder / "0").read_text(encoding="utf-8"))
        host.end(hogs[0].page)
        await until(lambda: not psutil.pid_exists(worker))


@run
async def test_a_page_names_only_its_own_handlers_and_takes_no_file_that_it_has_no_use_for(store, *_):
    async with hosting(store) as (_, tab):
        page = await tab()
        for nonsense in (None, [], {"type": "do", "do": 5}, {"type": "hello", "memory": {"a": 1}}):
            await page.page.receive(nonsense)
            assert page.heard[-1] == {"type": "done", "problem": CANNOT}
        assert await page.do("draw") == await page.do("tap", self=1) == await page.do("quick") == CANNOT
        await page.page.receive({"type": "piece", "do": "open", "first": True}, b"x" * 1000)
        assert await page.do("open", file="big.json") == CANNOT


@run
async def test_only_the_pages_that_a_change_concerns_are_woken(store, *_):
    class Counting(StudentPage):
        ticks = 0

        def tick(self):
            self.ticks += 1
            return super().tick()

    room = Classroom.create(store, "Period 3")
    students = [room.join() for _ in range(6)]
    room.start("float", 3)
    async with hosting(store) as (host, tab):
        tabs = [await tab(Counting, student.secret) for student in students]
        await asyncio.sleep(0.5)
        assert host.has_a_class
        before = [(each.page.session.screen.ticks, each.html) for each in tabs]
        answer(current_tables(room)[0])  # as another server would
        await until(lambda: all(each.html != html for each, (_, html) in zip(tabs[:3], before, strict=False)))
        await asyncio.sleep(0.3)
        assert [(each.page.session.screen.ticks, each.html) for each in tabs[3:]] == before[3:]


@run
async def test_a_page_is_kept_through_a_break_for_its_own_token_and_route_only(store, *_):
    async with hosting(store, most_idle=2) as (host, tab):
        tabs = [await tab() for _ in range(3)]
        for each in tabs:
            await each.do("tap")
            each.page.session.screen.remember("seat", "mine")
            host.park(each.page)
        oldest, kept, _ = (each.page.token for each in tabs)
        assert (await tab(token=oldest)).html.startswith("0 taps")
        assert (await tab(token=kept, route="other")).html.startswith("0 taps")
        back = await tab(token=kept)
        assert back.html.startswith("1 taps") and {"type": "remember", "key": "seat", "value": "mine"} in back.heard
