"""Marks in words. Every sentence carries its counts and their bases."""

import re
from collections.abc import Sequence
from statistics import fmean

from surveymix.comparison.counting import Tally
from surveymix.language import _
from surveymix.narrative.clusters.marks import Mark
from surveymix.narrative.clusters.questions import is_subject_name
from surveymix.narrative.clusters.records import Count, Trait
from surveymix.narrative.differences import scaled_mean
from surveymix.rounding import mean_text
from surveymix.wording import is_number, quoted

LEAST_RATINGS = 4  # for a sentence on all the ratings together
MOST_RATINGS = 0.75
CLEAR_LEANING = 0.06  # of a scale's length: a quarter of a point on a scale of 1 to 5


def trait_of(mark: Mark, has_one_open_question: bool) -> Trait:
    is_answer = mark.kind == "answer"
    labels = {"skipped": _("No answer"), "silent": _("No comment")}
    return Trait(
        kind=mark.kind,
        question=mark.options[0] if mark.kind == "skipped" else mark.subject.name,
        options=mark.options if is_answer or mark.kind == "theme" else (),
        tone=mark.subject.tone,
        label=labels.get(mark.kind) or answer_text(mark),
        members=mark.members,
        others=mark.others,
        note=_note(mark),
        sentence=_on_theme(mark, has_one_open_question) if mark.kind == "theme" else _sentence(mark),
    )


def answer_text(mark: Mark, in_quotes: bool = False) -> str:
    """Such as "Good or Excellent", "1 to 3" or "12 or more"."""
    options = mark.options
    if mark.subject.is_scored and all(map(is_number, options)):
        first, last = re.split(" ?– ?", options[0])[0], re.split(" ?– ?", options[-1])[-1]
        if mark.subject.kind == "number" and first != last and mark.span.stop == len(mark.tally.options):
            return _("{number} or more", number=first)
        if mark.subject.kind == "number" and first != last and mark.span.start == 0:
            return _("{number} or less", number=last)
        if first != last and (len(options) != 2 or mark.subject.kind == "number"):
            return _("{first} to {last}", first=first, last=last)
    elif in_quotes:
        options = tuple(map(quoted, options))
    if len(options) == 1:
        return options[0]
    if len(options) == 2 and not in_quotes:
        return _("{lower} or {higher}", lower=options[0], higher=options[1])
    if len(options) == 2:
        return _("{first} or {second}", first=options[0], second=options[1])
    return _("{first} to {last}", first=options[0], last=options[-1])


def merit_gaps(tallies: Sequence[Tally], cluster: int) -> list[float]:
    """For each rating with a good end, how much better the cluster's mean is than the rest's, from -1 to 1."""
    gaps = []
    for counted in tallies:
        scale, means = counted.subject.scale, _means(counted, cluster)
        if scale and means:
            own, others = map(scale.merit, means)
            if own is not None and others is not None:
                gaps.append(round(own - others, 9))
    return gaps


def leaning(gaps: Sequence[float]) -> int:
    """1 if the ratings are clearly better on average, -1 if clearly worse, and otherwise 0."""
    mean = fmean(gaps or [0])
    if abs(mean) < CLEAR_LEANING:
        return 0
    return 1 if mean > 0 else -1


def on_all_ratings(gaps: Sequence[float]) -> str:
    """Whether nearly all the ratings lean one way."""
    better, worse, total = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), len(gaps)
    if total < LEAST_RATINGS or max(better, worse) < MOST_RATINGS * total or not leaning(gaps):
        return ""
    if better == total:
        return _("Its mean is better than the rest's on all {total} ratings.", total=total)
    if worse == total:
        return _("Its mean is worse than the rest's on all {total} ratings.", total=total)
    if better > worse:
        return _("Its mean is better than the rest's on {count} of {total} ratings.", count=better, total=total)
    return _("Its mean is worse than the rest's on {count} of {total} ratings.", count=worse, total=total)


def own_text(members: Count, size: int) -> str:
    """Such as "9 of its 11", where the base is the whole cluster, or else "9 of the 10 who answered"."""
    values = {"count": members.count, "base": members.base}
    if members.base == size:
        return members.with_percent(_("{count:,} of its {base:,}", **values))
    return members.with_percent(_("{count:,} of the {base:,} who answered", **values))


def others_text(others: Count) -> str:
    return others.with_percent(_("{count:,} of the other {base:,}", count=others.count, base=others.base))


def _sentence(mark: Mark) -> str:
    counts = {"own": own_text(mark.members, mark.size), "others": others_text(mark.others)}
    if mark.kind == "silent":
        return _("{own} made no comment, against {others}.", **counts)
    if mark.kind == "skipped":
        return _("{own} left {question} blank, against {others}.", question=_cited(mark.options[0]), **counts)
    question, answer = _cited(mark.subject.name), answer_text(mark, in_quotes=True)
    if mark.subject.background and not mark.subject.is_scored:  # such as a file or a course, which nobody "gave"
        return _("By {question}, {own} are in {group}, against {others}.", question=question, group=answer, **counts)
    return _("On {question}, {own} gave {answer}, against {others}.", question=question, answer=answer, **counts)


def _on_theme(mark: Mark, has_one_open_question: bool) -> str:
    theme, tone = mark.options[0], mark.subject.tone
    values = {"own": own_text(mark.members, mark.size), "others": others_text(mark.others), "theme": quoted(theme)}
    if not is_subject_name(theme):
        wordings = {
            "praise": _("{own} had praise such as {theme}, against {others}.", **values),
            "complaint": _("{own} had a complaint such as {theme}, against {others}.", **values),
        }
    else:
        wordings = {
            "praise": _("{own} praised {theme}, against {others}.", **values),
            "complaint": _("{own} complained about {theme}, against {others}.", **values),
        }
    said = wordings.get(tone) or _("{own} raised the theme {theme}, against {others}.", **values)
    return said if has_one_open_question else _("On {question}, {said}", question=_cited(mark.subject.name), said=said)


def _note(mark: Mark) -> str:
    if mark.kind == "theme":
        return {"praise": _("as praise"), "complaint": _("as a complaint"), "": ""}[mark.subject.tone]
    means, scale = _means(mark.tally, mark.cluster), mark.subject.scale
    if not means or mark.subject.background or (scale and scale.best == "middle"):
        return ""
    return _("mean {mean}, against {others}", mean=scaled_mean(mark.subject, means[0]), others=mean_text(means[1]))


def _means(counted: Tally, cluster: int) -> tuple[float, float] | None:
    """The cluster's and everyone else's, where both may be shown."""
    base, n = counted.bases[cluster], counted.everyone.bases[0]
    if not counted.subject.has_mean or not 0 < base < n:
        return None
    mean = counted.means[cluster]
    return float(mean), float((counted.everyone.means[0] * n - mean * base) / (n - base))


def _cited(question: str) -> str:
    return quoted(question.rstrip(".:。："))
