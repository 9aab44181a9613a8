"""What the Data page and `surveymix columns` say about a fixed-choice question."""

import numpy as np

from surveymix.comparison.measures import question_measure
from surveymix.features.records import CodedQuestion, Scale
from surveymix.language import Message, _
from surveymix.rounding import mean_text

GOOD_ENDS = {
    "high": Message("high is good"),
    "low": Message("low is good"),
    "middle": Message("the middle is best"),
    None: Message("no end is taken as good"),
}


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
