"""The command and the dashboard, for the scripts that time them and that photograph them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

PATIENCE_MS = 600_000


def command(*arguments: object, python: str = sys.executable) -> None:
    subprocess.run([python, "-m", "surveymix_dashboard", *map(str, arguments)], check=True, capture_output=True)


@contextmanager
def dashboard(locale: str = "en-GB", height: int = 860, python: str = sys.executable) -> Iterator[Page]:
    """A page on a new server that has no saved studies. Its `started` is when the command was given."""
    with sync_playwright() as driver, tempfile.TemporaryDirectory() as home:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale=locale, viewport={"width": 1280, "height": height})
        page.set_default_timeout(PATIENCE_MS)
        page.started = time.perf_counter()
        arguments, environment = [python, "-m", "surveymix_dashboard", "--no-browser"], {"SURVEYMIX_HOME": home}
        with subprocess.Popen(
            arguments, env=os.environ | environment, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                page.goto(re.findall(r"http://\S+", next(server.stdout or []))[0])
                yield page
            finally:
                server.kill()


def settle(page: Page) -> None:
    """Waits until the page has been idle for half a second."""
    page.evaluate("window.busyAt = Date.now()")
    page.wait_for_function("""() => {
        if (!document.querySelector('[data-test-script-state=notRunning]')) window.busyAt = Date.now();
        return Date.now() - window.busyAt > 500;
    }""")
