"""How the groups stand on one rating: the lowest, the highest, and those too close to tell apart."""

from dataclasses import dataclass

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.groups import Comparison
from surveymix.comparison.significance import ALPHA, welch_p
from surveymix.privacy.small_groups import FEW, is_small


@dataclass(frozen=True)
class Standing:
    """Groups are known by their places in the tally."""

    lowest: int
    highest: int
    close: tuple[int, ...]  # cannot be told from the lowest
    has_unranked: bool  # some groups are too small to be tested


def standing_of(counted: Tally) -> Standing | None:
    """Return the standing on a mean, or None unless three groups have enough answers."""
    ranked = [group for group in np.argsort(counted.means).tolist() if counted.bases[group] >= FEW]
    if len(ranked) < 3 or not counted.subject.has_mean:
        return None
    pairs = np.array([[ranked[0]] * (len(ranked) - 1), ranked[1:]])
    is_apart = welch_p(np.subtract(*counted.means[pairs]), counted.variances[pairs], counted.bases[pairs]) <= ALPHA
    return Standing(ranked[0], ranked[-1], tuple(pairs[1][~is_apart]), bool(is_small(counted.bases).any()))


def weakest(comparison: Comparison, counted: Tally) -> int:
    """Return the group to look at first: the latest period, or the one that does worst, or else the largest."""
    if comparison.periods:
        return max(range(comparison.periods), key=lambda period: (comparison.sizes[period] >= FEW, period))
    sign = -1 if counted.subject.scale and counted.subject.scale.best == "low" else 1
    means = np.where(counted.bases >= FEW, sign * counted.means, np.nan)
    return int(np.lexsort([np.negative(comparison.sizes), means])[0])
