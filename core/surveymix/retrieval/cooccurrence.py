"""A co-occurrence map: the words that are used together, laid out so that linked words lie close."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path

from surveymix.language import _
from surveymix.wording import sentences, width

WIDTH, HEIGHT = 174, 116  # millimetres in a report. A map of few words is lower
LINE_HEIGHT, LETTER_WIDTH = 9, 1.7  # the room that a label needs
MOST_LINKS, ROUNDS = 50, 150
ABOVE_CHANCE = 3.0  # standard deviations, or the commonest words would be linked to everything


@dataclass(frozen=True, eq=False, repr=False)
class WordMap:
    labels: tuple[str, ...]
    counts: np.ndarray  # labels: people
    is_group: np.ndarray  # labels, bool: a group of respondents, not a word
    islands: np.ndarray  # labels: from 1. A label shares its island with the one that it is most strongly linked to
    points: np.ndarray  # labels x 2, from the top left
    links: np.ndarray  # links x 2: places in `labels`, the strongest link first
    jaccard: np.ndarray  # links

    @property
    def caption(self) -> str:
        if self.is_group.any():
            said = _("A line joins a group (a square) to a word that its members use more than the others do.")
        else:
            said = _("A line joins two words that are often used in the same answer.")
        size = _("Larger circles are used by more people, and thicker lines have a higher Jaccard index.")
        return sentences([said, size, _("Distances mean nothing.")])

    @property
    def thickness(self) -> np.ndarray:
        return 0.12 + 0.4 * self.jaccard / self.jaccard[0]

    @property
    def radii(self) -> np.ndarray:
        """A word's circle grows with its count. All groups are drawn alike."""
        return np.where(self.is_group, 3.6, 1.5 + 4 * np.sqrt(self.counts / self.counts[~self.is_group].max()))


def strongest_links(together: np.ndarray, total: int, least: int) -> np.ndarray:
    """Return the Jaccard index of the pairs worth drawing, above the diagonal, and 0 for all others.

    `together` counts the units, of `total`, that hold both of two words, and has each word's own count on its diagonal.
    So that no few words take all the links, every word's strongest comes before any word's second.
    """
    alone = np.diag(together)
    expected, spread = np.outer(alone, alone) / max(total, 1), np.sqrt(alone * (total - alone) / max(total, 1) ** 1.5)
    is_real = (together >= least) & (together - expected > ABOVE_CHANCE * np.outer(spread, spread))
    jaccard = is_real * together / np.maximum(alone + alone[:, None] - together, 1)
    np.fill_diagonal(jaccard, 0)
    ranks = np.argsort(np.argsort(-jaccard, kind="stable"), kind="stable")
    pairs = np.argwhere(np.triu(jaccard))
    order = np.lexsort((-jaccard[*pairs.T], np.minimum(ranks, ranks.T)[*pairs.T]))
    jaccard[*pairs[order[MOST_LINKS:]].T] = 0
    return np.triu(jaccard)


def word_map(labels: list[str], counts: np.ndarray, n_words: int, jaccard: np.ndarray) -> WordMap:
    """Lay out the labels that have a link. Those after the first `n_words` are groups."""
    kept = np.flatnonzero((jaccard + jaccard.T).any(axis=0))
    jaccard = jaccard[np.ix_(kept, kept)]
    both, links = jaccard + jaccard.T, np.argwhere(jaccard)
    links = links[np.argsort(-jaccard[*links.T], kind="stable")]
    islands = 1 + connected_components(both == both.max(axis=1, initial=0)[:, None], directed=False)[1]
    shown = tuple(labels[place] for place in kept)
    points = _laid_out(both > 0, LETTER_WIDTH * np.array([*map(width, shown)])) if shown else np.zeros((0, 2))
    return WordMap(shown, counts[kept], kept >= n_words, islands, points, links, jaccard[*links.T])


def _laid_out(is_linked: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """Minimise the stress of distances along the links, as Kamada and Kawai do, then push overlapping labels apart."""
    steps = shortest_path(is_linked, unweighted=True)
    steps = np.where(np.isinf(steps), np.sqrt(len(steps)) * 0.7, steps**0.8)
    weights = 1 / (steps**2 + np.eye(len(steps)))
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    points = np.linalg.eigh(steps**2)[1][:, :2] + np.random.default_rng(0).normal(0, 0.01, (len(steps), 2))
    for _round in range(ROUNDS):
        apart = points[:, None] - points
        points = inverse @ np.einsum("ij,ijk->ik", weights * steps / (np.linalg.norm(apart, axis=2) + 1e-9), apart)

    room = np.column_stack([np.maximum(widths, LINE_HEIGHT), np.full(len(widths), LINE_HEIGHT)]) / 2
    frame, needed = np.array([WIDTH, min(40 + 2 * len(widths), HEIGHT)]), room[:, None] + room
    points = 10 + (frame - 20) * (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9)
    for _round in range(ROUNDS):
        apart = points[:, None] - points
        overlap = (needed - abs(apart)).clip(0)
        push = np.sign(apart) * overlap * (overlap <= overlap[..., ::-1])  # along the axis that needs the least
        points = (points + 0.5 * push.sum(axis=1)).clip(room + 1, frame - room - 1)
    return points
