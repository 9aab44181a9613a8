"""Three linear classifiers on the sentence model's vectors, learnt from the model-written examples in this folder.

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


class Learnt(NamedTuple):
    """Each classifier is its weights followed by its intercept."""

    tone: np.ndarray  # positive for praise, in standard deviations of the examples
    neutral: np.ndarray  # log odds
    subject: np.ndarray  # log odds
    subjects: np.ndarray  # the example words' vectors
    fillers: np.ndarray

    def subject_weights(self, words: np.ndarray) -> np.ndarray:
        """From 0 to 1, how surely each word names a subject, as "homework" does and "great" does not."""
        nearest = (words @ self.subjects.T).max(axis=1) - (words @ self.fillers.T).max(axis=1)
        return 1 / (1 + np.exp(-score(self.subject, words) - NEAREST_WEIGHT * nearest))


def score(classifier: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return vectors @ classifier[:-1] + classifier[-1]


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
    examples = tomllib.loads(TONE_EXAMPLES.read_text("utf-8"))
    praise, complaint, neutral = (
        model.encode(examples[name].strip().splitlines()) for name in ("praise", "complaint", "neutral")
    )
    subjects, fillers = (model.encode(example_words()[name]) for name in ("subjects", "fillers"))
    judging = np.vstack([praise, complaint])
    tone = _classifier(praise, complaint, 1)
    return Learnt(
        tone / score(tone, judging).std(),
        _classifier(neutral, judging, 3),
        _classifier(subjects, fillers, 10),
        subjects,
        fillers,
    )


def _classifier(positive: np.ndarray, negative: np.ndarray, strength: float) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    labels = np.repeat([1, 0], [len(positive), len(negative)])
    fitted = LogisticRegression(C=strength, class_weight="balanced").fit(np.vstack([positive, negative]), labels)
    return np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32)
