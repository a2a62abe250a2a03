"""The site's explorer, and its pages for a mentor."""

import re

from playwright.sync_api import expect

from pmgames.schedule import example, simulate
from pmgames.survey.codes import typed_code
from tests.browser.harness import PHONE, downloaded, fits_its_screen, press, settled, upload


def test_the_explorer_gives_the_installed_results_and_its_files_can_be_used(web_host, visitors, tmp_path):
    page = visitors.open(f"{web_host.url}explorer.html", PHONE)
    figures = page.locator("pm-figure:visible")
    expect(figures).to_contain_text("Draw the plan")
    press(page, "Risk")
    expect(figures.last).to_contain_text("How often is it critical?")
    expect(page.locator(".pm-result")).to_contain_text(simulate(example("treehouse"), seed=1).summary())
    press(page, "Cost")
    page.get_by_label("Target").fill("11")
    press(page, "Find the cheapest plan")
    expect(page.locator(".pm-result")).to_contain_text("costs 100 extra")
    expect(figures).to_contain_text("Chosen")
    assert fits_its_screen(page)

    (tmp_path / "report.html").write_bytes(downloaded(page, "Report"))
    report = visitors.new_page()
    report.context.unroute_all()  # a file has no host
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator(".js-plotly-plot").last).to_contain_text("Chosen")

    press(page, "Gantt")
    press(page, "More")
    upload(page, "Open a file", "ours.xlsx", downloaded(page, "XLSX"))
    expect(page.get_by_role("button", name="Remove project")).to_be_visible()
    page.reload()
    expect(settled(page).get_by_role("row", name=re.compile("^E Make the ladder 3 "))).to_be_visible()
    expect(figures).to_contain_text("Gantt chart")


def test_a_mentor_gets_a_link_a_kit_and_slips_without_fetching_plotly(web_host, visitors):
    page = visitors.new_page(PHONE)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(web_host.url)
    page.get_by_role("link", name="Run FLOAT! in a room").click()
    assert fits_its_screen(page)
    kit = page.get_by_role("link", name="The kit on Letter").evaluate("(link) => link.href")
    assert page.request.get(kit).body().startswith(b"%PDF")
    page.get_by_role("link", name=f"{web_host.url}float.html#seed=1").click()
    expect(settled(page).get_by_text("The next game has seed 1")).to_be_visible()
    for name in ("Home", "Paper kits", "Survey code slips"):
        page.get_by_role("link", name=name).click()
    assert len(set(map(typed_code, settled(page).locator(".pm-slips b").all_inner_texts()))) == 72
    assert not [address for address in asked if "plotly" in address]
