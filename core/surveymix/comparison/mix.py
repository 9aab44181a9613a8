"""What lies behind a gap: a different mix of years or courses on its two sides, or one course that changed alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from operator import itemgetter

import numpy as np
import scipy.sparse as sp

from surveymix.comparison.findings import Difference, Origin, Reversal, Side
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import ALPHA, ratio, t_margin, t_p
from surveymix.privacy.small_groups import FEW, is_small

LEFT_BY_MIX, LEFT_BY_ONE = 0.5, 0.3  # of a gap, once like is compared with like, and once one group is left out
COMPARABLE = 0.25  # of the information must lie in strata that are on both sides
APART = 3  # standard errors between one group's change and the others'
MOST_STRATA = 3  # that are told


Stratified = list[tuple[Measure, np.ndarray]]  # each profile question, with its answers x the six sums of `Strata`


class Strata:
    """Sums of some values on the two sides of a gap, within each answer to each profile question.

    A stratum has six: the bases of both sides, their totals, and their sums of squares. Sides are added up from groups,
    so that one group against the rest reads only that group's rows.
    """

    def __init__(self, grouping: Grouping, profiles: Sequence[Measure]) -> None:
        self._profiles = profiles
        self._rows = [*map(grouping.rows, range(len(grouping.names))), np.flatnonzero(grouping.covered)]
        everyone = sp.csr_array(np.ones((len(grouping.covered), 1)))
        chosen = sp.hstack([everyone, *(one.chosen for one in profiles)], format="csr")
        self._chosen = cache(lambda group: chosen[self._rows[group]].T)

    def by_group(self, values: np.ndarray) -> Callable[[int], np.ndarray]:
        """Return a function from a group to its strata x (base, total, squares). NaN is no answer."""

        def sums(group: int) -> np.ndarray:
            own = values[self._rows[group]]
            return self._chosen(group) @ np.nan_to_num(np.column_stack([~np.isnan(own), own, own**2]))

        return cache(sums)

    def on_sides(self, by_group: Callable[[int], np.ndarray], sides: np.ndarray) -> tuple[np.ndarray, Stratified]:
        """Return everyone as one stratum, and each profile's strata. `sides` is 2 x (groups + 1), as in the design."""
        used = np.flatnonzero(sides.any(axis=0))
        sums = (np.stack([by_group(group) for group in used], axis=-1) @ sides[:, used].T).reshape(-1, 6)
        everyone, *parts = np.split(sums, np.cumsum([1, *(len(one.options) for one in self._profiles)])[:-1])
        return everyone, list(zip(self._profiles, parts, strict=True))


def explained(difference: Difference, everyone: np.ndarray, stratified: Stratified) -> Difference:
    """Return the difference as it stands within the answers to each profile question.

    If it reverses within one, the reversed difference takes its place. If less than half is left, `mix` names the
    question. Otherwise a change over time gets its `origin`, if it has one.
    """
    information, left = _weights(everyone).sum(), []
    for profile, strata in stratified:
        if (weights := _weights(strata)).sum() >= COMPARABLE * information:
            left.append((np.average(_gaps(strata), weights=weights) / difference.gap, profile, strata))
    if left:
        share, strongest, strata = min(left, key=itemgetter(0))
        if share < 0 and (turned := _reversed(difference, strongest, strata)):
            return turned
        if share < LEFT_BY_MIX:
            return replace(difference, mix=strongest.subject.name)
    subject = difference.subject
    if difference.contrast in {"change", "trend"} and (subject.has_mean or subject.kind == "theme"):
        return replace(difference, origin=_origin(everyone, stratified, are_counts=not subject.has_mean))
    return difference


def _reversed(difference: Difference, profile: Measure, strata: np.ndarray) -> Difference | None:
    """Return the gap within strata, under Mantel–Haenszel weights, or None if it could well be chance."""
    bases, squares, weights = strata[:, :2], strata[:, 4:], _weights(strata)
    means = np.nan_to_num(ratio(strata[:, 2:4], bases))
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
        tuple((profile.options[at], *_sides(strata[at], not difference.subject.has_mean)) for at in sorted(told)),
        bool(large) and bool((_gaps(strata[large]) * (own - other) > 0).all()),
        (difference.other, difference.group),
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


def _origin(everyone: np.ndarray, stratified: Stratified, *, are_counts: bool) -> Origin | None:
    """Return the group without which little of a gap is left, and that itself changed far more than the others did."""
    base, total, squares = everyone.reshape(3, 2).sum(axis=1)
    gap, deviation = _gaps(everyone)[0], np.sqrt(squares / base - (total / base) ** 2)
    for profile, own in stratified:
        others = everyone - own
        bases = np.hstack([own[:, :2], others[:, :2]])
        errors = deviation * np.sqrt((1 / np.maximum(bases, 1)).sum(axis=1))
        apart = np.sign(gap) * (_gaps(own) - _gaps(others)) / errors
        is_alone = (bases.min(axis=1) >= FEW) & (np.abs(_gaps(others)) < LEFT_BY_ONE * abs(gap)) & (apart > APART)
        if is_alone.any():
            group = int(np.where(is_alone, apart, 0).argmax())
            return Origin(profile.options[group], _sides(own[group], are_counts), _sides(others[group], are_counts))
    return None


def _gaps(strata: np.ndarray) -> np.ndarray:
    return np.nan_to_num(ratio(strata[:, 2:4], strata[:, :2])) @ [1, -1]


def _weights(strata: np.ndarray) -> np.ndarray:
    """Return each stratum's Mantel–Haenszel weight, which is 0 if one side has nobody in it."""
    return np.nan_to_num(ratio(strata[:, :2].prod(axis=1), strata[:, :2].sum(axis=1)))


def _sides(stratum: np.ndarray, are_counts: bool) -> tuple[Side, Side]:
    after, before = (
        Side("", round(base), float(total / base), round(total) if are_counts else None)
        for base, total in stratum[:4].reshape(2, 2).T
    )
    return before, after
