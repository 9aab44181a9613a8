"""The sentence model: where it is kept, how it is fetched, and how it turns sentences into vectors."""

import os
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.progress import Progress, unwatched

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
FOLDER_VARIABLE = "SURVEYMIX_MODEL"
DOWNLOAD_MEGABYTES = 480
DIMENSIONS = 384
FILES = ("config.json", "vocabulary.json", "tokenizer.json", "model.bin")  # the last marks a finished copy
BATCH_TOKENS = 512
SCRATCH_PREFIX, ABANDONED_SECONDS = "surveymix-fetching-", 300

_loading = threading.Lock()


def model_folder() -> Path:
    """The folder that SURVEYMIX_MODEL names, or else one in the user's cache."""
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named).expanduser()
    return platformdirs.user_cache_path("surveymix", appauthor=False) / f"sentence-model-{REVISION[:8]}"


def has_model(folder: Path | None = None) -> bool:
    """Whether the model is on this machine. Nothing is loaded."""
    folder = folder or model_folder()
    return all((folder / name).is_file() for name in FILES)


def fetch_model(folder: Path | None = None, progress: Progress = unwatched) -> Path:
    """Download the model, unless it is there already. This is the only use of the network.

    Parameters
    ----------
    folder : Path, optional
        Where to keep it; by default `model_folder()`.
    progress : callable, optional
        Gets the share done, from 0 to 1.

    Returns
    -------
    Path
        The folder. If the download fails or is interrupted, it holds no part of the model.
    """
    from surveymix.text import model_download

    folder = folder or model_folder()
    if has_model(folder):
        return folder
    try:
        with _scratch_in(folder) as scratch:
            model_download.download(scratch, progress)
            model_download.convert(scratch, scratch / "converted")
            _move_in(scratch / "converted", folder)
    except OSError as error:
        message = _(
            "The sentence model could not be fetched into {folder}. Check the connection to huggingface.co and the "
            "free disk space, then run “surveymix get-model”.",
            folder=folder,
        )
        raise SurveyError(message) from error
    return folder


def copy_model(source: Path, folder: Path | None = None) -> Path:
    """Install the model from a folder that was fetched on another machine. Returns the folder that now holds it."""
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
            for name in FILES:
                shutil.copyfile(source / name, scratch / name)
            _move_in(scratch, folder)
    except OSError as error:
        raise SurveyError(
            _("The sentence model could not be copied into {folder}. Check the free disk space.", folder=folder)
        ) from error
    return folder


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """A temporary folder on the same disk. Those left by a process that was killed are cleared away."""
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(f"{SCRATCH_PREFIX}*"):
        if time.time() - max(path.stat().st_mtime for path in [leftover, *leftover.glob("*")]) > ABANDONED_SECONDS:
            shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder, ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


def _move_in(finished: Path, folder: Path) -> None:
    for name in FILES:
        (finished / name).replace(folder / name)


class SentenceModel:
    """The encoder, in 8-bit integers. It keeps no text, so one serves the whole process."""

    def __init__(self, folder: Path) -> None:
        import ctranslate2
        import joblib
        from tokenizers import Tokenizer

        self.folder = folder
        tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        # One batch on each core, rather than each batch on all of them: it is faster, and sums keep their order.
        self._workers = joblib.cpu_count(only_physical_cores=False)
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self._workers, intra_threads=1
        )

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        """The ids of each text's word pieces, of which the model reads the first 128."""
        return [encoding.ids for encoding in self._tokenizer.encode_batch(list(texts))]

    def encode(self, texts: Sequence[str], progress: Progress = unwatched) -> np.ndarray:
        """Vectors of unit length, of shape (len(texts), DIMENSIONS).

        Only texts of one length share a batch. With no padding, a text's vector does not depend on the others.
        """
        from joblib import Parallel, delayed

        tokens = self.tokens(texts)
        by_length = defaultdict(list)
        for place, ids in enumerate(tokens):
            by_length[len(ids)].append(place)
        batches = [
            places[start : start + BATCH_TOKENS // length]
            for length, places in sorted(by_length.items(), reverse=True)
            for start in range(0, len(places), BATCH_TOKENS // length)
        ]
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        with Parallel(self._workers, backend="threading", return_as="generator") as parallel:
            pooled = parallel(delayed(self._pooled)([tokens[place] for place in batch]) for batch in batches)
            for done, (batch, means) in enumerate(zip(batches, pooled, strict=True), start=1):
                vectors[batch] = means
                progress(done / len(batches))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _pooled(self, tokens: list[list[int]]) -> np.ndarray:
        return np.array(self._encoder.forward_batch(tokens).last_hidden_state).mean(axis=1)


def load_model() -> SentenceModel | None:
    """The model, or None if it has not been fetched."""
    folder = model_folder()
    return model_in(folder) if has_model(folder) else None


def model_in(folder: Path) -> SentenceModel:
    """Loaded once for the process."""
    try:
        with _loading:
            return _loaded(folder)
    except (RuntimeError, ValueError, OSError) as error:
        message = _(
            "The sentence model in {folder} is damaged. Delete that folder and run “surveymix get-model”.",
            folder=folder,
        )
        raise SurveyError(message) from error


_loaded = cache(SentenceModel)
