"""Fetching the sentence model, from a server of the test's own, and the promise that nothing else uses the network."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from commenting import QUESTION, SAID
from surveymix import SurveyError, find_themes
from surveymix.text import model_download
from surveymix.text.sentence_model import FILES, fetch_model, has_model, load_model, model_folder
from surveymix_dashboard.cli import main


@pytest.fixture
def hub(monkeypatch):
    """Serves `body`, and claims that it is `length` long."""

    class Hub(BaseHTTPRequestHandler):
        body, length, status = b"{}", 2, 200

        def do_GET(self):
            self.send_response(self.status)
            self.send_header("Content-Length", str(self.length))
            self.end_headers()
            self.wfile.write(self.body)

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(model_download, "hf_hub_url", lambda *_, **__: f"http://127.0.0.1:{server.server_port}/")
        yield Hub
        server.shutdown()


@pytest.mark.parametrize("fault", [{"status": 503}, {"length": 999}, {"body": b"[]"}], ids=["down", "cut", "changed"])
def test_a_failed_download_leaves_nothing(no_model, hub, fault):
    for name, value in fault.items():
        setattr(hub, name, value)
    with pytest.raises(SystemExit, match="could not be fetched"):
        main(["get-model"])
    assert not list(no_model.iterdir())


def test_an_interrupted_download_leaves_nothing(no_model, hub):
    def interrupt(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch_model(progress=interrupt)
    assert not list(no_model.iterdir())


def test_a_model_that_is_carried_over_takes_effect_at_once(model, survey, monkeypatch, tmp_path):
    carried = model_folder()
    monkeypatch.setenv("SURVEYMIX_MODEL", str(tmp_path / "モデル"))
    assert not find_themes(survey).with_model
    with pytest.raises(SystemExit, match="no sentence model in"):
        main(["get-model", "--from", str(tmp_path)])
    main(["get-model", "--from", str(carried)])
    assert find_themes(survey).with_model


def test_a_damaged_model_is_explained(no_model):
    no_model.mkdir()
    for name in FILES:
        (no_model / name).write_text("damaged")
    assert has_model()
    with pytest.raises(SurveyError, match="damaged"):
        load_model()


def test_a_vector_does_not_depend_on_its_batch_and_is_close_to_its_translation(model):
    sentences = [sentence for group in SAID.values() for sentence in group]
    together = load_model().encode(sentences)
    np.testing.assert_allclose(together[::5], [load_model().encode([one])[0] for one in sentences[::5]], atol=1e-6)
    assert sentences[(together @ load_model().encode(["ペースが遅すぎた。"])[0]).argmax()] == "The pace was too slow."


def test_the_command_opens_no_connection(either_way, truth, monkeypatch, tmp_path, capsys):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _self, address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    truth[[QUESTION]].assign(Age=20).to_csv(path := tmp_path / "answers.csv", index=False)
    main(["themes", str(path), "--role", f"{QUESTION}=text", "-n", "5", "--out", str(tmp_path / "themes.xlsx")])
    assert f"[{truth['slow'].sum()} of {(truth[QUESTION] != '').sum()}, " in capsys.readouterr().out
    assert (tmp_path / "themes.xlsx").exists() and not attempts
