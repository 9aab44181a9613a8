"""What lies behind a change over time: a different mix of courses, or one course that changed alone."""

from collections.abc import Sequence

import numpy as np

from surveymix.comparison.findings import Origin, Side
from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import ratio
from surveymix.privacy.small_groups import FEW

LEFT_BY_MIX, LEFT_BY_ONE = 0.5, 0.3  # of a gap, once like is compared with like, and once one group is left out
COMPARABLE = 0.25  # of the information must lie in strata that are on both sides
APART = 3  # standard errors between one group's change and the others'


def accounted_for_by(values: np.ndarray, sides: np.ndarray, profiles: Sequence[Measure]) -> str:
    """The name of the first profile question within whose answers less than half of a gap is left, if any.

    Parameters
    ----------
    values : ndarray of shape (n_responses,)
        Scores, or 0 and 1; NaN for no answer.
    sides : bool ndarray of shape (2, n_responses)
    """
    columns = _bases_and_totals(values, sides)
    gap, information = _pooled_gap(columns.sum(axis=0, keepdims=True))
    for profile in profiles:
        within, left = _pooled_gap(profile.chosen.T @ columns)
        if left >= COMPARABLE * information and within * np.sign(gap) < LEFT_BY_MIX * abs(gap):
            return profile.subject.name
    return ""


def origin_of(values: np.ndarray, sides: np.ndarray, profiles: Sequence[Measure], *, are_counts: bool) -> Origin | None:
    """The group without which little of a gap is left, and that itself changed far more than the others did."""
    columns = _bases_and_totals(values, sides)
    everyone = columns.sum(axis=0, keepdims=True)
    gap, deviation = _gaps(everyone)[0], np.nanstd(values)
    for profile in profiles:
        own = profile.chosen.T @ columns
        others = everyone - own
        bases = np.hstack([own[:, :2], others[:, :2]])
        errors = deviation * np.sqrt((1 / np.maximum(bases, 1)).sum(axis=1))
        apart = np.sign(gap) * (_gaps(own) - _gaps(others)) / errors
        is_alone = (bases.min(axis=1) >= FEW) & (np.abs(_gaps(others)) < LEFT_BY_ONE * abs(gap)) & (apart > APART)
        if is_alone.any():
            group = int(np.where(is_alone, apart, 0).argmax())
            return Origin(profile.options[group], _sides(own[group], are_counts), _sides(others[group], are_counts))
    return None


def _bases_and_totals(values: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Responses x 4: whether each answered on either side, and then its value on either side."""
    answered = (sides & ~np.isnan(values)).T
    return np.hstack([answered, answered * np.nan_to_num(values)[:, None]])


def _gaps(strata: np.ndarray) -> np.ndarray:
    return np.nan_to_num(ratio(strata[:, 2:], strata[:, :2])) @ [1, -1]


def _pooled_gap(strata: np.ndarray) -> tuple[float, float]:
    """The mean gap under Mantel–Haenszel weights, and their sum."""
    weights = np.nan_to_num(ratio(strata[:, :2].prod(axis=1), strata[:, :2].sum(axis=1)))
    return float(weights @ _gaps(strata) / max(weights.sum(), 1e-9)), float(weights.sum())


def _sides(stratum: np.ndarray, are_counts: bool) -> tuple[Side, Side]:
    after, before = (
        Side("", round(base), float(total / base), round(total) if are_counts else None)
        for base, total in stratum.reshape(2, 2).T
    )
    return before, after
