"""Sentences that a page and the command line both say."""

from typing import TYPE_CHECKING

import numpy as np

from surveymix.comparison.measures import question_measure
from surveymix.features.records import CodedQuestion, Features, Scale
from surveymix.language import Message, _
from surveymix.rounding import mean_text

if TYPE_CHECKING:  # both import scikit-learn, which clustering does without
    from surveymix.api.classification import Classification
    from surveymix.evaluation.scores import Scores


GOOD_ENDS = {
    "high": Message("high is good"),
    "low": Message("low is good"),
    "middle": Message("the middle is best"),
    None: Message("no end is taken as good"),
}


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


def scale_facts(scale: Scale | None) -> list[str]:
    if scale is None:
        return [_("The order of its levels is not known.")]
    if not scale.has_ends:
        return [_("ends unknown, so no mean"), str(GOOD_ENDS[scale.best])]
    return [_("scored {low:g} to {high:g}", low=scale.low, high=scale.high), str(GOOD_ENDS[scale.best])]


def total_facts(coded: CodedQuestion) -> list[str]:
    """How many answered, the mean, and its base where answers such as "Don't know" make that smaller."""
    measure = question_measure(coded)
    answered, base = int(np.count_nonzero(coded.chosen.sum(axis=1))), int(measure.base.sum())
    facts = [_("{count:,} of {total:,} answered", count=answered, total=len(measure.base))]
    if base and measure.subject.has_mean and measure.values is not None:
        mean = float(measure.values[measure.base].mean())
        facts.append(_("mean {mean}", mean=coded.scale.describe(mean) if coded.scale else mean_text(mean)))
    if base != answered:
        facts.append(_("n = {size:,}", size=base))
    return facts
