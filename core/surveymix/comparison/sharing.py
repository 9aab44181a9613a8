"""The rule on small groups, as it applies to comparisons that leave the user's own screen."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from surveymix.comparison.counting import Tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure
from surveymix.privacy.small_groups import FEW, hidden_cells, is_small, pool_name, pools


def pooled(grouping: Grouping) -> Grouping:
    """Join a column's groups of under five with others. Pools come last, and are no longer periods."""
    if not grouping.background or not is_small(grouping.sizes).any():
        return grouping
    found = sorted(pools(grouping.sizes), key=lambda pool: (len(pool) > 1, pool))
    within = np.zeros((len(found), len(grouping.names)))
    for place, pool in enumerate(found):
        within[place, pool] = 1
    joined = replace(
        grouping,
        names=tuple(pool_name(grouping.names, pool) for pool in found),
        members=sp.csr_array(sp.csr_array(within) @ grouping.members > 0, dtype=float),
        periods=sum(len(pool) == 1 and pool[0] < grouping.periods for pool in found),
        ordered=sum(len(pool) == 1 and pool[0] < grouping.ordered for pool in found),
        is_pooled=True,
    )
    # Where groups overlap, a pool can have fewer members than its parts add up to.
    return joined.select(np.flatnonzero(joined.sizes >= FEW))


def guarded(measure: Measure, counted: Tally) -> Tally:
    """Withhold the groups in which under five answered, and the small counts of a profile question.

    Enough is withheld beside them that subtracting the rest from the total tells nothing.
    """
    everyone = counted.everyone
    alone = [pool[0] for pool in pools(counted.bases) if len(pool) == 1]
    too_few = (counted.bases > 0) & ~np.isin(np.arange(len(counted.bases)), alone)
    cells = np.zeros((len(too_few) + 1, len(counted.options)), bool)
    if measure.subject.background:
        ungrouped = measure.chosen.sum(axis=0).astype(int) - everyone.counts
        cells = hidden_cells(np.vstack([counted.counts, ungrouped]))
        cells[-1:] |= is_small(everyone.counts)
    everyone = _without(everyone, is_small(everyone.bases), cells[-1:])
    return replace(_without(counted, too_few, cells[:-1]), pooled=everyone)


def _without(counted: Tally, rows: np.ndarray, cells: np.ndarray) -> Tally:
    hidden = cells | rows[:, None]
    return replace(
        counted,
        bases=np.where(rows, 0, counted.bases),
        counts=np.where(hidden, 0, counted.counts),
        means=np.where(rows, np.nan, counted.means),
        variances=np.where(rows, np.nan, counted.variances),
        hidden=hidden,
        declined=np.where(rows[:, None] | counted.subject.background, 0, counted.declined),
    )
