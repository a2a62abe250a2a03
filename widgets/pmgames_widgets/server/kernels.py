"""A few kernels for the dashboards: started ahead, limited in number, and ended when their page has gone."""

import asyncio
import logging
import os
import time
from collections import deque
from dataclasses import dataclass
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError
from voila.execute import VoilaExecutor

from pmgames_widgets.dashboards import Dashboard
from pmgames_widgets.hosts import STORE_VARIABLE
from pmgames_widgets.server.options import SPARE_KERNELS, Options

WARM_UP = """__import__("pmgames_widgets.hosts.jupyter")
__import__("importlib").import_module("pmgames_widgets.server.warm_up").warm_up("screen/")"""
FEW_KERNELS = 4  # past this many in use, a dashboard that can do without one does
STARTING_AT_ONCE = 2  # more only makes every one of them late
ARRIVAL_SECONDS = 120  # for a slow phone to load the page before it first connects
UNCLAIMED_SECONDS = 20  # when kernels run out, one that has waited this long for its page makes way
CELL_SECONDS = 120
CELL_FAILED = "**This dashboard stopped here, because a cell failed.** The details are in the teacher’s log."

Output = dict[str, Any]
log = logging.getLogger("pmgames")


@dataclass(frozen=True)
class Warm:
    kernel_id: str
    executor: VoilaExecutor


@dataclass
class Lease:
    """A kernel that a page has been given."""

    alone_since: float
    patience: float


class Kernels:
    def __init__(self, manager: Any, options: Options) -> None:
        self.manager, self._options = manager, options
        self._spares: deque[asyncio.Task[Warm]] = deque()
        self._opening = 0
        self._leases: dict[str, Lease] = {}
        self._starting = asyncio.Semaphore(STARTING_AT_ONCE)

    @property
    def in_use(self) -> int:
        return self._opening + len(self._leases)

    @property
    def total(self) -> int:
        return self.in_use + len(self._spares)

    @property
    def ready(self) -> int:
        return sum(spare.done() for spare in self._spares)

    @property
    def connected(self) -> int:
        return sum(map(self._is_connected, self._leases))

    def _is_connected(self, kernel_id: str) -> bool:
        return kernel_id in self.manager and bool(self.manager.kernel_model(kernel_id)["connections"])

    @property
    def one_is_free(self) -> bool:
        few = min(FEW_KERNELS, self._options.most_kernels // 2)  # the rest are for dashboards that need one
        return bool(self._spares) and self._spares[0].done() and self.in_use < few

    async def make_room(self) -> bool:
        """Whether another page can have a kernel, if need be in place of one that nobody is using."""
        if self.in_use >= self._options.most_kernels and self._leases:
            kernel_id, lease = min(self._leases.items(), key=lambda each: each[1].alone_since)
            if time.monotonic() - lease.alone_since > UNCLAIMED_SECONDS:
                await self.end(kernel_id)
        return self.in_use < self._options.most_kernels

    async def open(self, dashboard: Dashboard) -> tuple[str, list[Output]]:
        """Run a dashboard in a kernel of its own. Return the kernel's id, and what the notebook displayed."""
        self._opening += 1
        try:
            notebook = nbformat.read(dashboard.notebook, as_version=4)
            warm = await self._take()
            try:
                await _run(warm.executor, _code(f"__import__('os').chdir({str(dashboard.notebook.parent)!r})"))
                outputs = await _run(warm.executor, notebook)
            except BaseException:
                await self.end(warm.kernel_id)
                raise
            finally:
                warm.executor.kc.stop_channels()
            self._leases[warm.kernel_id] = Lease(time.monotonic(), ARRIVAL_SECONDS)
            return warm.kernel_id, outputs
        finally:
            self._opening -= 1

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
            kernel_id = await self.manager.start_kernel(env={**os.environ, STORE_VARIABLE: self._options.store})
            try:
                kernel = self.manager.get_kernel(kernel_id)
                executor = VoilaExecutor(_code(""), km=kernel, store_widget_state=True, timeout=CELL_SECONDS)
                executor.kc = await executor.async_start_new_kernel_client()
                await _run(executor, _code(WARM_UP))
            except Exception:
                await self.end(kernel_id)
                raise
            return Warm(kernel_id, executor)

    async def end(self, kernel_id: str) -> None:
        self._leases.pop(kernel_id, None)
        if kernel_id in self.manager:
            await self.manager.shutdown_kernel(kernel_id, now=True)  # nothing lives only in a kernel

    async def tend(self, may_start: bool) -> None:
        """Called often: end abandoned kernels, and start a spare one while no page is opening."""
        now = time.monotonic()
        for kernel_id, lease in list(self._leases.items()):
            alive = await self._alive(kernel_id)
            if alive and self._is_connected(kernel_id):
                lease.alone_since, lease.patience = now, self._options.idle_seconds
            elif not alive or now - lease.alone_since > lease.patience:
                await self.end(kernel_id)
        wanted = min(self._options.ready, SPARE_KERNELS, self._options.most_kernels - self.in_use)
        if may_start and not self._opening and self.ready == len(self._spares) < wanted:
            self._spares.append(asyncio.create_task(self._warm()))

    async def close(self) -> None:
        for spare in self._spares:
            spare.cancel()
        for warm in await asyncio.gather(*self._spares, return_exceptions=True):
            if isinstance(warm, Warm):
                warm.executor.kc.stop_channels()
        await self.manager.shutdown_all(now=True)


def _code(source: str) -> Any:
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])


def _text(text: str, kind: str = "markdown") -> Output:
    return {"output_type": "display_data", "data": {f"text/{kind}": text}, "metadata": {}}


async def _run(executor: VoilaExecutor, notebook: Any) -> list[Output]:
    """What Voila shows of a notebook: its prose and results, without its code or warnings."""
    executor.nb = notebook
    executor.reset_execution_trackers()
    shown = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            shown.append(_text(cell.source))
        try:
            await executor.async_execute_cell(cell, index, store_history=False)
        except CellExecutionError as error:
            log.warning("A dashboard’s cell failed: %s", error)
            shown.append(_text(CELL_FAILED))
            break
        for output in cell.get("outputs", ()):
            if "data" in output:
                shown.append(output)
            elif output.get("name") == "stdout":
                shown.append(_text(output["text"], "plain"))
    return [{**output, "trusted": True} for output in shown]
