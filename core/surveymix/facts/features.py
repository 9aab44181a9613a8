"""Finding the answers and themes that are commoner in a cluster than among everyone else.

The clusters were formed from these answers, so such a feature describes a cluster and proves nothing.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.significance import ratio
from surveymix.facts.records import Feature, FeatureKind

LEAST_GAP = 0.15  # between shares; for a theme, which few raise, twice the rest's share will do
LEAST_Z = 2
LEAST_COUNT = 3  # members, unless two are most of the cluster
FEWEST_OTHERS, MOST_OTHERS = 10, 0.75  # outside a cluster who answered; or of a smaller rest, this share
MOSTLY = 2 / 3  # of those who raise a theme share a tone, for the theme to be told in that tone


def find_features(kind: FeatureKind, tallies: Iterable[Tally], sizes: np.ndarray) -> list[list[Feature]]:
    """Return each cluster's features, the strongest first. A scale or a single choice gives at most one."""
    found: list[list[Feature]] = [[] for _size in sizes]
    for counted in tallies:
        for feature in _features_in(kind, counted, sizes):
            found[feature.cluster].append(feature)
    if kind == "theme":
        found = [_one_tone_each(features) for features in found]
    return [sorted(features, key=lambda feature: -feature.strength) for features in found]


def can_compare(answered: np.ndarray, rest: np.ndarray | int) -> np.ndarray:
    """Return whether enough of those outside a cluster answered to stand for the rest."""
    return answered >= np.minimum(FEWEST_OTHERS, MOST_OTHERS * rest)


def _features_in(kind: FeatureKind, counted: Tally, sizes: np.ndarray) -> Iterator[Feature]:
    spans = _spans(counted)
    if not spans:
        return
    starts, stops = np.array([(span.start, span.stop) for span in spans]).T
    running = np.pad(np.vstack([counted.counts, counted.everyone.counts]).cumsum(axis=1), ((0, 0), (1, 0)))
    counts, totals = np.vsplit(running[:, stops] - running[:, starts], [-1])
    bases, n = counted.bases[:, None], counted.everyone.bases[0]
    shares, others = np.nan_to_num(ratio(counts, bases)), np.nan_to_num(ratio(totals - counts, n - bases))
    gaps, pooled = shares - others, totals / max(n, 1)
    is_wide = (gaps >= LEAST_GAP) | ((kind == "theme") & (shares >= 2 * others) & (gaps >= LEAST_GAP / 3))
    beats_noise = gaps**2 * bases * (n - bases) > LEAST_Z**2 * pooled * (1 - pooled) * n
    is_shared = (counts >= LEAST_COUNT) | ((counts > 1) & (2 * counts > sizes[:, None]))
    scores = np.where(is_wide & beats_noise & is_shared & can_compare(n - bases, sizes.sum() - sizes[:, None]), gaps, 0)
    if counted.subject.kind in {"multi", "theme"}:
        places = np.argwhere(scores).tolist()
    else:
        # What most members gave says more than what a few did.
        scores *= np.where(2 * counts > sizes[:, None], 1, 0.6) * _clarity(counted, starts, stops)
        places = [[cluster, row.round(9).argmax()] for cluster, row in enumerate(scores) if row.any()]
    for cluster, place in places:
        yield Feature(kind, counted, spans[place], cluster, int(sizes[cluster]))


def _spans(counted: Tally) -> list[range]:
    """Return single options, or a scale's runs of levels that keep to one side of "About right", narrowest first."""
    n_options, scale = len(counted.options), counted.subject.scale
    if not counted.subject.is_scored:
        return [range(option, option + 1) for option in range(n_options)]
    sides = np.sign(counted.scores - scale.middle) if scale and scale.middle is not None else np.zeros(n_options)
    runs = (range(start, start + width) for width in range(1, n_options) for start in range(n_options - width + 1))
    return [run for run in runs if sides[run[0]] == sides[run[-1]]]


def _clarity(counted: Tally, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Return a weight for each run of levels: less if it reaches neither end of the scale, or spans its midpoint."""
    clarity, scale = np.ones(len(starts)), counted.subject.scale
    if counted.subject.is_scored:
        clarity[(starts > 0) & (stops < len(counted.options))] *= 0.8
    if scale and scale.low is not None and scale.high is not None and scale.middle is None:
        centre = (scale.low + scale.high) / 2
        clarity[(counted.scores[starts] <= centre) & (counted.scores[stops - 1] >= centre)] *= 0.85
    return clarity


def _one_tone_each(features: list[Feature]) -> list[Feature]:
    """Return each theme's strongest feature, out of its counts as praise, as a complaint and in any tone."""
    best: dict[tuple, Feature] = {}
    for feature in sorted(features, key=lambda one: -one.gap * (1 if one.subject.tone else MOSTLY)):
        best.setdefault((feature.subject.title, feature.option_id), feature)
    return list(best.values())
