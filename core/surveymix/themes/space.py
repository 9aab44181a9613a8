"""Sentences as points, such that those on one subject lie close together.

A point joins three views of a sentence: its vector from the sentence model, its words spread over their near
synonyms, and the mean of its words' vectors. Words weigh by how rare they are and how surely they name a subject,
so that "great lectures" lies nearer to "dull lectures" than to "great course". Without the model there are only words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import regex
import scipy.sparse as sp
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from surveymix.features.records import WordLists
from surveymix.privacy.gate import gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.corpus import Corpus
from surveymix.text.glossary import Glossary, compile_glossary, revise
from surveymix.text.sentence_model import load_model
from surveymix.text.sentence_vectors import sentence_vectors
from surveymix.text.stream import read_text
from surveymix.text.tokens import cut_column
from surveymix.themes.cues import qualities, sides_taken, without_idioms
from surveymix.themes.learnt import learnt_for
from surveymix.themes.verdicts import Verdict, judgements_in, verdicts_of
from surveymix.themes.word_uses import are_fillers, are_negated, are_nouns, headings_of, listed_subjects

SAMPLE = 6_000  # distinct sentences that are encoded; the rest are judged by their words
MOST_WORDS = 3_000
SYNONYM_COSINE = 0.5  # words count for each other from here on, and fully at 1
VIEW_WEIGHTS = (2, 1, 1)  # the sentence's vector, its words, its words' vectors
FLATTENED = 20  # the sentence vectors' strongest directions, which are mostly tone and style, are damped to this one
SHRINKAGE = 0.5  # keeps a sentence with only weak words short, where scaling to unit length would inflate them
SIDE_LENGTH = 0.2  # draws "rushed" and "slow down" together
FILLER_WEIGHT = 0.05
QUANTILES = 1_000
JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


@dataclass(frozen=True, eq=False)
class Words:
    """The words of some texts."""

    names: list[str]
    headings: list[str]  # as a theme's name spells them
    written: sp.csr_array  # texts x words, 0 or 1
    used: sp.csr_array  # the same, with the parts of each compound
    vectors: np.ndarray | None
    subject_weights: np.ndarray  # from 0 to 1
    listed_as: np.ndarray  # the line of the list of subjects, or -1
    is_noun: np.ndarray
    takes_a_side: np.ndarray  # as "long" does, which says something definite, but of something else
    is_private: np.ndarray  # such as a person's name, which is no subject and must not name one

    @cached_property
    def is_japanese(self) -> np.ndarray:
        return np.array([bool(JAPANESE.search(name)) for name in self.names], bool)


class Space:
    """The points of a sample of a corpus, which for a class is all of it.

    Attributes
    ----------
    sample : ndarray of shape (n_sampled,)
        Places in the corpus's texts, in random order.
    weights : ndarray of shape (n_sampled,)
        How often each was drawn.
    vectors : ndarray of shape (n_sampled, 384), or None
        As the sentence model gives them.
    words : Words
        Of the sample.
    sides : ndarray of shape (n_sampled, n_qualities)
        The side that each takes.
    points : ndarray of shape (n_sampled, n_dimensions)
        Centred, and of about unit length.
    """

    def __init__(
        self, survey: Survey, corpus: Corpus, word_lists: WordLists, seed: int, with_model: bool, progress: Progress
    ) -> None:
        self._survey, self._gate, self._word_lists = survey, gate_of(survey), word_lists
        self._model = load_model() if with_model else None  # settled here, since the model may arrive meanwhile
        self.size = len(corpus.texts)
        self.sample, self.weights = _draw(corpus.counts, seed)
        self.texts = [corpus.texts[place] for place in self.sample]
        self.rows = {text: row for row, text in enumerate(self.texts)}
        self.vectors = self._encode(self.texts, progress)
        self.glossary = _glossary(corpus.texts, word_lists)
        self._all_words = _used(self.glossary)
        used = self._all_words[self.sample]
        frequency = self.weights @ used
        kept = np.sort(np.argsort(-frequency, kind="stable")[: min(MOST_WORDS, np.count_nonzero(frequency))])
        self.words = self._words(self.glossary, self.sample, kept)
        self.frequency = frequency[kept]

        self._centres: dict[str, np.ndarray] = {}
        self._lengths: dict[str, float] = {}
        synonyms = self._synonyms(self.words)
        self.synonyms = sp.csr_array(synonyms)
        # A word with many synonyms would otherwise count many times, and one that ties no two sentences is noise.
        is_shared = self.weights @ ((self.words.used @ synonyms) > 0.2) >= 2
        self._columns = np.flatnonzero(is_shared)
        column_weights = self._rarity(self.frequency) * self.words.subject_weights / np.sqrt(synonyms.sum(axis=0))
        self._column_weights = column_weights[is_shared].astype(np.float32)
        self.sides = sides_taken(self.texts)
        self.points = self._points(self.sides, self.vectors, self.words, self.frequency)

    def locate(self, texts: Sequence[str]) -> np.ndarray:
        """The points of any texts, such as the user's examples or last term's sentences."""
        points = np.zeros((len(texts), self.points.shape[1]), np.float32)
        rows = np.array([self.rows.get(text, -1) for text in texts], int)
        points[rows >= 0] = self.points[rows[rows >= 0]]
        if others := [text for text in texts if text not in self.rows]:
            glossary = _glossary(others, self._word_lists)
            words = self._words(glossary, np.arange(len(others)), np.arange(len(glossary.names)))
            known = dict(zip(self.words.names, self.frequency, strict=True))
            frequency = np.array([known.get(name, 0) for name in words.names])
            points[rows < 0] = self._points(sides_taken(others), self._encode(others), words, frequency)
        return points

    @cached_property
    def judgements(self) -> list[tuple[Verdict, ...]]:
        return [tuple(judgements_in(text)) for text in self.texts]

    def verdicts(self, row: int, sign: int) -> set[Verdict]:
        """Those of a sampled sentence, read as praise (1) or as a complaint (-1)."""
        return verdicts_of(self.judgements[row], self.sides[row], sign)

    def sides_of(self, texts: Sequence[str]) -> np.ndarray:
        """The sides that any texts take. Those of the sample are known already."""
        rows = np.array([self.rows.get(text, -1) for text in texts], int)
        sides = self.sides[rows]
        sides[rows < 0] = sides_taken([text for text in texts if text not in self.rows])
        return sides

    def cosines_to(self, points: np.ndarray) -> np.ndarray:
        """The sample x some points."""
        return self.points @ _unit(points).T / (np.linalg.norm(self.points, axis=1, keepdims=True) + 1e-9)

    def using(self, typed: str) -> np.ndarray:
        """Which sampled sentences use a typed word, or both words of a pair. None do for anything longer."""
        glossary = _glossary([typed], self._word_lists)
        names = [self.glossary.by_key.get(key, -1) for key in glossary.by_key]
        if not 1 <= len(names) <= 2 or -1 in names:
            return np.zeros(len(self.sample), bool)
        return self._all_words[self.sample][:, names].sum(axis=1) == len(names)

    def extend(self, values: np.ndarray) -> np.ndarray:
        """From values of shape (n_sampled, n_columns) to those of every text in the corpus.

        Beyond the sample they are predicted from the words, by ridge regression. That shrinks them towards the mean,
        so they are then given the distribution that they have in the sample, and counts stay unbiased.
        """
        extended = np.zeros((self.size, values.shape[1]), np.float32)
        if len(self.sample) < self.size and values.size:
            sampled, rest = self._tokens
            predicted = (
                Ridge(solver="sparse_cg", tol=1e-3).fit(sampled, values).predict(rest).reshape(rest.shape[0], -1)
            )
            like_the_rest = values[self.weights <= np.median(self.weights)]  # a text that many wrote is in the sample
            levels = (np.arange(QUANTILES) + 0.5) / QUANTILES
            quantiles = np.quantile(like_the_rest, levels, axis=0, method="nearest")
            for column, guesses in enumerate(predicted.T):
                steps = np.sort(guesses)[np.arange(1, QUANTILES) * len(guesses) // QUANTILES]
                extended[self._rest, column] = quantiles[np.searchsorted(steps, guesses), column]
        extended[self.sample] = values
        return extended

    @cached_property
    def _rest(self) -> np.ndarray:
        return np.setdiff1d(np.arange(self.size), self.sample)

    @cached_property
    def _tokens(self) -> tuple[sp.csr_array, sp.csr_array]:
        """The words of the sample and of the rest, with small words such as "too" and "should", which carry tone."""
        text = self.glossary.text
        starts = np.append(0, text.ends + 1).astype(np.int32)
        tokens = sp.csr_array((np.ones(len(text.ids), np.float32), text.ids.copy(), starts))[text.answer_of_row[0]]
        tokens.sum_duplicates()
        table = sp.hstack([tokens.sign(), self._all_words], format="csr")
        frequency = table[self.sample].sum(axis=0)
        table = table[:, frequency >= 2] @ sp.diags_array(self._rarity(frequency[frequency >= 2]))
        table = normalize(table, copy=False)
        return table[self.sample], table[self._rest]

    def _encode(self, texts: Sequence[str], progress: Progress = unwatched) -> np.ndarray | None:
        return sentence_vectors(self._survey, texts, progress, self._model) if self._model else None

    def _words(self, glossary: Glossary, rows: np.ndarray, columns: np.ndarray) -> Words:
        spelling = self._spellings(glossary)
        names = [spelling.get(column, glossary.names[column]) for column in columns.tolist()]
        vectors, model = self._encode(names), self._model
        weights = learnt_for(model).subject_weights(vectors) if model and vectors is not None else np.ones(len(names))
        listed_as, is_negated = listed_subjects(glossary)[columns], are_negated(glossary)[columns]
        sides = sides_taken(names)
        takes_a_side = np.abs(sides).sum(axis=1) > 0
        is_private = np.array([self._gate.hides(name) for name in names], bool)
        weights[is_negated] /= 2  # their vectors are alike, and would make a theme of "not"
        weights[are_fillers(glossary)[columns]] = FILLER_WEIGHT
        weights[takes_a_side | (listed_as >= 0)] = 1
        is_amount = sides[:, qualities().index("amount")] != 0  # "less" may be said of anything
        weights[is_private | is_amount] = FILLER_WEIGHT
        is_noun = are_nouns(glossary)[columns] & ~is_negated & ~takes_a_side
        written, used = glossary.total[rows][:, columns].sign(), _used(glossary)[rows][:, columns]
        headings = np.array(headings_of(glossary), object)[columns].tolist()
        return Words(names, headings, written, used, vectors, weights, listed_as, is_noun, takes_a_side, is_private)

    def _spellings(self, glossary: Glossary) -> dict[int, str]:
        """How the answers spell another glossary's words, so that a typed "exams" finds their "exam"."""
        own = self.glossary
        return {word: own.names[own.by_key[key]] for key, word in glossary.by_key.items() if key in own.by_key}

    def _rarity(self, frequency: np.ndarray) -> np.ndarray:
        """Inverse document frequency, with a floor under the frequency, since a typing error is the rarest of all."""
        return (1 + np.log((3 + self.weights.sum()) / (1 + np.maximum(frequency, 3)))).astype(np.float32)

    def _word_directions(self, words: Words) -> np.ndarray:
        assert words.vectors is not None and self.words.vectors is not None
        return _unit(words.vectors - self.words.vectors.sum(axis=0) / max(len(self.words.names), 20))

    def _synonyms(self, words: Words) -> np.ndarray:
        """Some words x the sample's words: how far each counts for each, from 0 to 1."""
        if words.vectors is None:
            alike = np.equal.outer(np.array(words.names, object), np.array(self.words.names, object)).astype(np.float32)
        else:
            cosines = self._word_directions(words) @ self._word_directions(self.words).T
            alike = np.clip((cosines - SYNONYM_COSINE) / (1 - SYNONYM_COSINE), 0, 1)
        rows, columns = (np.flatnonzero(some.listed_as >= 0) for some in (words, self.words))
        alike[np.ix_(rows, columns)] = np.equal.outer(words.listed_as[rows], self.words.listed_as[columns])
        alike[_are_initials(words.names, self.words.names) | _are_initials(self.words.names, words.names).T] = 1
        return alike

    def _points(self, sides: np.ndarray, vectors: np.ndarray | None, words: Words, frequency: np.ndarray) -> np.ndarray:
        """The first call, which is on the sample, fixes the centres and scales for all later ones."""
        spread = np.minimum(words.used @ self._synonyms(words)[:, self._columns], 1) * self._column_weights
        by_word = self._centred("words", self._shrunk("words", spread))
        by_side = self._centred("sides", SIDE_LENGTH * _unit(np.hstack([sides > 0, sides < 0]).astype(np.float32)))
        if vectors is None:
            return np.hstack([by_word, by_side])
        weights = (self._rarity(frequency) * words.subject_weights)[:, None]
        word_means = words.used @ (weights * self._word_directions(words))
        by_word_vector = self._centred("word vectors", self._shrunk("word vectors", word_means))
        views = _unit(self._centred("sentences", vectors) @ self._flattening), by_word, by_word_vector
        return np.hstack(
            [
                by_side,
                *(view * (weight / sum(VIEW_WEIGHTS)) ** 0.5 for view, weight in zip(views, VIEW_WEIGHTS, strict=True)),
            ]
        )

    def _centred(self, view: str, values: np.ndarray) -> np.ndarray:
        # The mean of a handful of sentences is one of their subjects, and must not be taken from them in full.
        mean = values.sum(axis=0) / (len(values) + 10)
        return values - self._centres.setdefault(view, mean)

    def _shrunk(self, view: str, values: np.ndarray) -> np.ndarray:
        lengths = np.linalg.norm(values, axis=1, keepdims=True)
        usual = self._lengths.setdefault(view, float(lengths.mean()) + 1e-9)
        return (1 + SHRINKAGE) * values / (lengths + SHRINKAGE * usual)

    @cached_property
    def _flattening(self) -> np.ndarray:
        assert self.vectors is not None
        centred = self._centred("sentences", self.vectors)
        variances, directions = np.linalg.eigh(centred.T @ centred)
        variances = np.maximum(variances, 0)
        knee = variances[-1 - min(FLATTENED, len(centred) // 15)]
        return directions / np.sqrt(variances + knee + 1e-9)


def _are_initials(words: Sequence[str], compounds: Sequence[str]) -> np.ndarray:
    """Words x compounds: as ML is of "machine learning"."""
    initials = ["".join(part[0] for part in name.upper().split()) if " " in name else "" for name in compounds]
    codes = pd.factorize(np.array([*words, *initials], object))[0]
    return np.equal.outer(codes[: len(words)], codes[len(words) :])


def _draw(counts: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw sentences as written until SAMPLE distinct ones are in hand. Returns those, and how often each was drawn."""
    drawn = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(counts)), counts))
    firsts = np.append(np.sort(np.unique(drawn, return_index=True)[1]), len(drawn))[: SAMPLE + 1]
    sample = drawn[firsts[:-1]]
    return sample, np.bincount(drawn[: firsts[-1]])[sample].astype(np.float32)


def _glossary(texts: Sequence[str], word_lists: WordLists) -> Glossary:
    text = read_text([cut_column(pa.array(list(map(without_idioms, texts)), pa.large_string()))])
    return revise(compile_glossary(text, word_lists.phrases), word_lists.drop, word_lists.synonyms)


def _used(glossary: Glossary) -> sp.csr_array:
    """Texts x words. Whoever uses a compound uses its parts."""
    return (glossary.total + glossary.total @ glossary.parts()).sign().astype(np.float32)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
