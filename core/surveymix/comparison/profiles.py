"""The profile questions counted by cluster, in a way that does not tell which cluster a person is in."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from surveymix.comparison.tallies import Groups, Tally, profile_questions
from surveymix.language import _
from surveymix.privacy.masking import FEW, Masker
from surveymix.reading.survey import Survey

Pool = list[int]  # options that are shown as one


def profile_tallies(survey: Survey, groups: Groups, mask: Masker) -> list[Tally]:
    """Cards and crosses both count from these, so that one cannot be subtracted from the other."""
    large = groups.without_small()
    return [_pooled(large.tally(coded, mask), large) for coded in profile_questions(survey)]


def _pooled(tally: Tally, groups: Groups) -> Tally:
    pools = _pools(tally, groups)
    if pools == [[option] for option in range(len(tally.options))]:
        return tally
    within = np.zeros((len(tally.options), len(pools)), np.float32)
    for place, pool in enumerate(pools):
        within[pool, place] = 1
    options = tuple(_name(tally, pool) for pool in pools)
    coded = replace(tally.coded, options=options, chosen=tally.coded.chosen @ sp.csr_array(within), values=None)
    return replace(tally, coded=coded, options=options, counts=groups.count_columns(coded.chosen))


def _pools(tally: Tally, groups: Groups) -> list[Pool]:
    """An option of fewer than five joins others until together they are five or more, from more than one cluster."""
    totals, ordered = tally.counts.sum(axis=0), tally.ordered
    used = np.flatnonzero(totals).tolist()
    rest = [option for option in used if option >= ordered and (totals[option] < FEW or option in tally.surplus)]
    pools = [[option] for option in used if option not in rest] + [rest] * bool(rest)

    def is_exposed(pool: Pool) -> bool:
        if totals[pool].min() >= FEW:
            return False
        members = groups.count(tally.coded.chosen[:, pool].sum(axis=1) > 0)
        return bool(members.sum() < FEW or np.count_nonzero(members) == 1 < np.count_nonzero(tally.answered))

    while len(pools) > 1 and (exposed := next(filter(is_exposed, pools), None)):
        at = pools.index(exposed)
        others = [pool for pool in pools if pool is not exposed]
        neighbours = [pool for pool in others[max(at - 1, 0) : at + 1] if max(pool + exposed) < ordered]
        partner = min(neighbours or others, key=lambda pool: (max(pool) < ordered, totals[pool].sum()))
        pools = sorted([*(pool for pool in others if pool is not partner), sorted(exposed + partner)], key=max)
    return [pool for pool in pools if not is_exposed(pool)]


def _name(tally: Tally, pool: Pool) -> str:
    names = [tally.options[option] for option in pool]
    if len(pool) <= 3:
        return " + ".join(names)
    if pool[-1] < tally.ordered:
        return _("{first} to {last}", first=names[0], last=names[-1])
    return _("{count:,} other options", count=len(pool))
