"""`pmgames serve`."""

import re
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from pmgames.cli.output import AsJson, print_json
from pmgames.errors import InputError
from pmgames_widgets.server import address
from pmgames_widgets.server.options import CLASS_PAGES, FEW_PAGES, IDLE_SECONDS, MOST_PAGES, Options


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets other devices in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")] = 8866,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the store and the log go. [default: your data folder]")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    store: Annotated[
        str | None, typer.Option(metavar="URL", envvar="PMGAMES_STORE", help="Use PostgreSQL: postgresql://...")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that students use, as behind a proxy.")
    ] = None,
    ready: Annotated[
        int | None,
        typer.Option(
            min=0, help=f"Pages to prepare ahead. [default: {CLASS_PAGES} if others can join, or {FEW_PAGES}]"
        ),
    ] = None,
    max_pages: Annotated[int, typer.Option(min=1, help="Refuse visitors past this many open pages.")] = MOST_PAGES,
    idle_seconds: Annotated[int, typer.Option(min=1, help="End a kernel this long after its page.")] = IDLE_SECONDS,
    new_teacher_link: Annotated[bool, typer.Option("--new-teacher-link", help="Make the old link useless.")] = False,
    as_json: AsJson = False,
) -> None:
    """Serve the games, the dashboards and the classroom.

    Example, for a class on this room's network: pmgames serve --host 0.0.0.0
    """
    from pmgames.classroom import Store
    from pmgames.cli.folders import default_data_folder

    base = _base_path(public_url) if public_url else "/"
    sockets = address.listen(host, port)
    port = sockets[0].getsockname()[1]
    data = (data or default_data_folder()).expanduser()
    opened = Store(store or data)
    data.mkdir(parents=True, exist_ok=True)
    if new_teacher_link:
        opened.renew_teacher_secret()
    secret = opened.teacher_secret
    here = address.url("127.0.0.1" if host in address.EVERYWHERE else host, port, base)
    if public_url:
        here, room = public_url.rstrip("/") + "/", [public_url.rstrip("/") + "/"]
    else:
        room = [address.url(each, port, base) for each in address.room_hosts(host)]

    def started() -> None:
        teacher, students = f"{here}teacher#{secret}", [f"{each}join" for each in room]
        if as_json:
            print_json({"url": here, "teacher_url": teacher, "student_urls": students, "store": opened.name})
        else:
            print(f"pmgames is at {here}\n\nThe teacher's console (keep this link to yourself):\n  {teacher}\n")
            print(_how_to_join(students, host))
            print(f"\nGames are kept in {opened.name}\nPress Ctrl+C to stop.")
        sys.stdout.flush()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(f"{here}#teacher={secret}",), daemon=True).start()

    from pmgames_widgets.server.launcher import run  # after the checks, since it is slow to import

    options = Options(
        data=data,
        store=store or str(data.resolve()),
        base=base,
        address=room[0] if room else here,
        reachable=bool(room),
        ready=ready if ready is not None else CLASS_PAGES if room else FEW_PAGES,
        most_pages=max_pages,
        idle_seconds=idle_seconds,
    )
    run(sockets, opened, options, started)


def _how_to_join(students: list[str], host: str) -> str:
    if not students and host in address.EVERYWHERE:
        return "This computer is on no network, so no other device can join. Connect it, then start again."
    if not students:
        return "Only this computer can reach it. To let a class join, run:\n  pmgames serve --host 0.0.0.0"
    lines = [f"Students go to:\n  {students[0]}"]
    if students[1:]:
        lines += [
            f"This computer is also at {', '.join(each.removesuffix('join') for each in students[1:])}.",
            "If one of those is on the room's network, start again with --public-url and that address.",
        ]
    return "\n".join([*lines, "", "If a phone cannot connect:", *(f"  - {line}" for line in address.TROUBLE)])


def _base_path(public_url: str) -> str:
    if not re.fullmatch(r"https?://[^/?#\s]+(/[\w.~-]+)*/?", public_url):
        raise InputError(f"--public-url should look like https://example.edu/games/, not {public_url}.")
    return urlsplit(public_url).path.rstrip("/") + "/"
