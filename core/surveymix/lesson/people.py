"""The two parts of the lesson that show individual answers: the excerpt, and one respondent's arithmetic."""

from itertools import compress

import numpy as np
import scipy.sparse as sp

from surveymix.features.records import Features
from surveymix.lesson.cast import Cast
from surveymix.lesson.records import Excerpt, Followed, Frame, Marks, WorkedStep
from surveymix.models.em import EM
from surveymix.privacy.gate import Gate
from surveymix.reading.survey import Survey

PEOPLE, QUESTIONS, MATRIX_ROWS = 6, 2, 10
READABLE_TERMS = 5  # an answer with about this many fits on two lines
FOLLOWED_STEPS, FOLLOWED_TERMS = 16, 5


def excerpt_of(survey: Survey, features: Features, cast: Cast, end: Frame, gate: Gate) -> Excerpt:
    """Typical members of each state in turn, on the most telling fixed-choice questions and the most used open one."""
    opened = sorted(
        (one for one in features.open if not gate.withholds(one.question)), key=lambda one: -one.counts.nnz
    )[:1]
    counts = opened[0].counts[cast.rows][:, cast.terms] if opened else cast.blocks.words

    fitness = end.memberships.max(axis=1) - 0.1 * np.abs(np.log(counts.sum(axis=1).clip(0.01) / READABLE_TERMS))
    for one in opened:  # a confidential answer comes last, since even its words would show in H
        fitness -= 10 * ~survey.table[one.question.columns[0]].iloc[cast.rows].map(gate.may_quote).to_numpy(bool)
    ranked = np.argsort(-fitness, kind="stable")
    turns = [np.count_nonzero(end.labels[ranked[:place]] == end.labels[row]) for place, row in enumerate(ranked)]
    rows = ranked[np.argsort(turns, kind="stable")[:PEOPLE]]
    rows = np.roll(rows, -np.argmax(end.labels[rows] == 0))  # the formulas are worked for the first person and state

    marking = [term[0] for marks in end.marks for term, _share in marks.choices]
    asked = [name[0] for name in cast.names[: cast.n_options]]
    titles = sorted(dict.fromkeys(compress(asked, cast.shown)), key=lambda title: -marking.count(title))[:QUESTIONS]
    ticked = np.where([title in titles for title in asked], cast.blocks.choices[rows].toarray(), 0)
    written = np.where(cast.shown[cast.n_options :], counts[rows].toarray(), 0)
    options, terms = np.sort(_commonest(ticked, cast.blocks.choices)), _commonest(written, counts)

    def answers(index: int) -> list[str]:
        chosen = [cast.names[column] for column in np.flatnonzero(ticked[index])]
        texts = [survey.table[one.question.columns[0]].iloc[cast.rows[rows[index]]] for one in opened]
        return [
            *(", ".join(term[1] for term in chosen if term[0] == title) for title in titles),
            *map(gate.quote, texts),
        ]

    return Excerpt(
        rows=rows.tolist(),
        questions=[*titles, *(gate.text(one.question.name) for one in opened)],
        answers=[answers(index) for index in range(len(rows))],
        options=[cast.names[column] for column in options],
        choices=ticked[:, options],
        terms=[cast.names[cast.n_options + column] for column in terms],
        words=written[:, terms],
    )


def follow(cast: Cast, em: EM, row: int, marks: Marks) -> Followed | None:
    """Works through equations 14 to 16 for one response, beside the first steps of a fresh, untempered `em`.

    The terms among `marks` are shown first, because their shares change most.
    """
    counts = em.counts[[row]].toarray()[0].astype(float)
    own = np.flatnonzero(counts * cast.shown)
    if not len(own):  # all that the respondent gave is masked, or has no weight
        return None
    marked = {term for term, _share in marks.words + marks.choices}
    own = own[np.lexsort((-em.counts.sum(axis=0)[own], [cast.names[column] not in marked for column in own]))]
    words = own[own >= cast.n_options]
    choices = own[own < cast.n_options][: max(2, FOLLOWED_TERMS - len(words))]
    shown = np.concatenate([words[: FOLLOWED_TERMS - len(choices)], choices])
    users, lengths = em.counts[:, shown[:1]].toarray()[:, 0], em.counts.sum(axis=1)

    steps = []
    for _step in range(FOLLOWED_STEPS):
        memberships, likings = em.memberships.astype(float), em.components.T.astype(float)
        posteriors = _shares(memberships[row] * likings)
        em.advance(1)
        steps.append(
            WorkedStep(
                before=memberships[row],
                likings=likings[shown],
                posteriors=posteriors[shown],
                gathered=counts @ posteriors,
                after=em.memberships[row],
                term_gathered=float(users @ _shares(memberships * likings[shown[0]])[:, 0]),
                state_gathered=float(lengths @ em.memberships[:, 0]),
                new_liking=float(em.components[0, shown[0]]),
            )
        )
    return Followed(row, [cast.names[column] for column in shown], counts[shown], counts.sum(), steps)


def _commonest(excerpt: np.ndarray, whole: sp.csr_array) -> np.ndarray:
    """The columns that most rows of the excerpt use. Ties go to those commonest in the whole survey."""
    users = np.count_nonzero(excerpt, axis=0)
    return np.lexsort((-whole.sum(axis=0), -users))[: min(MATRIX_ROWS, np.count_nonzero(users))]


def _shares(rows: np.ndarray) -> np.ndarray:
    return rows / rows.sum(axis=1, keepdims=True)
