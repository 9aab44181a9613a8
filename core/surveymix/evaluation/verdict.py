"""Whether the clusters shown are a finding, judged without a known answer."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from surveymix.errors import SurveyError
from surveymix.evaluation.records import ABOVE_CHANCE, STABLE, Assessment, Verdict
from surveymix.evaluation.resemblance import Resemblance, resemblance
from surveymix.evaluation.scrambling import Copier
from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, arrange
from surveymix.models.clustering import fit_arranged
from surveymix.models.consensus import one_thread, random_rows
from surveymix.models.general_factor import factor_scores
from surveymix.models.records import Blocks, Clustering, Settings
from surveymix.models.weighting import one_hot
from surveymix.progress import Progress, part, unwatched

MOST_RESPONSES = 500
COPIES = 10  # for each test; one that is close gets four times as many
KEPT_SHARE = 0.8
LEAST_GAP = 2.0  # wider than any cut of a flat spread gives, which is √3
CLOSE = 0.07  # a gap or a stability this near its threshold, as a share of it, is a close call
FOLLOWS_SCALE = 0.55  # Cohen's κ between the clusters and bands of the overall score


def assess(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> Assessment:
    """Test the clusters against scrambled copies of the survey, against smooth copies, and on resamples.

    The copies are clustered by the same method. They are drawn alike whatever the seed in `settings`.
    """
    if clustering.n_clusters == 1:
        return Assessment("none", is_scale=False, stability=(1.0,), evidence=0.0)
    with one_thread():
        tests = _Tests(features, settings.effective, clustering)
        evidence = tests.evidence(part(progress, 0, 3))
        stability = tests.stability(part(progress, 1, 3))
        gap = float(tests.shown.gaps.min())
        needed = tests.gap_needed(part(progress, 2, 3)) if gap >= (1 - CLOSE) * LEAST_GAP else LEAST_GAP
    progress(1)

    clearness = min(gap / needed, stability.min() / STABLE)
    verdict: Verdict = "none" if evidence < ABOVE_CHANCE else "clear" if clearness >= 1 else "weak"
    close_call = _is_near_chance(evidence) or (verdict != "none" and abs(clearness - 1) < CLOSE)
    is_scale = verdict == "weak" and tests.is_scale(needed)
    return Assessment(verdict, is_scale, tuple(stability.tolist()), evidence, gap, needed, bool(close_call))


class _Tests:
    """The tests of one clustering, on a bounded sample of the responses that shaped it."""

    def __init__(self, features: Features, settings: Settings, clustering: Clustering) -> None:
        arrangement = arrange(features, settings.choice_weight)
        sample = random_rows(arrangement.blocks.size, MOST_RESPONSES)
        rows = arrangement.rows[sample]
        self.settings, self.n_clusters = settings, clustering.n_clusters
        self.blocks, self.labels = arrangement.blocks.take(sample), clustering.labels[rows]
        self.copier = Copier(features, rows, self.blocks, settings.view)
        self.shown = resemblance(self.blocks, self.labels, settings.view)

    def evidence(self, progress: Progress) -> float:
        """Return how many standard deviations the coherence stands above that of scrambled copies.

        Either block can bury the other's pattern in its noise, so each is also tested alone.
        """
        coherence = self.shown.coherence

        def above(chance: np.ndarray) -> float:
            spread = np.maximum(chance.std(axis=0, ddof=1), 0.1)  # a tiny survey's copies can all score the same
            return float(np.max((coherence - chance.mean(axis=0)) / spread))

        def by_chance(rng: np.random.Generator) -> np.ndarray:
            # Fitted clusters find some coherence in noise, and arbitrary ones catch some of a real pattern's.
            fitted = self._clustered(self.copier.scrambled(rng), rng)
            arbitrary = resemblance(self.blocks, rng.permutation(self.labels), self.settings.view)
            return np.maximum(fitted.coherence, arbitrary.coherence)

        return above(_draws(by_chance, lambda found: 0.5 < above(found) / ABOVE_CHANCE < 2, progress))

    def stability(self, progress: Progress) -> np.ndarray:
        """Each cluster's mean Jaccard index with the most similar cluster of a random part."""

        def overlaps(rng: np.random.Generator) -> np.ndarray:
            kept = np.sort(rng.permutation(self.blocks.size)[: int(np.ceil(KEPT_SHARE * self.blocks.size))])
            again = self._labels(self.blocks.take(kept), rng)
            shared = one_hot(self.labels[kept], self.n_clusters).T @ one_hot(again, self.n_clusters)
            either = shared.sum(axis=0) + shared.sum(axis=1, keepdims=True) - shared
            return (shared / np.maximum(either, 1)).max(axis=1)

        def is_close(found: np.ndarray) -> bool:
            could_be_clear = self.shown.gaps.min() >= LEAST_GAP
            return could_be_clear and abs(found.mean(axis=0).min() / STABLE - 1) < CLOSE

        return _draws(overlaps, is_close, progress).mean(axis=0, dtype=float)

    def gap_needed(self, progress: Progress) -> float:
        """Return a gap that few smooth copies reach. Few options, or ratings piled at one end, make gaps too."""

        def upper_limit(gaps: np.ndarray) -> float:
            gaps = np.nan_to_num(gaps, posinf=0)  # a copy that did not split has no gap
            return max(float(gaps.mean() + 3 * gaps.std(ddof=1)), LEAST_GAP)

        gaps = _draws(
            lambda rng: self._clustered(self.copier.smooth(rng), rng).gaps.min(),
            lambda found: abs(self.shown.gaps.min() / upper_limit(found) - 1) < CLOSE,
            progress,
        )
        return upper_limit(gaps)

    def is_scale(self, gap_needed: float) -> bool:
        """Whether the overall score alone tells the clusters apart, with no gap between any two neighbours."""
        scores, labels = factor_scores(self.blocks), self.shown.members.argmax(axis=1)
        sizes = np.bincount(labels)
        if len(sizes) < 2 or not scores.any():
            return False
        bands = np.argsort(np.bincount(labels, scores) / sizes)
        agreement = np.mean(labels[np.argsort(scores, kind="stable")] == bands.repeat(sizes[bands]))
        chance = np.sum((sizes / sizes.sum()) ** 2)
        is_smooth = all(self.shown.gaps[pair] < gap_needed for pair in pairwise(bands))
        return bool(is_smooth and (agreement - chance) / (1 - chance) >= FOLLOWS_SCALE)

    def _clustered(self, copy: Blocks, rng: np.random.Generator) -> Resemblance:
        return resemblance(copy, self._labels(copy, rng), self.settings.view)

    def _labels(self, blocks: Blocks, rng: np.random.Generator) -> np.ndarray:
        settings = replace(self.settings, seed=int(rng.integers(2**32)))
        try:
            fitted = fit_arranged(Arrangement.of_blocks(blocks), settings, quick=True)
            return fitted.cut(min(self.n_clusters, blocks.size)).labels
        except SurveyError:  # a part can have too few writers for a method that needs text
            return np.zeros(blocks.size, int)


def _is_near_chance(evidence: float) -> bool:
    return ABOVE_CHANCE / 1.5 < evidence < ABOVE_CHANCE * 1.5


def _draws(
    draw: Callable[[np.random.Generator], object], is_close: Callable[[np.ndarray], bool], progress: Progress
) -> np.ndarray:
    """Return `COPIES` draws, or four times as many if those leave the outcome in doubt."""
    rng, found = np.random.default_rng(0), []
    for count in range(1, 4 * COPIES + 1):
        found.append(draw(rng))
        progress(min(count / COPIES, 1))
        if count == COPIES and not is_close(np.array(found)):
            break
    return np.array(found)
