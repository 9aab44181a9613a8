"""A small classifier of short texts, learnt from the model-written examples that ship with Surveymix.

It is kernel ridge regression on a text's sentence vector and its character n-grams; without the sentence model, on
the n-grams alone. It holds nothing of any survey. Learning takes seconds, so the result is kept in the user's cache.
"""

import hashlib
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
import platformdirs
import scipy.sparse as sp

from surveymix.text.ngrams import ngrams
from surveymix.text.sentence_model import ENCODER, SentenceModel
from surveymix.word_lists import load_list

REQUEST = "request"  # the label of an example that starts with ">"
SHARPNESS, RIDGE = 2.0, 0.5
BLOCK, SWEEPS = 3_000, 4
CHUNK = 400  # texts at a time, which bounds the memory

_learning = threading.Lock()


class Classifier(NamedTuple):
    """Scores are near 1 for a label that a text has, and near 0 for the others."""

    labels: np.ndarray
    sizes: np.ndarray  # how many examples each has
    buckets: np.ndarray  # the n-grams that the examples share, sorted
    rarity: np.ndarray  # of each
    ngram_weights: np.ndarray  # buckets x labels
    vectors: np.ndarray  # examples x dimensions; empty without the model
    dual: np.ndarray  # examples x labels

    def scores(self, texts: Sequence[str], vectors: np.ndarray | None) -> np.ndarray:
        """Return texts x labels. `vectors` are the texts' own, from the model that this was learnt with."""
        scores = np.zeros((len(texts), len(self.labels)), np.float32)
        for start in range(0, len(texts), CHUNK):
            part = slice(start, start + CHUNK)
            scores[part] = _tfidf(ngrams(texts[part]), self.buckets, self.rarity) @ self.ngram_weights
            if vectors is not None:
                scores[part] += _gaussian(vectors[part], self.vectors) @ self.dual
        return scores


def classifier_from(files: Sequence[Path], model: SentenceModel | None) -> Classifier:
    """Return the classifier of some files of examples.

    A file is TOML. Each key is a label, or several joined by "+", and its value has one example a line.
    """
    with _learning:
        return _kept(tuple(files), model)


def read_examples(files: Sequence[Path]) -> dict[str, set[str]]:
    """Return each example's labels."""
    examples: dict[str, set[str]] = {}
    for path in files:
        for key, lines in load_list(str(path)).items():
            for line in filter(None, map(str.strip, lines.splitlines())):
                labels = examples.setdefault(line.removeprefix(">").strip(), set())
                labels.update(key.split("+"), [REQUEST] * line.startswith(">"))
    return examples


def learn(examples: dict[str, set[str]], vectors: np.ndarray | None) -> Classifier:
    """Fit the examples, whose sentence vectors are given in the same order."""
    from scipy.linalg import cho_factor, cho_solve

    labels = sorted(set().union(*examples.values()))
    targets = np.array([[label in own for label in labels] for own in examples.values()], np.float32)
    grams = ngrams(list(examples))
    buckets, counts = np.unique(grams.indices, return_counts=True)
    buckets, rarity = buckets[counts > 1], np.log(len(examples) / counts[counts > 1]).astype(np.float32)
    features = _tfidf(grams, buckets, rarity)
    # Block Gauss-Seidel, since the kernel of all the examples would take gigabytes.
    blocks = np.array_split(np.random.default_rng(0).permutation(len(examples)), len(examples) // BLOCK + 1)
    factors = []
    for rows in blocks:
        kernel = (features[rows] @ features[rows].T).toarray() + RIDGE * np.eye(len(rows), dtype=np.float32)
        factors.append(cho_factor(kernel if vectors is None else kernel + _gaussian(vectors[rows], vectors[rows])))
    dual, weights = np.zeros_like(targets), np.zeros((len(buckets), len(labels)), np.float32)
    steps = np.zeros_like(targets)
    for _sweep in range(SWEEPS if len(blocks) > 1 else 1):
        for rows, factor in zip(blocks, factors, strict=True):
            errors = targets[rows] - features[rows] @ weights - RIDGE * dual[rows]
            if vectors is not None:
                errors -= _gaussian(vectors[rows], vectors) @ dual
            steps[rows] = cho_solve(factor, errors)
            dual[rows] += steps[rows]
            weights += features[rows].T @ steps[rows]
    # Each step fits its own block best. The mean over the last sweep favours none, and has half the error.
    for place, rows in enumerate(blocks):
        dual[rows] -= steps[rows] * (place / len(blocks))
    kept = np.zeros((0, 0), np.float32) if vectors is None else vectors
    return Classifier(np.array(labels), targets.sum(axis=0), buckets, rarity, features.T @ dual, kept, dual)


@cache
def _kept(files: tuple[Path, ...], model: SentenceModel | None) -> Classifier:
    """Read the classifier from the user's cache, or else learn it now and save it there if the folder allows."""
    code = Path(__file__), Path(__file__).with_name("ngrams.py")
    sources = b"".join(path.read_bytes() for path in (*files, *code)) + (ENCODER.encode() if model else b"")
    folder = platformdirs.user_cache_path("surveymix", appauthor=False)
    name = f"classifier-{files[0].stem}-{'vectors' if model else 'letters'}"
    path = folder / f"{name}-{hashlib.sha256(sources).hexdigest()[:12]}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as saved:
        return Classifier(**saved)
    examples = read_examples(files)
    classifier = learn(examples, model.encode(list(examples)) if model else None)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.npz")
        np.savez(unfinished, **classifier._asdict())
        unfinished.replace(path)
        for stale in set(folder.glob(f"{name}-{'?' * 12}.npz")) - {path}:  # of earlier releases
            stale.unlink()
    return classifier


def _tfidf(grams: sp.csr_array, buckets: np.ndarray, rarity: np.ndarray) -> sp.csr_array:
    """Rows of unit length. An n-gram that no example has still counts in the length, so strange texts score low."""
    places = np.minimum(buckets.searchsorted(grams.indices), len(buckets) - 1)
    is_known = buckets[places] == grams.indices
    weights = np.where(is_known, rarity[places], rarity.max())
    rows = np.repeat(np.arange(grams.shape[0]), np.diff(grams.indptr))
    weights = (weights / np.sqrt(np.bincount(rows, weights**2))[rows] * is_known).astype(np.float32)
    return sp.csr_array((weights, places, grams.indptr), shape=(grams.shape[0], len(buckets)))


def _gaussian(vectors: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The Gaussian kernel, for unit vectors."""
    products = (SHARPNESS * vectors) @ others.T
    products -= SHARPNESS
    return np.exp(products, out=products)  # in place, since it is large
