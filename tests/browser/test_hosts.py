"""What every host owes a screen, tried on the same pages under each."""

import re

import pytest
from playwright.sync_api import expect

from pmgames.core import Player
from pmgames.games import new_match
from pmgames.games.float_game import Roll
from tests.browser.harness import Server, has_a_kernel, press, prompt, settled, upload
from tests.browser.test_float import opened, paused_where, saved


@pytest.fixture(scope="module")
def voila(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("voila"), "--ready", 2)
    yield server
    server.stop()


@pytest.fixture(params=["jupyter", "socket", "browser"])
def show(request, visitors):
    """Open an address under this host, in a new browser or in a given page."""

    def show(route, address="", page=None):
        page = page or visitors.new_page()
        page.goto("about:blank")
        if request.param == "browser":
            page.goto(f"{request.getfixturevalue('web_host').url}{route}#{address}")
            return settled(page)
        voila = request.getfixturevalue("voila")
        if request.param == "jupyter":
            voila.wait_for_a_kernel()
        page.goto(f"{voila.url}{route}{'?light' * (request.param == 'socket')}#{address}")
        assert has_a_kernel(settled(page)) == (request.param == "jupyter")
        return page

    return show


def test_it_carries_taps_files_problems_the_address_and_memory(show):
    match = paused_where(lambda match: match.legal(match.state.turn) == (Roll(),))
    page = show("float")
    upload(page, "Open a saved game", "large.json", b" " * 5_000_001)
    expect(page.locator(".pm-row + [role=alert]")).to_have_text("large.json is too big: the limit is 5 MB.")
    opened(page, match)
    page.get_by_label("Explain rules").uncheck()
    press(page, "Roll the die")
    match.act(match.state.turn, Roll())
    assert saved(page).steps == match.steps
    assert page.locator(".fl-table").evaluate("(table) => getComputedStyle(table).display") == "grid"

    address = page.url.partition("#")[2]
    other = show("float", address, page.context.new_page())
    expect(other.get_by_label("Explain rules")).not_to_be_checked()
    before = prompt(page).inner_text()
    expect(prompt(other)).to_have_text(before)
    press(other, "Stay put")
    expect(prompt(page)).not_to_have_text(before)  # the first tab follows the store


def test_it_keeps_time_and_runs_jobs(show):
    bots = [Player(f"Bot {letter}", "trader") for letter in "ABC"]
    page = opened(show("float"), new_match("float", bots, seed=1, settings={"length": "short"}))
    expect(page.locator(".pm-log li").nth(4)).to_be_attached()  # bots move with no tap
    press(page, "Skip", exact=True)
    press(page, "Replay the same dice")
    press(page, "Rules")  # the page answers meanwhile
    press(page, "Close the rules")
    expect(page.get_by_role("region", name="Replays")).to_contain_text(re.compile("On the same dice"))
