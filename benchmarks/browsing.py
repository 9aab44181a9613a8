"""The dashboard in Chromium, for the scripts that time it and that photograph it."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

PATIENCE_MS = 600_000


@contextmanager
def dashboard(locale: str = "en-GB", height: int = 860) -> Iterator[Page]:
    command = [sys.executable, "-m", "surveymix_dashboard", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server, sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(locale=locale, viewport={"width": 1280, "height": height})
            page.set_default_timeout(PATIENCE_MS)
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
