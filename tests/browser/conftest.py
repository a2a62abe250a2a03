from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import PROJECTOR, Server, Visitors, find_chromium, launch, require


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    require(find_chromium(), "browser test: Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """One `pmgames serve` for every test that leaves it running."""
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.stop()


@pytest.fixture
def visitors(browser):
    visitors = Visitors(browser)
    yield visitors
    visitors.close()
    assert visitors.outside == [], "a page asked for something from outside"
    assert visitors.errors == [], "a page's script failed"


@pytest.fixture
def visit(server, visitors):
    """`visit("float", PHONE)` opens a route of the shared server in a fresh browser profile."""
    return lambda route="", size=PROJECTOR: visitors.open(server.url + route, size)
