"""What bare numbers cannot tell: whether 0 is a score, where the form stopped, and whether 1 is best.

Where neither the title nor the other questions settle it, a rating's scoring names the doubt, and lacks the ends or the
good end until the user has answered. So nothing that depends on them can be claimed.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from surveymix.reading.answers import number_in
from surveymix.reading.columns.meaning import scores_in
from surveymix.reading.columns.numbers import point_in
from surveymix.reading.columns.scales import OFTEN, USUAL_TOPS, VERY_OFTEN
from surveymix.reading.columns.titles import (
    OTHER_END,
    best_of_title,
    has_no_good_end,
    is_rated,
    legend_of,
    stated_scale,
)
from surveymix.reading.question import Question, Scoring

Like = Mapping[Question, Scoring]  # ratings in bare numbers that reach the same top

LEANS_LOW = 0.4  # of the way up the scale. People mostly rate kindly, so below this the numbers may run the other way
LONGEST_REVERSED = 7  # points; longer scales always rise
CLEAR_LINK = 2.5  # standard errors of a correlation
STRONG_LINK = 0.4  # the correlation from which a rating measures the same thing as the others
SURE_LINK = 3.3  # standard errors for that, since every rating is tried and nobody is asked


def with_doubts(questions: Sequence[Question], table: pd.DataFrame) -> tuple[Question, ...]:
    """Return the questions with the scorings that the evidence supports."""
    rated = {q: q.scoring for q in questions if q.role == "rating" and q.scoring and q.scoring.scores}
    bare = {q: scoring for q, scoring in rated.items() if _is_bare(q, scoring)}
    tops = {q: scoring.high or max(scoring.scores.values()) for q, scoring in bare.items()}
    unusual = set(tops.values()) - set(USUAL_TOPS)
    likes = defaultdict[float, dict[Question, Scoring]](dict)
    for question, scoring in bare.items():
        stops_short = scoring.high is None and tops[question] + 1 in unusual
        likes[tops[question] + stops_short][question] = scoring
    labelled = {q: one for q, one in rated.items() if q not in bare and one.best in OTHER_END and not q.correction.best}
    numbered = {q: one for q, one in rated.items() if all(map(point_in, one.scores))}
    known_tops = {*USUAL_TOPS, *(one.high for q, one in numbered.items() if q not in bare or stated_scale(q.title))}
    changed: dict[Question, Scoring] = {}
    for top, like in likes.items():
        changed |= dict(_unsure_ends(like, top, top in known_tops, table)) or dict(
            _directed(like, top, labelled, table)
        )
    changed |= _keyed_by_the_others(rated | changed, table)
    return tuple(replace(question, scoring=changed.get(question, question.scoring)) for question in questions)


def approval(scorings: Like, table: pd.DataFrame) -> pd.Series:
    """Return each response's mean score on some ratings, with the sign turned where low is good."""
    signs = {question: -1 if scoring.best == "low" else 1 for question, scoring in scorings.items()}
    scores = pd.DataFrame({question.title: sign * scores_in(table, question) for question, sign in signs.items()})
    return (scores - scores.mean()).mean(axis=1)


def link_between(first: pd.Series, second: pd.Series, least: float = 0.2, errors: float = CLEAR_LINK) -> int:
    """Return 1 if two series clearly rise together, -1 if one clearly falls as the other rises, and otherwise 0."""
    both = pd.concat([first, second], axis=1).dropna()
    if len(both) < 2 or (both.nunique() < 2).any():
        return 0
    correlation = both.corr().iloc[0, 1]
    return int(np.sign(correlation)) if abs(correlation) >= max(least, errors / np.sqrt(len(both))) else 0


def _keyed_by_the_others(rated: Like, table: pd.DataFrame) -> Iterator[tuple[Question, Scoring]]:
    """Yield the ratings whose words show no good end, but that closely follow like ratings that have one."""
    judged = {q: one for q, one in rated.items() if one.best in OTHER_END}
    for question, own in rated.items():
        if own.best or own.doubt or question.correction.best or question.is_ranking or has_no_good_end(question.title):
            continue
        peers = {q: one for q, one in judged.items() if one.high == own.high and one.scores.keys() & own.scores.keys()}
        if len(peers) > 1 and (
            link := link_between(approval({question: own}, table), approval(peers, table), STRONG_LINK, SURE_LINK)
        ):
            yield question, replace(own, best="high" if link > 0 else "low")


def _is_bare(question: Question, scoring: Scoring) -> bool:
    has_labels = question.correction.labels or any(legend_of(question.title)[0].values())
    are_points = all(number_in(key) in range(11) for key in [*scoring.scores, *question.correction.order])
    return are_points and not has_labels and not question.is_ranking


def _unsure_ends(like: Like, top: float, is_known: bool, table: pd.DataFrame) -> Iterator[tuple[Question, Scoring]]:
    """Yield the ratings whose 0 may mean "absent", or else those whose form may have gone beyond `top`."""
    is_alone = len(like) == 1
    like = {q: one for q, one in like.items() if not (q.correction.order or legend_of(q.title)[0])}
    counts = {q: (scores_in(table, q)[:, None] == np.arange(11)).sum(axis=0) for q in like}
    zero = {q: one for q, one in like.items() if (one.low == 0 or counts[q][0]) and q.correction.no_answer is None}
    if any(one.best and not q.is_recommendation and _has_stray_zeros(counts[q], top) for q, one in zero.items()):
        yield from ((q, Scoring(one.scores, doubt=("zero", int(top)))) for q, one in zero.items())
        return
    # Among very many people who picked the top point, somebody would have picked one above it.
    is_end = is_known or any(picked[int(top)] >= VERY_OFTEN for picked in counts.values())
    short = {q: one for q, one in like.items() if one.high is None or not (is_end or stated_scale(q.title))}
    if any(one.best for one in short.values()):
        yield from ((q, Scoring(one.scores, doubt=("top", int(top)))) for q, one in short.items())
    elif is_alone and all(picked[int(top)] < OFTEN for picked in counts.values()):
        # Small numbers under a title that asks for no rating may be a count, which has no top.
        yield from (
            (q, Scoring(one.scores))
            for q, one in like.items()
            if not (q.correction.best or one.best or is_rated(q.title))
        )


def _has_stray_zeros(counts: np.ndarray, top: float) -> bool:
    """Return whether 0 was given more often than the low scores beside it, and than some score above those."""
    low = max(1, int(top / 3))
    by_chance = 2 if top > LONGEST_REVERSED else 0  # from 0 to 10, a few people always give 0
    return bool(min(counts[0] - by_chance, counts[low + 1 :].max()) > counts[1 : low + 1].sum())


def _directed(like: Like, top: float, labelled: Like, table: pd.DataFrame) -> Iterator[tuple[Question, Scoring]]:
    """Yield the ratings with the way that their numbers run, or the doubt. The strongest evidence counts."""
    senses = {q: replace(one, best=best_of_title(q.title, numbered=True)) for q, one in like.items() if one.low == 1}
    praising = {q: one for q, one in senses.items() if one.best == "high"}
    if not praising or top > LONGEST_REVERSED:
        return
    legends = {
        1 if one.best == sense else -1
        for q, one in labelled.items()
        if one.high == top and all(map(point_in, one.scores)) and (sense := best_of_title(q.title, numbered=True))
    }
    mean = np.nanmean([scores_in(table, question) for question in praising])
    direction = link_between(approval(praising, table), approval(labelled, table)) if labelled else 0
    direction = direction or sum(legends) or int(mean - 1 >= LEANS_LOW * (top - 1))
    for question, one in ((q, one) for q, one in senses.items() if not q.correction.best):
        if direction > 0:
            yield question, replace(like[question], affirming="high")
        elif direction:
            yield question, replace(one, best=OTHER_END.get(one.best), affirming="low")
        elif one.best:
            yield question, replace(one, best=None, doubt=("best", int(top)))
