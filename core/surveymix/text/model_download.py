"""Download the sentence model's weights, and convert them for CTranslate2 without PyTorch."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ctranslate2.specs as specs
import numpy as np
from huggingface_hub import get_session, hf_hub_url
from safetensors.numpy import load_file

from surveymix.progress import Progress
from surveymix.text.sentence_model import DOWNLOAD_MEGABYTES, REPOSITORY, REVISION

SHA256 = {
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
}
TIMEOUT_SECONDS = 60


def download(folder: Path, progress: Progress) -> None:
    """Write the published files to a folder. Any failure, and any file that is not the pinned one, is an OSError."""
    received = 0
    for name, expected in SHA256.items():
        digest = hashlib.sha256()
        with (folder / name).open("wb") as file:
            for chunk in _chunks(hf_hub_url(REPOSITORY, name, revision=REVISION)):
                file.write(chunk)
                digest.update(chunk)
                received += len(chunk)
                progress(min(received / (DOWNLOAD_MEGABYTES * 1e6), 1))
        if digest.hexdigest() != expected:
            raise OSError(f"{name} is not the file that was expected")


def _chunks(url: str) -> Iterator[bytes]:
    try:
        with get_session().stream("GET", url, follow_redirects=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            yield from response.iter_bytes(2**20)
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        raise OSError(str(error)) from error


def convert(original: Path, converted: Path) -> None:
    """Write a BERT encoder's safetensors as an 8-bit CTranslate2 model, beside its tokenizer."""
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
    converted.mkdir()
    model.save(str(converted))
    shutil.copy(original / "tokenizer.json", converted)


def _set_linear(layer: Any, weights: dict[str, np.ndarray], *names: str) -> None:
    layer.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    layer.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _set_norm(layer: Any, weights: dict[str, np.ndarray], name: str) -> None:
    layer.gamma, layer.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
