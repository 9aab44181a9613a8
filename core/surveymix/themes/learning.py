"""Learning a theme from clauses whose place is known: last term's, or those of people whom the user has checked.

A theme is held as margins: one number a clause, positive where the clause is in it. Both kinds of learning are the
mean of a Gaussian process on the clauses' similarity.
"""

from collections.abc import Mapping

import numpy as np

from surveymix.themes.clauses import Clauses, Features

DECIDED = 9.0  # the margin of a clause that a person placed, which no learning moves
SURE_IN, SURE_OUT = 0.4, 0.25  # how far from the threshold a known clause should lie. Most errors are people left out
NOISE = 0.6
SHARED = 0.03  # the kernel of unlike clauses, by which a run of like answers moves the threshold itself
LEAST_SCORE = 0.2
LEAST_MARGIN = 0.005
GUESS_NOISE = 3.0  # as NOISE, for a place that nobody has checked
SMOOTHED = 400  # rows on either side of the threshold


def margins_around(clauses: Clauses, members: np.ndarray) -> np.ndarray:
    """Return a margin for each text: positive for exactly these places, and the higher the more like them it is."""
    if not members.size:
        return np.full(len(clauses.texts), -SURE_OUT)
    closeness = clauses.features.similarity(clauses.features.sums([members]))[:, 0] / len(members)
    margins = closeness - np.quantile(closeness, 1 - len(members) / len(closeness))
    is_member = np.isin(np.arange(len(margins)), members)
    return np.where(is_member, np.maximum(margins + SHARED, LEAST_MARGIN), np.minimum(margins - SHARED, -LEAST_MARGIN))


def margins_learnt(clauses: Clauses, known: Features, is_member: np.ndarray) -> np.ndarray:
    """Return a margin for each text, learnt from known members and others.

    The threshold is the one at which the known clauses, each judged without itself, give their true count. So a
    count means the same as it did in the answers that they came from.
    """
    dual, _held_out, threshold = _fit(known, is_member, NOISE)
    return _kernel(clauses.features, known) @ dual - max(threshold, LEAST_SCORE)


def correction(clauses: Clauses, known: Features, margins: np.ndarray, is_member: np.ndarray) -> np.ndarray:
    """Return what to add to each text's margin, given the `margins` and the true places of some known clauses."""
    errors = np.where(is_member, np.maximum(SURE_IN - margins, 0), np.minimum(-SURE_OUT - margins, 0))
    return _kernel(clauses.features, known) @ np.linalg.solve(
        _kernel(known, known) + NOISE * np.eye(len(errors)), errors
    )


def after_answers(clauses: Clauses, margins: np.ndarray, shown: np.ndarray, answers: Mapping[int, bool]) -> np.ndarray:
    """Return the margins of the corpus's rows, once it is known whether some responses make the point.

    `shown` are the rows that the answers are about, and `answers` are by response.
    """
    margins = _smoothed(clauses, margins)
    rows, says_it = _telling_rows(clauses, margins, shown, answers)
    if rows.size:
        shift = correction(clauses, clauses.features[clauses.ids[rows]], margins[rows].clip(-1, 1), says_it)
        margins = np.where(np.abs(margins) < DECIDED, margins + clauses.by_row(shift, 0), margins)
    return with_answers(clauses, margins, shown, answers)


def with_answers(clauses: Clauses, margins: np.ndarray, shown: np.ndarray, answers: Mapping[int, bool]) -> np.ndarray:
    """Return the margins of the corpus's rows, with the answers made final and nobody else moved."""
    rows, says_it = _telling_rows(clauses, margins, shown, answers)
    margins = margins.copy()
    margins[rows] = decided(margins[rows], says_it)
    return margins


def decided(margins: np.ndarray, is_member: np.ndarray | bool) -> np.ndarray:
    """Return the margins of clauses that a person has put in a theme, or out of it."""
    return np.where(is_member, 2 * DECIDED + undecided(margins), -DECIDED)


def undecided(margins: np.ndarray) -> np.ndarray:
    """Return the margins that clauses had before anyone decided them, by which the aptest are quoted."""
    return np.where(margins > DECIDED, margins - 2 * DECIDED, margins).clip(-4, 1)


def _fit(known: Features, is_member: np.ndarray, noise: float) -> tuple[np.ndarray, np.ndarray, float]:
    """Return the dual weights, each clause's score without itself, and the threshold that gives the true count."""
    inverse = np.linalg.inv(_kernel(known, known) + noise * np.eye(len(is_member)))
    dual = inverse @ is_member
    held_out = is_member - dual / np.diag(inverse)
    return dual, held_out, np.sort(held_out)[::-1][is_member.sum() - 1 : is_member.sum() + 1].mean()


def _smoothed(clauses: Clauses, margins: np.ndarray) -> np.ndarray:
    """Average each margin with what the other clauses' places predict for it. No clause changes sides."""
    rows = np.flatnonzero((clauses.ids >= 0) & (np.abs(margins) < DECIDED))
    rows = rows[np.argsort(-margins[rows], kind="stable")]
    n_members = np.count_nonzero(margins[rows] > 0)
    if not n_members:
        return margins
    rows = rows[max(n_members - SMOOTHED, 0) : n_members + SMOOTHED]
    is_member = margins[rows] > 0
    _dual, held_out, threshold = _fit(clauses.features[clauses.ids[rows]], is_member, GUESS_NOISE)
    sides, margins = np.where(is_member, 1, -1), margins.copy()
    margins[rows] = sides * np.maximum(sides * (margins[rows] + held_out - threshold) / 2, LEAST_MARGIN)
    return margins


def _telling_rows(
    clauses: Clauses, margins: np.ndarray, shown: np.ndarray, answers: Mapping[int, bool]
) -> tuple[np.ndarray, np.ndarray]:
    """A no speaks for all of a person's clauses, and a yes for the likeliest one."""
    responses = clauses.corpus.responses
    rows = shown[np.lexsort((-margins[shown], responses[shown]))]
    says_it = np.array([answers[response] for response in responses[rows].tolist()], bool)
    kept = ~says_it | (np.diff(responses[rows], prepend=-1) > 0)
    return rows[kept], says_it[kept]


def _kernel(first: Features, second: Features) -> np.ndarray:
    return first.similarity(second) + SHARED
