"""A whole class arrives at once, joins and plays FLOAT!; then the same class arrives at stock Voila.

    python benchmarks/classroom.py --students 36 --json

Everything runs on loopback and stops by itself. Each student is a kernel, so raise the number in steps.
The simulated students share the machine with the server, and every figure includes their cost.
"""

import argparse
import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import psutil
from playwright.async_api import async_playwright
from wire import HOST, Http, WirePage

sys.path.insert(0, str(Path(__file__).parent.parent))

from pmgames_widgets.served import VARIABLE, Served
from pmgames_widgets.server.dashboards import FOLDER

from pmgames.classroom import Classroom, Store, export
from tests.browser.harness import PHONE, Server, find_chromium, free_port, launch

TABLE_SIZE = 4
LIMIT_SECONDS = 300  # for any one arrival
LEAST_FREE_BYTES = 2e9


def p95_ms(seconds):
    return round(1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]) if len(seconds) > 1 else None


def megabytes(pid):
    """Proportional memory of a process and all under it. Where there is no such measure, resident memory."""
    total = 0
    for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6


async def guarded(*jobs, seconds=LIMIT_SECONDS):
    """Run jobs together and return how long they took. Give up in time, or if memory runs short."""
    began, work = time.perf_counter(), asyncio.gather(*jobs)
    while not (await asyncio.wait([work], timeout=0.5))[0]:
        if psutil.virtual_memory().available < LEAST_FREE_BYTES:
            raise SystemExit("Stopped: memory is running short.")
        if time.perf_counter() - began > seconds:
            work.cancel()
            with suppress(asyncio.CancelledError):
                await work
            raise TimeoutError(f"Not done after {seconds} s.")
    work.result()
    return time.perf_counter() - began


async def phone(browser, url):
    """A real page with an empty cache, once it can be used; and the size of each file that it fetched."""
    page, requests = await browser.new_page(viewport=PHONE), []
    page.set_default_timeout(1000 * LIMIT_SECONDS)
    page.on("requestfinished", lambda request: requests.append(request))
    await page.goto(url)
    await page.get_by_role("button", name="Join").wait_for()
    sizes = {}
    for request in [request for request in requests if request.url.startswith("http")]:
        if (await request.response()).ok:
            sizes[urlsplit(request.url).path] = (await request.sizes())["responseBodySize"]
    return page, sizes


async def first_visit(browser, port, path, code):
    """The files that a browser fetches for the page, and their bytes with the page's own."""
    page, sizes = await phone(browser, f"http://{HOST}:{port}{path}#{code}")
    await page.goto("about:blank")
    await page.close()
    return [file for file in sizes if file != path and "/api/kernels" not in file], sum(sizes.values())


async def arrive(pages, path, code, files, sign):
    async def one(page):
        await page.open(path, code, files)
        await page.shows(sign)

    return await guarded(*map(one, pages))


class Play:
    """Students who think for a moment before each tap, and time what their neighbours see."""

    def __init__(self, pages, think):
        self.pages, self.think, self.rng = pages, think, random.Random(0)
        self.delays, self.acknowledged = [], Counter()

    async def student(self, page, until):
        while time.perf_counter() < until:
            await asyncio.sleep(self.think * self.rng.uniform(0.5, 1.5) if page.next_step() else 0.05)
            if not (step := page.next_step()):
                continue
            table, sent = re.search(r"Table \d+ ·", page.html)[0], time.perf_counter()
            # Offers of float cross each other, so a neighbour's next change need not be this one.
            if step[0] == "move" and "/sell" not in step[1]["question"]:
                for other in self.pages:
                    if other is not page and table in other.html:
                        other.watchers.append(lambda seen, sent=sent: self.delays.append(seen - sent))
            if not await page.do(*step) and step[0] == "move":
                self.acknowledged[page.name] += 1

    async def for_a_while(self, seconds, *meanwhile):
        until = time.perf_counter() + seconds
        await guarded(*(self.student(page, until) for page in self.pages), *meanwhile, seconds=seconds + LIMIT_SECONDS)
        await asyncio.sleep(1)


TIME_CHANGES = """() => {
  window.changes = [];
  new MutationObserver(() => requestAnimationFrame(() => changes.push(Date.now())))
    .observe(document.querySelector(".pm-log"), { childList: true, subtree: true });
  addEventListener("click", () => (window.tapped = Date.now()), true);
}"""


async def real_browsers(browser, url, number, seconds, think):
    """Latecomers in Chromium, who share a table of their own while the class plays on."""
    pages, arrivals, delays = [], [], []
    for _ in range(number):
        began = time.perf_counter()
        pages.append((await phone(browser, url))[0])
        arrivals.append(time.perf_counter() - began)
    for page in pages:
        await page.get_by_role("button", name="Join").click()
        await page.locator(".pm-log").wait_for()
        await page.evaluate(TIME_CHANGES)
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        for page in pages:
            button = page.locator("[data-key=table] [data-focus]")
            if await button.count():
                arguments = await button.get_attribute("data-args")
                await button.click()
                await asyncio.sleep(think)
                tapped = await page.evaluate("tapped")
                for other in pages if '"action"' in arguments and "/sell" not in arguments else ():
                    changes = [change for change in await other.evaluate("changes") if change > tapped]
                    delays += [(changes[0] - tapped) / 1000 if changes else think] * (other is not page)
        await asyncio.sleep(0.1)
    for page in pages:
        await page.close(run_before_unload=True)
    return {"browser_arrival_s": round(max(arrivals), 1), "browser_move_p95_ms": p95_ms(delays)}


async def ours(browser, server, room, options):
    details, port = room.details(), server.port
    files, first_bytes = await first_visit(browser, port, "/join", details.code)
    console, projector = WirePage(port), WirePage(port)
    await console.open("/teacher", room.store.teacher_secret)
    await console.do("open", {"class_id": room.id})
    await projector.open("/projector", details.projector_secret)

    async def ready():
        while (status := json.loads(await health.request("/health")))["ready"] < options.students:
            await asyncio.sleep(0.25)
        figures["ready_s"] = round(status["seconds_to_ready"] or time.time() - server_began, 1)

    health, server_began = Http(port), psutil.Process(server.process.pid).create_time()
    figures = {"students": options.students, "first_visit_bytes": first_bytes}
    await guarded(ready())
    health.close()

    pages = [WirePage(port) for _ in range(options.students)]
    figures["arrival_s"] = round(await arrive(pages, "/join", details.code, files, 'data-do="join"'), 2)
    await guarded(*(page.do("join", {}) for page in pages))
    for page in pages:
        page.name = re.search(r"data-name>([^<]+)", page.html)[1]

    async def start():
        await asyncio.to_thread(room.start, "float", TABLE_SIZE)
        await guarded(*(page.shows("Day 1<") for page in pages))

    await start()
    play, memory = Play(pages, options.think), []
    for _ in range(max(1, round(2 * options.minutes))):
        await play.for_a_while(min(30, 60 * options.minutes))
        memory.append(round(megabytes(server.process.pid)))
        if any('data-scene="end"' in page.html for page in pages):
            await start()
    figures |= {"move_p95_ms": p95_ms(play.delays), "mb_per_student": round(max(memory) / options.students, 1)}
    figures["mb_each_half_minute"] = memory

    closing = await guarded(*(page.close() for page in pages))
    figures["reload_s"] = round(closing + await arrive(pages, "/join", details.code, (), "pm-prompt"), 2)
    if options.browsers:
        real = real_browsers(browser, f"{server.url}join#{details.code}", options.browsers, 25, options.think)
        real = asyncio.ensure_future(real)
        await play.for_a_while(40, real)
        figures |= real.result()

    for page in (console, projector, *pages):
        page.hang_up()
    header, *rows = export.results(room)
    stored = Counter()
    for row in rows:
        stored[row[header.index("Player")]] += row[header.index("Own moves")]
    return figures | {"moves": play.acknowledged.total(), "moves_lost": (play.acknowledged - stored).total()}


@contextmanager
def stock_voila(folder, data):
    port = free_port()
    told = Served(str(data), str(data), f"http://{HOST}:{port}/", False, str(folder / "status.json"))
    command = [sys.executable, "-m", "voila", FOLDER / "join.ipynb", "--no-browser", f"--port={port}"]
    environment = {**os.environ, VARIABLE: msgspec.json.encode(told).decode()}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, f"--Voila.ip={HOST}"], env=environment, cwd=folder, **quiet) as voila:
        try:
            yield port, voila.pid
        finally:
            kernels = psutil.Process(voila.pid).children(recursive=True)
            for process in (voila, *kernels):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


async def stock(browser, folder, data, code, students):
    with stock_voila(folder, data) as (port, pid):

        async def listening():
            while not psutil.Process(pid).net_connections("tcp"):
                await asyncio.sleep(0.2)

        await guarded(listening())
        files, first_bytes = await first_visit(browser, port, "/", code)
        pages = [WirePage(port) for _ in range(students)]
        seconds = await arrive(pages, "/", code, files, 'data-do="join"')
        for page in pages:
            page.hang_up()
        return {
            "stock_arrival_s": round(seconds, 2),
            "stock_first_visit_bytes": first_bytes,
            "stock_mb_per_student": round(megabytes(pid) / students, 1),
        }


async def measure(options, folder):
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        server = Server(folder, "--ready", options.students + 2, "--max-pages", options.students + 20)
        try:
            room = Classroom.create(Store(server.data), "Benchmark")
            figures = await ours(browser, server, room, options)
        finally:
            server.stop()
        if not options.no_stock:
            try:
                figures |= await stock(browser, folder, server.data, room.details().code, options.students)
                figures["arrival_ratio_to_stock_voila"] = round(figures["stock_arrival_s"] / figures["arrival_s"], 1)
            except TimeoutError:  # counting the time allowed as its time would flatter us
                print("A page of stock Voila never loaded, so this run has no ratio.", file=sys.stderr)
                figures["arrival_ratio_to_stock_voila"] = None
        room.store.close()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--students", type=int, choices=range(1, 73), metavar="N", required=True)
    parser.add_argument("--minutes", type=float, default=1, help="how long the class plays")
    parser.add_argument("--think", type=float, default=2, help="mean seconds before each tap")
    parser.add_argument("--browsers", type=int, choices=range(5), default=0, help="real ones that join under the load")
    parser.add_argument("--no-stock", action="store_true", help="leave out stock Voila")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not find_chromium():
        sys.exit("This needs Chromium on PATH, to learn which files a first visit fetches.")
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(measure(options, Path(folder)))
    print(json.dumps(figures, indent=2) if options.json else "\n".join(f"{k:30} {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
