"""The clusters against the profile columns. Those never enter the model, so a test of them is not circular."""

from dataclasses import dataclass

import numpy as np
from scipy import stats
from scipy.special import gammaln

from surveymix.comparison.presentation import Presentation
from surveymix.comparison.profiles import profile_tallies
from surveymix.comparison.records import Cross
from surveymix.comparison.tallies import Groups, Tally
from surveymix.language import _
from surveymix.models.records import Clustering
from surveymix.privacy.masking import Masker
from surveymix.reading.survey import Survey

DRAWS = 19_999


@dataclass(frozen=True)
class Association:
    effect: float  # Cramér's V
    p_value: float
    exact: bool


def cross_profiles(survey: Survey, clustering: Clustering, presentation: Presentation) -> tuple[Cross, ...]:
    numbers = np.array(presentation.numbering(clustering.n_clusters))
    groups = Groups(clustering.labels, clustering.n_clusters).without_small()
    shown = [cluster for cluster in np.argsort(numbers) if groups.sizes[cluster]]
    if not shown:
        return ()
    tallies = profile_tallies(survey, groups, Masker(survey, presentation.masked))
    found = [_test(tally) for tally in tallies]
    corrected = iter(holm([test.p_value for test in found if test]))
    crosses = []
    for tally, test in zip(tallies, found, strict=True):
        p_value = next(corrected) if test else None
        crosses.append(
            Cross(
                question=tally.title,
                options=tally.options,
                numbers=tuple(numbers[shown].tolist()),
                answered=tuple(tally.answered[shown].tolist()),
                counts=tuple(map(tuple, tally.counts[shown].T.tolist())),
                effect=test.effect if test else None,
                p_value=p_value,
                exact=bool(test and test.exact),
                finding=_finding(test, p_value),
            )
        )
    return tuple(crosses)


def association(table: np.ndarray) -> Association | None:
    """By χ², or by Fisher's exact test where an expected count is under five. None if there is nothing to compare."""
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if min(table.shape) < 2:
        return None
    chi2 = stats.chi2_contingency(table, correction=False)
    effect = float(np.sqrt(chi2.statistic / table.sum() / (min(table.shape) - 1)))
    if chi2.expected_freq.min() >= 5:
        return Association(effect, float(chi2.pvalue), exact=False)
    if table.shape == (2, 2):
        return Association(effect, float(stats.fisher_exact(table).pvalue), exact=True)
    # Larger tables are too many to list: draw from those with the same margins, and count the no likelier ones.
    drawn = stats.random_table(table.sum(axis=1), table.sum(axis=0), seed=0).rvs(DRAWS)
    rarer = gammaln(drawn + 1).sum(axis=(1, 2)) >= gammaln(table + 1).sum() - 1e-7
    return Association(effect, (int(rarer.sum()) + 1) / (DRAWS + 1), exact=True)


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)].tolist()


def _test(tally: Tally) -> Association | None:
    counts = tally.counts
    if (counts.sum(axis=1) == tally.answered).all():
        return association(counts)
    # Where people tick several options, each is a test of its own, and the strongest pays for the others.
    tests = [test for ticks in counts.T if (test := association(np.column_stack([ticks, tally.answered - ticks])))]
    best = min(tests, key=lambda test: test.p_value, default=None)
    return best and Association(best.effect, min(1, best.p_value * len(tests)), best.exact)


def _finding(test: Association | None, p_value: float | None) -> str:
    if test is None or p_value is None:
        return _("There is nothing to compare.")
    if p_value >= 0.05:
        return _("The clusters differ no more than chance allows.")
    if test.effect >= 0.5:
        return _("The clusters differ strongly.")
    return _("The clusters differ clearly.") if test.effect >= 0.25 else _("The clusters differ slightly.")
