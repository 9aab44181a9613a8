"""Which clauses belong to a topic, given the clauses at its core or the user's examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.themes.clauses import unit
from surveymix.themes.embedding import Embedding

CLOSE_ENOUGH = 0.65  # of the similarity that the core's own clauses have to it
LEAST_SIMILARITY = 0.25  # or a loose core, which is mostly odds and ends, would draw the most clauses
LEAST_FROM_EXAMPLES = 0.15
RIVAL = 0.6  # of a clause's similarity to its best topic, for it to have a second one
OWN_WORD = 0.4  # a word is a topic's own if this share of its uses are in the topic
NEAREST = 5  # the clauses by whose mean similarity to a topic's examples it is judged,
RAISED = 0.3  # which must be this for the topic to be in the answers at all,
GROWTH = 0.55  # and of which a clause needs this share to join the examples
PLAINLY_LIKE = 0.35
LENIENCY = 0.9  # those that joined the examples are the nearest, and so closer than the whole topic is


@dataclass(frozen=True, eq=False)
class Fit:
    """How well each sampled clause fits each of some cores."""

    similarity: np.ndarray  # clauses x cores: the cosine to the core's mean
    typical: np.ndarray  # cores: the mean similarity of its own clauses
    least: np.ndarray | float = LEAST_SIMILARITY  # the similarity that a clause needs in any case

    @property
    def close(self) -> np.ndarray:
        return self.similarity > np.maximum(CLOSE_ENOUGH * self.typical, self.least)


def topic_margins(embedding: Embedding, groups: Sequence[Sequence[str]], is_core: Sequence[bool]) -> np.ndarray:
    """Return distinct clauses x groups: positive where a clause belongs, and the higher the more typical it is.

    A group is a core that was found in some answers, or else the user's examples.
    """
    is_own = np.zeros((len(embedding.sample), len(groups)), bool)
    for column, group in enumerate(groups):
        is_own[[embedding.rows[text] for text in group if text in embedding.rows], column] = True
    fit = fit_cores(embedding, is_own * embedding.weights[:, None])
    similarity, typical = fit.similarity, fit.typical
    is_native = np.array(is_core) & (2 * is_own.sum(axis=0) > [len(group) for group in groups])
    if not is_native.all():
        examples = [group for group, native in zip(groups, is_native, strict=True) if not native]
        grown = _grown(embedding, examples, is_own[:, ~is_native])
        similarity[:, ~is_native], typical[~is_native] = grown.similarity, grown.typical
    close = Fit(similarity, typical, np.where(is_native, LEAST_SIMILARITY, LEAST_FROM_EXAMPLES)).close
    members = with_own_words(
        embedding, close & (similarity >= RIVAL * similarity.max(axis=1, keepdims=True)), similarity
    )
    for column in np.flatnonzero(np.logical_not(is_core)).tolist():
        members[:, column] |= np.any([embedding.using(example) for example in groups[column]], axis=0)
    margins = similarity - np.maximum(CLOSE_ENOUGH * typical, LEAST_FROM_EXAMPLES)
    return embedding.extend(np.where(members, np.maximum(margins, 0) + 0.02, np.minimum(margins, 0) - 0.02))


def fit_cores(embedding: Embedding, cores: np.ndarray, outside: np.ndarray | None = None) -> Fit:
    """Fit cores, given as clauses x cores of weights. `outside`, cores x dimensions, is added to their sums."""
    coordinates = embedding.coordinates
    sums = cores.T @ coordinates
    if outside is not None:
        sums = sums + outside
    products, lengths = coordinates @ sums.T, (sums**2).sum(axis=1)
    # Each clause is compared with the rest of its core, or it would fit any core that it had been forced into.
    is_alone = (np.count_nonzero(cores, axis=0) == 1) & (outside is None)  # then only its repeats are left
    own = np.where(is_alone, cores / embedding.weights[:, None], cores)
    squares = (coordinates**2).sum(axis=1, keepdims=True)
    similarity = (products - own * squares) / np.sqrt(np.maximum(lengths - 2 * own * products + own**2 * squares, 1e-4))
    return Fit(similarity, (cores * similarity).sum(axis=0) / np.maximum(cores.sum(axis=0), 1e-9))


def with_own_words(embedding: Embedding, close: np.ndarray, similarity: np.ndarray) -> np.ndarray:
    """Add to each core's close clauses the others that use a word which is largely theirs."""
    words = embedding.words
    shares = words.used.T @ (close * embedding.weights[:, None]) / (embedding.frequency[:, None] + 1)
    own_words = shares * np.sqrt(words.subject_weights)[:, None] > OWN_WORD
    return close | ((words.used @ own_words.astype(np.float32) > 0) & (similarity > 0))


def _grown(embedding: Embedding, groups: list[Sequence[str]], is_own: np.ndarray) -> Fit:
    """Fit examples once they are joined by the answers most like them, which word the topic as this class does.

    Something is always the nearest, so a topic that nobody here seems to raise does not grow, and takes only what is
    plainly like its examples.
    """
    located = embedding.locate([text for group in groups for text in group])
    means = np.array([part.mean(axis=0) for part in np.split(located, np.cumsum([len(one) for one in groups])[:-1])])
    direct = embedding.coordinates @ unit(means).T
    nearest = np.sort(np.where(is_own, 0, direct), axis=0)[-NEAREST:].mean(axis=0)
    is_raised = (nearest > RAISED) | is_own.any(axis=0)
    joins = is_raised & ~is_own & (direct > np.maximum(GROWTH * nearest, LEAST_FROM_EXAMPLES))
    joined = (joins & (direct >= 0.9 * direct.max(axis=1, keepdims=True))) * embedding.weights[:, None]
    counts = joined.sum(axis=0)
    fit = fit_cores(embedding, joined, means * np.maximum(counts, 1)[:, None])  # the examples weigh as much as they do
    typical = np.where(counts > 0, LENIENCY * fit.typical, PLAINLY_LIKE / CLOSE_ENOUGH)
    return Fit(np.where(is_own, np.maximum(fit.similarity, typical), fit.similarity), typical)
