"""The sample of a survey that a lesson uses, and the state of an EM run as a picture of it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import rel_entr

from surveymix.errors import SurveyError
from surveymix.evaluation.scores import clustering_error
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.lesson.records import Frame, KeyTerms, Term
from surveymix.models.arrangement import arrange
from surveymix.models.em import EM
from surveymix.models.records import Blocks
from surveymix.models.weighting import raw_counts
from surveymix.privacy.gate import Gate
from surveymix.reading.answers import told_apart

MOST_RESPONSES = 300  # more points cannot be told apart on a projector
MOST_STATES = 6  # and most true groups: more columns of numbers do not fit on a slide
SHOWN_WORDS, SHOWN_CHOICES = 7, 3


@dataclass(frozen=True, eq=False)
class Sample:
    blocks: Blocks
    rows: np.ndarray  # their rows in the file
    terms: np.ndarray  # the columns of H, among the whole survey's
    names: list[Term]  # the columns of G, then those of H; the options are masked
    shown: np.ndarray  # columns, bool: false for a hidden word, and for the options of a question about people
    classes: list[str]
    truth: np.ndarray  # responses: an index into `classes`, or -1

    @property
    def n_options(self) -> int:
        return self.blocks.choices.shape[1]

    @property
    def has_both(self) -> bool:
        return bool(self.blocks.choices.nnz and self.blocks.words.nnz)

    def counts(self, choice_weight: float) -> sp.csr_array:
        """Return λG beside (1 − λ)H. A survey with only one block uses that block, whatever λ is."""
        return raw_counts(replace(self.blocks, choice_weight=choice_weight) if self.has_both else self.blocks)

    def frame(self, em: EM) -> Frame:
        memberships = em.memberships.astype(float)
        labels = np.where(np.ptp(memberships, axis=1) > 0, memberships.argmax(axis=1), -1)
        states = list(range(em.n_states))
        return Frame(states, memberships, labels, self._key_terms(em), em.log_likelihood(), self.error(labels))

    def error(self, labels: np.ndarray) -> float | None:
        known = np.array([*self.classes, ""])[self.truth]
        return clustering_error(known, labels) if np.any((self.truth >= 0) & (labels >= 0)) else None

    def _key_terms(self, em: EM) -> list[KeyTerms]:
        """Return each state's top terms by P(t|z) log(P(t|z) / P(t)). By P(t|z) alone, all would be alike."""
        sizes, components = em.counts.sum(axis=1) @ em.memberships.astype(float), em.components
        joint = components * sizes[:, None] / sizes.sum()
        overall = joint.sum(axis=0)
        strengths = rel_entr(components, overall) * (self.shown & (em.counts.sum(axis=0) > 0))

        def strongest(state: int, block: slice, most: int) -> list[tuple[Term, float]]:
            columns = block.start + np.argsort(-strengths[state, block], kind="stable")[:most]
            return [(self.names[t], round(joint[state, t] / overall[t], 2)) for t in columns if strengths[state, t] > 0]

        options, words = slice(0, self.n_options), slice(self.n_options, None)
        return [
            KeyTerms(strongest(state, words, SHOWN_WORDS), strongest(state, options, SHOWN_CHOICES))
            for state in range(em.n_states)
        ]


def draw_sample(features: Features, known: np.ndarray | None, gate: Gate) -> Sample:
    everyone = arrange(features, 0.5)
    if everyone.distinct < MOST_STATES:
        raise SurveyError(
            _(
                "The lesson needs at least {least} different responses, and this survey has {count}. "
                "Use more columns, or choose an example.",
                least=MOST_STATES,
                count=everyone.distinct,
            )
        )
    drawn = np.random.default_rng(0).permutation(everyone.blocks.size)[:MOST_RESPONSES]
    blocks, rows = everyone.blocks.take(drawn), everyone.rows[drawn]
    classes = [] if known is None else sorted(set(known[rows].tolist()) - {""})
    if known is not None and not 2 <= len(classes) <= MOST_STATES:
        raise SurveyError(
            _(
                "The lesson can show 2 to {most} true groups, and this column has {count}. Choose another column.",
                most=MOST_STATES,
                count=len(classes),
            )
        )
    truth = np.full(len(rows), -1) if known is None else pd.Index(classes).get_indexer(pd.Index(known[rows]))

    # Most of a large survey's vocabulary is missing from the sample, and would slow every step.
    terms = np.unique(blocks.words.indices)
    words = [features.terms[column] for column in terms]
    headings = gate.labels(told_apart(one.question.name for one in features.coded))
    masked = {
        (one.question.title, option): (heading, label)
        for one, heading in zip(features.coded, headings, strict=True)
        for option, label in zip(one.options, gate.labels(one.options), strict=True)
    }
    options = [masked[name] for name in blocks.option_names]
    withheld = {one.question.title for one in features.coded if gate.withholds(one.question)}
    shown = np.array(
        [title not in withheld for title, _option in blocks.option_names] + [not gate.hides(word) for word in words]
    )
    return Sample(replace(blocks, words=blocks.words[:, terms]), rows, terms, [*options, *words], shown, classes, truth)
