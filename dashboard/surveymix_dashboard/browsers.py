"""Which workspace belongs to which browser tab.

A workspace is found by two keys together: the browser's secret cookie, and a tab number in the address. So a reload
finds it again, a second tab gets one of its own, and a copied address opens nothing in another browser.
"""

import secrets
import threading
from dataclasses import replace

from cachetools import LRUCache

from surveymix_dashboard.workspace import Workspace

MOST_BROWSERS = 200
MOST_TABS = 8  # of one browser

_browsers: LRUCache[str, LRUCache[str, Workspace]] = LRUCache(MOST_BROWSERS)
_lock = threading.Lock()
_opened: dict[str | None, Workspace] = {}  # what the command line opened, by the key that claims it


def offer(opened: Workspace, to_everyone: bool) -> str:
    """Start new tabs from `opened`, or only the first that brings the returned query string."""
    key = None if to_everyone or opened.survey is None else secrets.token_urlsafe(16)
    _opened[key] = opened
    return f"/?key={key}" if key else ""


def find(browser: str, tab: str, key: str | None) -> Workspace:
    with _lock:
        kept = _browsers[browser].get(tab) if browser in _browsers else None
        claimed = _opened.pop(key, None) if key else None
    return kept or claimed or replace(_opened.get(None) or Workspace(), caches={})


def keep(browser: str, tab: str, workspace: Workspace) -> None:
    with _lock:
        _browsers.setdefault(browser, LRUCache(MOST_TABS))[tab] = workspace


def of_browser(browser: str) -> dict[str, Workspace]:
    with _lock:
        return dict(_browsers.get(browser, {}))
