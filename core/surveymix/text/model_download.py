"""Download the sentence model's weights, and convert them for CTranslate2 without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import ctranslate2.specs as specs
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tqdm import tqdm

from surveymix.progress import Progress

DOWNLOAD_SHARE = 0.95  # of the progress bar; converting takes the rest


def download_and_convert(repository: str, revision: str, scratch: Path, progress: Progress) -> Path:
    """Returns a folder inside `scratch` that holds the converted model. Any failure to download is an OSError."""
    original, converted = scratch / "original", scratch / "converted"
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        bar = _reporting_bar(progress if name == "model.safetensors" else lambda share: progress(0))
        try:
            hf_hub_download(repository, name, revision=revision, local_dir=original, token=False, tqdm_class=bar)
        except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
            raise OSError(str(error)) from error
    convert(original, converted)
    progress(1)
    return converted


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


def _reporting_bar(progress: Progress) -> type[tqdm]:
    """The hub reports progress only to a tqdm class. This one draws nothing."""

    class Bar(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(total=kwargs.get("total"), initial=kwargs.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(DOWNLOAD_SHARE * min(self.n / (self.total or np.inf), 1))

    return Bar
