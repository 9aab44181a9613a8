"""Finding themes: cut the sentences' neighbour graph at several scales, and keep the pieces that explain most.

One cut into as many pieces as there are themes must put every sentence somewhere, and so spends themes on general
remarks and on odds and ends. Choosing among the pieces of finer cuts leaves those out.
"""

from collections.abc import Iterator

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from sklearn.cluster import KMeans

from surveymix.cache import stage
from surveymix.themes.cues import is_whole_theme, qualities
from surveymix.themes.membership import SATURATION, TAKES_A_SIDE, fit_cores, opposes, point_of, side_of, with_own_words
from surveymix.themes.space import Space
from surveymix.themes.subjects import listed_subject

MAPPED = 2_000  # sentences in the graph, every pair of which is compared
SCALES = (1.5, 1.75, 2, 2.25, 2.5, 2.75, 3)  # pieces of a cut, for each theme wanted
BACKGROUND = 0.02  # the weight of all ties beyond the neighbours, which keeps the graph connected
LEAST_COHERENCE = 0.25  # the mean similarity of a core's sentences to it
DISSENT = 0.1  # the similarity to a core from which one who opposes it is speaking of the same thing
MOSTLY_NEW = 0.6  # of a theme's sentences are in none of the codebook's
NOVEL = 0.2  # and in none of those found before it
PLAIN_COMPLAINT = 2  # the weight of one such as noise, which large subjects such as rooms would otherwise hide


def suggested_number(n_sentences: int) -> int:
    """As many themes as the answers can fill, and no more than a reader will take in."""
    return int(np.clip(round(0.7 * n_sentences**0.5), 1, 16))


def discover(
    space: Space, writers: sp.csr_array, n_themes: int, room: int, fewest: int, taken: np.ndarray
) -> list[list[np.ndarray]]:
    """Up to `room` themes, each as one core or more. A core is some rows of the sample.

    Parameters
    ----------
    writers : sparse array of shape (n_responses, n_sampled)
        Who wrote each sentence.
    n_themes : int
        How many themes there are to be in all, which sets their scale.
    fewest : int
        The people that a theme needs.
    taken : ndarray of shape (n_sampled,)
        The sentences that already have a theme.
    """
    sides = space.sides
    candidates = [_one_side(piece, sides) for piece in _pieces(space, n_themes)]
    fit = fit_cores(space, _weights(space, [rows for rows, _side in candidates]))
    opposed = np.column_stack([opposes(sides, side) for _rows, side in candidates])
    close = fit.close & ~opposed
    members = with_own_words(space, close, np.where(opposed, -1, fit.similarity))
    sizes = space.weights @ members
    is_fit = (fit.typical > LEAST_COHERENCE) & ((writers @ close.astype(np.float32) > 0).sum(axis=0) >= fewest)
    is_fit &= (space.weights * ~taken) @ members >= MOSTLY_NEW * sizes
    fits = np.minimum(fit.similarity, SATURATION) ** 2
    gains = fits * (close & is_fit & ~taken[:, None]) * subject_shares(space, close)
    points = np.array([point_of(sides[rows]) for rows, _side in candidates])
    worth = np.where((points[:, is_whole_theme()] > 0).any(axis=1), PLAIN_COMPLAINT, 1)

    chosen: list[tuple[int, list[np.ndarray]]] = []
    explained, placed = np.zeros(len(gains), np.float32), taken
    while len(chosen) < room:
        added = space.weights @ np.maximum(gains - explained[:, None], 0) * worth
        added[(space.weights * ~placed) @ members < NOVEL * sizes] = 0
        best = int(added.argmax())
        if added[best] <= 0:
            break
        rows = candidates[best][0]
        _add(space, chosen, rows)
        explained, placed = np.maximum(explained, gains[:, best]), placed | members[:, best]
        says_it = (sides * points[best] > 0)[:, is_whole_theme()].sum(axis=1) > 0
        explained[says_it], placed = SATURATION**2, placed | says_it
        # Those who say the opposite are often too few to be chosen, but the reader should see them.
        dissent = opposed[:, best] & ~placed & _on_subject(space, rows) & (fit.similarity[:, best] > DISSENT)
        n_dissenters = np.count_nonzero(writers @ dissent.astype(np.float32))
        if len(chosen) < room and n_dissenters >= max(2, 0.01 * writers.sum(axis=1).astype(bool).sum()):
            _add(space, chosen, np.flatnonzero(dissent))
            placed = placed | dissent
    return [cores for _subject, cores in chosen]


def _add(space: Space, themes: list[tuple[int, list[np.ndarray]]], core: np.ndarray) -> None:
    """Add a core to the theme that makes the same point, or none on the same listed subject; or else as a theme."""
    subject = -1 if point_of(space.sides[core]).any() else listed_subject(space, core)
    for its_subject, cores in themes:
        if its_subject == subject >= 0 or _same_point(space, cores[0], core):
            cores.append(core)
            return
    themes.append((subject, [core]))


def _on_subject(space: Space, rows: np.ndarray) -> np.ndarray:
    """Which sentences use one of the two most telling words of a core, or a near synonym."""
    telling = telling_words(space, np.isin(np.arange(len(space.sample)), rows)[:, None])[0]
    return space.words.used @ space.synonyms[:, np.argsort(-telling, kind="stable")[:2]].sum(axis=1) > 0.25


def _same_point(space: Space, first: np.ndarray, second: np.ndarray) -> bool:
    """Whether two cores make one complaint: both say "too fast", and they do not say it of different things."""
    sides = space.sides
    points = point_of(sides[first]) * point_of(sides[second])
    if not (points > 0).any() or (side_of(sides[first]) * side_of(sides[second]) < 0).any():
        return False
    words = space.words
    is_subject = (words.subject_weights > 0.5) & ~words.takes_a_side
    one, other = ((words.used[rows].mean(axis=0) >= 0.5) & is_subject for rows in (first, second))
    # A bare "too much" could be of anything, but a bare "too fast" is of the same thing as the others.
    is_bare = not (one.any() and other.any()) and not points[qualities().index("amount")]
    return bool((points > 0)[is_whole_theme()].any() or is_bare or (one & other).any())


def halves(space: Space, rows: np.ndarray) -> list[np.ndarray]:
    """Some sentences cut in two, the larger part first."""
    labels = KMeans(2, n_init=10, random_state=0).fit_predict(space.points[rows], sample_weight=space.weights[rows])
    return sorted((rows[labels == label] for label in (0, 1)), key=lambda half: -space.weights[half].sum())


def telling_words(space: Space, members: np.ndarray) -> np.ndarray:
    """Groups x words: high for a word that many in the group use, and few outside it."""
    uses = (members * space.weights[:, None]).T @ space.words.used
    return uses**2 / (space.frequency + 2)


def subject_shares(space: Space, members: np.ndarray) -> np.ndarray:
    """For each group of sentences, from 0 to 1: how far its telling words name a subject."""
    telling = telling_words(space, members) ** 2
    return telling @ space.words.subject_weights / (telling.sum(axis=1) + 1e-9)


def _pieces(space: Space, n_themes: int) -> Iterator[np.ndarray]:
    """Spectral clustering at each scale, and a few groups that the graph would miss."""
    size = min(len(space.sample), MAPPED)
    counts = sorted({int(np.clip(n_themes * scale, 1, max(size // 3, 1))) for scale in SCALES})
    directions = _directions(space, min(size, max(counts[-1], 64)))
    for count in counts:
        # Halfway to unit length: direction alone would swell a small piece, and length alone would shrink it.
        points = directions[:, :count] / np.sqrt(np.linalg.norm(directions[:, :count], axis=1, keepdims=True))
        unlike = scipy.linalg.qr(points.T, mode="r", pivoting=True)[1][:count]
        labels = KMeans(count, init=points[unlike], n_init=1).fit_predict(points)
        yield from (np.flatnonzero(labels == label) for label in np.unique(labels))
    for taken in space.sides[:size].T:
        yield from (np.flatnonzero(taken == side) for side in (1, -1) if side in taken)
    # What many wrote word for word is one node of the graph, and so never a piece of it.
    yield from np.flatnonzero(space.weights >= max(2, 0.02 * space.weights.sum()))[:, None]


@stage(size=2)
def _directions(space: Space, count: int) -> np.ndarray:
    """The leading eigenvectors of the graph that ties each sentence to the most similar ones."""
    points = space.points[:MAPPED]
    size = len(points)
    reach = max(0.4 * np.sqrt(size), 1.0)  # the ranks over which a tie weakens by a factor e
    nearest = np.argsort(-(points @ points.T), axis=1, kind="stable")[:, : round(5 * reach)]
    strengths = np.exp(-np.arange(nearest.shape[1]) / reach)
    ties = np.zeros((size, size), np.float32)
    np.put_along_axis(ties, nearest, strengths / strengths.sum(), axis=1)
    graph = (ties + ties.T) / 2 + BACKGROUND / size
    scale = graph.sum(axis=1, keepdims=True) ** -0.5
    _values, directions = scipy.linalg.eigh(scale * graph * scale.T, subset_by_index=(size - count, size - 1))
    return scale * directions[:, ::-1]


def _one_side(rows: np.ndarray, sides: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A piece without those who contradict most of it, and the side that it then takes on each quality."""
    high, low = (sides[rows] > 0).sum(axis=0), (sides[rows] < 0).sum(axis=0)
    side = np.where(high + low >= TAKES_A_SIDE * len(rows), np.where(high >= low, 1, -1), 0)
    agreeing = rows[~opposes(sides[rows], side)]
    return (agreeing if len(agreeing) else rows), side


def _weights(space: Space, groups: list[np.ndarray]) -> np.ndarray:
    cores = np.zeros((len(space.sample), len(groups)), np.float32)
    for column, rows in enumerate(groups):
        cores[rows, column] = space.weights[rows]
    return cores
