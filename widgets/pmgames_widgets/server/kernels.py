"""A kernel for each open page: started ahead, limited in number, and ended when its page has gone."""

import asyncio
import logging
import os
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import nbformat
import psutil
from voila.execute import VoilaExecutor

from pmgames_widgets.served import Status
from pmgames_widgets.server.dashboards import FOLDER, Dashboard
from pmgames_widgets.server.options import FEW_PAGES, Options

WARM_UP = "from pmgames_widgets.server.warm_up import warm_up; warm_up()"
STARTING_AT_ONCE = max(2, os.cpu_count() or 2)  # more only makes every one of them late
ARRIVAL = 2  # times the idle period, for a slow phone to load the page before it first connects

log = logging.getLogger("pmgames")


class Full(Exception):
    """As many pages are open as the server allows."""


@dataclass(frozen=True)
class Warm:
    kernel_id: str
    executor: VoilaExecutor


class Kernels:
    def __init__(self, manager: Any, environment: Mapping[str, str], options: Options) -> None:
        self.manager = manager
        self.environment = environment
        self.most_pages = options.most_pages
        self.idle_seconds = options.idle_seconds
        self.wanted = min(options.ready, options.most_pages)
        self._began = psutil.Process().create_time()
        self._seconds_to_ready: float | None = None
        self._spares: deque[asyncio.Task[Warm]] = deque()
        self._opening = 0
        self._deadlines: dict[str, float] = {}  # for each page's kernel, when it ends unless the page is connected
        self._starting = asyncio.Semaphore(STARTING_AT_ONCE)

    @property
    def pages(self) -> int:
        return self._opening + sum(kernel_id in self.manager for kernel_id in self._deadlines)

    @property
    def ready(self) -> int:
        return sum(spare.done() for spare in self._spares)

    def reserve(self) -> None:
        """Count a page that is about to `open`."""
        if self.pages >= self.most_pages:
            raise Full
        self._opening += 1

    async def open(self, dashboard: Dashboard) -> tuple[str, list[dict[str, Any]]]:
        """Run a dashboard in a kernel of its own. Return the kernel's id, and what the notebook displayed."""
        try:
            warm = await self._take()
            self._deadlines[warm.kernel_id] = time.monotonic() + ARRIVAL * self.idle_seconds
        finally:
            self._opening -= 1
        try:
            notebook = nbformat.read(FOLDER / f"{dashboard.route}.ipynb", as_version=4)
            return warm.kernel_id, await _run(warm.executor, notebook)
        except Exception:
            await self.end(warm.kernel_id)
            raise
        finally:
            warm.executor.kc.stop_channels()

    async def _take(self) -> Warm:
        while self._spares:
            try:
                warm = await self._spares.popleft()
            except Exception:
                log.exception("A spare kernel did not start")
                continue
            if await self._alive(warm.kernel_id):
                return warm
            warm.executor.kc.stop_channels()
            await self.end(warm.kernel_id)
        return await self._warm()

    async def _alive(self, kernel_id: str) -> bool:
        return kernel_id in self.manager and await self.manager.get_kernel(kernel_id).is_alive()

    async def _warm(self) -> Warm:
        async with self._starting:
            kernel_id = await self.manager.start_kernel(env={**os.environ, **self.environment})
            try:
                kernel = self.manager.get_kernel(kernel_id)
                executor = VoilaExecutor(nbformat.v4.new_notebook(), km=kernel, store_widget_state=True)
                executor.kc = await executor.async_start_new_kernel_client()
                await _run(executor, nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(WARM_UP)]))
            except Exception:
                await self.end(kernel_id)
                raise
            return Warm(kernel_id, executor)

    async def end(self, kernel_id: str) -> None:
        self._deadlines.pop(kernel_id, None)
        if kernel_id in self.manager:
            await self.manager.shutdown_kernel(kernel_id, now=True)  # nothing lives only in a kernel

    async def tend(self) -> None:
        """Called often: end abandoned kernels, and start spare ones while no page is opening."""
        now = time.monotonic()
        for kernel_id, deadline in list(self._deadlines.items()):
            alive = await self._alive(kernel_id)
            if alive and self.manager.kernel_model(kernel_id)["connections"]:
                self._deadlines[kernel_id] = now + self.idle_seconds
            elif not alive or deadline < now:
                await self.end(kernel_id)
        # Enough for the rest of the class, and always a few for reloads.
        spares = min(max(self.wanted - self.pages, min(self.wanted, FEW_PAGES)), self.most_pages - self.pages)
        while not self._opening and len(self._spares) < min(spares, self.ready + 2 * STARTING_AT_ONCE):
            self._spares.append(asyncio.create_task(self._warm()))
        if self._seconds_to_ready is None and self.ready + self.pages >= self.wanted:
            self._seconds_to_ready = time.time() - self._began

    def status(self) -> Status:
        return Status(self.pages, self.ready, self.wanted, self._seconds_to_ready)

    async def close(self) -> None:
        for spare in self._spares:
            spare.cancel()
        for warm in await asyncio.gather(*self._spares, return_exceptions=True):
            if isinstance(warm, Warm):
                warm.executor.kc.stop_channels()
        await self.manager.shutdown_all(now=True)


async def _run(executor: VoilaExecutor, notebook: Any) -> list[dict[str, Any]]:
    executor.nb = notebook
    executor.reset_execution_trackers()
    for index, cell in enumerate(notebook.cells):
        await executor.async_execute_cell(cell, index, store_history=False)
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [{**output, "trusted": True} for output in outputs if "data" in output]
