"""The sentence model: where it is kept, and how it turns sentences into vectors."""

import os
import threading
import warnings
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from joblib import Parallel, cpu_count, delayed

from surveymix.language import Message
from surveymix.progress import Progress, unwatched
from surveymix.text.model_file import without_overflow

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
ENCODER = f"{REVISION[:8]}-2"  # names the vectors that are kept on disk; count it up when they would change
FOLDER_VARIABLE = "SURVEYMIX_MODEL"
DOWNLOAD_MEGABYTES = 480
DIMENSIONS = 384
FILES = ("config.json", "vocabulary.json", "tokenizer.json", "model.bin")  # the last marks a finished copy
BATCH_TOKENS = 512
# Batches are padded to these lengths, at which oneDNN sums the attention in the same order with AVX2 and AVX-512.
WIDTHS = (16, 28, 42, 64, 96, 208)
PADDING = 1
# One batch on each core, rather than each batch on all of them: it is faster, and sums keep their order.
WORKERS = cpu_count(only_physical_cores=False)

_loading = threading.Lock()


def model_folder() -> Path:
    """Return the folder that SURVEYMIX_MODEL names, or else one in the user's cache."""
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named).expanduser()
    return platformdirs.user_cache_path("surveymix", appauthor=False) / f"sentence-model-{REVISION[:8]}"


def has_model(folder: Path | None = None) -> bool:
    """Return whether the model's files are there. Nothing is loaded."""
    folder = folder or model_folder()
    return all((folder / name).is_file() for name in FILES)


@dataclass(frozen=True, repr=False)
class SentenceModel:
    """The encoder, in 8-bit integers. It keeps no text, so one serves the whole process."""

    _encoder: Any
    _tokenizer: Any
    watcher: Progress = field(default=unwatched, compare=False)  # follows each `encode` that is given no progress

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        """Return the ids of each text's first 128 word pieces."""
        return [encoding.ids for encoding in self._tokenizer.encode_batch(list(texts))]

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> np.ndarray:
        """Return vectors of unit length, of shape (len(texts), DIMENSIONS). None depends on the other texts."""
        tokens = self.tokens(texts)
        by_width = defaultdict(list)
        for place, ids in enumerate(tokens):
            by_width[next(width for width in WIDTHS if width >= len(ids))].append(place)
        batches = [
            (places[start : start + BATCH_TOKENS // width], width)
            for width, places in sorted(by_width.items(), reverse=True)
            for start in range(0, len(places), BATCH_TOKENS // width)
        ]
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        with Parallel(WORKERS, backend="threading", return_as="generator") as parallel:
            pooled = parallel(delayed(self._pooled)([tokens[at] for at in batch], width) for batch, width in batches)
            for done, ((batch, _width), means) in enumerate(zip(batches, pooled, strict=True), start=1):
                vectors[batch] = means
                (progress or self.watcher)(done / len(batches))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _pooled(self, tokens: list[list[int]], width: int) -> list[np.ndarray]:
        from ctranslate2 import StorageView

        ids = np.array([row + [PADDING] * (width - len(row)) for row in tokens], np.int32)
        lengths = np.array([len(row) for row in tokens], np.int32)
        output = self._encoder.forward_batch(StorageView.from_array(ids), StorageView.from_array(lengths))
        states = np.array(output.last_hidden_state)
        return [state[:length].mean(axis=0) for state, length in zip(states, lengths, strict=True)]


def load_model() -> SentenceModel | None:
    """Return the model, or None if it has not been fetched. One that cannot be loaded gives a warning and None."""
    if problem := model_problem():
        warnings.warn(str(problem), stacklevel=1)
    return model_in(model_folder()) if has_model() and not problem else None


def model_problem() -> Message | None:
    """Load the model if it is there, and return the reason if that fails."""
    if not has_model() or model_in(model_folder()):
        return None
    return engine_problem() or Message(
        "The sentence model in {folder} is damaged, so Surveymix goes on without it. Run “surveymix get-model”.",
        folder=model_folder(),
    )


def model_in(folder: Path) -> SentenceModel | None:
    """Return the model in a folder, or None if it cannot be loaded. It is loaded again only if its file changes."""
    with _loading:
        return _loaded(folder, (folder / FILES[-1]).stat().st_mtime_ns)


def engine_problem() -> Message | None:
    """Return the reason why CTranslate2 does not load on this computer, if it does not."""
    try:
        import_module("ctranslate2")
    except (ImportError, OSError) as error:
        return Message(
            "The sentence model cannot run here, so Surveymix goes on without it: CTranslate2 did not load ({reason}). "
            "On Windows, install the Microsoft Visual C++ Redistributable (x64).",
            reason=str(error),
        )
    return None


@cache
def _loaded(folder: Path, changed: int) -> SentenceModel | None:
    with suppress(Exception), ThreadPoolExecutor(1) as pool:  # each of the three parsers has errors of its own
        import ctranslate2

        tokenizer = pool.submit(_tokenizer, folder / "tokenizer.json")  # the slower half, and it frees the GIL
        files = {name: (folder / name).read_bytes() for name in ("config.json", "vocabulary.json")}
        files["model.bin"] = without_overflow(bytearray((folder / "model.bin").read_bytes()))
        encoder = ctranslate2.Encoder(ENCODER, compute_type="int8", inter_threads=WORKERS, intra_threads=1, files=files)
        return SentenceModel(encoder, tokenizer.result())
    return None


def _tokenizer(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(path.read_text("utf-8"))
    tokenizer.padding = None
    return tokenizer.compile()
