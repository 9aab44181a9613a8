"""Fetching the sentence model, from a server of the test's own, and the promise that nothing else uses the network."""

import os
import shutil
import socket
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from tenacity import wait_none

from commenting import QUESTION, SAID, survey_of
from surveymix import find_themes
from surveymix.text import model_download
from surveymix.text.model_download import copy_model, fetch_model, is_intact
from surveymix.text.sentence_model import FILES, has_model, load_model, model_folder
from surveymix_dashboard.cli import main

BODY = np.random.default_rng(0).bytes(20_000)


@pytest.fixture
def hub(monkeypatch, no_model):
    """Publishes `BODY` as the weights, and sends at most `most` bytes of it before it hangs up."""

    class Hub(BaseHTTPRequestHandler):
        body, most, status, sent = BODY, len(BODY), 206, 0

        def do_GET(self):
            rest = self.body[int(self.headers["Range"][6:-1]) if self.status == 206 else 0 :]
            self.send_response(self.status)
            self.send_header("Content-Length", str(len(rest)))
            self.end_headers()
            Hub.sent += self.wfile.write(rest[: self.most])

    def convert(original, converted):
        converted.mkdir()
        for name in FILES:
            shutil.copy(original / "model.safetensors", converted / name)

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(model_download, "hf_hub_url", lambda *_, **__: f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(model_download, "PUBLISHED", {"model.safetensors": (len(BODY), sha256(BODY).hexdigest())})
        monkeypatch.setattr(model_download, "PAUSES", wait_none())
        monkeypatch.setattr(model_download, "convert", convert)
        yield Hub
        server.shutdown()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"status": 503}, "503"), ({"most": 0}, "closed"), ({"body": BODY[::-1]}, "not the file that was expected")],
    ids=["down", "cut", "changed"],
)
def test_a_failed_download_says_why_and_installs_nothing(hub, fault, cause):
    for name, value in fault.items():
        setattr(hub, name, value)
    with pytest.raises(SystemExit, match=f"could not be fetched.*{cause}"):
        main(["get-model"])
    assert not has_model()


def test_a_connection_that_keeps_breaking_brings_each_byte_once(hub):
    hub.most = len(BODY) // 20
    assert (fetch_model() / "model.bin").read_bytes() == BODY
    assert hub.sent == len(BODY)


@pytest.mark.parametrize("status", [206, 200], ids=["resumed", "sent again"])
def test_an_interrupted_download_goes_on_at_the_next_start(hub, status):
    def interrupt(share):
        raise KeyboardInterrupt

    hub.most = 1000
    with pytest.raises(KeyboardInterrupt):
        fetch_model(progress=interrupt)
    assert not has_model()
    hub.most, hub.status = len(BODY), status
    assert (fetch_model() / "model.bin").read_bytes() == BODY
    assert hub.sent == len(BODY) + 1000 * (status == 200)
    assert not [path for path in model_folder().iterdir() if path.is_dir()]


def test_a_copy_is_installed_only_if_it_is_intact(model, tmp_path):
    carried, installed = copy_model(model_folder(), tmp_path / "stick"), tmp_path / "モデル"
    with pytest.raises(SystemExit, match="no sentence model in"):
        main(["get-model", "--from", str(tmp_path)])
    copy_model(carried, installed)
    with (carried / "model.bin").open("r+b") as file:
        file.seek(50_000_000)
        file.write(bytes(100))
    with pytest.raises(SystemExit, match="damaged"):
        main(["get-model", "--from", str(carried), "--to", str(installed)])
    assert is_intact(installed)


@pytest.mark.parametrize("cause", ["damaged", "CTranslate2 did not load"])
def test_a_model_that_does_not_load_is_explained_and_left_out(no_model, truth, monkeypatch, cause):
    no_model.mkdir()
    for name in FILES:
        (no_model / name).write_text("{}")
    if cause != "damaged":
        monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with pytest.warns(UserWarning, match=cause):
        found = find_themes(survey_of(truth[QUESTION]))
    assert found.themes and not found.with_model


def test_vectors_are_the_same_with_fewer_instructions(model, tmp_path):
    """It can fail only on a processor that has more than AVX2."""
    words = " ".join(sentence for group in SAID.values() for sentence in group).split()
    texts = [" ".join(words[:length]) for length in (*range(1, 40), 60, 100)]
    code = "import sys, numpy; from surveymix.text.sentence_model import load_model; "
    code += "numpy.save(sys.argv[1], load_model().encode(sys.argv[2:]))"
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    subprocess.run([sys.executable, "-c", code, tmp_path / "vectors.npy", *texts], env=environment, check=True)
    distances = np.linalg.norm(np.load(tmp_path / "vectors.npy") - load_model().encode(texts), axis=1)
    assert distances.max() < 1e-6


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
    assert f" of {(truth[QUESTION] != '').sum()}, " in capsys.readouterr().out
    assert (tmp_path / "themes.xlsx").exists() and not attempts
