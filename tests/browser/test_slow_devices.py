"""An old phone takes seconds over what a laptop does at once, and must still get a working page."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE, press, settled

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
    page.goto(f"{server.url}explorer")
    press(settled(page), "One day more")
    expect(page.get_by_role("status")).to_contain_text("Less float: E (5 → 4)")
    assert page.evaluate("stalls") > 0
