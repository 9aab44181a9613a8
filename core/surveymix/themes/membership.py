"""Which sentences belong to a theme, given the sentences at its core."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.themes.cues import sides_taken
from surveymix.themes.space import Space

CLOSE_ENOUGH = 0.65  # of the similarity that the core's own sentences have to it
LEAST_SIMILARITY = 0.15
RIVAL = 0.6  # of a sentence's similarity to its best theme, for it to have a second one
OWN_WORD = 0.5  # a word is a theme's own if this share of its uses are in the theme
TAKES_A_SIDE = 0.25  # a core does if this share of it says so and none says the opposite
FEW_SENTENCES = 8
GROWTH, EXAMPLE_WEIGHT = 0.5, 0.5
GROWFLOOR = 0.12


@dataclass(frozen=True, eq=False)
class Fit:
    """How well each sampled sentence fits each of some cores."""

    similarity: np.ndarray  # sentences x cores: the cosine to the core's mean, or -1 if it takes the opposite side
    typical: np.ndarray  # cores: the mean similarity of its own sentences

    @property
    def close(self) -> np.ndarray:
        return self.similarity > np.maximum(CLOSE_ENOUGH * self.typical, LEAST_SIMILARITY)


def fit_cores(space: Space, cores: np.ndarray, outside: np.ndarray | None = None) -> Fit:
    """`cores` is sentences x cores, of weights. `outside` adds to each core's sum of points, and is cores x dimensions."""
    sums = cores.T @ space.points
    if outside is not None:
        sums = sums + outside
    products, lengths = space.points @ sums.T, (sums**2).sum(axis=1)
    # Each sentence is compared with the rest of its core, or it would fit any core that it had been forced into.
    own, squares = cores / space.weights[:, None], (space.points**2).sum(axis=1, keepdims=True)
    similarity = (products - own * squares) / np.sqrt(np.maximum(lengths - 2 * own * products + own**2 * squares, 1e-4))
    return Fit(similarity, (cores * similarity).sum(axis=0) / np.maximum(cores.sum(axis=0), 1e-9))


def side_of(sides: np.ndarray) -> np.ndarray:
    """The side that a core takes on each quality, from those of its sentences; 0 where it takes none."""
    high, low = (sides > 0).sum(axis=0), (sides < 0).sum(axis=0)
    is_taken = (np.minimum(high, low) == 0) & (high + low >= TAKES_A_SIDE * len(sides))
    return np.where(is_taken, np.sign(high - low), 0)


def opposes(sides: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Which sentences say the opposite of a core's side."""
    return (sides * side < 0).any(axis=1)


def fit_groups(
    space: Space, sides: np.ndarray, groups: Sequence[Sequence[str]], is_core: Sequence[bool]
) -> tuple[Fit, np.ndarray]:
    """Fit groups of texts, and return the side that each takes too.

    A core that was found in these answers stands as it is. Examples, and the core of another term, are first joined by the answers most like them, which word it as this
    class does.
    """
    cores = np.zeros((len(space.sample), len(groups)), np.float32)
    outside = np.zeros((len(groups), space.points.shape[1]), np.float32)
    totals, grows = np.zeros(len(groups), np.float32), np.zeros(len(groups), bool)
    group_sides = np.zeros((len(groups), sides.shape[1]), int)
    opposed = np.zeros(cores.shape, bool)
    foreign = sorted({text for group in groups for text in group} - space.rows.keys())
    located = dict(zip(foreign, space.locate(foreign), strict=True))
    for column, group in enumerate(groups):
        rows = [space.rows[text] for text in group if text in space.rows]
        others = [text for text in group if text not in space.rows]
        cores[rows, column] = space.weights[rows] if is_core[column] else 1
        outside[column] = sum(located[text] for text in others)
        totals[column] = cores[:, column].sum() + len(others)
        grows[column] = not is_core[column] or len(others) > len(rows)
        group_sides[column] = side_of(np.vstack([sides[rows], sides_taken(others)]))
        opposed[:, column] = opposes(sides, group_sides[column])
        # The few who say "too slow" resemble the many who only speak of the pace, and must not be credited with them.
        unanimous = (sides[rows] * group_sides[column] > 0).all(axis=0)
        if is_core[column] and rows and unanimous.any() and len(group) < FEW_SENTENCES:
            opposed[:, column] |= ~(sides * group_sides[column] > 0)[:, unanimous].any(axis=1)
    fit = fit_cores(space, cores, outside)
    if grows.any():
        similarity = np.where(opposed, -1, fit.similarity)
        nearest = np.sort(np.where(cores > 0, -1, similarity), axis=0)[-5:].mean(axis=0)
        joins = (similarity > np.maximum(GROWTH * nearest, GROWFLOOR)) & (
            similarity >= 0.9 * similarity[:, grows].max(axis=1, keepdims=True)
        )
        joined = joins * (cores == 0) * space.weights[:, None]
        scale = np.where(grows, np.maximum(EXAMPLE_WEIGHT * joined.sum(axis=0) / np.maximum(totals, 1), 1), 1).astype(
            np.float32
        )
        fit = fit_cores(space, scale * cores + grows * joined, scale[:, None] * outside)
    return Fit(np.where(opposed, -1, fit.similarity), fit.typical), group_sides


def members_of(space: Space, fit: Fit) -> np.ndarray:
    """Sentences x cores, bool. A sentence joins the cores that it lies close to, and those whose own words it uses."""
    close = fit.close & (fit.similarity >= RIVAL * fit.similarity.max(axis=1, keepdims=True, initial=0))
    words = space.words
    shares = words.used.T @ (close * space.weights[:, None]) / (space.frequency[:, None] + 1)
    own_words = shares * np.sqrt(words.subject_weights)[:, None] > OWN_WORD
    return close | ((words.used @ own_words.astype(np.float32) > 0) & (fit.similarity > 0))
