"""Questions asked before and after in one row, compared within the people who answered both."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import Comparison, corrected
from surveymix.comparison.measures import Measure, scored_measure
from surveymix.comparison.periods import SEPARATORS, WORDS, word
from surveymix.comparison.significance import t_p
from surveymix.comparison.testing import Design, Tests, told_as_shares
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.privacy.small_groups import FEW
from surveymix.reading.answers import fold, tidy
from surveymix.wording import quoted

NUMBERING = re.compile(r"^(?:q|問|設問)?[\d.-]+[.):]? ")
EXACT_BELOW = 14  # SciPy lists every pattern of signs for fewer changes than this


def suggest_pairs(measures: Sequence[Measure]) -> tuple[tuple[str, str], ...]:
    """Return ratings and numbers whose titles differ only by a word such as "pre" and "post", or 事前 and 事後."""
    scored = [measure for measure in measures if measure.subject.is_scored]
    before, after = ({key: one for one in scored for key in _keys(one, stage)} for stage in ("before", "after"))
    pairs = ((before[key], after[key]) for key in before if key in after)
    return tuple(
        dict.fromkeys(
            (first.subject.title, second.subject.title)
            for first, second in pairs
            if first is not second and _offset(first, second) is not None
        )
    )


def can_pair(measures: Sequence[Measure], pair: tuple[str, str]) -> bool:
    """Return whether both questions are there, and are scored alike."""
    found = [one for title in pair for one in measures if one.subject.is_scored and one.subject.title == title]
    return len(found) == 2 and _offset(*found) is not None


def compare_pairs(measures: Sequence[Measure], pairs: Sequence[tuple[str, str]], *, least: int = 1) -> Comparison:
    """Compare after with before, by Wilcoxon's signed-rank test and the paired t-test, corrected for all pairs.

    Parameters
    ----------
    measures : the survey's questions.
    pairs : the titles of the question asked before and of the one asked after.
    least : a pair that fewer people answered is left out.
    """
    counted = [_count_pair(*(scored_measure(measures, title) for title in pair)) for pair in pairs]
    shown = [(both, changes) for both, changes in counted if len(changes) >= least]
    most = max((len(changes) for _both, changes in shown), default=0)
    stages = replace(Grouping.from_labels("", [_("Before"), _("After")], np.repeat([0, 1], most)), periods=2)
    tested = [_tests(both, changes, stages.names) for both, changes in shown if len(changes) >= FEW]
    found = corrected(stages, [both for both, _changes in shown], tested)
    return replace(found, withheld=any(0 < len(changes) < least for _both, changes in counted))


def _marker(stage: str) -> re.Pattern[str]:
    return re.compile(word(WORDS["stages"][stage]) + f"(?!{WORDS['activity']})", re.IGNORECASE)


def _keys(measure: Measure, stage: str) -> list[str]:
    """Return the title without the stage's word, once for each place where that stands."""
    title = NUMBERING.sub("", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", measure.subject.title)))
    return [
        re.sub(r"[\W_]+", "", title[: found.start()] + title[found.end() :]) for found in _marker(stage).finditer(title)
    ]


def _shared_name(before: str, after: str) -> str:
    """Return what two titles have in common, if they differ only by a word at one end; otherwise both."""
    ends = SEPARATORS + "：:（）【】"
    first, second = (tidy(_marker(stage).sub("", title)) for stage, title in (("before", before), ("after", after)))
    is_at_end = first.strip(ends) in before
    return first.strip(ends) if first == second and is_at_end and first.strip(ends) else f"{before} → {after}"


def _offset(before: Measure, after: Measure) -> float | None:
    """Return what to add to the later scores so that one answer has one score, or None if the scales differ."""
    if "number" in {before.subject.kind, after.subject.kind}:
        return 0
    score_of = dict(zip(map(fold, before.options), before.scores, strict=True))
    gaps = [
        score_of.get(fold(option), np.nan) - score for option, score in zip(after.options, after.scores, strict=True)
    ]
    offsets = {round(gap, 6) for gap in gaps if not np.isnan(gap)} or {0}
    return offsets.pop() if len(offsets) == 1 else None


def _count_pair(before: Measure, after: Measure) -> tuple[Tally, np.ndarray]:
    """Return the two sets of answers as two groups of one question, and each person's change."""
    assert before.values is not None and after.values is not None
    offset = _offset(before, after)
    if offset is None:
        names = {"before": quoted(before.subject.title), "after": quoted(after.subject.title)}
        raise SurveyError(
            _("{before} and {after} score the same answers differently. Correct their scales first.", **names)
        )
    both = before.base & after.base
    earlier, later = before.values[both], after.values[both] + offset
    values = np.concatenate([earlier, later])
    name_of = dict(zip(after.scores + offset, after.options, strict=True)) | dict(
        zip(before.scores, before.options, strict=True)
    )
    scores = sorted(score for score in name_of if not np.isnan(score))
    if before.subject.kind == "number" or not np.isin(values, scores).all():
        scores = []
    subject = replace(before.subject, name=_shared_name(before.subject.name, after.subject.name), background=False)
    chosen = sp.csr_array(values[:, None] == np.array(scores), dtype=np.float32)
    options = tuple(name_of[score] for score in scores)
    if subject.scale and scores:
        subject = replace(subject, scale=replace(subject.scale, levels=options, scores=tuple(scores)))
    measure = Measure(subject, options, chosen, np.ones(len(values), bool), frozenset(), values, np.array(scores))
    return tally(Grouping.from_labels("", ["", ""], np.repeat([0, 1], len(earlier))), measure), later - earlier


def _signed_rank_p(changes: np.ndarray) -> float:
    from scipy import stats  # slow to import, and few surveys have a before and an after

    moved = changes[changes != 0]
    if len(moved) < 2:
        return 1
    result = stats.wilcoxon(moved, method="auto" if len(moved) < EXACT_BELOW else "asymptotic", correction=True)
    signed_ranks = np.sign(moved) @ stats.rankdata(np.abs(moved))
    return float(result.pvalue) if signed_ranks * moved.sum() > 0 else 1


def _tests(both: Tally, changes: np.ndarray, names: tuple[str, ...]) -> Tests:
    """Return one pair's test. The paired t-test must pass as well as Wilcoxon's, so that the interval agrees."""
    error, degrees = changes.std(ddof=1) / np.sqrt(len(changes)), np.array(len(changes) - 1)
    p_value = max(_signed_rank_p(changes), float(t_p(changes.mean(), error, degrees)) if np.ptp(changes) else 0)
    design = Design(["paired"], np.array([1]), [(names[1], names[0])], np.eye(3)[[1, 0], None])
    variances = np.full(2, both.everyone.variances[0])
    bases, means, variances = (one[::-1, None, None] for one in (both.bases, both.means, variances))
    if not both.subject.has_mean:  # only the scores' order is known, so a change has no size
        return told_as_shares(Tests(both, design, bases, means, variances, ("",), np.array([[p_value]])))
    return Tests(both, design, bases, means, variances, ("",), np.array([[p_value]]), error)
