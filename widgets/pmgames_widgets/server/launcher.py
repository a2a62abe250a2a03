"""`pmgames serve`. It keeps Voila's kernel manager, and with it the short list of messages a page may send."""

import asyncio
import contextlib
import logging
import os
import re
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import tornado.web
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

from pmgames.classroom import Store, StoreError
from pmgames.classroom.referee import RETRY_SECONDS, Referee
from pmgames_widgets.screen.templates import PACKAGE
from pmgames_widgets.served import VARIABLE, Served
from pmgames_widgets.server import pages, spawning
from pmgames_widgets.server.dashboards import DASHBOARDS
from pmgames_widgets.server.kernel import keep_log
from pmgames_widgets.server.kernels import Kernels
from pmgames_widgets.server.options import Options

REFEREE_SECONDS = 0.1
LONGEST_SOCKET_FOLDER = 50  # a Unix socket's whole path may have about 100 letters
KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
EXTENSIONS = {"@voila-dashboards/widgets-manager8", "@jupyter-widgets/jupyterlab-manager", "anywidget"}

log = logging.getLogger("pmgames")


def run(sockets: list[socket.socket], store: Store, options: Options, started: Callable[[], None]) -> None:
    """Serve until interrupted, then end every kernel."""
    keep_log(options.data)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it misreads Jupyter's ping settings
    if sys.platform == "win32":
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())  # ZeroMQ needs it
    else:
        import resource

        # Each kernel takes a dozen sockets, and macOS starts with a limit of 256.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 8192 if hard < 0 else min(hard, 8192)), hard))
    stopping = threading.Event()
    threading.Thread(target=_referee, args=(store, stopping), daemon=True).start()
    with tempfile.TemporaryDirectory(prefix="pmgames-", ignore_cleanup_errors=True) as scratch:
        try:
            asyncio.run(_serve(sockets, options, Path(scratch), started))
        finally:
            stopping.set()


def _referee(store: Store, stopping: threading.Event) -> None:
    referee, pause = Referee(store), REFEREE_SECONDS
    while not stopping.wait(pause):
        try:
            referee.look()
            pause = REFEREE_SECONDS
        except StoreError as error:
            log.warning("%s (%s)", error, error.__cause__)
            pause = RETRY_SECONDS


async def _serve(sockets: list[socket.socket], options: Options, scratch: Path, started: Callable[[], None]) -> None:
    voila = _voila(options.base, scratch)
    settings = voila.init_settings()
    status_file = scratch / "status.json"
    told = Served(str(options.data.resolve()), options.store, options.address, options.reachable, str(status_file))
    kernels = Kernels(voila.kernel_manager, {VARIABLE: msgspec.json.encode(told).decode()}, options)
    routes = _routes(voila, settings)
    if os.environ.get("JUPYTERHUB_SERVICE_NAME"):
        from pmgames_widgets.server.hub import with_hub_login

        routes = with_hub_login(routes, options)
    application = tornado.web.Application(
        routes,
        default_handler_class=pages.NotFound,
        log_function=lambda handler: None,  # visitors' addresses are not ours to keep
        kernels=kernels,
        websocket_compression_options={},
        ws_ping_interval=10_000,  # finds the phones that went away without a word
        ws_ping_timeout=35_000,
        **settings,
    )
    server = HTTPServer(application)
    server.add_sockets(sockets)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    started()
    try:
        while not stop.is_set():
            try:
                await kernels.tend()
                with contextlib.suppress(OSError):
                    status_file.write_bytes(msgspec.json.encode(kernels.status()))
            except Exception:
                log.exception("Tending the kernels failed")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.25)
    finally:
        server.stop()
        await kernels.close()
        spawning.nursery.close()


def _voila(base: str, scratch: Path) -> Voila:
    """Voila, set up here and not from the user's own configuration files."""
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = spawning.ThisPython
    config.KernelManager.autorestart = False  # a restarted kernel would be empty; the page reloads instead
    config.MappingKernelManager.buffer_offline_messages = False  # a page that returns asks for the newest state
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.Session.digest_history_size = spawning.SIGNATURES_KEPT
    if spawning.FORKING:
        config.MappingKernelManager.kernel_manager_class = f"{spawning.__name__}.ForkingKernelManager"
        if len(str(scratch)) < LONGEST_SOCKET_FOLDER:
            config.KernelManager.transport = "ipc"  # kernels that start together cannot then race for ports
    voila = Voila(config=config, base_url=base, log_level=logging.ERROR)
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.connection_dir = str(scratch)
    voila.setup_template_dirs()
    return voila


def _own_only(handler: Any) -> Any:
    """Behind a proxy, being asked for another server's kernel is routine: answer 404, and log nothing."""

    class OwnOnly(handler):
        async def prepare(self) -> None:
            await super().prepare()
            if self.path_kwargs["kernel_id"] not in self.kernel_manager:
                self.set_status(404)
                raise tornado.web.Finish

    return OwnOnly


def _routes(voila: Voila, settings: dict[str, Any]) -> list[Any]:
    base = settings["base_url"]
    # With its version in the address, a browser may keep Voila's front end for good; extensions' names are hashes.
    static = f"static/voila-{version('voila')}"
    config = get_page_config(base, settings, voila.log, voila.voila_configuration)
    # No page shows maths. Without an address for it, Voila logs a line and loads no MathJax, here or from a CDN.
    config |= {"fullStaticUrl": base + static, "fullMathjaxUrl": "", "jupyterLabTheme": "light"}

    def with_extensions(names: set[str]) -> dict[str, Any]:
        return {**config, "federated_extensions": [e for e in config["federated_extensions"] if e["name"] in names]}

    plain, plotting = with_extensions(EXTENSIONS), with_extensions(EXTENSIONS | {"jupyterlab-plotly"})
    routes: list[tuple[Any, ...]] = [
        ("", pages.FrontPage),
        *(
            (d.route, pages.DashboardPage, {"dashboard": d, "page_config": plotting if d.plots else plain})
            for d in DASHBOARDS
        ),
        ("health", pages.Health),
        (r"static/(screen/style\.css|server/page\.css)", pages.Asset, {"folders": [str(PACKAGE)]}),
        (f"{static}/(.*)", pages.Asset, {"folders": voila.static_paths, "lasting": True}),
        ("voila/labextensions/(.*)", pages.Asset, {"folders": voila.labextensions_path, "lasting": True}),
        (f"api/kernels/{KERNEL_ID}", _own_only(KernelHandler)),
        (f"api/kernels/{KERNEL_ID}/channels", _own_only(VoilaKernelWebsocketHandler)),
        (f"voila/api/shutdown/{KERNEL_ID}", pages.Leaving),
    ]
    bare = [(re.escape(base[:-1]), tornado.web.RedirectHandler, {"url": base})] if base != "/" else []
    return [*bare, *((re.escape(base) + route, *rest) for route, *rest in routes)]
