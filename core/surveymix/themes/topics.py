"""Broad topics, for when the user asks for few themes: cut the clauses' neighbour graph, and keep the best pieces.

One cut into as many pieces as there are topics must put every clause somewhere, and so spends topics on general
remarks and on odds and ends. Choosing among the pieces of several finer cuts leaves those out.
"""

from collections.abc import Iterator

import numpy as np
import scipy.linalg
from sklearn.cluster import KMeans

from surveymix.cache import stage
from surveymix.themes.embedding import Embedding
from surveymix.themes.membership import LEAST_SIMILARITY, fit_cores, with_own_words

MAPPED = 2_000  # clauses in the graph, every pair of which is compared
SCALES = (1.5, 1.75, 2, 2.25, 2.5, 2.75, 3)  # pieces of a cut, for each topic wanted
BACKGROUND = 0.02  # the weight of all ties beyond the neighbours, which keeps the graph connected
SATURATION = 0.5  # a closer fit than this comes of the same words, and means no more
MOSTLY_NEW = 0.6  # of a topic's clauses are in no other kind of theme,
NOVEL = 0.2  # and this share in none of the topics found before it
SECOND_WORD = 0.6  # of the first word's weight, for a topic's name to have both


def find_topics(embedding: Embedding, scale: int, most: int, taken: np.ndarray) -> list[tuple[str, ...]]:
    """Return the cores of up to `most` topics.

    Parameters
    ----------
    scale : int
        How many themes there are to be in all, which sets the topics' breadth.
    taken : ndarray of bool, shape (n_distinct_clauses,)
        The clauses that already have a theme.
    """
    clauses, weights, taken = embedding.clauses, embedding.weights, taken[embedding.sample]
    pieces = list(_pieces(embedding, scale))
    cores = np.zeros((len(weights), len(pieces)), np.float32)
    for column, rows in enumerate(pieces):
        cores[rows, column] = weights[rows]
    fit = fit_cores(embedding, cores)
    members = with_own_words(embedding, fit.close, fit.similarity)
    sizes = weights @ members
    people = (clauses.writers[:, embedding.sample] @ fit.close.astype(np.float32) > 0).sum(axis=0)
    is_fit = (fit.typical > LEAST_SIMILARITY) & (people >= clauses.fewest_people)
    is_fit &= (weights * ~taken) @ members >= MOSTLY_NEW * sizes
    telling = _telling_words(embedding, fit.close) ** 2
    names_a_subject = telling @ embedding.words.subject_weights / (telling.sum(axis=1) + 1e-9)
    gains = np.minimum(fit.similarity, SATURATION) ** 2 * (fit.close & is_fit & ~taken[:, None]) * names_a_subject

    chosen: list[tuple[str, ...]] = []
    explained, placed = np.zeros(len(gains), np.float32), taken
    while len(chosen) < most:
        added = weights @ np.maximum(gains - explained[:, None], 0)
        added[(weights * ~placed) @ members < NOVEL * sizes] = 0
        best = int(added.argmax())
        if added[best] <= 0:
            break
        chosen.append(tuple(sorted(embedding.texts[row] for row in pieces[best])))
        explained, placed = np.maximum(explained, gains[:, best]), placed | members[:, best]
    return chosen


def key_words(embedding: Embedding, members: np.ndarray) -> list[str]:
    """Return the one or two words that best name a topic, whose clauses are a mask over the distinct ones."""
    words = embedding.words
    weights = _telling_words(embedding, members[embedding.sample, None])[0] * words.subject_weights
    best = [word for word in np.argsort(-weights, kind="stable")[:2] if weights[word] >= SECOND_WORD * weights.max()]
    names = [words.names[word] for word in best]
    return [max(names, key=len)] if len(names) == 2 and min(names, key=len) in max(names, key=len) else names


def smaller_half(embedding: Embedding, texts: list[str]) -> list[str]:
    """Cut some clauses in two by their meaning, and return the smaller part. Empty if they are too alike."""
    coordinates = embedding.locate(texts)
    if len(np.unique(coordinates, axis=0)) < 4:
        return []
    labels = KMeans(2, n_init=10, random_state=0).fit_predict(coordinates)
    return [text for text, is_in in zip(texts, labels == np.bincount(labels).argmin(), strict=True) if is_in]


def _telling_words(embedding: Embedding, members: np.ndarray) -> np.ndarray:
    """Groups x words: high for a word that many in the group use, and few outside it."""
    uses = (members * embedding.weights[:, None]).T @ embedding.words.used
    return uses**2 / (embedding.frequency + 2)


def _pieces(embedding: Embedding, n_topics: int) -> Iterator[np.ndarray]:
    """Spectral clustering at each scale."""
    size = min(len(embedding.sample), MAPPED)
    counts = sorted({int(np.clip(n_topics * scale, 1, max(size // 3, 1))) for scale in SCALES})
    directions = _directions(embedding, min(size, max(counts[-1], 64)))
    for count in counts:
        # Halfway to unit length: direction alone would swell a small piece, and length alone would shrink it.
        rows = directions[:, :count] / np.sqrt(np.linalg.norm(directions[:, :count], axis=1, keepdims=True))
        unlike = scipy.linalg.qr(rows.T, mode="r", pivoting=True)[1][:count]
        labels = KMeans(count, init=rows[unlike], n_init=1).fit_predict(rows)
        yield from (np.flatnonzero(labels == label) for label in np.unique(labels))
    # What many wrote word for word is one node of the graph, and so never a piece of it.
    yield from np.flatnonzero(embedding.weights >= max(2, 0.02 * embedding.weights.sum()))[:, None]


@stage(size=2)
def _directions(embedding: Embedding, count: int) -> np.ndarray:
    """The leading eigenvectors of the graph that ties each clause to the most similar ones."""
    coordinates = embedding.coordinates[:MAPPED]
    size = len(coordinates)
    reach = max(0.4 * np.sqrt(size), 1.0)  # the ranks over which a tie weakens by a factor e
    nearest = np.argsort(-(coordinates @ coordinates.T), axis=1, kind="stable")[:, : round(5 * reach)]
    strengths = np.exp(-np.arange(nearest.shape[1]) / reach)
    ties = np.zeros((size, size), np.float32)
    np.put_along_axis(ties, nearest, strengths / strengths.sum(), axis=1)
    graph = (ties + ties.T) / 2 + BACKGROUND / size
    scale = graph.sum(axis=1, keepdims=True) ** -0.5
    _values, directions = scipy.linalg.eigh(scale * graph * scale.T, subset_by_index=(size - count, size - 1))
    return scale * directions[:, ::-1]
