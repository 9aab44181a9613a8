"""The vectors of a survey's sentences. They are the respondents' data, and are freed with their survey."""

import threading
from collections.abc import Sequence

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.sentence_model import DIMENSIONS, SentenceModel, load_model


def sentence_vectors(
    survey: Survey, texts: Sequence[str], progress: Progress = unwatched, model: SentenceModel | None = None
) -> np.ndarray | None:
    """Return unit vectors of shape (len(texts), 384), or None without the sentence model.

    No text is encoded twice for one file, whatever roles and filters follow. A core encodes some 300 a second.
    """
    model = model or load_model()
    if model is None:
        return None
    known, lock = _known_vectors(survey.whole.table)
    with lock:
        if new := sorted(set(texts) - known.keys()):
            known.update(zip(new, model.encode(new, progress), strict=True))
    return np.array([known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)


def known_vectors(survey: Survey) -> dict[str, np.ndarray]:
    """Return the vectors that need no encoding, by text. Those that were saved with a study are added to it."""
    return _known_vectors(survey.whole.table)[0]


@stage()
def _known_vectors(table: pd.DataFrame) -> tuple[dict[str, np.ndarray], threading.Lock]:
    return {}, threading.Lock()
