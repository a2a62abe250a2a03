"""`pmgames serve`."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")
    ] = 8866,
    data: Annotated[
        Path | None, typer.Option(help="Where games are kept. [default: your data folder]")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Serve the games and dashboards.

    Example: pmgames serve --port 8866
    """
    from platformdirs import user_data_path

    from pmgames_widgets.server.launcher import listen, run

    sockets = listen(host, port)
    data = data or user_data_path("pmgames", appauthor=False)
    data.mkdir(parents=True, exist_ok=True)
    address = f"http://{host}:{sockets[0].getsockname()[1]}/"

    def started() -> None:
        print(f"pmgames is at {address}\nPress Ctrl+C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    run(sockets, data, started)
