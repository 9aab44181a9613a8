"""Classifiers on the sentence model's vectors, learnt from the model-written examples in this folder.

They hold nothing of any survey. Learning takes a second or two, so the result is kept beside the model.
"""

import contextlib
import hashlib
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from surveymix.text.sentence_model import SentenceModel, model_in

TONE_EXAMPLES = Path(__file__).with_name("tone_examples.toml")
WORD_EXAMPLES = Path(__file__).with_name("word_examples.toml")
NEAREST_WEIGHT = 4  # of a word's nearest example, against the linear score
RIDGE = 0.5


class Learnt(NamedTuple):
    """Kernel ridge regressions for a sentence's tone, and a logistic regression for a word's being a subject."""

    sentences: np.ndarray  # the example sentences' vectors
    dual: np.ndarray  # example sentences x 2: their coefficients
    subject: np.ndarray  # weights, followed by the intercept
    subjects: np.ndarray  # the example words' vectors
    fillers: np.ndarray

    def tones(self, vectors: np.ndarray) -> np.ndarray:
        """Texts x 2: the tone, positive for praise, and how much it reads as a plain statement, from about 0 to 1."""
        return _kernel(vectors, self.sentences) @ self.dual

    def subject_weights(self, words: np.ndarray) -> np.ndarray:
        """From 0 to 1, how surely each word names a subject, as "homework" does and "great" does not."""
        nearest = (words @ self.subjects.T).max(axis=1) - (words @ self.fillers.T).max(axis=1)
        return 1 / (1 + np.exp(-words @ self.subject[:-1] - self.subject[-1] - NEAREST_WEIGHT * nearest))


@cache
def example_words() -> dict[str, list[str]]:
    return {name: words.split() for name, words in tomllib.loads(WORD_EXAMPLES.read_text("utf-8")).items()}


@cache
def learnt_for(model: SentenceModel) -> Learnt:
    """Read from the model's folder, or else learnt now and saved there if the folder allows it."""
    sources = b"".join(path.read_bytes() for path in (TONE_EXAMPLES, WORD_EXAMPLES, Path(__file__)))
    path = model.folder / f"learnt-{hashlib.sha256(sources).hexdigest()[:12]}.npz"
    with contextlib.suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as saved:
        return Learnt(**saved)
    learnt = _learn(model)
    with contextlib.suppress(OSError):
        unfinished = path.with_suffix(f".{os.getpid()}.npz")
        np.savez(unfinished, **learnt._asdict())
        unfinished.replace(path)
    return learnt


def prepare(folder: Path) -> None:
    """Learn the classifiers for a model that was just fetched, so that the first themes need not wait for them."""
    learnt_for(model_in(folder))


def _learn(model: SentenceModel) -> Learnt:
    from sklearn.linear_model import LogisticRegression

    examples = tomllib.loads(TONE_EXAMPLES.read_text("utf-8"))
    lines = [examples[name].strip().splitlines() for name in ("praise", "complaint", "neutral")]
    sentences = model.encode([line for group in lines for line in group])
    signs = np.repeat([1, -1, 0], [len(group) for group in lines])
    judges, kernel = signs != 0, _kernel(sentences, sentences)
    ridged = kernel + RIDGE * np.eye(len(signs))
    dual = np.zeros((len(signs), 2), np.float32)
    dual[judges, 0] = np.linalg.solve(ridged[np.ix_(judges, judges)], signs[judges])
    dual[:, 0] /= (kernel[judges] @ dual[:, 0]).std()  # so that tone is in standard deviations of the examples
    dual[:, 1] = np.linalg.solve(ridged, ~judges)

    subjects, fillers = (model.encode(example_words()[name]) for name in ("subjects", "fillers"))
    is_subject = np.repeat([True, False], [len(subjects), len(fillers)])
    fitted = LogisticRegression(C=10, class_weight="balanced").fit(np.vstack([subjects, fillers]), is_subject)
    return Learnt(sentences, dual, np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32), subjects, fillers)


def _kernel(vectors: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The Gaussian kernel, for unit vectors."""
    return np.exp(2 * vectors @ others.T - 2)
