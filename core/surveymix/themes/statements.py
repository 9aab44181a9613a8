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
NEAR_THE_MEAN, NEAR_THE_NAME = 0.3, 0.2  # what a clause in other words needs, to join a statement later
FIRMLY, FIRM_CLAUSES = 0.5, 3  # a statement takes such clauses only if so many say it so closely
SAME = 0.65  # the cosine between two statements' mean clauses from which they say the same
MOST_COMPARED = 1_500  # sentences that may become a statement
WIDEST, BRIEF = 90, 35  # of a statement, in Latin letters
NOT_PLAIN = 0.6  # the appeal of a statement that has its tone only from its question
MOST_STATEMENTS = 20
CHUNK = 5_000


def find_statements(
    clauses: Clauses, may_join: np.ndarray, may_lead: np.ndarray, is_plain: np.ndarray
) -> dict[str, np.ndarray]:
    """Return each statement with the places of its clauses, its own first. The masks are over the texts.

    Each clause goes to the seed that it is most like. A group is then named by the clause that it best agrees with.
    """
    drawn = clauses.sample(len(clauses.texts))[0]
    candidates = drawn[may_lead[drawn]]
    candidates = np.sort([at for at in candidates.tolist() if _stands_alone(clauses.texts[at])][:MOST_COMPARED])
    if not candidates.size:
        return {}
    free, features = np.flatnonzero(may_join), clauses.features.centred_on(may_join)
    parts = (features[part].saying(features[candidates]) for part in np.array_split(free, len(free) // CHUNK + 1))
    fits = sp.vstack([sp.csr_array(np.maximum(part - ALIKE, 0)) for part in parts], format="csc")
    brevity = np.minimum(BRIEF / np.array([width(clauses.texts[at]) for at in candidates]), 1) ** 0.5
    appeal = brevity * np.where(is_plain[candidates], 1, NOT_PLAIN)
    if not (seeds := _seeds(clauses, free, candidates, fits, appeal)):
        return {}
    nearest = np.column_stack([np.zeros(len(free)), fits[:, seeds].toarray()]).argmax(axis=1) - 1
    twins = np.array(_first_twins(features, [free[nearest == at] for at in range(len(seeds))]))
    groups = []
    for twin in np.unique(twins):
        places = free[(nearest >= 0) & (twins[nearest] == twin)]
        own = np.isin(candidates, places)
        agreement = features[places].saying(features[candidates[own]]).clip(0).sum(axis=0) * appeal[own] ** 0.5
        if _is_shared(clauses, places) and (lead := _best_named(clauses, candidates[own], agreement)) is not None:
            groups.append(places[np.argsort(places != lead, kind="stable")])
    return {as_name(clauses.texts[places[0]]): places for places in _grown(features, groups, free)}


def statement_for(clauses: Clauses, places: np.ndarray) -> str:
    """Return the short clause that best stands for some, as a name; "" if none will do."""
    features = clauses.features[places]
    lead = _best_named(clauses, places, features.sums([np.arange(len(places))]).similarity(features)[0])
    return "" if lead is None else as_name(clauses.texts[lead])


def as_name(text: str) -> str:
    """Return a sentence or a word as a theme's name."""
    name = text.strip(' -,.;:!"、。！') or text
    return name.capitalize() if name.isupper() and name.isascii() and len(name) > 4 else name[:1].upper() + name[1:]


def _seeds(
    clauses: Clauses, free: np.ndarray, candidates: np.ndarray, fits: sp.csc_array, appeal: np.ndarray
) -> list[int]:
    """Return columns of `fits`, which is free clauses x candidates.

    This is greedy facility location: the next seed is the one that best stands for the clauses not yet spoken for.
    """
    waiting, gains = clauses.writers.sum(axis=0)[free], fits.minimum(SATURATION)
    seeds, appeal = list[int](), appeal.copy()
    for _ in range(3 * MOST_STATEMENTS):
        worth = (waiting @ gains) * appeal * (waiting[free.searchsorted(candidates)] > 0)
        if len(seeds) == MOST_STATEMENTS or worth[best := int(worth.argmax())] <= 0:
            break
        own, appeal[best] = fits[:, [best]].indices, 0
        own = own[waiting[own] > 0]
        # A statement that the others only just resemble names a wider group than it speaks for.
        support = (waiting[own] * gains[:, [best]].toarray()[own, 0]).sum() - SATURATION
        is_supported = support >= LEAST_SUPPORT * (waiting[own].sum() - 1) and _is_shared(clauses, free[own])
        if is_supported and _may_name(clauses, clauses.texts[candidates[best]]):
            waiting[own] = 0
            seeds.append(best)
    return seeds


def _grown(features: Features, groups: list[np.ndarray], free: np.ndarray) -> list[np.ndarray]:
    """Add the clauses that are like a group as a whole, though not much like any one of its sentences."""
    if not groups:
        return []
    left, sums = np.setdiff1d(free, np.concatenate(groups)), features.sums(groups)
    cosines = features[left].similarity(sums) / np.sqrt(sums.similarity(sums).diagonal() + 1e-9)
    says_it = features[left].saying(features[np.array([places[0] for places in groups])]) > NEAR_THE_NAME
    is_firm = [(features[places].saying(features[places[:1]]) > FIRMLY).sum() >= FIRM_CLAUSES for places in groups]
    joins = says_it & is_firm & (cosines > NEAR_THE_MEAN) & (cosines == cosines.max(axis=1, keepdims=True))
    return [np.append(places, left[own]) for places, own in zip(groups, joins.T, strict=True)]


def _is_shared(clauses: Clauses, places: np.ndarray) -> bool:
    return len(np.flatnonzero(clauses.writers[:, places].sum(axis=1))) >= clauses.fewest_people


def _best_named(clauses: Clauses, places: np.ndarray, scores: np.ndarray) -> int | None:
    """Return the place with the highest score, of those whose clause can be a name."""
    ranked = places[np.argsort(-scores, kind="stable")].tolist()
    return next(
        (at for at in ranked if _stands_alone(clauses.texts[at]) and _may_name(clauses, clauses.texts[at])), None
    )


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
