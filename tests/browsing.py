"""Steps in a real browser, for the tests in browser/."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

UNDER_MORE = {"Check", "Classify", "Classroom"}


@contextmanager
def running(folder, *arguments, **environment):
    """The `surveymix` process, with the `address` that it printed. Its studies are kept in `folder`/home."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "surveymix_dashboard", "--no-browser", "--port", str(port), *map(str, arguments)]
    environment = os.environ | {"SURVEYMIX_HOME": str(Path(folder, "home"))} | environment
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        try:
            process.address = re.search(rb"http://[!-~]+", process.stdout.readline())[0].decode()
            yield process
        finally:
            process.kill()


def upload(page, server, *files):
    page.goto(server)
    page.locator("input[type=file]").set_input_files(files)
    expect(page.locator(".st-key-toolbar")).to_be_visible()
    settle(page)


def settle(page):
    """Wait until no run is under way or about to start."""
    for _ in range(2):
        page.wait_for_timeout(150)
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def click_link(page, name):
    if name in UNDER_MORE:
        page.get_by_test_id("stTopNavSection").click()
    page.locator("a:visible", has=page.get_by_text(name, exact=True)).first.click()


def go(page, name):
    """Open a page by its English name."""
    click_link(page, name)
    page.wait_for_url(lambda url: urlsplit(url).path == "/" + name.lower().replace("summary", ""))
    settle(page)


def download(within, button, folder):
    with within.locator(":scope").page.expect_download() as started:
        within.get_by_role("button", name=button).first.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def elsewhere(requests, server):
    places = [urlsplit(url) for url in requests]
    return [
        url for url in places if url.scheme not in {"file", "data", "blob"} and url.netloc != urlsplit(server).netloc
    ]
