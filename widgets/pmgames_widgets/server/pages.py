"""The front page, the dashboards' pages, and the files that they load."""

import gzip
import logging
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import tornado.web
from markupsafe import Markup
from tornado.iostream import StreamClosedError

from pmgames_widgets.screen import render
from pmgames_widgets.server.dashboards import DASHBOARDS, FOLDER, TEACH, Dashboard
from pmgames_widgets.server.kernels import Full, Kernels

# The browser itself refuses anything from another host. Jupyter's widgets need the inline and blob sources.
OWN_FILES_ONLY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data: ws://{0} wss://{0}; frame-ancestors 'self'"
)

log = logging.getLogger("pmgames")


class Page(tornado.web.RequestHandler):
    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernels"]
        return kernels

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Content-Security-Policy", OWN_FILES_ONLY.format(self.request.host))

    def html(self, template: str, **context: Any) -> str:
        return render(f"server/{template}.html", base=self.settings["base_url"], **context)

    def notice(self, status: int, title: str, text: str, retry: bool = False) -> None:
        self.set_status(status)
        self.finish(self.html("notice", title=title, text=text, retry=retry))


class FrontPage(Page):
    def get(self) -> None:
        listed = [dashboard for dashboard in DASHBOARDS if dashboard.section]
        pictures = {d.route: Markup((FOLDER / f"{d.route}.svg").read_text(encoding="utf-8")) for d in listed}
        self.finish(
            self.html(
                "front", title="Learn project management by playing", dashboards=listed, teach=TEACH, pictures=pictures
            )
        )


class NotFound(Page):
    def prepare(self) -> None:
        self.notice(404, "Nothing here", "Check the address, or start from the front page.")


class Health(Page):
    def get(self) -> None:
        self.finish(msgspec.structs.asdict(self.kernels.status()))


class DashboardPage(Page):
    def initialize(self, dashboard: Dashboard, page_config: dict[str, Any]) -> None:
        self.dashboard = dashboard
        self.page_config = page_config

    async def get(self) -> None:
        try:
            self.kernels.reserve()
        except Full:
            text = "As many pages are open as this server allows. The games go on. This page will try again by itself."
            return self.notice(503, "We are full just now", text, retry=True)
        # The top of the page goes first, so that the visitor sees it loading while a kernel is found.
        self.write(self.html("opening", title=self.dashboard.title))
        self.flush().add_done_callback(lambda sent: sent.exception())
        try:
            kernel_id, outputs = await self.kernels.open(self.dashboard)
        except Exception:
            log.exception("The page %s could not start", self.dashboard.route)
            self.finish(self.html("opened", config=None))
            return None
        try:
            self.write(self.html("opened", config=self.page_config | {"kernelId": kernel_id}, outputs=outputs))
            await self.flush()
        except StreamClosedError:
            await self.kernels.end(kernel_id)
        return None


class Leaving(Page):
    """Voila's front end calls this as its page closes. Only that page knows its kernel's id."""

    async def post(self, kernel_id: str) -> None:
        self.set_status(204 if kernel_id in self.kernels.manager else 404)  # a proxy then tries its next server
        await self.kernels.end(kernel_id)


class Asset(tornado.web.StaticFileHandler):
    """A file from the first of several folders that has it, compressed once and then kept."""

    def initialize(self, folders: list[str], lasting: bool = False) -> None:  # type: ignore[override]
        self.folders, self.lasting = folders, lasting
        super().initialize(folders[0])

    async def get(self, path: str, include_body: bool = True) -> None:
        self.root = next((folder for folder in self.folders if Path(folder, path).is_file()), self.root)
        self.packed = path.endswith((".js", ".css")) and "gzip" in self.request.headers.get("Accept-Encoding", "")
        if not self.packed:
            return await super().get(path, include_body)
        self.path = self.parse_url_path(path)
        self.absolute_path = self.validate_absolute_path(self.root, self.get_absolute_path(self.root, self.path))
        self.modified = self.get_modified_time()
        self.set_headers()
        if self.should_return_304():
            self.set_status(304)
        elif include_body:
            self.set_header("Content-Encoding", "gzip")
            self.write(_packed(self.absolute_path, self.modified))
        return None

    def get_content_type(self) -> str:
        # Windows takes types from its registry, where .js is sometimes plain text.
        known = {".js": "text/javascript", ".css": "text/css"}
        return known.get(Path(self.path).suffix) or super().get_content_type()

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Cache-Control", "max-age=31536000, immutable" if self.lasting else "no-cache")


@cache
def _packed(path: str, modified: object) -> bytes:
    return gzip.compress(Path(path).read_bytes(), compresslevel=6)
