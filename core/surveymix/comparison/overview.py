"""The class as a whole, before any cluster."""

from dataclasses import replace
from itertools import islice

import numpy as np

from surveymix.comparison.records import Bar, Overview, Totals
from surveymix.comparison.tallies import Groups, Tally, profile_questions
from surveymix.features.build import account
from surveymix.features.records import Features, OpenQuestion
from surveymix.language import _
from surveymix.privacy.masking import Masker
from surveymix.reading.survey import Survey
from surveymix.wording import is_number, quoted

MOST_WORDS = 10


def describe_class(survey: Survey, features: Features, masked: tuple[str, ...] = ()) -> Overview:
    """Every question that is not ignored, in the file's order and the current language."""
    mask, everyone = Masker(survey, masked), Groups(np.zeros(features.size, int), 1)
    found = [_choices(everyone.tally(coded, mask)) for coded in (*features.coded, *profile_questions(survey))]
    found += [_words(question, everyone, features.terms, mask) for question in features.open]
    by_title = {totals.question: totals for totals in found}
    return Overview(
        account(features),
        tuple(
            by_title.get(question.title, Totals(question.title, question.role, 0, 0.0, ()))
            for question in survey.questions
            if question.role != "ignore"
        ),
    )


def scale_note(tally: Tally) -> str:
    """What a worded scale's mean is counted in. It names no ends: a level that nobody chose is not in the file."""
    levels = tally.options[: len(tally.scores)]
    if tally.coded.question.role == "number" or all(map(is_number, levels)):
        return ""
    return _("{option} counts as {score:g}", option=quoted(levels[-1]), score=tally.scores[-1])


def _choices(tally: Tally) -> Totals:
    counts, answered, values = tally.counts[0].tolist(), int(tally.answered[0]), tally.coded.values
    bars = [Bar(option, count, count / max(answered, 1)) for option, count in zip(tally.options, counts, strict=True)]
    if surplus := tally.surplus:
        rest = int(np.count_nonzero(tally.coded.chosen[:, surplus.start :].sum(axis=1)))
        bars[surplus.start :] = [Bar(_("{count:,} other options", count=len(surplus)), rest, rest / answered)]
    totals = Totals(tally.title, tally.coded.question.role, answered, answered / int(tally.sizes[0]), tuple(bars))
    if values is None or np.isnan(values).all():
        return totals
    return replace(
        totals, mean=float(np.nanmean(values)), scored=int(np.isfinite(values).sum()), scale=scale_note(tally)
    )


def _words(question: OpenQuestion, everyone: Groups, terms: tuple[str, ...], mask: Masker) -> Totals:
    users, answered = everyone.count_columns(question.counts)[0], int(question.answered.sum())
    shared = np.flatnonzero(users > 1)
    commonest = (term for term in shared[np.argsort(-users[shared], kind="stable")] if not mask.hides(terms[term]))
    bars = tuple(
        Bar(terms[term], int(users[term]), int(users[term]) / answered) for term in islice(commonest, MOST_WORDS)
    )
    rate, declined = answered / len(question.answered), int(question.non_answer.sum())
    return Totals(question.question.title, "text", answered, rate, bars, non_answers=declined)
