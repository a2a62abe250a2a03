"""An old phone is slow and lacks what a new browser has, and must still get a working page."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, play_until, press, settled

# anywidget makes a blob of a widget's script just after it starts its two-second clock.
BUSY_WHILE_THE_SCRIPT_LOADS = """{
  const create = URL.createObjectURL;
  window.stalls = 0;
  URL.createObjectURL = (blob) => {
    if (blob.type === "text/javascript" && !window.stalls++) for (const end = Date.now() + 2500; Date.now() < end; );
    return create(blob);
  };
}"""


def test_a_page_that_is_busy_while_it_loads_still_hears_its_kernel(server, visitors):
    page = visitors.new_page(PHONE)
    page.add_init_script(BUSY_WHILE_THE_SCRIPT_LOADS)
    page.add_init_script("delete AbortSignal.any; delete Promise.withResolvers")  # as in Safari before 17.4
    page.goto(f"{server.url}explorer")
    press(settled(page), "One day more")
    expect(page.get_by_role("status")).to_contain_text("Less float: E (5 → 4)")
    assert page.evaluate("stalls") > 0


def test_an_older_browser_joins_and_plays_over_plain_http(server, visitors, live):
    page = visitors.new_page(PHONE)
    page.add_init_script("delete AbortSignal.any; delete AbortSignal.timeout; delete Promise.withResolvers")
    page.goto(f"http://{LAPTOP}:{server.port}/join#{live.room.details().code}")
    assert not page.evaluate("isSecureContext")
    press(settled(page), "Join", exact=True)
    live.room.start("float", 3)
    play_until([page], lambda: page.get_by_text("Day 2").count())
    page.reload()
    expect(settled(page).get_by_role("heading", name="FLOAT!")).to_be_visible()


@pytest.mark.parametrize(
    ("route", "lacks"), [("join", "Element.prototype.replaceChildren"), ("explorer", "AbortSignal.timeout")]
)
def test_a_browser_that_is_too_old_is_told_so(server, visitors, route, lacks):
    page = visitors.new_page(PHONE)
    page.add_init_script(f"delete {lacks}")
    page.goto(server.url + route, wait_until="commit")  # it may stop loading
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_text("reload the page")).to_have_count(0)
