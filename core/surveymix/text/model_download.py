"""Fetch the sentence model's weights and convert them for CTranslate2 without PyTorch, or copy a fetched model."""

import hashlib
import json
import shutil
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from filelock import FileLock
from huggingface_hub import get_session, hf_hub_url
from safetensors.numpy import load_file
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from surveymix.errors import SurveyError
from surveymix.held_files import despite_holds
from surveymix.language import _
from surveymix.progress import Progress, unwatched
from surveymix.text.model_file import arrays_in
from surveymix.text.sentence_model import FILES, REPOSITORY, REVISION, engine_problem, has_model, model_folder

PUBLISHED = {  # the size and the SHA-256 of each file
    "config.json": (645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
    "tokenizer.json": (9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
    "model.safetensors": (470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
}
CONVERTED_CHECKSUM = 401_072_199_185  # the sum of the CRC-32 of each array in model.bin
TIMEOUT_SECONDS = 60
PAUSES = wait_exponential()  # 1, 2, 4 and 8 seconds, between five attempts that bring nothing


def fetch_model(folder: Path | None = None, progress: Progress = unwatched) -> Path:
    """Download the model into a folder, by default `model_folder()`, unless it is there already. Return the folder.

    A download that was broken off goes on where it stopped, even after a restart, which `hf_hub_download` does not.
    """
    folder = folder or model_folder()
    if problem := engine_problem():
        raise SurveyError(str(problem))
    if is_intact(folder):
        return folder
    try:
        with _scratch_in(folder) as scratch:
            if not is_intact(folder):  # another copy of Surveymix may have fetched it while this one waited
                _download(scratch, progress)
                convert(scratch, scratch / "converted")
                _move_in(scratch / "converted", folder)
    except OSError as error:
        raise SurveyError(
            _("The sentence model could not be fetched from huggingface.co: {reason}", reason=error)
        ) from error
    return folder


def copy_model(source: Path, folder: Path | None = None) -> Path:
    """Install a model that was fetched on another machine, if the copy is intact. Return the folder that holds it."""
    folder = folder or model_folder()
    if not has_model(source):
        raise SurveyError(
            _(
                "There is no sentence model in {folder}. Fetch one with “surveymix get-model --to FOLDER”.",
                folder=source,
            )
        )
    try:
        with _scratch_in(folder) as scratch:
            (copy := scratch / "converted").mkdir(exist_ok=True)
            for name in FILES:
                shutil.copyfile(source / name, copy / name)
            if is_whole := is_intact(copy):
                _move_in(copy, folder)
    except OSError as error:
        raise SurveyError(_("The sentence model could not be copied: {reason}", reason=error)) from error
    if not is_whole:
        raise SurveyError(_("The sentence model in {folder} is damaged, and was not installed.", folder=source))
    return folder


def is_intact(folder: Path) -> bool:
    """Return whether a folder holds the model with the expected weights and tokenizer."""
    with suppress(OSError, ValueError, LookupError, struct.error):
        for name in ("config.json", "vocabulary.json"):
            json.loads((folder / name).read_bytes())
        arrays = arrays_in(bytearray((folder / "model.bin").read_bytes()))
        checksum = sum(zlib.crc32(array.data) for array in arrays.values())
        return checksum == CONVERTED_CHECKSUM and _is_as_published(folder / "tokenizer.json")
    return False


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """A folder on the same disk, for one process at a time. After a failure it stays, for the next attempt."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".fetching.lock"):
        (scratch := folder / "surveymix-fetching").mkdir(exist_ok=True)
        yield scratch
        for finished in folder.glob(f"{scratch.name}*"):
            shutil.rmtree(finished, ignore_errors=True)


def _move_in(finished: Path, folder: Path) -> None:
    for name in FILES:
        despite_holds((finished / name).replace, folder / name)


def _download(folder: Path, progress: Progress) -> None:
    """Write the published files to a folder. Any failure, and any file that is not the pinned one, is an OSError."""
    retrying = Retrying(retry=retry_if_exception_type(OSError), stop=stop_after_attempt(5), wait=PAUSES, reraise=True)
    for name, (size, _digest) in PUBLISHED.items():
        with (path := folder / name).open("ab") as file:
            while file.tell() < size:
                retrying(_append, name, file, progress if name == "model.safetensors" else unwatched)
        if not _is_as_published(path):
            path.unlink()
            raise OSError(f"{name} is not the file that was expected")


def _append(name: str, file: BinaryIO, progress: Progress) -> None:
    """Add as much of the rest of a file as the connection brings. It fails only if that is nothing."""
    start, url = file.tell(), hf_hub_url(REPOSITORY, name, revision=REVISION)
    headers, reason = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"}, f"{name} is incomplete"
    try:
        with get_session().stream("GET", url, headers=headers, follow_redirects=True, timeout=TIMEOUT_SECONDS) as reply:
            if not reply.is_success:
                raise OSError(f"HTTP {reply.status_code} {reply.reason_phrase}")
            known = 0 if reply.status_code == HTTPStatus.PARTIAL_CONTENT else start  # a proxy may send it all again
            for chunk in reply.iter_bytes():
                file.write(chunk[known:])
                known = max(known - len(chunk), 0)
                progress(min(file.tell() / PUBLISHED[name][0], 1))
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        reason = str(error) or type(error).__name__
    if file.tell() == start:
        raise OSError(reason)


def _is_as_published(path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == PUBLISHED[path.name][1]


def convert(original: Path, converted: Path) -> None:
    """Write a BERT encoder's safetensors as an 8-bit CTranslate2 model, beside its tokenizer."""
    from ctranslate2 import specs  # not at the top: a model can be copied where CTranslate2 does not load

    config = json.loads((original / "config.json").read_text("utf-8"))
    weights = load_file(original / "model.safetensors")
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that type's embedding can be added to the positions' once.
    first_type = weights["embeddings.token_type_embeddings.weight"][0]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"] + first_type
    _set_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        prefix = f"encoder.layer.{number}"
        projections = [f"{prefix}.attention.self.{name}" for name in ("query", "key", "value")]
        _set_linear(layer.self_attention.linear[0], weights, *projections)
        _set_linear(layer.self_attention.linear[1], weights, f"{prefix}.attention.output.dense")
        _set_norm(layer.self_attention.layer_norm, weights, f"{prefix}.attention.output.LayerNorm")
        _set_linear(layer.ffn.linear_0, weights, f"{prefix}.intermediate.dense")
        _set_linear(layer.ffn.linear_1, weights, f"{prefix}.output.dense")
        _set_norm(layer.ffn.layer_norm, weights, f"{prefix}.output.LayerNorm")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.register_vocabulary([str(number) for number in range(config["vocab_size"])])  # it is only ever given ids
    model.config.unk_token = "3"
    model.validate()
    model.optimize(quantization="int8")
    converted.mkdir(exist_ok=True)
    model.save(str(converted))
    shutil.copy(original / "tokenizer.json", converted)


def _set_linear(layer: Any, weights: dict[str, np.ndarray], *names: str) -> None:
    layer.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    layer.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _set_norm(layer: Any, weights: dict[str, np.ndarray], name: str) -> None:
    layer.gamma, layer.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
