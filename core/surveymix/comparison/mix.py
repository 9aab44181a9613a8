"""Whether a change over time only reflects who answered, as when a demanding course joins the survey."""

from collections.abc import Sequence

import numpy as np

from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import ratio

LEFT_OVER = 0.5  # of a gap, once like is compared with like
COMPARABLE = 0.25  # of the information must lie in strata that are on both sides


def accounted_for_by(values: np.ndarray, sides: np.ndarray, profiles: Sequence[Measure]) -> str:
    """The name of the first profile question within whose answers less than half of a gap is left, if any.

    Parameters
    ----------
    values : ndarray of shape (n_responses,)
        Scores, or 0 and 1; NaN for no answer.
    sides : bool ndarray of shape (2, n_responses)
    """
    answered = (sides & ~np.isnan(values)).T
    columns = np.hstack([answered, answered * np.nan_to_num(values)[:, None]])
    gap, information = _pooled_gap(columns.sum(axis=0, keepdims=True))
    for profile in profiles:
        within, left = _pooled_gap(profile.chosen.T @ columns)
        if left >= COMPARABLE * information and within * np.sign(gap) < LEFT_OVER * abs(gap):
            return profile.subject.name
    return ""


def _pooled_gap(strata: np.ndarray) -> tuple[float, float]:
    """The mean gap under Mantel–Haenszel weights, and their sum. Each row has two bases and then two totals."""
    bases, totals = strata[:, :2], strata[:, 2:]
    weights = np.nan_to_num(ratio(bases.prod(axis=1), bases.sum(axis=1)))
    gaps = np.nan_to_num(ratio(totals, bases)) @ [1, -1]
    return float(weights @ gaps / max(weights.sum(), 1e-9)), float(weights.sum())
