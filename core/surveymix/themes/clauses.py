"""The distinct clauses of some open questions, and how alike any two are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.records import WordLists
from surveymix.reading.survey import Survey
from surveymix.text.corpus import Corpus, corpus_of
from surveymix.text.glossary import Glossary
from surveymix.text.sentence_model import SentenceModel
from surveymix.text.sentence_vectors import sentence_vectors
from surveymix.themes.words import glossary_of, words_used

FEW_WRITERS = 20  # with fewer, a percentage claims more than is known
BY_MEANING = 0.5  # of two clauses' similarity; the rest is by their words


@dataclass(frozen=True, eq=False)
class Features:
    """Some texts' sentence vectors and weighted words, each of unit length."""

    vectors: np.ndarray  # with no columns, without the sentence model
    words: sp.csr_array

    def __getitem__(self, rows: np.ndarray) -> "Features":
        return Features(self.vectors[rows], self.words[rows])

    def sums(self, groups: Sequence[np.ndarray]) -> "Features":
        """Return a row for each group of rows, whose similarity to a text is the sum of theirs."""
        cells = np.repeat(np.arange(len(groups)), [len(rows) for rows in groups]), np.concatenate(groups)
        member = sp.csr_array((np.ones(len(cells[0]), np.float32), cells), shape=(len(groups), len(self.vectors)))
        return Features(member @ self.vectors, member @ self.words)

    def centred_on(self, rows: np.ndarray) -> "Features":
        """Return these without what some rows share, such as their tone, which would make any two seem alike."""
        own = self.vectors[rows]
        return Features(unit(self.vectors - own.sum(axis=0) / (len(own) + 20)), self.words)

    def similarity(self, others: "Features") -> np.ndarray:
        """Return these x `others`: 1 for the same text."""
        return self._blended(others, (self.words @ others.words.T).toarray())

    def saying(self, statements: "Features") -> np.ndarray:
        """As `similarity`, but a text that has only some of a statement's words says only that much of it."""
        covered = (self.words.sign() @ statements.words.power(2).T).toarray()
        by_words = np.minimum((self.words @ statements.words.T).toarray(), covered)
        if self.vectors.size:  # a word in common is not enough: "Be on time" and "More time"
            by_words = np.minimum(by_words, self.vectors @ statements.vectors.T)
        return self._blended(statements, by_words)

    def _blended(self, others: "Features", by_words: np.ndarray) -> np.ndarray:
        if not self.vectors.size:
            return by_words
        return BY_MEANING * self.vectors @ others.vectors.T + (1 - BY_MEANING) * by_words


@dataclass(frozen=True, eq=False)
class Clauses:
    """What was written in answer to some questions, by everyone in a survey."""

    survey: Survey
    questions: tuple[str, ...]
    word_lists: WordLists
    seed: int
    model: SentenceModel | None

    @cached_property
    def corpus(self) -> Corpus:
        return corpus_of(self.survey)

    @cached_property
    def ids(self) -> np.ndarray:
        """Each row of the corpus as a place in `texts`; -1 for a non-answer, or an answer to another question."""
        own = np.where(self.corpus.asked(self.questions), self.corpus.ids, -1)
        return np.unique(np.append(own, -1), return_inverse=True)[1][:-1] - 1

    @cached_property
    def texts(self) -> list[str]:
        """Distinct and sorted, so that nothing depends on the order of the responses."""
        return [self.corpus.texts[place] for place in np.unique(self.corpus.ids[self.ids >= 0]).tolist()]

    @cached_property
    def digest(self) -> str:
        """Tells these answers, in this order, from any others."""
        rows = np.flatnonzero(self.ids >= 0)
        places = np.array([self.corpus.responses[rows], self.ids[rows]], "<i8")
        return sha256("\n".join(self.texts).encode(errors="replace") + places.tobytes()).hexdigest()[:32]

    @cached_property
    def writers(self) -> sp.csr_array:
        """Responses x texts: how often each wrote each."""
        rows = np.flatnonzero(self.ids >= 0)
        cells = self.corpus.responses[rows], self.ids[rows]
        return sp.csr_array((np.ones(len(rows), np.float32), cells), shape=(len(self.survey), len(self.texts)))

    @cached_property
    def fewest_people(self) -> int:
        """How many must say something for it to be a theme."""
        return 2 if np.count_nonzero(np.diff(self.writers.indptr)) < 2 * FEW_WRITERS else 3

    @cached_property
    def glossary(self) -> Glossary:
        return glossary_of(self.texts, self.word_lists)

    @cached_property
    def used(self) -> sp.csr_array:
        """Texts x the glossary's words, 0 or 1."""
        return words_used(self.glossary)

    @cached_property
    def features(self) -> Features:
        return self._features(self.texts, self.used)

    def features_of(self, texts: Sequence[str]) -> Features:
        """Return the features of other texts, such as last term's."""
        glossary, known = glossary_of(texts, self.word_lists), self.glossary.by_key
        used = words_used(glossary)
        same = np.array([(word, known[key]) for key, word in glossary.by_key.items() if key in known], int).reshape(
            -1, 2
        )
        shape = len(glossary.names), len(self.glossary.names)
        shared = (used @ sp.csr_array((np.ones(len(same), np.float32), tuple(same.T)), shape=shape)).sign()
        return self._features(texts, shared, np.maximum(used.sum(axis=1) - shared.sum(axis=1), 0))

    def places(self, texts: Iterable[str]) -> np.ndarray:
        """Return the places in `texts` of those that were written here."""
        return np.array([self._places[text] for text in texts if text in self._places], int)

    def by_row(self, values: np.ndarray, elsewhere: float) -> np.ndarray:
        """Return a value for each row of the corpus, from one for each text."""
        return np.append(values, elsewhere).astype(np.float32)[self.ids]

    def encode(self, texts: Sequence[str]) -> np.ndarray | None:
        """Return sentence vectors, or None without the model."""
        return sentence_vectors(self.survey, texts, model=self.model) if self.model else None

    def sample(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Draw clauses as written until `size` distinct ones are in hand. Return those, and how often each came."""
        drawn = np.random.default_rng(self.seed).permutation(np.sort(self.ids[self.ids >= 0]))
        firsts = np.append(np.sort(np.unique(drawn, return_index=True)[1]), len(drawn))[: size + 1]
        sample = drawn[firsts[:-1]]
        return sample, np.bincount(drawn[: firsts[-1]])[sample].astype(np.float32)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {text: place for place, text in enumerate(self.texts)}

    def _features(self, texts: Sequence[str], used: sp.csr_array, n_unknown: np.ndarray | int = 0) -> Features:
        rarest = np.log(len(self.texts) + 10)
        weighted = used @ sp.diags_array(rarest - np.log(self.used.sum(axis=0) + 1))
        lengths = np.sqrt(weighted.power(2).sum(axis=1) + n_unknown * rarest**2) + 1e-9
        vectors = self.encode(texts)
        words = sp.csr_array(sp.diags_array(1 / lengths) @ weighted, dtype=np.float32)
        return Features(
            np.zeros((len(texts), 0), np.float32) if vectors is None else unit(vectors - self._centre), words
        )

    @cached_property
    def _centre(self) -> np.ndarray | int:
        """What all the answers share, such as the question's subject, which would make any two seem alike."""
        vectors = self.encode(self.texts)
        return 0 if vectors is None else vectors.sum(axis=0) / (len(vectors) + 20)


@stage(32)
def clauses_of(
    survey: Survey, questions: tuple[str, ...], word_lists: WordLists, seed: int, model: SentenceModel | None
) -> Clauses:
    """Return the clauses of an unfiltered survey's questions, with whatever has been computed from them."""
    return Clauses(survey, questions, word_lists, seed, model)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Return the rows scaled to unit length."""
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
