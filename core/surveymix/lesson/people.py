"""The two parts of the lesson that show individual answers: the excerpt, and one respondent's arithmetic."""

from itertools import compress

import numpy as np
import scipy.sparse as sp

from surveymix.features.records import Features
from surveymix.lesson.records import Excerpt, Followed, Frame, KeyTerms, WorkedStep
from surveymix.lesson.sample import Sample
from surveymix.models.em import EM
from surveymix.privacy.gate import Gate
from surveymix.reading.survey import Survey

PEOPLE, QUESTIONS, MATRIX_ROWS = 6, 2, 10
READABLE_TERMS = 5  # an answer with about this many fits on two lines
FOLLOWED_STEPS, FOLLOWED_TERMS = 16, 5


def excerpt_of(survey: Survey, features: Features, sample: Sample, end: Frame, gate: Gate) -> Excerpt:
    """Return typical members' answers to the most telling fixed-choice questions and the most used open one."""
    opened = sorted(
        (one for one in features.open if not gate.withholds(one.question)), key=lambda one: -one.counts.nnz
    )[:1]
    counts = opened[0].counts[sample.rows][:, sample.terms] if opened else sample.blocks.words

    fitness = end.memberships.max(axis=1) - 0.1 * np.abs(np.log(counts.sum(axis=1).clip(0.01) / READABLE_TERMS))
    for one in opened:  # a confidential answer comes last, since even its words would show in H
        fitness -= 10 * ~survey.table[one.question.columns[0]].iloc[sample.rows].map(gate.may_quote).to_numpy(bool)
    ranked = np.argsort(-fitness, kind="stable")
    turns = [np.count_nonzero(end.labels[ranked[:place]] == end.labels[row]) for place, row in enumerate(ranked)]
    rows = ranked[np.argsort(turns, kind="stable")[:PEOPLE]]
    rows = np.roll(rows, -np.argmax(end.labels[rows] == 0))  # the formulas are worked for the first person and state

    telling = [term[0] for key_terms in end.key_terms for term, _share in key_terms.choices]
    asked = [name[0] for name in sample.names[: sample.n_options]]
    titles = sorted(dict.fromkeys(compress(asked, sample.shown)), key=lambda title: -telling.count(title))[:QUESTIONS]
    ticked = np.where([title in titles for title in asked], sample.blocks.choices[rows].toarray(), 0)
    written = np.where(sample.shown[sample.n_options :], counts[rows].toarray(), 0)
    options, terms = np.sort(_commonest(ticked, sample.blocks.choices)), _commonest(written, counts)

    def answers(index: int) -> list[str]:
        chosen = [sample.names[column] for column in np.flatnonzero(ticked[index])]
        texts = [survey.table[one.question.columns[0]].iloc[sample.rows[rows[index]]] for one in opened]
        return [
            *(", ".join(term[1] for term in chosen if term[0] == title) for title in titles),
            *map(gate.quote, texts),
        ]

    return Excerpt(
        rows=rows.tolist(),
        questions=[*titles, *(gate.text(one.question.name) for one in opened)],
        answers=[answers(index) for index in range(len(rows))],
        options=[sample.names[column] for column in options],
        choices=ticked[:, options],
        terms=[sample.names[sample.n_options + column] for column in terms],
        words=written[:, terms],
    )


def follow(sample: Sample, em: EM, row: int, key_terms: KeyTerms) -> Followed | None:
    """Work through equations 14 to 16 for one response, beside the first steps of a fresh, untempered `em`.

    The terms among `key_terms` are shown first, because their shares change most.
    """
    counts = em.counts[[row]].toarray()[0].astype(float)
    own = np.flatnonzero(counts * sample.shown)
    if not len(own):  # all that the respondent gave is masked, or has no weight
        return None
    key = {term for term, _share in key_terms.words + key_terms.choices}
    own = own[np.lexsort((-em.counts.sum(axis=0)[own], [sample.names[column] not in key for column in own]))]
    words = own[own >= sample.n_options]
    choices = own[own < sample.n_options][: max(2, FOLLOWED_TERMS - len(words))]
    shown = np.concatenate([words[: FOLLOWED_TERMS - len(choices)], choices])
    users, lengths = em.counts[:, shown[:1]].toarray()[:, 0], em.counts.sum(axis=1)

    steps = []
    for _step in range(FOLLOWED_STEPS):
        memberships, components = em.memberships.astype(float), em.components.T.astype(float)
        posteriors = _shares(memberships[row] * components)
        em.advance(1)
        steps.append(
            WorkedStep(
                before=memberships[row],
                components=components[shown],
                posteriors=posteriors[shown],
                gathered=counts @ posteriors,
                after=em.memberships[row],
                term_gathered=float(users @ _shares(memberships * components[shown[0]])[:, 0]),
                state_gathered=float(lengths @ em.memberships[:, 0]),
                new_component=float(em.components[0, shown[0]]),
            )
        )
    return Followed(row, [sample.names[column] for column in shown], counts[shown], counts.sum(), steps)


def _commonest(excerpt: np.ndarray, whole: sp.csr_array) -> np.ndarray:
    """The columns that most rows of the excerpt use. Ties go to those commonest in the whole survey."""
    users = np.count_nonzero(excerpt, axis=0)
    return np.lexsort((-whole.sum(axis=0), -users))[: min(MATRIX_ROWS, np.count_nonzero(users))]


def _shares(rows: np.ndarray) -> np.ndarray:
    return rows / rows.sum(axis=1, keepdims=True)
