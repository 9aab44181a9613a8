"""The noun that some sentences are about."""

from typing import NamedTuple

import numpy as np

from surveymix.themes.space import Space

LEAST_WEIGHT = 0.3  # how surely a word must name a subject
SAME = 0.6  # the synonymy from which two words name one subject
NEARLY_ALL, MOST, SOME = 0.7, 0.5, 0.2  # shares of some sentences
LIFT = 1.25  # times as common as in the other sentences. What the question itself is about is no theme's subject
FRAGMENT = 1  # letters: 階 and 手 are more often part of an expression than a subject


class Subject(NamedTuple):
    word: int  # its place in the space's words
    compound: int  # the same, or that of the compound in which it mostly stands
    share: float  # of the sentences use it or a near synonym

    @property
    def words(self) -> list[int]:
        return [self.word, self.compound]


def subject_of(space: Space, members: np.ndarray, allowed: np.ndarray) -> Subject | None:
    """Of the `allowed` words, the noun that many of some sampled sentences use, and few others do."""
    words, weights = space.words, space.weights[members]
    used, size = words.used[members], weights.sum()
    uses = weights @ used
    is_possible = allowed & words.is_noun & (words.subject_weights > LEAST_WEIGHT) & (uses > 1.5)
    is_possible &= (uses >= SOME * size) | (words.listed_as >= 0)
    is_possible &= uses / size > LIFT * (space.frequency - uses) / max(space.weights.sum() - size, 1)
    possible = [word for word in np.flatnonzero(is_possible).tolist() if is_whole_word(words.headings[word])]
    if not possible:
        return None
    shares = weights @ (used @ space.synonyms[:, possible]).toarray().clip(max=1) / size
    specificity = uses[possible] / (space.frequency[possible] + 2)
    best = int(np.argmax(shares * specificity**0.75 * uses[possible] ** 0.25 * words.subject_weights[possible]))
    return Subject(possible[best], _longest(space, members, possible[best]), float(shares[best]))


def is_whole_word(word: str) -> bool:
    return word.isascii() or len(word) > FRAGMENT


def listed_subject(space: Space, rows: np.ndarray) -> int:
    """The line of the list of subjects whose words most of some sentences use, or -1."""
    texts, words = space.words.used[rows].nonzero()
    lines = space.words.listed_as[words]
    uses = np.unique(np.column_stack([texts, lines])[lines >= 0], axis=0)  # a sentence counts once for a line
    shares = np.bincount(uses[:, 1], minlength=1) / len(rows)
    return int(shares.argmax()) if shares.max() > NEARLY_ALL else -1


def on_subject(space: Space, word: int) -> np.ndarray:
    """Which sampled sentences use a word or a close synonym."""
    return space.words.used @ (space.synonyms[:, [word]].toarray()[:, 0] > SAME) > 0


def _longest(space: Space, members: np.ndarray, word: int) -> int:
    """The compound in which most uses of a word stand, such as "design recipe", or else the word."""
    words = space.words
    users = members & (words.used[:, [word]].toarray()[:, 0] > 0)
    alone = words.written[:, [word]].toarray()[:, 0] > 0
    counts = (space.weights * (users & ~alone)) @ words.written
    stem = words.names[word].casefold()[:4]
    holders = (other for other in np.argsort(-counts, kind="stable")[:5] if stem in words.names[other].casefold())
    best = next(holders, word)
    return int(best if counts[best] >= MOST * space.weights[users].sum() and words.is_noun[best] else word)
