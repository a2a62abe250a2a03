"""As a JupyterHub service, the console opens only for those whom the Hub lets use that service."""

import os
import re
from typing import Any

from markupsafe import Markup

from pmgames.classroom import Store, StoreError
from pmgames.errors import InputError
from pmgames_widgets.server.options import Options
from pmgames_widgets.server.pages import DashboardPage

try:
    from jupyterhub.services.auth import HubOAuth, HubOAuthCallbackHandler, HubOAuthenticated
except ImportError:
    raise InputError('A Hub service needs JupyterHub’s library. In the pmgames folder: pip install ".[hub]"') from None

CONSOLE = "teacher"
TRUSTED_SECONDS = 5  # how long the Hub's word on a user holds, so how long a withdrawn role lingers

# The console looks for the secret in the browser's storage, or else in the address.
HAND_OVER = Markup(
    """<script>
  try {{ localStorage.setItem("pmgames:teacher", "{0}"); }} catch {{ history.replaceState(null, "", "#{0}"); }}
</script>"""
)


class ConsolePage(HubOAuthenticated, DashboardPage):
    """No console starts without the Hub's login, so the teacher's secret alone opens nothing here."""

    def initialize(self, store: Store, **page: Any) -> None:  # type: ignore[override]
        self.store = store
        super().initialize(**page)

    @property
    def hub_scopes(self) -> set[str]:
        # Named here because, told of no scope, the Hub's own default admits every user.
        return {f"access:services!service={os.environ['JUPYTERHUB_SERVICE_NAME']}"}

    async def prepare(self) -> None:
        await self.hub_auth.get_user(self, sync=False)  # or `current_user` would block every game while it asks

    async def get(self) -> None:
        if not self.current_user:
            return self.redirect(self.get_login_url())  # or a 403, for a user who has logged in and lacks the scope
        try:
            self.secret = self.store.teacher_secret
        except StoreError as error:
            return self.notice(503, "The console cannot open", str(error), retry=True)
        return await super().get()

    def html(self, template: str, **context: Any) -> str:
        page = super().html(template, **context)
        return page + str(HAND_OVER.format(self.secret)) if template == "opening" else page

    def write_error(self, status_code: int, **more: Any) -> None:
        if status_code == 403:
            return self.notice(403, "For instructors", "The Hub does not list you as an instructor for pmgames.")
        return super().write_error(status_code, **more)


def with_hub_login(routes: list[Any], options: Options) -> list[Any]:
    """The same routes, with the Hub's login in front of the console."""
    HubOAuth.instance(cache_max_age=TRUSTED_SECONDS)
    base = re.escape(options.base)
    [(path, _, arguments)] = [route for route in routes if route[0] == base + CONSOLE]
    return [
        (path, ConsolePage, {**arguments, "store": Store(options.store)}),
        (base + "oauth_callback", HubOAuthCallbackHandler),
        *(route for route in routes if route[0] != path),
    ]
