"""The points that no codebook has: short clauses that several people said in much the same words."""

from collections.abc import Iterator

import numpy as np
import regex
import scipy.sparse as sp

from surveymix.privacy.gate import gate_of
from surveymix.themes.clauses import Clauses
from surveymix.wording import width

ALIKE = 0.5  # the similarity from which a clause says what a statement says
MOST_COMPARED = 1_500  # clauses that may become a statement
WIDEST, BRIEF = 100, 40  # of a statement, in Latin letters
MOST_STATEMENTS = 20
_LOOSE_ENDS = regex.compile(
    r"^(?:(?:and|but|also|however|although|so|plus|また|ただ|でも)[ ,、]+|\W+)+|[\s,.;:!、。！]+$", regex.I
)


def find_statements(clauses: Clauses, is_free: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each statement with the places of its clauses, chosen among those that a mask over the texts leaves free.

    This is greedy facility location: the next statement is the clause that best stands for those not yet spoken for.
    """
    free = np.flatnonzero(is_free)
    widths = np.array([width(text) if len(text) <= WIDEST else np.inf for text in clauses.texts])
    drawn = clauses.sample(len(clauses.texts))[0]
    candidates = np.sort(drawn[is_free[drawn] & (widths[drawn] <= WIDEST)][:MOST_COMPARED])
    if not candidates.size:
        return
    features = clauses.features
    # How far each clause is inside each statement, which is so for few of them.
    inside = sp.vstack(
        [
            sp.csr_array(np.clip(features[part].similarity(features[candidates]) - ALIKE, 0, 0.3))
            for part in np.array_split(free, len(free) // 5_000 + 1)
        ],
        format="csc",
    )
    writers = clauses.writers.tocsc()[:, free]
    waiting = writers.sum(axis=0)
    appeal = np.minimum(BRIEF / widths[candidates], 1) ** 0.5
    for _ in range(MOST_STATEMENTS):
        for best in np.argsort(-(waiting @ inside) * appeal, kind="stable")[:MOST_STATEMENTS]:
            own = inside.indices[inside.indptr[best] : inside.indptr[best + 1]]
            own, text = own[waiting[own] > 0], clauses.texts[candidates[best]]
            appeal[best] = 0
            is_shared = len(np.unique(writers[:, own].indices)) >= clauses.fewest_people
            if is_shared and candidates[best] in free[own] and _may_name(clauses, text):
                waiting[own] = 0
                yield as_name(text), free[own]
                break
        else:
            return


def statement_for(clauses: Clauses, places: np.ndarray) -> str:
    """Return the short clause that best stands for some, as a name; "" if none will do."""
    features = clauses.features[places[:MOST_COMPARED]]
    ranked = (clauses.texts[places[at]] for at in np.argsort(-features.similarity(features).sum(axis=0), kind="stable"))
    return next((as_name(text) for text in ranked if width(text) <= WIDEST and _may_name(clauses, text)), "")


def _may_name(clauses: Clauses, text: str) -> bool:
    gate = gate_of(clauses.survey)
    return gate.may_quote(text) and gate.text(text) == text


def as_name(text: str) -> str:
    """Return a clause or a word as a theme's name."""
    name = _LOOSE_ENDS.sub("", text) or text
    return name[:1].upper() + name[1:]
