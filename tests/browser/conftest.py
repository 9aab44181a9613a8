"""A real server on a free loopback port, and Chromium to visit it."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import running

PATIENCE_MS = 60_000  # the first result may wait for the kernel to compile
# The shell comes first: it draws no windows, and so is lighter.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need Chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def serve(browser, tmp_path_factory):
    """Starts `surveymix` with the given arguments, outside the checkout, and returns the address that it prints."""
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(running(tmp_path_factory.mktemp("server"), *arguments)).address


@pytest.fixture(scope="session")
def server(serve):
    """The plain address, where each new page is a visitor with no studies."""
    return serve().partition("/?")[0]


@pytest.fixture
def requests():
    """The address of every request and socket that the test's pages opened."""
    return []


@pytest.fixture
def new_page(browser, requests):
    """Opens a page as a new visitor. Takes the options of Playwright's `new_context`, such as `locale`."""
    with ExitStack() as contexts:

        def visit(**options):
            defaults = {"locale": "en-GB", "viewport": {"width": 1280, "height": 720}}
            context = contexts.enter_context(browser.new_context(**defaults | options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("request", lambda request: requests.append(request.url))
            page = context.new_page()
            page.on("websocket", lambda connection: requests.append(connection.url))
            return page

        yield visit


@pytest.fixture
def page(new_page):
    return new_page()
