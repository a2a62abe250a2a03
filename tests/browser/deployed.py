"""The files in deploy/, running on loopback."""

import shutil
import socket
import subprocess
from pathlib import Path

from tests.browser.harness import PATIENCE, PHONE, press, settled, wait_until

DEPLOY = Path(__file__).parents[2] / "deploy"


def find_program(name):
    """Debian keeps servers off an ordinary user's PATH."""
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def filled_in(name, changes):
    """A shipped file, changed only where an administrator would change it."""
    text = (DEPLOY / name).read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in text, f"deploy/{name} no longer has {old}"
        text = text.replace(old, str(new))
    return text


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Daemon:
    """Another program's server, in the foreground, with its output kept in a file."""

    def __init__(self, folder, arguments, port, env=None):
        self.log = folder / "output.txt"
        with self.log.open("wb") as output:
            self.process = subprocess.Popen(
                arguments, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT, cwd=folder, env=env
            )
        try:
            self.wait_for(lambda: listening(port))
        except AssertionError:
            self.stop()
            raise

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, condition):
        wait_until(lambda: self.process.poll() is not None or condition(), self.process.args[0])
        assert self.process.poll() is None, self.output

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)


def join(visitors, url, code, **options):
    page = visitors.new_page(PHONE, **options)
    page.goto(f"{url}join#{code}")
    press(settled(page), "Join")
    return page
