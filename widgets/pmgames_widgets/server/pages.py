"""The front page, and the page around each screen or dashboard."""

import logging
from typing import Any

import tornado.web
from markupsafe import Markup
from tornado.iostream import StreamClosedError

from pmgames_widgets.dashboards import SECTIONS, Dashboard
from pmgames_widgets.screen import render
from pmgames_widgets.screen.templates import source
from pmgames_widgets.server.capacity import Capacity
from pmgames_widgets.server.kernels import Kernels

# The browser itself refuses anything from another host. Jupyter's widgets need the inline and blob sources.
OWN_FILES_ONLY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data: ws://{0} wss://{0}; frame-ancestors 'self'"
)
FULL = "As many pages are open as this server allows. The games go on. This page will try again by itself."
NO_KERNEL = "As many people are using this dashboard as the server allows. This page will try again by itself."

log = logging.getLogger("pmgames")


class Page(tornado.web.RequestHandler):
    @property
    def capacity(self) -> Capacity:
        capacity: Capacity = self.settings["capacity"]
        return capacity

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Content-Security-Policy", OWN_FILES_ONLY.format(self.request.host))

    def html(self, template: str, **context: Any) -> str:
        """Styles and scripts are in the page, so that it takes one request."""
        base = self.settings["base_url"]
        return render(f"server/{template}.html", base=base, inline=lambda *names: Markup(source(*names)), **context)

    def notice(self, status: int, title: str, text: str, retry: bool = False) -> None:
        self.set_status(status)
        self.finish(self.html("notice", title=title, text=text, retry=retry))


class FrontPage(Page):
    def initialize(self, dashboards: tuple[Dashboard, ...]) -> None:
        self.dashboards = dashboards

    def get(self) -> None:
        title = "Learn project management by playing"
        self.finish(self.html("front", title=title, dashboards=self.dashboards, sections=SECTIONS))


class NotFound(Page):
    def prepare(self) -> None:
        self.notice(404, "Nothing here", "Check the address, or start from the front page.")


class Health(Page):
    def initialize(self, wanted: int, seconds_to_ready: float) -> None:
        self.wanted, self.seconds_to_ready = wanted, seconds_to_ready

    def get(self) -> None:
        pages, most, kernels = self.capacity.pages, self.capacity.most_pages, self.settings["kernels"]
        wanted = min(self.wanted, most)
        readiness = {"ready": max(0, min(wanted, most - pages)), "wanted": wanted}
        readiness |= {"most_pages": most, "kernels": kernels.total, "spare_kernels": kernels.ready}
        self.finish({"pages": pages, "seconds_to_ready": self.seconds_to_ready, **readiness})


class SocketPage(Page):
    """A screen with no kernel."""

    def initialize(self, route: str, title: str, teachers: bool = False) -> None:
        self.route, self.title, self.teachers = route, title, teachers

    async def get(self) -> None:
        if not self.capacity.has_room(self.teachers):
            return self.notice(503, "We are full just now", FULL, retry=True)
        self.finish(self.html("socket", title=self.title, route=self.route, stays_awake=self.teachers))
        return None


class DashboardPage(SocketPage):
    """A notebook, through Voila. If it shows one screen, and no kernel is free, the socket host shows that."""

    def initialize(self, dashboard: Dashboard, page_config: dict[str, Any]) -> None:  # type: ignore[override]
        super().initialize(dashboard.route, dashboard.title)
        self.dashboard, self.page_config = dashboard, page_config

    async def get(self) -> None:
        kernels: Kernels = self.settings["kernels"]
        one_screen = bool(self.dashboard.about.screen)
        asks_for_light = self.get_query_argument("light", None) is not None
        if not self.capacity.has_room() or (one_screen and (asks_for_light or not kernels.one_is_free)):
            return await super().get()
        if not (one_screen or (self.capacity.has_sockets_for_a_kernel() and await kernels.make_room())):
            return self.notice(503, "We are full just now", NO_KERNEL, retry=True)
        # The top of the page goes first, so that the visitor sees it loading while a kernel is found.
        self.write(self.html("opening", title=self.title))
        self.flush().add_done_callback(lambda sent: sent.exception())
        try:
            kernel_id, outputs = await kernels.open(self.dashboard)
        except Exception:
            log.exception("The page %s could not start", self.route)
            self.finish(self.html("opened", config=None, about=self.dashboard.about, outputs=()))
            return None
        try:
            config = self.page_config | {"kernelId": kernel_id}
            self.write(self.html("opened", config=config, about=self.dashboard.about, outputs=outputs))
            await self.flush()
        except StreamClosedError:
            await kernels.end(kernel_id)
        return None
