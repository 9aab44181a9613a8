"""The points that no codebook has: short sentences that several people said in much the same words."""

import numpy as np
import scipy.sparse as sp

from surveymix.privacy.gate import gate_of
from surveymix.text.quotes import NEEDS_CONTEXT
from surveymix.themes.clauses import Clauses, Features
from surveymix.wording import width

ALIKE = 0.34  # the similarity from which a clause says what a statement says
SATURATION = 0.3  # beyond ALIKE. A closer fit comes of the same words, and means no more
LEAST_SUPPORT = 0.07  # beyond ALIKE, on average
SAME = 0.65  # the cosine between two statements' mean clauses from which they say the same
MOST_COMPARED = 1_500  # sentences that may become a statement
WIDEST, BRIEF = 90, 35  # of a statement, in Latin letters
MOST_STATEMENTS = 20
CHUNK = 5_000


def find_statements(clauses: Clauses, may_join: np.ndarray, may_lead: np.ndarray) -> dict[str, np.ndarray]:
    """Return each statement with the places of its clauses, its own first. The masks are over the texts.

    This is greedy facility location: the next statement is the one that best stands for the clauses not yet spoken
    for. Each clause then goes to the statement that it is most like.
    """
    drawn = clauses.sample(len(clauses.texts))[0]
    candidates = drawn[may_lead[drawn]]
    candidates = np.sort([at for at in candidates.tolist() if _stands_alone(clauses.texts[at])][:MOST_COMPARED])
    if not candidates.size:
        return {}
    free, features = np.flatnonzero(may_join), clauses.features.centred_on(may_join)
    parts = (features[part].saying(features[candidates]) for part in np.array_split(free, len(free) // CHUNK + 1))
    fits = sp.vstack([sp.csr_array(np.maximum(part - ALIKE, 0)) for part in parts], format="csc")
    writers, gains = clauses.writers.tocsc()[:, free], fits.minimum(SATURATION)
    waiting, chosen = writers.sum(axis=0), list[int]()
    appeal = np.minimum(BRIEF / np.array([width(clauses.texts[at]) for at in candidates]), 1) ** 0.5

    def is_shared(rows: np.ndarray) -> bool:
        return len(np.unique(writers[:, rows].indices)) >= clauses.fewest_people

    for _ in range(3 * MOST_STATEMENTS):
        worth = (waiting @ gains) * appeal * (waiting[free.searchsorted(candidates)] > 0)
        if len(chosen) == MOST_STATEMENTS or worth[best := int(worth.argmax())] <= 0:
            break
        own, appeal[best] = fits[:, [best]].indices, 0
        own, text = own[waiting[own] > 0], clauses.texts[candidates[best]]
        # A statement that the others only just resemble names a wider group than it speaks for.
        support = (waiting[own] * gains[:, [best]].toarray()[own, 0]).sum() - SATURATION
        if is_shared(own) and support >= LEAST_SUPPORT * (waiting[own].sum() - 1) and _may_name(clauses, text):
            waiting[own] = 0
            chosen.append(best)
    if not chosen:
        return {}
    nearest = np.column_stack([np.zeros(len(free)), fits[:, chosen].toarray()]).argmax(axis=1) - 1
    members = [np.flatnonzero(nearest == at) for at in range(len(chosen))]
    groups: dict[str, np.ndarray] = {}
    for best, rows, twin in zip(chosen, members, _first_twins(features[free], members), strict=True):
        name = as_name(clauses.texts[candidates[chosen[twin]]])
        groups[name] = np.append(groups.get(name, rows[:0]), rows[np.argsort(free[rows] != candidates[best])])
    return {name: free[rows] for name, rows in groups.items() if is_shared(rows)}


def statement_for(clauses: Clauses, places: np.ndarray) -> str:
    """Return the short clause that best stands for some, as a name; "" if none will do."""
    features = clauses.features[places]
    ranked = (
        clauses.texts[places[at]]
        for at in np.argsort(-features.sums([np.arange(len(places))]).similarity(features)[0], kind="stable")
    )
    return next((as_name(text) for text in ranked if _stands_alone(text) and _may_name(clauses, text)), "")


def as_name(text: str) -> str:
    """Return a sentence or a word as a theme's name."""
    name = text.strip(' -,.;:!"、。！') or text
    return name.capitalize() if name.isupper() and name.isascii() and len(name) > 4 else name[:1].upper() + name[1:]


def _first_twins(features: Features, groups: list[np.ndarray]) -> list[int]:
    """For each group of rows, the first group that says the same, which may be itself."""
    sums = features.sums(groups)
    products = sums.similarity(sums)
    cosines = products / np.sqrt(np.outer(products.diagonal(), products.diagonal()) + 1e-9)
    twins: list[int] = []
    for at, row in enumerate(cosines):
        twins.append(next((first for first in twins if row[first] > SAME), at))
    return twins


def _stands_alone(text: str) -> bool:
    """Whether a clause is short, and makes sense without its neighbours."""
    return len(text) <= WIDEST and width(text) <= WIDEST and not NEEDS_CONTEXT.search(text)


def _may_name(clauses: Clauses, text: str) -> bool:
    gate = gate_of(clauses.survey)
    return gate.may_quote(text) and gate.text(text) == text
