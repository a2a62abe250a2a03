"""`pmgames serve`. It keeps Voila's kernel manager, and with it the short list of messages a page may send."""

import asyncio
import contextlib
import errno
import logging
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import tornado.web
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

from pmgames.errors import InputError
from pmgames_widgets.screen.templates import PACKAGE
from pmgames_widgets.screen.widget import SERVED
from pmgames_widgets.server import pages
from pmgames_widgets.server.dashboards import DASHBOARDS
from pmgames_widgets.server.kernel import keep_log
from pmgames_widgets.server.kernels import Kernels, ThisPython

MOST_PAGES = 80
IDLE_SECONDS = 60
KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
EXTENSIONS = {"@voila-dashboards/widgets-manager8", "@jupyter-widgets/jupyterlab-manager", "anywidget"}


def listen(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host, backlog=512)
    except UnicodeError:
        raise InputError(f"Cannot serve on {host}, which is not an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use, perhaps by another pmgames. Stop that, or use --port {port + 1}."
            ) from None
        if error.errno == errno.EACCES:
            raise InputError(f"This user may not open port {port}. Choose another with --port.") from None
        raise InputError(
            f"Cannot serve on {host}, which must be an address of this computer: {error.strerror}."
        ) from None


def run(sockets: list[socket.socket], data: Path, started: Callable[[], None]) -> None:
    """Serve until interrupted, then end every kernel."""
    keep_log(data)
    if sys.platform == "win32":
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())  # ZeroMQ needs it
    else:
        import resource

        # Each kernel takes a dozen sockets, and macOS starts with a limit of 256.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, 8192 if hard < 0 else min(hard, 8192)), hard)
            )
    with tempfile.TemporaryDirectory(prefix="pmgames-", ignore_cleanup_errors=True) as connections:
        asyncio.run(_serve(sockets, data, connections, started))


async def _serve(
    sockets: list[socket.socket], data: Path, connections: str, started: Callable[[], None]
) -> None:
    voila = _voila(connections)
    settings = voila.init_settings()
    kernels = Kernels(voila.kernel_manager, {SERVED: str(data.resolve())}, MOST_PAGES, IDLE_SECONDS)
    application = tornado.web.Application(
        _routes(voila, settings),
        default_handler_class=pages.NotFound,
        log_function=lambda handler: None,  # visitors' addresses are not ours to keep
        kernels=kernels,
        websocket_compression_options={},
        ws_ping_interval=20_000,  # finds the phones that went away without a word
        ws_ping_timeout=20_000,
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
            except Exception:
                logging.getLogger("pmgames").exception("Tending the kernels failed")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)
    finally:
        server.stop()
        await kernels.close()


def _voila(connections: str) -> Voila:
    """Voila, set up here and not from the user's own configuration files."""
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
    config.MappingKernelManager.buffer_offline_messages = (
        False  # a page that returns asks for the newest state
    )
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    voila = Voila(config=config, log_level=logging.ERROR)
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.connection_dir = connections
    voila.setup_template_dirs()
    return voila


def _routes(voila: Voila, settings: dict[str, Any]) -> list[Any]:
    base = settings["base_url"]
    # With its version in the address, a browser may keep Voila's front end for good.
    static = f"static/voila-{version('voila')}"
    config = get_page_config(base, settings, voila.log, voila.voila_configuration)
    # No page shows maths. Without an address for it, Voila logs a line and loads no MathJax, here or from a CDN.
    config |= {"fullStaticUrl": base + static, "fullMathjaxUrl": "", "jupyterLabTheme": "light"}

    def with_extensions(names: set[str]) -> dict[str, Any]:
        return {
            **config,
            "federated_extensions": [e for e in config["federated_extensions"] if e["name"] in names],
        }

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
        ("voila/labextensions/(.*)", pages.Asset, {"folders": voila.labextensions_path}),
        (f"api/kernels/{KERNEL_ID}", KernelHandler),
        (f"api/kernels/{KERNEL_ID}/channels", VoilaKernelWebsocketHandler),
        (f"voila/api/shutdown/{KERNEL_ID}", pages.Leaving),
    ]
    return [(base + route, *rest) for route, *rest in routes]
