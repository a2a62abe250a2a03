"""As a JupyterHub service, the console opens only for those whom the Hub lets use that service."""

import os
from typing import Any

from markupsafe import Markup

from pmgames.classroom import StoreError
from pmgames.errors import InputError
from pmgames_widgets.server.lines import Line
from pmgames_widgets.server.pages import SocketPage

try:
    from jupyterhub.services.auth import HubOAuth, HubOAuthCallbackHandler, HubOAuthenticated
except ImportError:
    raise InputError('A Hub service needs JupyterHub’s library. In the pmgames folder: pip install ".[hub]"') from None

TRUSTED_SECONDS = 5  # how long the Hub's word on a user holds, so how long a withdrawn role lingers

# The console looks for the secret in the browser's storage, or else in the address.
HAND_OVER = Markup(
    """<script>
  try {{ localStorage.setItem("pmgames:teacher", "{0}"); }} catch {{ history.replaceState(null, "", "#{0}"); }}
</script>"""
)


class ForInstructors(HubOAuthenticated):
    """No console starts without the Hub's login, so the teacher's secret alone opens nothing here."""

    @property
    def hub_scopes(self) -> set[str]:
        # Named here because, told of no scope, the Hub's own default admits every user.
        return {f"access:services!service={os.environ['JUPYTERHUB_SERVICE_NAME']}"}

    async def prepare(self) -> None:
        await self.hub_auth.get_user(self, sync=False)  # or `current_user` would block every game while it asks


class ConsoleLine(ForInstructors, Line):
    async def get(self, *arguments: Any) -> None:
        return await super().get(*arguments) if self.current_user else self.set_status(403)


class ConsolePage(ForInstructors, SocketPage):
    async def get(self) -> None:
        if not self.current_user:
            return self.redirect(self.get_login_url())  # or a 403, for a user who has logged in and lacks the scope
        try:
            self.secret = await self.settings["socket_host"].in_thread(self._read_secret)
        except StoreError as error:
            return self.notice(503, "The console cannot open", str(error), retry=True)
        return await super().get()

    def html(self, template: str, **context: Any) -> str:
        return super().html(template, **context, first=HAND_OVER.format(self.secret) if template == "socket" else "")

    def _read_secret(self) -> str:
        return str(self.settings["socket_host"].site.store.teacher_secret)

    def write_error(self, status_code: int, **more: Any) -> None:
        if status_code == 403:
            return self.notice(403, "For instructors", "The Hub does not list you as an instructor for pmgames.")
        return super().write_error(status_code, **more)


def with_hub_login(routes: list[Any]) -> list[Any]:
    """The same routes, with the Hub's login in front of the console."""
    HubOAuth.instance(cache_max_age=TRUSTED_SECONDS)
    guarded = {"teacher": ConsolePage, "socket/teacher": ConsoleLine}
    kept = [(path, guarded.get(path, handler), *rest) for path, handler, *rest in routes]
    return [("oauth_callback", HubOAuthCallbackHandler), *kept]
