"""How far two coders agree, and what a blind random sample says about a coding."""

import numpy as np
import pandas as pd

from surveymix.coders.records import Marks, Sample
from surveymix.themes.naming import name_of

COLUMNS = ["theme", "responses", "first", "second", "both", "agreement", "kappa"]


def agreement(first: Marks, second: Marks, language: str) -> pd.DataFrame:
    """Return a row for each theme that both coders have, counted among the responses that both read.

    Cohen's kappa is NaN where neither coder tells any response from another.
    """
    read, others = {*first.read} & {*second.read}, {one.id: one for one in second.themes}
    rows = {}
    for theme in first.themes:
        if read and theme.id in others:
            own, other, n = read & {*theme.responses}, read & {*others[theme.id].responses}, len(read)
            observed = 1 - len(own ^ other) / n
            chance = (len(own) * len(other) + (n - len(own)) * (n - len(other))) / n**2
            kappa = (observed - chance) / (1 - chance) if chance < 1 else np.nan
            rows[theme.id] = name_of(theme, language), n, len(own), len(other), len(own & other), observed, kappa
    return pd.DataFrame(rows.values(), list(rows), COLUMNS)


def sample_scores(sample: Sample, language: str) -> pd.DataFrame:
    """Return each theme's precision, recall and kappa, and its corrected `share` with a 95% interval."""
    table, n = agreement(sample.before, sample.marks, language), len(sample.before.read)
    shares = [
        corrected_count((len(theme.responses), first, both), (n - len(theme.responses), read - first, second - both))
        for theme, (read, first, second, both) in zip(sample.before.themes, table[COLUMNS[1:5]].to_numpy(), strict=True)
    ]
    table[["share", "low", "high"]] = np.array(shares) / n
    table = table.assign(precision=table["both"] / table["first"], recall=table["both"] / table["second"])
    return table[["theme", "precision", "recall", "kappa", "share", "low", "high"]]


def corrected_count(*strata: tuple[int, int, int]) -> tuple[float, int, int]:
    """Return how many people make a point, and the ends of a 95% interval.

    The strata are those whom the coding counts and those whom it does not, each as its size, how many of it were
    sampled, and how many of those make the point. The estimate is post-stratified. The interval is the predictive one
    for the people outside the sample under Jeffreys' prior, so it closes when everyone has been read.
    """
    from scipy import signal, stats  # slow to import

    known = sum(found for _size, _sampled, found in strata)
    chances = [stats.betabinom.pmf(np.arange(size - n + 1), size - n, k + 0.5, n - k + 0.5) for size, n, k in strata]
    low, high = known + np.searchsorted(np.cumsum(signal.convolve(*chances)), [0.025, 0.975])
    estimate = sum(size * (k / n if n else as_coded) for (size, n, k), as_coded in zip(strata, (1, 0), strict=True))
    return float(estimate), int(min(low, estimate)), int(np.ceil(max(high, estimate)))
