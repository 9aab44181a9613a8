"""The numbers behind the two pictures of a clustering: where its members lie, and one of the EM runs that made it."""

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.evaluation.resemblance import resemblance
from surveymix.features.records import Features
from surveymix.models import consensus, paper
from surveymix.models.arrangement import arrange
from surveymix.models.clustering import fit
from surveymix.models.em import EMPath, record_path
from surveymix.models.general_factor import factor_scores
from surveymix.models.records import Blocks, Clustering, Settings, View
from surveymix.models.weighting import one_hot

MOST_ANIMATED = 1_500


@stage(size=4)
def positions(
    features: Features, settings: Settings, clustering: Clustering, rows: np.ndarray | None = None
) -> np.ndarray:
    """Place responses in the plane that best tells the clusters apart, by the scores whose gaps the verdict tests.

    Parameters
    ----------
    rows : ndarray, optional
        The file's rows to place; by default all. Memory grows with their number, so sample a large survey.

    Returns
    -------
    ndarray of shape (rows, 2)
        Both axes have one scale. The first is the main direction, with higher ratings to the right.
    """
    rows = np.arange(features.size) if rows is None else rows
    arrangement = arrange(features, settings.effective.choice_weight)
    fitted = np.flatnonzero(np.isin(arrangement.rows, rows))
    if len(fitted) < 2:
        return np.zeros((len(rows), 2))
    labels = clustering.labels[arrangement.rows[fitted]]
    with consensus.one_thread():
        points = _plane(arrangement.blocks.take(fitted), labels, settings.effective.view)

    # Whoever gave none of the answers in use lies between the centres, as their memberships say.
    members = one_hot(labels, clustering.n_clusters)
    centres = members.T @ points / np.maximum(members.sum(axis=0), 1)[:, None]
    place = pd.Index(arrangement.rows[fitted]).get_indexer(rows)
    return np.where(place[:, None] >= 0, points[place], clustering.memberships[rows] @ centres)


@stage(size=4)
def em_run(features: Features, settings: Settings, frames: int = 24) -> EMPath | None:
    """Return a run that made the clusters: the consensus's first, or the paper's only one. None without EM."""
    fitted = fit(features, settings) if settings.uses_states else None
    if isinstance(fitted, consensus.ConsensusFit):
        em, steps, rows = fitted.runs.start(0), consensus.STEPS, fitted.arrangement.rows[fitted.sample]
    elif fitted:
        em, steps, rows = paper.start_run(fitted.arrangement, settings), paper.STEPS, fitted.arrangement.rows
    else:
        return None
    shown = np.sort(rows[consensus.random_rows(len(rows), MOST_ANIMATED)])
    return record_path(em, steps, frames, rows, shown)


def _plane(blocks: Blocks, labels: np.ndarray, view: View) -> np.ndarray:
    """Project on the principal axes of the clusters' centres. Two centres span only the first."""
    found = resemblance(blocks, labels, view)
    scores = found.scores - found.scores.mean(axis=1, keepdims=True)
    scores -= scores.mean(axis=0)
    products = found.members.T @ scores / found.members.sum(axis=0)[:, None]  # of the centres with each other
    products -= products.mean(axis=0)
    values, vectors = np.linalg.eigh(products + products.T)
    points = (scores @ vectors / np.sqrt(abs(values) + 1e-12))[:, ::-1][:, :2]
    if len(values) < 3:
        points = np.column_stack([points[:, 0], np.zeros(len(points))])
    # An axis has no sign of its own: higher ratings, or else the largest cluster, go right and up.
    lead = factor_scores(blocks) + 1e-3 * found.members[:, 0]
    return points * np.where(lead @ (points - points.mean(axis=0)) < 0, -1, 1)
