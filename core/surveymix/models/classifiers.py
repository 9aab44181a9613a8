"""The five classification methods behind one interface."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from surveymix.errors import SurveyError
from surveymix.features.records import Features
from surveymix.language import Message, _
from surveymix.models.arrangement import arrange
from surveymix.models.blend import Blend
from surveymix.models.em import EM, EMPath, record_path
from surveymix.models.kmeans import centroid_cosines, soften, unit_vectors
from surveymix.models.paper import BETA, STEPS, seeded_run
from surveymix.models.records import Blocks, ClassifierMethod, Settings, check
from surveymix.models.weighting import one_hot, raw_counts
from surveymix.progress import Progress, unwatched

MOST_CATEGORIES = 100
LSI_SHARE = 0.7  # of the squared singular values
LSI_MOST_DIMENSIONS = 200  # a large survey would need thousands to reach that share
PLSI_STATES = 10

# From targets (documents x categories: 1 at each label, and a label in each category) to memberships of that shape.
Learner = Callable[[np.ndarray], np.ndarray]

METHOD_NAMES: dict[ClassifierMethod, Message] = {
    "blend": Message("Blend (the default)"),
    "plsi": Message("Seeded PLSI (the 2004 paper)"),
    "vs": Message("Vector space (VS)"),
    "lsi": Message("LSI"),
    "plsi10": Message("PLSI with 10 states"),
}


@dataclass(frozen=True, eq=False)
class Classifier:
    """A survey made ready to be classified, again and again as its labels change.

    `given` below is each response's category, counted from 0, or -1 for none.
    """

    blocks: Blocks  # the documents: responses with a usable answer, then the descriptions
    rows: np.ndarray  # the file's row for each of those responses
    silent: np.ndarray  # the file's other rows
    described: np.ndarray  # the category of each description
    n_categories: int
    learner: Learner

    def memberships(self, given: np.ndarray) -> np.ndarray:
        """Responses x categories, as the model sees them: even a labelled response may lean elsewhere."""
        targets = self._targets(given)
        taught = np.flatnonzero(targets.any(axis=0))
        found = np.tile(self._for_the_silent(given), (len(given), 1))
        if len(taught):
            found[self.rows] = 0
            found[np.ix_(self.rows, taught)] = (
                self.learner(targets[:, taught])[: len(self.rows)] if len(taught) > 1 else 1
            )
        return found / found.sum(axis=1, keepdims=True)

    def em_path(
        self, given: np.ndarray, last_step: int = STEPS, frames: int = 40, rows: np.ndarray | None = None
    ) -> EMPath:
        """The paper's seeded run, for the file's `rows` (default: all)."""
        shown = np.arange(len(given)) if rows is None else rows
        return record_path(
            seeded_run(raw_counts(self.blocks), self._targets(given)), last_step, frames, self.rows, shown
        )

    def _targets(self, given: np.ndarray) -> np.ndarray:
        return one_hot(np.concatenate([given[self.rows], self.described]), self.n_categories)

    def _for_the_silent(self, given: np.ndarray) -> np.ndarray:
        """Return the memberships of an empty response: by the labels of other empty ones, or else by all labels."""
        silent, everyone = (one_hot(some, self.n_categories).sum(axis=0) for some in (given[self.silent], given))
        return silent + (everyone + 1.0) / (everyone + 1.0).sum()


def prepare(
    features: Features,
    n_categories: int,
    method: ClassifierMethod = "blend",
    choice_weight: float = 0.5,
    seed: int = 0,
    descriptions: dict[int, sp.csr_array] | None = None,
    progress: Progress = unwatched,
    meanings: np.ndarray | None = None,
) -> Classifier:
    """Return a classifier, with all the work done that does not depend on the labels.

    `descriptions` holds, by category, the term counts (1 x terms) of sentences that count as one more example.
    `meanings` holds a sentence vector for each row of the file, and then for each description.
    """
    if method not in METHOD_NAMES:
        raise SurveyError(
            _("There is no method “{name}”. Choose from {methods}.", name=method, methods=", ".join(METHOD_NAMES))
        )
    check(Settings(1, choice_weight, seed=seed))
    arrangement = arrange(features, choice_weight)
    blocks, descriptions = arrangement.blocks, descriptions or {}
    if descriptions:
        if not blocks.words.shape[1]:
            raise SurveyError(_("Descriptions work through the text, which λ = 1 leaves out. Lower λ."))
        no_choices = sp.csr_array((len(descriptions), blocks.choices.shape[1]), dtype=np.float32)
        blocks = replace(
            blocks,
            choices=sp.vstack([blocks.choices, no_choices], format="csr"),
            words=sp.vstack([blocks.words, *descriptions.values()], format="csr", dtype=np.float32),
        )
    if meanings is not None:
        meanings = np.vstack([meanings[arrangement.rows], meanings[features.size :]])
    learner = _learner(method, blocks, features.terms, meanings, seed, progress)
    silent = np.delete(np.arange(features.size), arrangement.rows)
    return Classifier(blocks, arrangement.rows, silent, np.fromiter(descriptions, int), n_categories, learner)


def number_categories(names: np.ndarray, more: Iterable[str] = ()) -> tuple[tuple[str, ...], np.ndarray]:
    """The sorted categories, and each response's place among them: -1 where its name is blank."""
    categories = tuple(sorted({*map(str, names), *more} - {""}))
    if not categories:
        raise SurveyError(_("No response has a label yet. Label a few responses in each of two or more categories."))
    if len(categories) == 1:
        raise SurveyError(
            _("“{name}” is the only category. Label a few responses with another one, too.", name=categories[0])
        )
    if len(categories) > MOST_CATEGORIES:
        raise SurveyError(
            _(
                "The labels name {count} categories, and the limit is {most}. Check that the column holds categories.",
                count=len(categories),
                most=MOST_CATEGORIES,
            )
        )
    return categories, pd.Index(categories).get_indexer(names)


def _learner(
    method: str, blocks: Blocks, terms: tuple[str, ...], meanings: np.ndarray | None, seed: int, progress: Progress
) -> Learner:
    """Return a method's learner. The three baselines (the paper's 4.2.1) are one rule in three spaces."""
    match method:
        case "blend":
            return Blend(blocks, terms, meanings, seed, progress)
        case "plsi":
            return partial(_seeded_plsi, raw_counts(blocks))
        case "vs":
            return partial(_nearest_mean, unit_vectors(blocks))
        case "lsi":
            return partial(_nearest_mean, _lsi_space(unit_vectors(blocks), seed))
        case _:
            run = EM.from_random(raw_counts(blocks), PLSI_STATES, BETA, seed).advance(STEPS)
            return partial(_nearest_mean, normalize(run.memberships))


def _seeded_plsi(counts: sp.csr_array, targets: np.ndarray) -> np.ndarray:
    return seeded_run(counts, targets).advance(STEPS).memberships


def _nearest_mean(vectors: sp.csr_array | np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Return memberships from each unit vector's cosine to the mean of each category's labelled documents."""
    return soften(centroid_cosines(vectors, targets))


def _lsi_space(vectors: sp.csr_array, seed: int) -> np.ndarray:
    left, values, _right = randomized_svd(vectors, min(LSI_MOST_DIMENSIONS, *vectors.shape), random_state=seed)
    dimensions = np.searchsorted(np.cumsum(values**2), LSI_SHARE * np.sum(vectors.data**2)) + 1
    return normalize((left * values)[:, :dimensions])
