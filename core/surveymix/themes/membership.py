"""Which sentences belong to a theme, given the sentences at its core."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import normalize

from surveymix.themes.cues import is_whole_theme
from surveymix.themes.space import Space

CLOSE_ENOUGH = 0.65  # of the similarity that the core's own sentences have to it
SATURATION = 0.5  # a closer fit than this comes of the same words, and means no more
LEAST_SIMILARITY = 0.25  # or a loose core, which is mostly odds and ends, would draw the most sentences
LEAST_FROM_EXAMPLES = 0.15
RIVAL = 0.6  # of a sentence's similarity to its best theme, for it to have a second one
OWN_WORD = 0.4  # a word is a theme's own if this share of its uses are in the theme
TAKES_A_SIDE = 0.25  # a core does if this share of it says so and none says the opposite
SIDE_IS_THE_POINT = 0.5  # if this share of a core takes a side
SIDE_BONUS = 0.08  # added to the similarity of a sentence that takes that side too
NEAREST = 5  # the sentences by whose mean similarity to a theme's examples it is judged,
RAISED = 0.3  # which must be this for the theme to be in the answers at all,
GROWTH = 0.55  # and of which a sentence needs this share to join the examples
PLAINLY_LIKE = 0.35
LENIENCY = 0.9  # those who joined the examples are the nearest, and so closer than the whole theme is


@dataclass(frozen=True, eq=False)
class Fit:
    """How well each sampled sentence fits each of some cores."""

    similarity: np.ndarray  # sentences x cores: the cosine to the core's mean, or -1 if it takes the opposite side
    typical: np.ndarray  # cores: the mean similarity of its own sentences
    least: np.ndarray | float = 0  # the similarity that a sentence needs in any case

    @property
    def close(self) -> np.ndarray:
        return self.similarity > np.maximum(CLOSE_ENOUGH * self.typical, self.least)


def fit_cores(space: Space, cores: np.ndarray, outside: np.ndarray | None = None) -> Fit:
    """`cores` is sentences x cores, of weights. `outside`, cores x dimensions, is added to their sums."""
    sums = cores.T @ space.points
    if outside is not None:
        sums = sums + outside
    products, lengths = space.points @ sums.T, (sums**2).sum(axis=1)
    # Each sentence is compared with the rest of its core, or it would fit any core that it had been forced into.
    is_alone = (np.count_nonzero(cores, axis=0) == 1) & (outside is None)  # then only its repeats are left
    own = np.where(is_alone, cores / space.weights[:, None], cores)
    squares = (space.points**2).sum(axis=1, keepdims=True)
    similarity = (products - own * squares) / np.sqrt(np.maximum(lengths - 2 * own * products + own**2 * squares, 1e-4))
    return Fit(similarity, (cores * similarity).sum(axis=0) / np.maximum(cores.sum(axis=0), 1e-9), LEAST_SIMILARITY)


def side_of(sides: np.ndarray) -> np.ndarray:
    """The side that a core takes on each quality, from those of its sentences; 0 where it takes none."""
    high, low = (sides > 0).sum(axis=0), (sides < 0).sum(axis=0)
    is_taken = (np.minimum(high, low) == 0) & (high + low >= TAKES_A_SIDE * len(sides))
    return np.where(is_taken, np.sign(high - low), 0)


def point_of(sides: np.ndarray) -> np.ndarray:
    """As `side_of`, but only the sides that most of the core takes."""
    return side_of(sides) * (np.abs(sides.mean(axis=0)) >= SIDE_IS_THE_POINT)


def opposes(sides: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Which sentences say the opposite of a core's side."""
    return (sides * side < 0).any(axis=1)


def fit_groups(space: Space, groups: Sequence[Sequence[str]], is_core: Sequence[bool]) -> tuple[Fit, np.ndarray]:
    """Fit groups of texts, each a core or a user's examples. Also returns the side that each takes."""
    sides, is_own = space.sides, np.zeros((len(space.sample), len(groups)), bool)
    for column, group in enumerate(groups):
        is_own[[space.rows[text] for text in group if text in space.rows], column] = True
    fit = fit_cores(space, is_own * space.weights[:, None])
    similarity, typical = fit.similarity, fit.typical

    taken = [space.sides_of(group) for group in groups]
    group_sides = np.array([side_of(own) for own in taken])
    barred = np.column_stack([opposes(sides, side) for side in group_sides])
    sizes = np.array([len(group) for group in groups])
    is_native = np.array(is_core) & (2 * is_own.sum(axis=0) > sizes)
    if not is_native.all():
        examples = [group for group, native in zip(groups, is_native, strict=True) if not native]
        grown = _grown(space, examples, is_own[:, ~is_native], barred[:, ~is_native])
        similarity[:, ~is_native], typical[~is_native] = grown.similarity, grown.typical
    for column in np.flatnonzero(is_core).tolist():
        # Where the side is the point, as in "too much material", it is not enough to speak of the material.
        point = point_of(taken[column])
        if point.any():
            agrees = (sides * point > 0).any(axis=1)
            barred[:, column] |= ~agrees & (similarity[:, column] < 0.9 * min(typical[column], SATURATION))
            similarity[agrees, column] += SIDE_BONUS
            says_it = (sides * point > 0)[:, is_whole_theme()].any(axis=1)
            similarity[says_it, column] = np.maximum(similarity[says_it, column], max(typical[column], PLAINLY_LIKE))
    least = np.where(is_native, LEAST_SIMILARITY, LEAST_FROM_EXAMPLES)
    return Fit(np.where(barred, -1, similarity), typical, least), group_sides


def _grown(space: Space, groups: list[Sequence[str]], is_own: np.ndarray, barred: np.ndarray) -> Fit:
    """Fit examples, or another term's cores, once they are joined by the answers most like them.

    Those word the theme as this class does. But something is always the nearest, so a theme that nobody here seems
    to raise does not grow, and takes only what is plainly like its examples.
    """
    points = space.locate([text for group in groups for text in group])
    means = np.array([part.mean(axis=0) for part in np.split(points, np.cumsum([len(group) for group in groups])[:-1])])
    direct = np.where(barred, -1, space.points @ normalize(means).T)
    nearest = np.sort(np.where(is_own, 0, direct), axis=0)[-NEAREST:].mean(axis=0)
    is_raised = (nearest > RAISED) | is_own.any(axis=0)
    joins = is_raised & ~is_own & (direct > np.maximum(GROWTH * nearest, LEAST_FROM_EXAMPLES))
    joined = (joins & (direct >= 0.9 * direct.max(axis=1, keepdims=True))) * space.weights[:, None]
    counts = joined.sum(axis=0)
    fit = fit_cores(space, joined, means * np.maximum(counts, 1)[:, None])  # the examples weigh as much as they do
    typical = np.where(counts > 0, LENIENCY * fit.typical, PLAINLY_LIKE / CLOSE_ENOUGH)
    return Fit(np.where(is_own, np.maximum(fit.similarity, typical), fit.similarity), typical)


def members_of(space: Space, fit: Fit) -> np.ndarray:
    """Sentences x cores, bool. A sentence joins the cores that it lies close to, and those whose own words it uses."""
    close = fit.close & (fit.similarity >= RIVAL * fit.similarity.max(axis=1, keepdims=True, initial=0))
    return with_own_words(space, close, fit.similarity)


def with_own_words(space: Space, close: np.ndarray, similarity: np.ndarray) -> np.ndarray:
    """Add to each core's close sentences the others that use a word which is largely theirs."""
    words, weights = space.words, space.weights[:, None]
    shares = words.used.T @ (close * weights) / (words.used.T @ ((similarity > -1) * weights) + 1)
    own_words = shares * np.sqrt(words.subject_weights)[:, None] > OWN_WORD
    return close | ((words.used @ own_words.astype(np.float32) > 0) & (similarity > 0))
