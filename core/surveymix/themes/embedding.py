"""An embedding of clauses in which those on one topic lie close together.

It joins three views of a clause: its sentence vector, its words spread over their near synonyms, and the mean of its
words' vectors. Words weigh by how rare they are and how surely they name a subject, so that "great lectures" lies
nearer to "dull lectures" than to "great course". Without the sentence model there are only words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from surveymix.cache import stage
from surveymix.privacy.gate import gate_of
from surveymix.text.glossary import Glossary
from surveymix.themes.clauses import Clauses, unit
from surveymix.themes.words import FILLER_WEIGHT, glossary_of, subject_weights, words_used

SAMPLE = 6_000  # distinct clauses that are embedded; the rest are judged by their words
MOST_WORDS = 3_000
SYNONYM_COSINE = 0.5  # words count for each other from here on, and fully at 1
VIEW_WEIGHTS = (2, 1, 1)  # the sentence vector, the words, the words' vectors
FLATTENED = 20  # the sentence vectors' strongest directions, which are mostly tone and style, are damped to this one
SHRINKAGE = 0.5  # keeps a clause with only weak words short, where scaling to unit length would inflate them
QUANTILES = 1_000


@dataclass(frozen=True, eq=False)
class Words:
    """The words of some texts."""

    names: list[str]
    used: sp.csr_array  # texts x words, 0 or 1
    vectors: np.ndarray | None
    subject_weights: np.ndarray  # from 0 to 1


class Embedding:
    """The coordinates of a sample of some questions' distinct clauses, which for a class is all of them.

    Attributes
    ----------
    sample : ndarray of shape (n_sampled,)
        Places in `clauses.texts`, in random order.
    weights : ndarray of shape (n_sampled,)
        How often each was drawn.
    words : Words
        Of the sample.
    coordinates : ndarray of shape (n_sampled, n_dimensions)
        Centred, and of about unit length.
    """

    def __init__(self, clauses: Clauses) -> None:
        self.clauses = clauses
        self.sample, self.weights = clauses.sample(SAMPLE)
        self.texts = [clauses.texts[place] for place in self.sample]
        self.rows = {text: row for row, text in enumerate(self.texts)}
        self._vectors = clauses.encode(self.texts)
        self._glossary, self._all_words = clauses.glossary, clauses.used
        frequency = self.weights @ self._all_words[self.sample]
        kept = np.sort(np.argsort(-frequency, kind="stable")[: min(MOST_WORDS, np.count_nonzero(frequency))])
        self.words = self._words(self._glossary, self._all_words[self.sample], kept)
        self.frequency = frequency[kept]

        self._centres: dict[str, np.ndarray] = {}
        self._lengths: dict[str, float] = {}
        synonyms = self._synonyms(self.words)
        # A word with many synonyms would otherwise count many times, and one that ties no two clauses is noise.
        is_shared = self.weights @ ((self.words.used @ synonyms) > 0.2) >= 2
        self._columns = np.flatnonzero(is_shared)
        column_weights = self._rarity(self.frequency) * self.words.subject_weights / np.sqrt(synonyms.sum(axis=0))
        self._column_weights = column_weights[is_shared].astype(np.float32)
        self.coordinates = self._coordinates(self._vectors, self.words, self.frequency)

    def locate(self, texts: Sequence[str]) -> np.ndarray:
        """Return the coordinates of any texts, such as the user's examples."""
        located = np.zeros((len(texts), self.coordinates.shape[1]), np.float32)
        rows = np.array([self.rows.get(text, -1) for text in texts], int)
        located[rows >= 0] = self.coordinates[rows[rows >= 0]]
        if others := [text for text in texts if text not in self.rows]:
            glossary = glossary_of(others, self.clauses.word_lists)
            words = self._words(glossary, words_used(glossary), np.arange(len(glossary.names)))
            known = dict(zip(self.words.names, self.frequency, strict=True))
            frequency = np.array([known.get(name, 0) for name in words.names])
            located[rows < 0] = self._coordinates(self.clauses.encode(others), words, frequency)
        return located

    def using(self, typed: str) -> np.ndarray:
        """Return which sampled clauses use a typed word, or both words of a pair. None do for anything longer."""
        keys = glossary_of([typed], self.clauses.word_lists).by_key
        names = [self._glossary.by_key.get(key, -1) for key in keys]
        if not 1 <= len(names) <= 2 or -1 in names:
            return np.zeros(len(self.sample), bool)
        return self._all_words[self.sample][:, names].sum(axis=1) == len(names)

    def extend(self, values: np.ndarray) -> np.ndarray:
        """Return values for every distinct clause, from those of the sample: (n_sampled, n_columns).

        Beyond the sample they are predicted from the words, by ridge regression. That shrinks them towards the mean,
        so they are then given the distribution that they have in the sample, and counts stay unbiased.
        """
        extended = np.zeros((len(self.clauses.texts), values.shape[1]), np.float32)
        rest = np.setdiff1d(np.arange(len(extended)), self.sample)
        if rest.size and values.size:
            words = normalize(self._all_words @ sp.diags_array(self._rarity(self._all_words.sum(axis=0))))
            model = Ridge(solver="sparse_cg", tol=1e-3).fit(words[self.sample], values)
            like_the_rest = values[self.weights <= np.median(self.weights)]  # a text that many wrote is in the sample
            quantiles = np.quantile(like_the_rest, (np.arange(QUANTILES) + 0.5) / QUANTILES, axis=0, method="nearest")
            for column, guesses in enumerate(model.predict(words[rest]).reshape(len(rest), -1).T):
                steps = np.sort(guesses)[np.arange(1, QUANTILES) * len(guesses) // QUANTILES]
                extended[rest, column] = quantiles[np.searchsorted(steps, guesses), column]
        extended[self.sample] = values
        return extended

    def _words(self, glossary: Glossary, used: sp.csr_array, columns: np.ndarray) -> Words:
        own = self._glossary  # its spellings are used, so that a typed "exams" finds the answers' "exam"
        spelling = {word: own.names[own.by_key[key]] for key, word in glossary.by_key.items() if key in own.by_key}
        names = [spelling.get(column, glossary.names[column]) for column in columns.tolist()]
        vectors = self.clauses.encode(names)
        weights = subject_weights(glossary, columns, vectors, self.clauses.model)
        gate = gate_of(self.clauses.survey)
        weights[np.array([gate.hides(name) for name in names], bool)] = FILLER_WEIGHT  # a person is no topic
        return Words(names, used[:, columns], vectors, weights)

    def _rarity(self, frequency: np.ndarray) -> np.ndarray:
        """Inverse document frequency, with a floor under the frequency, since a typing error is the rarest of all."""
        return (1 + np.log((3 + self.weights.sum()) / (1 + np.maximum(frequency, 3)))).astype(np.float32)

    def _word_directions(self, words: Words) -> np.ndarray:
        assert words.vectors is not None and self.words.vectors is not None
        return unit(words.vectors - self.words.vectors.sum(axis=0) / max(len(self.words.names), 20))

    def _synonyms(self, words: Words) -> np.ndarray:
        """Some words x the sample's words: how far each counts for each, from 0 to 1."""
        if words.vectors is None:
            return np.equal.outer(np.array(words.names, object), np.array(self.words.names, object)).astype(np.float32)
        cosines = self._word_directions(words) @ self._word_directions(self.words).T
        return np.clip((cosines - SYNONYM_COSINE) / (1 - SYNONYM_COSINE), 0, 1)

    def _coordinates(self, vectors: np.ndarray | None, words: Words, frequency: np.ndarray) -> np.ndarray:
        """The first call, which is on the sample, fixes the centres and scales for all later ones."""
        spread = np.minimum(words.used @ self._synonyms(words)[:, self._columns], 1) * self._column_weights
        by_word = self._centred("words", self._shrunk("words", spread))
        if vectors is None:
            return np.hstack([by_word, np.zeros((len(by_word), 1), np.float32)])  # there may be no shared word at all
        weights = (self._rarity(frequency) * words.subject_weights)[:, None]
        word_means = words.used @ (weights * self._word_directions(words))
        by_word_vector = self._centred("word vectors", self._shrunk("word vectors", word_means))
        views = unit(self._centred("sentences", vectors) @ self._flattening), by_word, by_word_vector
        shares = np.array(VIEW_WEIGHTS, np.float32) / sum(VIEW_WEIGHTS)
        return np.hstack([view * share**0.5 for view, share in zip(views, shares, strict=True)])

    def _centred(self, view: str, values: np.ndarray) -> np.ndarray:
        # The mean of a handful of clauses is one of their topics, and must not be taken from them in full.
        mean = values.sum(axis=0) / (len(values) + 10)
        return values - self._centres.setdefault(view, mean)

    def _shrunk(self, view: str, values: np.ndarray) -> np.ndarray:
        lengths = np.linalg.norm(values, axis=1, keepdims=True)
        usual = self._lengths.setdefault(view, float(lengths.mean()) + 1e-9)
        return (1 + SHRINKAGE) * values / (lengths + SHRINKAGE * usual)

    @cached_property
    def _flattening(self) -> np.ndarray:
        assert self._vectors is not None
        centred = self._centred("sentences", self._vectors)
        variances, directions = np.linalg.eigh(centred.T @ centred)
        variances = np.maximum(variances, 0)
        knee = variances[-1 - min(FLATTENED, len(centred) // 15)]
        return directions / np.sqrt(variances + knee + 1e-9)


@stage()
def embedding_of(clauses: Clauses) -> Embedding:
    """Return the embedding of some clauses, of which there must be at least one."""
    return Embedding(clauses)
