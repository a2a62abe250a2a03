"""deploy/jupyterhub_config.py on a real Hub. Only its login and its accounts are stand-ins."""

import getpass
import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from pmgames.classroom import Store
from pmgames.exercises.handout import LESSONS
from tests.browser.deployed import Daemon, filled_in, find_program, join
from tests.browser.harness import free_port, press, require, settled

# What a university's Hub already has: a login, a way to start servers, and addresses.
THEIRS = """
c.JupyterHub.bind_url = "{url}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/home/{{username}}"
c.Spawner.http_timeout = 60
c.Spawner.args = ["--allow-root", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
c.Spawner.args += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
"""

# Runs code in a new kernel of the student's own server, as a notebook would, and returns what it prints.
RUN = """async (code) => {
  const { baseUrl, token } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const reply = await fetch(`${baseUrl}api/kernels`, { method: "POST", headers: { Authorization: `token ${token}` } });
  const socket = new WebSocket(`ws://${location.host}${baseUrl}api/kernels/${(await reply.json()).id}/channels`);
  const header = { msg_id: "1", msg_type: "execute_request", session: "1", username: "", version: "5.3" };
  const request = { header, parent_header: {}, metadata: {}, channel: "shell", content: { code, silent: false } };
  socket.onopen = () => socket.send(JSON.stringify(request));
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(Error("the kernel went away"));
    socket.onmessage = ({ data }) => {
      const { msg_type, content } = JSON.parse(data);
      if (msg_type === "stream") resolve(content.text);
      if (msg_type === "error") reject(Error(content.evalue));
    };
  });
}"""


@pytest.fixture(scope="module")
def hub(browser, postgres, tmp_path_factory):
    require(find_spec("jupyterhub"), "JupyterHub is not installed")
    require(find_program("configurable-http-proxy"), "JupyterHub's configurable-http-proxy is not on PATH")
    folder, port, database = tmp_path_factory.mktemp("hub"), free_port(), postgres.new_database()
    url = f"http://127.0.0.1:{port}/"
    changes = {
        "https://hub.example.edu/": url,
        "8866": free_port(),
        'ACCOUNT = "pmgames"': f'ACCOUNT = "{getpass.getuser() if os.geteuid() == 0 else ""}"',
        "/var/lib/pmgames": folder,
        '"--no-browser",': '"--no-browser", "--ready=0",',
        "# For PostgreSQL: ": "",
        "postgresql://pmgames:PASSWORD@HOST/pmgames": database,
    }
    theirs = THEIRS.format(url=url, hub_port=free_port(), proxy_port=free_port(), folder=folder)
    (folder / "jupyterhub_config.py").write_text(filled_in("jupyterhub_config.py", changes) + theirs, encoding="utf-8")
    env = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NODE_PATH": "/usr/share/nodejs",  # where Debian's proxy has its modules, whoever built Node
    }
    daemon = Daemon(folder, [sys.executable, "-m", "jupyterhub"], port, env)
    try:
        daemon.wait_for(lambda: "JupyterHub is now running" in daemon.output and "Ctrl+C" in daemon.output)
        yield SimpleNamespace(url=url, games=f"{url}services/pmgames/", database=database)
    finally:
        daemon.stop()


OPENS = """(url) => new Promise((answer) =>
  Object.assign(new WebSocket(`ws${url.slice(4)}`), { onopen: () => answer(true), onerror: () => answer(false) }))"""


def log_in(visitors, url, name):
    page = visitors.new_page()
    page.goto(url)
    page.get_by_label("Username").fill(name)
    page.get_by_role("button", name="Sign in").click()
    return page


def test_an_instructor_logs_in_and_runs_a_class_that_students_join_by_its_code(hub, visitors):
    console = log_in(visitors, f"{hub.games}teacher", "instructor")
    press(console, "Create class")
    assert "#class-" in console.url
    student = join(visitors, hub.games, console.locator("[data-class-code]").inner_text())
    expect(console.get_by_text("1 student joined")).to_be_visible()
    press(console, "Start the game")
    expect(student.locator(".fl-table")).to_be_visible()

    console.reload()
    expect(settled(console).get_by_role("button", name="Pause all")).to_be_visible()
    console.goto(f"{hub.url}hub/logout")
    console.goto(f"{hub.games}teacher")
    expect(console.get_by_label("Username")).to_be_visible()


def test_a_student_is_refused_the_console_even_with_the_teachers_link(hub, visitors):
    store = Store(hub.database)
    secret = store.teacher_secret
    store.close()
    page = log_in(visitors, f"{hub.games}teacher#{secret}", "student")
    expect(page.get_by_role("heading", name="403")).to_be_visible()
    reply = page.goto(f"{hub.games}teacher")
    assert reply.status == 403
    assert secret not in reply.text()
    page.goto(f"{hub.games}join")
    assert [page.evaluate(OPENS, f"{hub.games}socket/{route}") for route in ("join", "teacher")] == [True, False]


def test_a_students_own_server_has_the_lessons_and_nothing_of_the_store(hub, visitors):
    page = log_in(visitors, f"{hub.url}hub/spawn?next=/user/student/lab/tree/pmgames-lessons", "student")
    lessons = sorted(lesson.name for lesson in LESSONS.glob("*.ipynb"))
    assert lessons
    expect(page.locator(".jp-BreadCrumbs")).to_contain_text("pmgames-lessons", timeout=90_000)
    expect(page.locator(".jp-DirListing-itemText")).to_have_text(lessons)
    code = "import json, os, pmgames.schedule; print(json.dumps(dict(os.environ)))"
    environment = json.loads(page.evaluate(RUN, code))
    assert environment["JUPYTERHUB_USER"] == "student"
    assert [name for name, value in environment.items() if "PMGAMES" in name or hub.database in value] == []
