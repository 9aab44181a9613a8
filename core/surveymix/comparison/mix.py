"""What lies behind a gap: a different mix of years or courses on its two sides, or one course that changed alone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from surveymix.comparison.findings import Difference, Origin, Reversal, Side
from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import ALPHA, ratio, t_margin, t_p
from surveymix.privacy.small_groups import FEW, is_small

LEFT_BY_MIX, LEFT_BY_ONE = 0.5, 0.3  # of a gap, once like is compared with like, and once one group is left out
COMPARABLE = 0.25  # of the information must lie in strata that are on both sides
APART = 3  # standard errors between one group's change and the others'
MOST_STRATA = 3  # that are told


def explained(difference: Difference, values: np.ndarray, sides: np.ndarray, profiles: Sequence[Measure]) -> Difference:
    """Return the difference as it stands within the answers to each profile question.

    If it reverses within one, the reversed difference takes its place. If less than half is left, `mix` names the
    question. Otherwise a change over time gets its `origin`, if it has one.

    Parameters
    ----------
    values : ndarray of shape (n_responses,)
        Scores, or 0 and 1; NaN for no answer.
    sides : bool ndarray of shape (2, n_responses)
    """
    columns = _bases_and_totals(values, sides)
    information = _weights(columns.sum(axis=0, keepdims=True)).sum()
    left = []
    for profile in profiles:
        strata = profile.chosen.T @ columns
        if (weights := _weights(strata)).sum() >= COMPARABLE * information:
            left.append((np.average(_gaps(strata), weights=weights) / difference.gap, profile))
    share, strongest = min(left, key=lambda pair: pair[0], default=(1, None))
    if strongest and share < 0 and (turned := _reversed(difference, values, sides, strongest)):
        return turned
    if strongest and share < LEFT_BY_MIX:
        return replace(difference, mix=strongest.subject.name)
    subject = difference.subject
    if difference.contrast in {"change", "trend"} and (subject.has_mean or subject.kind == "theme"):
        return replace(difference, origin=_origin(values, sides, profiles, are_counts=not subject.has_mean))
    return difference


def _reversed(difference: Difference, values: np.ndarray, sides: np.ndarray, profile: Measure) -> Difference | None:
    """Return the gap within strata, under Mantel–Haenszel weights, or None if it could well be chance."""
    strata = profile.chosen.T @ _bases_and_totals(values, sides)
    squares = profile.chosen.T @ _bases_and_totals(values**2, sides)[:, 2:]
    bases, weights = strata[:, :2], _weights(strata)
    means = np.nan_to_num(ratio(strata[:, 2:], bases))
    used = weights > 0
    degrees = (bases[used] - 1).sum(axis=0)
    variances = ratio((squares - bases * means**2)[used].sum(axis=0), degrees)
    weights = weights / weights.sum()
    own, other = weights @ means
    error = np.sqrt(weights[used] ** 2 @ (variances / bases[used]).sum(axis=1))
    p_value = float(t_p(own - other, error, degrees.min()))
    if not p_value <= ALPHA:
        return None
    large = [at for at in np.argsort(-weights, kind="stable").tolist() if bases[at].min() >= FEW]
    told = large[:MOST_STRATA]
    # What is not told could be had by subtraction, so it must be no small group either.
    while told and is_small(np.array([difference.group.base, difference.other.base]) - bases[told].sum(axis=0)).any():
        told.pop()
    reversal = Reversal(
        profile.subject.name,
        tuple((profile.options[at], *means[at].tolist()) for at in sorted(told)),
        bool(large) and bool((_gaps(strata[large]) * (own - other) > 0).all()),
        (difference.group.value, difference.other.value),
    )
    margin = float(t_margin(error, degrees.min()))
    return replace(
        difference,
        group=replace(difference.group, value=float(own)),
        other=replace(difference.other, value=float(other)),
        interval=(own - other - margin, own - other + margin),
        effect=float((own - other) / np.sqrt(np.average(variances, weights=degrees))),
        p_value=p_value,
        within=reversal,
        medians=None,
    )


def _origin(values: np.ndarray, sides: np.ndarray, profiles: Sequence[Measure], *, are_counts: bool) -> Origin | None:
    """Return the group without which little of a gap is left, and that itself changed far more than the others did."""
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
    """Return responses x 4: whether each answered on either side, and then its value on either side."""
    answered = (sides & ~np.isnan(values)).T
    return np.hstack([answered, answered * np.nan_to_num(values)[:, None]])


def _gaps(strata: np.ndarray) -> np.ndarray:
    return np.nan_to_num(ratio(strata[:, 2:], strata[:, :2])) @ [1, -1]


def _weights(strata: np.ndarray) -> np.ndarray:
    """Return each stratum's Mantel–Haenszel weight, which is 0 if one side has nobody in it."""
    return np.nan_to_num(ratio(strata[:, :2].prod(axis=1), strata[:, :2].sum(axis=1)))


def _sides(stratum: np.ndarray, are_counts: bool) -> tuple[Side, Side]:
    after, before = (
        Side("", round(base), float(total / base), round(total) if are_counts else None)
        for base, total in stratum.reshape(2, 2).T
    )
    return before, after
