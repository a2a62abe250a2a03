"""The built wheel, installed away from the checkout."""

import os
import zipfile

from tests.browser.harness import is_over, play_until, press
from tests.browser.wheel import PACKAGED, python


def test_the_wheel_holds_every_file_of_two_packages_and_nothing_else(built):
    [wheel] = built.glob("dist/*.whl")
    expected = {
        f"{package}/{path.relative_to(built / 'source' / folder).as_posix()}"
        for folder, package in PACKAGED.items()
        for path in (built / "source" / folder).rglob("*")
        if path.is_file()
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected


def test_it_serves_and_plays(built, own_server, visitors):
    server = own_server("--ready", 0, env={"PYTHONPATH": str(built / "site")})
    page = visitors.open(server.url + "mawc")
    press(page, "Start the game")
    play_until([page], lambda: is_over(page))
    assert "Traceback" not in server.output


def test_its_lessons_run_untouched(built, tmp_path):
    env = {**os.environ, "PYTHONPATH": str(built / "site")}
    where = python("-c", "import pmgames.lessons as a, pmgames_widgets as b; print(a, b)", cwd=tmp_path, env=env)
    assert where.count(repr(str(built / "site"))[1:-1]) == 2
    python("-m", "pmgames", "lessons", "course", cwd=tmp_path, env=env)
    assert " passed" in python("-m", "pytest", "--nbval", "--nbval-current-env", "-q", "course", cwd=tmp_path, env=env)
