"""The server as Windows would have it, by imitation: few sockets, paths that reach out, and a port that is shared."""

import asyncio
import json
import os
import socket
import threading
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from pmgames.errors import InputError
from pmgames_widgets.dashboards import instructors
from pmgames_widgets.server import address, awake
from tests.browser.harness import PATIENCE, Server, wait_until

# Run by the server's Python as it starts.
LIKE_WINDOWS = """
import os, select, selectors, sys

def few(readers, writers, errors, timeout):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, errors, timeout)

def note_path(function):
    def noting(path, *arguments, **more):
        if "elsewhere" in str(path):
            print("Touched", path, flush=True)
        return function(path, *arguments, **more)
    return noting

selectors.DefaultSelector, selectors.SelectSelector._select = selectors.SelectSelector, staticmethod(few)
os.stat, os.lstat = note_path(os.stat), note_path(os.lstat)
del os.fork
"""


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    (folder / "sitecustomize.py").write_text(LIKE_WINDOWS, encoding="utf-8")
    path = os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])
    server = Server(folder, "--ready", 38, env={"PYTHONPATH": path})
    yield server
    server.stop()
    assert "Traceback" not in server.output


def status(url):
    try:
        with urlopen(url, timeout=PATIENCE) as reply:
            return reply.status
    except HTTPError as error:
        return error.code


def test_health_has_its_released_keys_and_few_kernels_are_kept(windows):
    wait_until(lambda: windows.health()["spare_kernels"] == 2, "the spare kernels")
    health = windows.health()
    assert (health["pages"], health["ready"], health["wanted"], health["kernels"]) == (0, 38, 38, 2)
    assert health["seconds_to_ready"] > 0


def test_visitors_are_refused_politely_before_the_sockets_run_out(windows):
    async def crowd():
        pages, most = [], windows.health()["most_pages"]
        assert 400 <= most < 512
        with pytest.raises(HTTPClientError, match="503"):
            for _ in range(520):
                pages.append(await websocket_connect(f"ws://127.0.0.1:{windows.port}/socket/join"))
                await pages[-1].write_message(json.dumps({"type": "hello"}))
        assert abs(len(pages) - most) <= 16  # a kernel may have started meanwhile
        assert [status(windows.url + route) for route in ("join", "float", "teacher")] == [503, 503, 200]

        idle = [socket.create_connection(("127.0.0.1", windows.port)) for _ in range(150)]  # which say nothing
        await pages[-1].write_message(json.dumps({"type": "do", "do": "enter", "args": {"code": "B"}}))
        while "A class code has" not in await asyncio.wait_for(pages[-1].read_message(), PATIENCE):
            pass
        for each in (*idle, *pages):
            each.close()
        await asyncio.sleep(0.5)

    asyncio.run(crowd())
    wait_until(lambda: status(f"{windows.url}join") == 200, "room again")


@pytest.mark.parametrize(
    "path", ["%5C%5Celsewhere%5Cshare%5Ca.js", "//elsewhere/share/a.js", "C:/elsewhere/a.js", "..%2F..%2Felsewhere"]
)
def test_a_visitors_path_never_reaches_the_file_system(windows, path):
    for folder in ("voila/labextensions/", "static/"):
        assert status(windows.url + folder + path) == 404
    assert "Touched" not in windows.output


def test_a_second_server_is_refused_where_the_system_would_let_it_share_the_port(windows, monkeypatch):
    monkeypatch.setattr("tornado.netutil.bind_sockets", lambda *_, **__: [])
    for host in ("0.0.0.0", "127.0.0.1"):
        with pytest.raises(InputError, match="is in use, perhaps by another pmgames"):
            address.listen(host, windows.port)


def test_the_computer_is_kept_awake_only_while_a_class_is_on(monkeypatch):
    import wakepy

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    class_is_on, stopping = threading.Event(), threading.Event()
    threading.Thread(target=awake.stay_awake, args=(class_is_on.is_set, stopping), daemon=True).start()
    class_is_on.set()
    wait_until(lambda: [mode.active for mode in wakepy.global_modes()] == [True], "the request")
    class_is_on.clear()
    wait_until(lambda: not wakepy.global_modes(), "its release")
    stopping.set()


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (None, "is not a folder"),
        ({"notes.txt": ""}, "holds no notebook"),
        ({"torn.ipynb": '{"cells": ['}, "torn.ipynb"),
    ],
)
def test_a_folder_of_dashboards_that_cannot_be_served_is_named(tmp_path, files, says):
    for name, text in (files or {}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=says):
        instructors(tmp_path if files else Path(tmp_path, "absent"))
