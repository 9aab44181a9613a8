"""A random part of a large survey, for checks that fit it many times over."""

from dataclasses import replace

import numpy as np

from surveymix.features.records import Features

CHECK_SAMPLE = 2_000


def sample_of(features: Features) -> tuple[Features, np.ndarray]:
    """A bounded number of responses, and their rows in the file."""
    if features.size <= CHECK_SAMPLE:
        return features, np.arange(features.size)
    rows = np.sort(np.random.default_rng(0).choice(features.size, CHECK_SAMPLE, replace=False))
    return take(features, rows), rows


def take(features: Features, rows: np.ndarray) -> Features:
    """The numbers of some responses, without their text."""
    coded = tuple(one.take(rows) for one in features.coded)
    opened = tuple(
        replace(one, counts=one.counts[rows], answered=one.answered[rows], non_answer=one.non_answer[rows])
        for one in features.open
    )
    return replace(features, size=len(rows), coded=coded, open=opened, glossary=None)
