"""How large the site is, how quickly it starts beside bare Pyodide, and how quickly it answers a tap.

python benchmarks/site.py [RUNS]
"""

import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright
from taps import TIME_TAPS

sys.path.insert(0, str(Path(__file__).parent.parent))

from pmgames_widgets.dashboards import shipped
from pmgames_widgets.site import site
from pmgames_widgets.site.runtime import get_runtime
from tests.browser.harness import PHONE, Visitors, is_over, launch, press, take_a_step, wait_until
from tests.browser.web_host import WebHost

TAPS = 20
SLICE_SECONDS = 0.005
BARE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'
# It starts the game as soon as it can, and notes when the table is drawn and what was fetched until then.
START = """new MutationObserver((_, watching) => {
  const start = document.querySelector(".pm-screen:not([hidden]) [data-scene=setup] .pm-primary");
  if (start && !window.pressed) {
    window.pressed = true;
    window.fetched = performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0);
    start.click();
  }
  if (!document.querySelector("[data-key=table]")) return;
  watching.disconnect();
  requestAnimationFrame(() => (window.ready = performance.now()));
}).observe(document, { subtree: true, childList: true, attributes: true });"""


@contextmanager
def slowed(times):
    """Chromium's own throttle leaves workers alone, so its pages' processes are paused for most of each moment."""
    ours = psutil.Process().children(recursive=True)
    pages = [process for process in ours if "--type=renderer" in " ".join(process.cmdline())]
    done = threading.Event()

    def pause():
        while times > 1 and not done.is_set():
            for act, slices in ((psutil.Process.suspend, times - 1), (psutil.Process.resume, 1)):
                for process in pages:
                    with suppress(psutil.NoSuchProcess):
                        act(process)
                time.sleep(slices * SLICE_SECONDS)

    pausing = threading.Thread(target=pause)
    pausing.start()
    try:
        yield
    finally:
        done.set()
        pausing.join()


@contextmanager
def first_visit(browser, host, address, times):
    visitors = Visitors(browser)
    page = visitors.new_page(PHONE)
    page.context.set_default_timeout(120_000)
    page.goto(f"{host.url}icon-192.png")  # so that the page's process exists
    page.add_init_script(START)
    with slowed(times):
        page.goto(host.url + address)
        yield page, page.wait_for_function("window.ready", polling=250).json_value() / 1000
    visitors.close()


def taps(page):
    page.evaluate(TIME_TAPS)

    def tap():
        if not take_a_step(page) and page.get_by_role("button", name="Skip", exact=True).count():
            press(page, "Skip", exact=True)
        return is_over(page) or page.evaluate("delays.length") >= TAPS

    wait_until(tap, "enough taps", 300)
    return page.evaluate("delays")


def measure(browser, host, times, runs):
    routes = [each.route for each in shipped() if each.about.section == "play"]
    seconds, delays, sizes = {name: [] for name in ("bare", *routes)}, {}, {}
    for _ in range(runs):
        for name in seconds:
            with first_visit(browser, host, "bare/" if name == "bare" else f"{name}.html#seed=1", times) as (
                page,
                took,
            ):
                seconds[name].append(took)
                if name in routes and name not in delays:
                    sizes[name], delays[name] = page.evaluate("fetched"), taps(page)
    bare = statistics.median(seconds["bare"])
    print(f"Processor slowed {times} times. Bare Pyodide starts in {bare:.1f} s.")
    for name in routes:
        start, tapped = statistics.median(seconds[name]), delays[name]
        print(
            f"  {name}: {sizes[name] / 1e6:.1f} MB, playing in {start:.1f} s ({start / bare:.2f} times bare);"
            f" {len(tapped)} taps, median {statistics.median(tapped):.0f} ms, most {max(tapped):.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        built = site(scratch)
        print(f"The whole site: {built.bytes / 1e6:.1f} MB.")
        (built.folder / "bare").mkdir()
        for file, data in {**get_runtime(None), "index.html": BARE.encode(), "worker.js": BARE_WORKER.encode()}.items():
            (built.folder / "bare" / file).write_bytes(data)
        with WebHost(built.folder) as web_host:
            chromium = launch(playwright)
            for slowness in (1, 4):
                measure(chromium, web_host, slowness, int(sys.argv[1]) if sys.argv[1:] else 3)
