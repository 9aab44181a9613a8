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
SCREEN = {"locale": "en-GB", "viewport": {"width": 1280, "height": 720}}


@pytest.fixture(scope="session")
def profile(tmp_path_factory):
    """A browser profile on disk. It keeps the pages' compiled scripts, which halves the cost of a visit."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need Chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        folder = tmp_path_factory.mktemp("profile")
        context = playwright.chromium.launch_persistent_context(folder, executable_path=path, **SCREEN)
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture(scope="session")
def owner(profile, tmp_path_factory):
    """The address that `surveymix` printed, and the folder of its studies."""
    with running(folder := tmp_path_factory.mktemp("server")) as process:
        yield process.address, folder / "home"


@pytest.fixture(scope="session")
def server(owner):
    """The plain address, where each new page is a visitor with no studies."""
    return owner[0].partition("/?")[0]


@pytest.fixture
def page(profile):
    """A page that no server knows yet."""
    profile.clear_cookies()
    profile.set_offline(False)
    with profile.new_page() as page:
        yield page


@pytest.fixture
def new_page(profile):
    """Opens a page as another person. Takes the options of Playwright's `new_context`, such as `locale`."""
    with ExitStack() as contexts:

        def visit(**options):
            context = contexts.enter_context(profile.browser.new_context(**SCREEN | options))
            context.set_default_timeout(PATIENCE_MS)
            return context.new_page()

        yield visit


@pytest.fixture
def requests(page):
    """The address of every request and socket that `page` opened."""
    addresses = []
    for event in ("request", "websocket"):
        page.on(event, lambda opened: addresses.append(opened.url))
    return addresses
