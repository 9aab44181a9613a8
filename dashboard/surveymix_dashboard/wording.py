"""Sentences that a page and the command line both say."""

from typing import TYPE_CHECKING

from surveymix.features.records import Features
from surveymix.language import _

if TYPE_CHECKING:  # both import scikit-learn, which clustering does without
    from surveymix.api.classification import Classification
    from surveymix.evaluation.scores import Scores


def lumped_error(scores: "Scores") -> str:
    return _("One cluster for everyone would give {error:.1%}.", error=scores.lumped_error)


def count_mismatch(scores: "Scores") -> str:
    """Return a note if there are not as many clusters as known groups, and otherwise ""."""
    known, found = scores.confusion.shape
    if known == found:
        return ""
    return _(
        "S is {found}, but the number of known groups is {known}. Everyone in a cluster or a group that is left over "
        "counts as misplaced.",
        found=found,
        known=known,
    )


def error_estimate(found: "Classification") -> str:
    if found.estimate is None:
        return _("There are too few labels to estimate the error. Only labels not picked for being hard can test it.")
    return _(
        "Expect about {error:.0%} of the other responses to be wrong ({low:.0%} to {high:.0%}), judged on {tested:,} "
        "labels that were not picked for being hard.",
        **vars(found.estimate),
    )


def has_both_blocks(features: Features) -> bool:
    """Return whether there are both choices and text. Otherwise λ makes no difference."""
    return bool(features.choices.nnz and features.words.nnz)
