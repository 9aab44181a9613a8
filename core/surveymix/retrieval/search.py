"""Responses ranked against a query or one another, by the three retrieval models of Hirasawa and Chu (2004)."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd, safe_sparse_dot

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models.em import EM, fold_in
from surveymix.reading.survey import Survey
from surveymix.retrieval.concordance import chosen_rows
from surveymix.text.sentence_vectors import sentence_vectors
from surveymix.text.sentences import split_sentences

Model = Literal["vector", "lsi", "plsi"]
Projection = Callable[[sp.csr_array], sp.csr_array | np.ndarray]  # word counts -> points of length 1

DEFAULT_MODEL: Model = "vector"  # as measured by benchmarks/search.py
LSI_DIMENSIONS = 100
PLSI_STATES, PLSI_BETA, PLSI_STEPS = 32, 0.85, 50
KEYWORDS = 3  # a query of so few words also finds their compounds and negations
COMPOUND_WEIGHT, NEGATED_WEIGHT = 0.5, 0.4
SHORTLIST, MOST_SENTENCES = 50, 6  # what "more like this" encodes: responses, and sentences of each
UNRELATED = 1e-4  # a cosine that is only rounding


@dataclass(frozen=True)
class Hit:
    row: int
    score: float  # a cosine, at most 1
    question: str
    answer: str  # as typed: of this response's answers, the one nearest to the query


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Every matching response, the best first."""

    rows: np.ndarray
    scores: np.ndarray
    query_point: sp.csr_array | np.ndarray  # the query's point, as a column


class SearchIndex:
    """Build it once for a survey's features, and ask it often. It knows every word, even those of one respondent.

    `rows` keeps a search within some responses, given as row numbers or a mask.
    """

    def __init__(self, features: Features, model: Model = DEFAULT_MODEL) -> None:
        if model not in get_args(Model):
            models = ", ".join(get_args(Model))
            raise SurveyError(
                _('There is no search model "{model}". Choose from {models}.', model=model, models=models)
            )
        if features.glossary is None or not features.glossary.names:
            raise SurveyError(_("There are no written answers to search. Give a column the role of free text."))
        self._glossary, self._titles = features.glossary, features.column_titles
        self._project = {"vector": _vector_space, "lsi": _lsi, "plsi": _plsi}[model](self._glossary.total)
        self._points = self._project(self._glossary.total)

    def words_for(self, query: str) -> dict[int, float]:
        """The words that a query stands for, as places in the glossary's names, with their weights."""
        names = self._glossary.names_in(query)
        if len(names) > KEYWORDS:
            return dict(Counter(names))
        compounds, negated = self._glossary.related_to(query)
        return {**dict.fromkeys(negated, NEGATED_WEIGHT), **dict.fromkeys(compounds, COMPOUND_WEIGHT), **Counter(names)}

    def query(self, query: str, rows: np.ndarray | None = None) -> Ranking:
        if not (weights := self.words_for(query)):
            raise SurveyError(
                _('No answer uses any word of this query. Try other words; small ones such as "the" are left out.')
            )
        counts = np.zeros((1, len(self._glossary.names)), np.float32)
        counts[0, list(weights)] = list(weights.values())
        return self._rank(sp.csr_array(counts), chosen_rows(self._points.shape[0], rows))

    def like(self, row: int, rows: np.ndarray | None = None, survey: Survey | None = None) -> Ranking:
        """The others that share words with this response. With the `survey`, the first are ranked by meaning too."""
        size = self._points.shape[0]
        if not (isinstance(row, int | np.integer) and 0 <= row < size):
            raise SurveyError(
                _("There is no response {row}. Responses are counted from 0 to {last}.", row=row, last=size - 1)
            )
        counts = self._glossary.total[[row]]
        if not counts.nnz:
            raise SurveyError(_("This response has no words to compare. Pick one with a written answer."))
        ranking = self._rank(counts, chosen_rows(size, rows) & (np.arange(size) != row))
        vectors = self._meanings(survey, [row, *ranking.rows[:SHORTLIST]]) if survey else None
        if vectors is None:
            return ranking
        scores = ranking.scores.copy()
        scores[:SHORTLIST] = (scores[:SHORTLIST] + (vectors[1:] @ vectors[0]).clip(0, 1)) / 2
        order = np.argsort(-scores, kind="stable")
        return Ranking(ranking.rows[order], scores[order], ranking.query_point)

    def hits(self, ranking: Ranking, part: slice = slice(None)) -> list[Hit]:
        """Some of the ranked responses, each with the answer that matched best."""
        rows = ranking.rows[part]
        if not len(rows):
            return []
        answers = sp.vstack([column[rows] for column in self._glossary.counts], format="csr")
        closeness = safe_sparse_dot(self._project(answers), ranking.query_point, dense_output=True).ravel()
        columns = np.where(np.diff(answers.indptr), closeness, -np.inf).reshape(-1, len(rows)).argmax(axis=0)
        return [
            Hit(row, score, self._titles[column], self._glossary.text.typed(row, column))
            for row, score, column in zip(rows.tolist(), ranking.scores[part].tolist(), columns.tolist(), strict=True)
        ]

    def _rank(self, counts: sp.csr_array, allowed: np.ndarray) -> Ranking:
        query_point = self._project(counts).T
        scores = safe_sparse_dot(self._points, query_point, dense_output=True).ravel().clip(max=1)
        found = np.flatnonzero(allowed & (scores > UNRELATED))
        rows = found[np.argsort(-scores[found], kind="stable")]
        return Ranking(rows, scores[rows], query_point)

    def _meanings(self, survey: Survey, rows: list[int]) -> np.ndarray | None:
        """A unit vector for each response, from its first sentences; None without the sentence model."""
        text = self._glossary.text
        written = ("\n".join(text.typed(row, column) for column in range(len(text.columns))) for row in rows)
        sentences = [split_sentences(answers)[:MOST_SENTENCES] or [answers] for answers in written]
        vectors = sentence_vectors(survey, [sentence for own in sentences for sentence in own])
        if vectors is None:
            return None
        return normalize(np.add.reduceat(vectors, np.cumsum([0, *map(len, sentences[:-1])])))


@stage()
def index_of(features: Features, model: Model = DEFAULT_MODEL) -> SearchIndex:
    return SearchIndex(features, model)


def _vector_space(counts: sp.csr_array) -> Projection:
    return TfidfTransformer(sublinear_tf=True).fit(counts).transform


def _lsi(counts: sp.csr_array) -> Projection:
    """Responses and queries go through one projection, so that a response given as a query lands on itself."""
    weigh = _vector_space(counts)
    _left, _values, axes = randomized_svd(weigh(counts), min(LSI_DIMENSIONS, *counts.shape), random_state=0)
    return lambda counts: normalize(weigh(counts) @ axes.T)


def _plsi(counts: sp.csr_array) -> Projection:
    """The cosine of the square roots of P(z|d) is the Bhattacharyya overlap of the two distributions."""
    components = EM.from_random(counts, PLSI_STATES, PLSI_BETA, seed=0).advance(PLSI_STEPS).components
    return lambda counts: np.sqrt(fold_in(counts, components, PLSI_BETA)) * (np.diff(counts.indptr) > 0)[:, None]
