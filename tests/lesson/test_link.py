"""The link for students."""

from types import SimpleNamespace

import pytest

from surveymix.lesson.records import Setup
from surveymix_dashboard.classroom import controls


@pytest.mark.parametrize(("listening", "host"), [("0.0.0.0", "lectern"), ("127.0.0.1", "localhost")])
def test_the_link_names_a_host_that_students_can_reach_and_only_the_settings(monkeypatch, listening, host):
    page = SimpleNamespace(
        context=SimpleNamespace(url="http://localhost:8501/classroom"),
        query_params={"scene": "run", "tab": "abc123", "key": "secret"},
        get_option={"server.address": listening}.get,
    )
    monkeypatch.setattr(controls, "st", page)
    monkeypatch.setattr(controls.socket, "gethostname", lambda: "lectern")
    assert controls.link("papers", Setup(4, 0.3)) == (
        f"http://{host}:8501/classroom?example=papers&K=4&lambda=0.3&beta=0.8&seed=0&scene=run"
    )
