"""What the server takes from Voila: its front end, and its kernel manager with the few messages a page may send."""

import logging
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import tornado.web
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.handlers import KernelHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

from pmgames_widgets.dashboards import Dashboard
from pmgames_widgets.server.assets import Asset, files_in

KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
WIDGETS = {"@voila-dashboards/widgets-manager8", "@jupyter-widgets/jupyterlab-manager", "anywidget"}
PLOTLY = "jupyterlab-plotly"
# Jupyter remembers the signature of every message, to refuse a replayed one. Its own limit is a lesson's worth.
SIGNATURES_KEPT = 100


class ThisPython(KernelSpecManager):
    """Always the interpreter that pmgames is installed in, whatever kernels the user has registered."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=ERROR"]
        argv += ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]
        return KernelSpec(argv=[*argv, f"--Session.digest_history_size={SIGNATURES_KEPT}"], language="python")


class VoilaParts:
    """Set up here, and not from the user's own configuration files."""

    def __init__(self, base: str, scratch: Path) -> None:
        config = Config()
        config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
        config.KernelManager.autorestart = False  # a restarted kernel would be empty; the page reloads instead
        config.MappingKernelManager.buffer_offline_messages = False  # a page that returns asks for the newest state
        config.ZMQChannelsWebsocketConnection.limit_rate = False
        config.Session.digest_history_size = SIGNATURES_KEPT
        self._voila = voila = Voila(config=config, base_url=base, log_level=logging.ERROR)
        voila.voila_configuration = VoilaConfiguration(parent=voila)
        voila.connection_dir = str(scratch)
        voila.setup_template_dirs()
        self.settings: dict[str, Any] = voila.init_settings()
        self.manager = voila.kernel_manager
        # With its version in the address, a browser may keep Voila's front end for good; extensions' names are hashes.
        self._static = f"static/voila-{version('voila')}"
        self._config: dict[str, Any] = get_page_config(base, self.settings, voila.log, voila.voila_configuration)
        # Without an address for it, Voila logs a line and loads no MathJax, here or from a CDN.
        self._config |= {"fullStaticUrl": base + self._static, "fullMathjaxUrl": "", "jupyterLabTheme": "light"}

    def page_config(self, dashboard: Dashboard) -> dict[str, Any]:
        """Ours load only the extensions that they use. An instructor's may need any."""
        names, own = WIDGETS | ({PLOTLY} if dashboard.about.plots else set()), dashboard.about.section == "own"
        extensions = [each for each in self._config["federated_extensions"] if own or each["name"] in names]
        return self._config | {"federated_extensions": extensions}

    def routes(self) -> list[tuple[Any, ...]]:
        return [
            (f"{self._static}/(.*)", Asset, {"files": files_in(self._voila.static_paths)}),
            ("voila/labextensions/(.*)", Asset, {"files": files_in(self._voila.labextensions_path)}),
            (f"api/kernels/{KERNEL_ID}", _own_only(KernelHandler)),
            (f"api/kernels/{KERNEL_ID}/channels", _own_only(VoilaKernelWebsocketHandler)),
            (f"voila/api/shutdown/{KERNEL_ID}", Leaving),
        ]


class Leaving(tornado.web.RequestHandler):
    """Voila's front end calls this as its page closes. Only that page knows its kernel's id."""

    async def post(self, kernel_id: str) -> None:
        kernels = self.settings["kernels"]
        self.set_status(204 if kernel_id in kernels.manager else 404)  # a proxy then tries its next server
        await kernels.end(kernel_id)


def _own_only(handler: Any) -> Any:
    """Behind a proxy, being asked for another server's kernel is routine: answer 404, and log nothing."""

    class OwnOnly(handler):
        async def prepare(self) -> None:
            await super().prepare()
            if self.path_kwargs["kernel_id"] not in self.kernel_manager:
                self.set_status(404)
                raise tornado.web.Finish

    return OwnOnly
