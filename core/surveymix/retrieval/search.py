"""Responses ranked against a query or one another, by the three retrieval models of Hirasawa and Chu (2004)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd, safe_sparse_dot

from surveymix.errors import SurveyError
from surveymix.features.build import build_features
from surveymix.features.records import Features, WordLists
from surveymix.language import _
from surveymix.models.em import EM, fold_in
from surveymix.reading.survey import Survey
from surveymix.retrieval.concordance import chosen_rows

Model = Literal["vector", "lsi", "plsi"]
Placing = Callable[[sp.csr_array], sp.csr_array | np.ndarray]  # word counts -> points of length 1

DEFAULT_MODEL: Model = "vector"  # as measured by benchmarks/search.py
LSI_DIMENSIONS = 100
PLSI_STATES, PLSI_BETA, PLSI_STEPS = 32, 0.85, 50
KEYWORDS = 3  # a query of so few words also finds the compounds that hold them
COMPOUND_WEIGHT = 0.5
UNRELATED = 1e-4  # a cosine that is only rounding


@dataclass(frozen=True)
class Hit:
    row: int
    score: float  # the cosine, at most 1
    question: str
    answer: str  # as typed: of this response's answers, the one nearest to what was sought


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
        self._place = {"vector": _vector_space, "lsi": _lsi, "plsi": _plsi}[model](self._glossary.total)
        self._points = self._place(self._glossary.total)

    def query(self, query: str, rows: np.ndarray | None = None, limit: int = 20) -> list[Hit]:
        names = self._glossary.names_in(query)
        counts = np.bincount(np.array(names, int), minlength=len(self._glossary.names)).astype(np.float32)
        if len(names) <= KEYWORDS:
            compounds = self._glossary.compounds_with(query)
            counts[compounds] = np.maximum(counts[compounds], COMPOUND_WEIGHT)
        if not counts.any():
            raise SurveyError(
                _('No answer uses any word of this query. Try other words; small ones such as "the" are left out.')
            )
        return self._nearest(sp.csr_array(counts[None]), chosen_rows(self._points.shape[0], rows), limit)

    def like(self, row: int, rows: np.ndarray | None = None, limit: int = 20) -> list[Hit]:
        """The other responses that are most like this one."""
        size = self._points.shape[0]
        if not (isinstance(row, int | np.integer) and 0 <= row < size):
            raise SurveyError(
                _("There is no response {row}. Responses are counted from 0 to {last}.", row=row, last=size - 1)
            )
        counts = self._glossary.total[[row]]
        if not counts.nnz:
            raise SurveyError(_("This response has no words to compare. Pick one with a written answer."))
        return self._nearest(counts, chosen_rows(size, rows) & (np.arange(size) != row), limit)

    def _nearest(self, counts: sp.csr_array, allowed: np.ndarray, limit: int) -> list[Hit]:
        sought = self._place(counts).T
        scores = safe_sparse_dot(self._points, sought, dense_output=True).ravel()
        found = np.flatnonzero(allowed & (scores > UNRELATED))
        best = found[np.argsort(-scores[found], kind="stable")[:limit]]
        if not len(best):
            return []
        answers = sp.vstack([column[best] for column in self._glossary.counts], format="csr")
        closeness = safe_sparse_dot(self._place(answers), sought, dense_output=True).ravel()
        columns = np.where(np.diff(answers.indptr), closeness, -np.inf).reshape(-1, len(best)).argmax(axis=0)
        return [
            Hit(row, min(float(scores[row]), 1.0), self._titles[column], self._glossary.text.typed(row, column))
            for row, column in zip(best.tolist(), columns.tolist(), strict=True)
        ]


def search(
    survey: Survey,
    query: str | int,
    rows: np.ndarray | None = None,
    *,
    model: Model = DEFAULT_MODEL,
    limit: int = 20,
    words: WordLists = WordLists(),  # noqa: B008 (frozen)
) -> list[Hit]:
    """The responses that best match `query`: some words, or the number of a response for "more like this".

    To search one cluster, pass `rows=result.labels == cluster`.
    """
    index = SearchIndex(build_features(survey, words), model)
    return index.query(query, rows, limit) if isinstance(query, str) else index.like(query, rows, limit)


def _vector_space(counts: sp.csr_array) -> Placing:
    return TfidfTransformer(sublinear_tf=True).fit(counts).transform


def _lsi(counts: sp.csr_array) -> Placing:
    """Responses and queries go through one projection, so that a response given as a query lands on itself."""
    weigh = _vector_space(counts)
    _left, _values, axes = randomized_svd(weigh(counts), min(LSI_DIMENSIONS, *counts.shape), random_state=0)
    return lambda counts: normalize(weigh(counts) @ axes.T)


def _plsi(counts: sp.csr_array) -> Placing:
    """The cosine of the square roots of P(z|d) is the Bhattacharyya overlap of the two distributions."""
    components = EM.from_random(counts, PLSI_STATES, PLSI_BETA, seed=0).advance(PLSI_STEPS).components
    return lambda counts: np.sqrt(fold_in(counts, components, PLSI_BETA)) * (np.diff(counts.indptr) > 0)[:, None]
