"""Who gets past the gate, and whose work they find."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import surveymix
from example_surveys import EXAMPLES
from surveymix_dashboard import browsers
from surveymix_dashboard.gate import Gate
from surveymix_dashboard.launcher import streamlit_options
from surveymix_dashboard.workspace import Workspace


def passes(kind, **headers):
    reached = []

    async def app(scope, receive, send):
        reached.append(scope)

    async def ignore(message):
        pass

    scope = {"type": kind, "path": "/", "headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    with ThreadPoolExecutor() as pool:  # after a browser test, Playwright's event loop has this thread
        pool.submit(asyncio.run, Gate(app, {"localhost"})(scope, None, ignore)).result()
    return bool(reached)


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_only_our_own_pages_pass_the_gate(kind):
    assert passes(kind, host="localhost:8501", origin="http://localhost:8501")
    assert passes(kind, host="[::1]:8501")
    assert not passes(kind, host="other.invalid:8501", origin="http://other.invalid:8501")
    assert not passes(kind, host="localhost:8501", origin="http://other.invalid")
    assert not passes(kind, host="localhost:8501", origin="http://localhost:3000")


def test_the_settings_are_safe_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = streamlit_options()
    assert options["server.address"] == "127.0.0.1"
    assert (options["browser.gatherUsageStats"], options["server.showEmailPrompt"]) == (False, False)
    assert options["logger.hideWelcomeMessage"]


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr(browsers, "_opened", {})
    return Workspace(surveymix.read_survey(EXAMPLES["classroom"].path))


def test_work_is_found_only_with_both_the_cookie_and_the_tab(opened):
    browsers.keep("lecturer", "a", opened)
    assert browsers.find("lecturer", "a", None) is opened
    assert browsers.find("lecturer", "b", None).survey is None
    assert browsers.find("student", "a", None).survey is None


def test_on_this_machine_each_tab_gets_its_own_copy_of_the_file(opened):
    assert browsers.offer(opened, to_everyone=True) == ""
    first, second = browsers.find("me", "x", None), browsers.find("me", "y", None)
    assert first.survey is second.survey is opened.survey
    assert first is not second
    assert first.caches is not second.caches


def test_with_visitors_the_file_opens_once_for_the_key(opened):
    key = browsers.offer(opened, to_everyone=False).partition("=")[2]
    assert browsers.find("student", "x", None).survey is None
    assert browsers.find("lecturer", "x", key) is opened
    assert browsers.find("student", "x", key).survey is None
