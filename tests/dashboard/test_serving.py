"""Who gets past the gate, and whose work they find."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from surveymix.study.store import Store
from surveymix_dashboard import users as users_module
from surveymix_dashboard.gate import Gate, Keys
from surveymix_dashboard.launcher import streamlit_options
from surveymix_dashboard.opening import open_example
from surveymix_dashboard.users import User, Users


def passes(kind, **headers):
    reached = []

    async def app(scope, receive, send):
        reached.append(scope)

    async def ignore(message):
        pass

    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "path": "/", "query_string": b"", "headers": encoded}
    with ThreadPoolExecutor() as pool:  # after a browser test, Playwright's event loop has this thread
        pool.submit(asyncio.run, Gate(app, {"localhost"}, Keys("secret"))(scope, None, ignore)).result()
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


def test_a_key_that_others_may_have_seen_works_once():
    keys = Keys("secret")
    once, always = (keys.issue(reusable).partition("=")[2] for reusable in (False, True))
    assert [keys.redeem(key) for key in (once, once, always, always, "", "guess")] == [1, 0, 1, 1, 0, 0]


def test_only_the_secret_leads_to_the_owners_studies(tmp_path):
    users = Users()
    users.owner.store = Store(tmp_path)
    key = users.owner.open(open_example("classroom")).key
    assert users.find(users.secret, "any", "1").find(key)
    for secret in ("", "秘密", users.secret[:-1]):
        visitor = users.find(secret, "student", "2")
        assert (visitor.find(key), visitor.recent(), visitor.store) == (None, [], None)


def test_a_visitor_is_released_only_after_leaving(monkeypatch):
    users = Users()
    table = weakref.ref(users.find("", "student", "tab").open(open_example("classroom")).study.original.table)
    assert users.release_departed(lambda session: False) == []  # it may be a reload
    monkeypatch.setattr(users_module, "GRACE_SECONDS", -1)
    assert users.release_departed(lambda session: True) == []
    assert users.release_departed(lambda session: False) == ["tab"]
    gc.collect()
    assert table() is None


@pytest.mark.parametrize("saving", [True, False])
def test_no_number_of_other_studies_pushes_one_out(tmp_path, saving):
    user, study = User(Store(tmp_path) if saving else None), open_example("classroom")
    first = user.open(study)
    first.revise("masking", hidden=("Smith",))
    for _ in range(12):
        user.open(study)
    assert user.find(first.key).decisions.masking.hidden == ("Smith",)
    assert len(user.recent()) == 13


def test_a_save_that_fails_is_reported_and_loses_nothing(tmp_path):
    (tmp_path / "file").touch()
    desk = User(Store(tmp_path / "file" / "folder")).open(open_example("classroom"))
    desk.revise("masking", hidden=("Smith",))
    assert "could not be saved" in str(desk.history.unsaved)
    assert desk.decisions.masking.hidden == ("Smith",)
