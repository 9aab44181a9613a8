"""How much each respondent resembles each cluster. The verdict tests these scores, and the picture draws them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from surveymix.models.general_factor import centred_within, factor_bands
from surveymix.models.records import Blocks, View
from surveymix.models.weighting import one_hot, weighted


@dataclass(frozen=True, eq=False)
class Resemblance:
    """Scores against each cluster's mean. A member is left out of that mean, or any clusters would stand apart."""

    by_question: np.ndarray  # responses x questions x clusters; the words are the last question
    amounts: np.ndarray  # responses x questions: how much each gave, where 1 is the average
    members: np.ndarray  # responses x clusters, 0 or 1

    @property
    def coherence(self) -> np.ndarray:
        """How far different questions draw the same people to the same clusters: of the choices, the words, and both.

        A split on one question alone scores nothing, and nor do shared blanks.
        """
        pulls = self.by_question * np.sqrt(self.members.sum(axis=0))
        choices = pulls[:, :-1]
        within_questions = np.sum(choices**2)
        of_choices = np.sum(choices.sum(axis=1) ** 2) - within_questions
        return np.array([of_choices, np.sum(pulls[:, -1] ** 2), np.sum(pulls.sum(axis=1) ** 2) - within_questions])

    @property
    def scores(self) -> np.ndarray:
        """Responses x clusters, over all questions, scaled up for those who left telling questions blank."""
        telling = np.einsum("iqc,ic->q", self.by_question, self.members).clip(1e-9)
        return self.by_question.sum(axis=1) / np.maximum(self.amounts @ telling / telling.sum(), 0.5)[:, None]

    @cached_property
    def gaps(self) -> np.ndarray:
        """Clusters x clusters: on the line between two, the distance of their means over the sum of their spreads.

        It is about 1.3 for the halves of a bell curve, and √3 for those of a flat spread. The diagonal is infinite.
        """
        scores = self.scores
        leads = [scores[inside, own, None] - scores[inside] for own, inside in enumerate(self.members.T > 0)]
        means, spreads = (np.array([measure(lead, axis=0) for lead in leads]) for measure in (np.mean, np.std))
        gaps = (means + means.T) / (spreads + spreads.T + 1e-3 * scores.std() + 1e-12)
        np.fill_diagonal(gaps, np.inf)
        return gaps


def resemblance(blocks: Blocks, labels: np.ndarray, view: View = "all") -> Resemblance:
    """Multiply each response's residuals by each cluster's mean residuals. Clusters with no member are left out.

    A residual is the use of a column beyond what the amount given to its question leads one to expect, so a blank has
    none. Each column of residuals has length 1. They are dense, so their products are expanded into sparse terms.
    """
    present, labels = np.unique(labels, return_inverse=True)
    members = one_hot(labels, len(present)).astype(float)
    counts, part = weighted(blocks)
    counts = counts.astype(float)
    columns, n_parts = np.arange(len(part)), blocks.n_questions + 1

    def by_part(*values: np.ndarray) -> sp.csr_array:
        """Columns x (questions x values): each column's values in the place of its question."""
        table = np.column_stack(values)
        width = table.shape[1]
        cells = table.ravel(), (part[:, None] * width + np.arange(width)).ravel(), np.arange(len(part) + 1) * width
        return sp.csr_array(cells, shape=(len(part), n_parts * width))

    in_part = by_part(np.ones(len(part)))
    amounts = (counts @ in_part).toarray()
    rates = counts.sum(axis=0) / np.maximum(amounts.sum(axis=0), 1e-9)[part]
    squares = counts**2
    overlaps = (counts.T @ amounts)[columns, part]
    lengths = squares.sum(axis=0) - 2 * rates * overlaps + rates**2 * (amounts**2).sum(axis=0)[part]
    weights = 1 / np.maximum(lengths, 1e-6)

    totals = counts.T @ members - rates[:, None] * (amounts.T @ members)[part]
    directions = weights[:, None] * np.column_stack([totals, rates])
    observed = (counts @ by_part(directions)).toarray().reshape(blocks.size, n_parts, -1)
    expected = amounts[:, :, None] * (in_part.T @ (rates[:, None] * directions))
    with_totals = (observed - expected)[:, :, :-1]
    with_self = (squares @ by_part(weights)).toarray() - amounts * (2 * observed - expected)[:, :, -1]
    others = np.maximum(members.sum(axis=0) - members, 1)
    with_others = (with_totals - with_self[:, :, None] * members[:, None]) / others[:, None]
    if view == "beyond_overall":
        with_others = centred_within(factor_bands(blocks), with_others)
    return Resemblance(with_others, amounts / np.maximum(amounts.mean(axis=0), 1e-9), members)
