"""Two servers on one PostgreSQL database, behind deploy/nginx.conf: HTTPS, a path prefix, and failures."""

import json
import re
import shlex
import ssl
import subprocess
from contextlib import ExitStack
from http.client import HTTPSConnection
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from pmgames.classroom import Classroom, Store
from pmgames.core import load_content
from pmgames.games import get_game
from pmgames.games.float_game.content import ActivityCard, Phase
from tests.browser.deployed import Daemon, filled_in, find_program, join
from tests.browser.harness import Command, free_port, press, require, settled, wait_until

# What Debian's own nginx.conf supplies, with nothing outside the scratch folder.
MAIN = """daemon off; worker_processes 4; pid nginx.pid; events {}
http {
    access_log access.log;
    client_body_temp_path t1; proxy_temp_path t2; fastcgi_temp_path t3; uwsgi_temp_path t4; scgi_temp_path t5;
    include pmgames.conf;
}"""
MOST_PAGES = 2


def start_server(folder, port, url, database):
    """With the command line of the shipped systemd unit."""
    folder.mkdir()
    unit = filled_in("pmgames@.service", {"/var/lib/pmgames-%i": "data", "%i": port, "https://example.edu/games/": url})
    _, *arguments = shlex.split(re.search("^ExecStart=(.*)", unit, re.MULTILINE)[1])
    few = ["--ready=0", f"--max-pages={MOST_PAGES}"]
    server = Command(folder, *arguments, *few, ready="Ctrl.C", env={"PMGAMES_STORE": database})
    server.pages = lambda: json.load(urlopen(f"http://127.0.0.1:{port}/games/health"))["pages"]
    return server


def start_nginx(folder, port, server_ports):
    subprocess.run(
        shlex.split(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=127.0.0.1 "
            "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        ),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    changes = {
        ":8871": f":{server_ports[0]}",
        ":8872": f":{server_ports[1]}",
        "listen 443 ssl": f"listen 127.0.0.1:{port} ssl reuseport",  # which spreads requests over the workers
        "/etc/ssl/certs/example.edu.pem": "cert.pem",
        "/etc/ssl/private/example.edu.key": "key.pem",
    }
    (folder / "pmgames.conf").write_text(filled_in("nginx.conf", changes), encoding="utf-8")
    (folder / "nginx.conf").write_text(MAIN, encoding="utf-8")
    return Daemon(folder, [find_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)


@pytest.fixture
def campus(postgres, tmp_path):
    require(find_program("nginx") and find_program("openssl"), "nginx and openssl are not both installed")
    database, port, server_ports = postgres.new_database(), free_port(), (free_port(), free_port())
    url = f"https://127.0.0.1:{port}/games/"

    def ask(route, method="GET"):
        connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=30)
        connection.request(method, f"/games/{route}")
        reply = connection.getresponse()
        return reply.status, reply.read().decode()

    with ExitStack() as running:
        servers = []
        for each in server_ports:
            servers.append(start_server(tmp_path / str(each), each, url, database))
            running.callback(servers[-1].stop)
        running.callback(start_nginx(tmp_path, port, server_ports).stop)
        trust, store = ssl.create_default_context(cafile=tmp_path / "cert.pem"), Store(database)
        running.callback(store.close)
        yield SimpleNamespace(url=url, servers=servers, store=store, ask=ask)
    assert (tmp_path / "access.log").read_text(encoding="utf-8") == "", "nginx kept visitors' addresses"
    assert [server.output.partition("Ctrl+C to stop.")[2].strip() for server in servers] == ["", ""]


def kernel_in(html):
    return re.search(r'"kernelId": ?"([\w-]+)"', html)[1]


def own_moves(room):
    """How many moves each student has in the store."""
    with room.store.reading() as db:
        found = db.exec_driver_sql("SELECT seat, count(*) FROM moves WHERE NOT by_bot GROUP BY seat").all()
    names = [sitter.name for sitter in room.tables()[0].sitters]
    return {names[seat]: moves for seat, moves in found}


def play(students, made):
    """Play on until each student has made one more move, and count each that its page acknowledged."""
    before = dict(made)

    def take_turns():
        for name, page in students.items():
            button = page.locator("[data-do=move]:not([aria-disabled])").first
            if button.count():
                button.click()
                expect(settled(page).locator(".pm-problem")).to_have_count(0)
                made[name] += 1
        return all(made[name] > before[name] for name in students)

    wait_until(take_turns, "a move by each student")


def test_two_students_on_different_servers_lose_nothing_when_one_is_killed(campus, visitors):
    console = visitors.new_page(ignore_https_errors=True)
    console.goto(re.search(r"https://\S+#\S+", campus.servers[0].output)[0])
    press(settled(console), "Create class")
    expect(console.get_by_text(f"{campus.url}join")).to_be_visible()
    [room] = Classroom.all(campus.store)
    console.close()
    wait_until(lambda: [server.pages() for server in campus.servers] == [0, 0], "the console to leave")

    pages = [join(visitors, campus.url, room.details().code, ignore_https_errors=True) for _ in range(2)]
    assert [server.pages() for server in campus.servers] == [1, 1]
    students = {page.locator("[data-name]").inner_text(): page for page in pages}
    # With nothing to wait for, every company works on every day.
    phase = Phase("Site", tuple(ActivityCard(f"Job {number}", 1) for number in range(6)))
    room.start("float", 3, content=replace(load_content(get_game("float")), phases=(phase,)))
    made = dict.fromkeys(students, 0)
    play(students, made)
    steps, reconnected = room.tables()[0].match.steps, set()
    for page in pages:
        page.on("websocket", lambda _, page=page: reconnected.add(page))

    doomed, survivor = campus.servers
    for process in (*doomed.children(), doomed.process):
        process.kill()
    wait_until(lambda: survivor.pages() == 2, "the page to find the other server")
    for page in pages:
        expect(page.locator(".pm-offline")).to_be_hidden()
        expect(page.locator(".fl-table")).to_be_visible()
    assert len(reconnected) == 1, "the other student was not to notice"

    play(students, made)
    assert own_moves(room) == made
    room.pause()
    assert room.tables()[0].match.steps[: len(steps)] == steps
    latest = room.tables()[0].match.story()[-1]
    for page in pages:
        expect(page.locator(".pm-log li").first).to_have_text(latest)


def test_every_worker_finds_every_kernel_while_servers_fill_up_die_and_return(campus, visitors):
    def open_dashboard():
        status, html = campus.ask("explorer")
        assert status == 200
        return kernel_in(html)

    def found(kernel):
        return {campus.ask(f"api/kernels/{kernel}")[0] for _ in range(12)} == {200}

    campus.servers[0].stop()
    kept = open_dashboard()
    campus.servers[0].start()
    for _ in range(2 * MOST_PAGES):
        page = visitors.new_page(ignore_https_errors=True)
        page.goto(f"{campus.url}join")
        settled(page)
    status, html = campus.ask("join")
    assert status == 503 and "We are full just now" in html
    assert found(kept), "a full server still has its kernels"

    campus.servers[0].kill()
    assert found(kept)
    assert {campus.ask("health")[0] for _ in range(12)} == {200}
    assert campus.ask(f"voila/api/shutdown/{kept}", "POST")[0] == 204
    assert not found(kept)
