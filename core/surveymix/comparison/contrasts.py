"""The fixed choices and ratings that set each cluster apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.comparison.records import Contrast, Rating
from surveymix.comparison.tallies import Means, Tally, ratio
from surveymix.language import _
from surveymix.wording import is_number, quoted, says_enough, width

LEAST_GAP = 0.12  # between two shares
LEAST_Z = 2.0
DOMINANT = 0.75  # of the members on a stretch of a scale: with this many on one level, it is named alone
CLEAR_MAJORITY, WIDE_GAP = 0.6, 0.2  # of all members, and over the rest, for an answer to name them
LABEL_WIDTH = 48


@dataclass(frozen=True)
class Lead:
    """A possible contrast, not yet put into words."""

    strength: float
    tally: Tally
    options: range  # empty for "gave no answer"
    share: float
    others: float
    reach: float  # the share of all members, with those who left the question blank


def contrasts(tallies: Sequence[Tally], n_clusters: int, most: int) -> list[tuple[Contrast, ...]]:
    """Each cluster's strongest contrasts: one for a question, or two where several options can be ticked."""
    leads: list[list[Lead]] = [[] for _cluster in range(n_clusters)]
    for tally in tallies:
        for cluster, lead in _leads(tally):
            leads[cluster].append(lead)
    return [tuple(map(_in_words, sorted(own, key=lambda lead: -lead.strength)[:most])) for own in leads]


def rating(tally: Tally, means: Means, cluster: int) -> Rating:
    mean = means.totals[cluster] / means.scored[cluster]
    rest = means.scored.sum() - means.scored[cluster]
    others = float((means.totals.sum() - means.totals[cluster]) / rest) if rest else None
    gap = (mean - others) / means.deviation if others is not None and means.deviation else 0
    levels = len(tally.scores)
    shares = tally.counts[cluster, :levels] / means.scored[cluster]
    scored = int(means.scored[cluster])
    return Rating(tally.title, tally.options[:levels], tuple(shares.tolist()), scored, float(mean), others, float(gap))


def _leads(tally: Tally) -> Iterator[tuple[int, Lead]]:
    levels = len(tally.scores)
    stretches = [range(option, option + 1) for option in range(len(tally.options))]
    stretches += [stretch for cut in range(2, levels) for stretch in (range(cut), range(levels - cut, levels))]
    running = np.cumsum(np.pad(tally.counts, ((0, 0), (1, 0))), axis=1)
    hits = running[:, [stretch.stop for stretch in stretches]] - running[:, [stretch.start for stretch in stretches]]
    hits = np.column_stack([hits, tally.sizes - tally.answered])
    asked = np.column_stack([np.repeat(tally.answered[:, None], len(stretches), axis=1), tally.sizes])
    stretches.append(range(0))

    others_hits, others_asked = hits.sum(axis=0) - hits, asked.sum(axis=0) - asked
    share, others = ratio(hits, asked), ratio(others_hits, others_asked)
    pooled = ratio(hits.sum(axis=0), asked.sum(axis=0))
    error = np.sqrt(pooled * (1 - pooled) * (1 / np.maximum(asked, 1) + 1 / np.maximum(others_asked, 1)))
    gap = share - others
    many = tally.coded.question.role == "multi"
    if many:  # what a cluster leaves unticked tells less than what it ticks
        gap[:, :-1] = np.maximum(gap[:, :-1], -0.6 * gap[:, :-1])
    gap[:, -1] *= 0.6  # and so does a blank
    sound = (gap >= LEAST_GAP) & (gap >= LEAST_Z * error) & (asked > 0) & (others_asked > 0)
    for column, stretch in enumerate(stretches):
        if len(stretch) > 1 and tally.coded.question.role != "number":
            sound[:, column] &= tally.counts[:, stretch].max(axis=1) < DOMINANT * hits[:, column]
    strength = np.where(sound, gap - error, 0)
    for cluster, columns in enumerate(np.argsort(-strength, axis=1, kind="stable")[:, : 1 + many]):
        for column in columns[strength[cluster, columns] > 0]:
            at = cluster, column
            reach = hits[at] / tally.sizes[cluster]
            yield cluster, Lead(strength[at], tally, stretches[column], float(share[at]), float(others[at]), reach)


def _in_words(lead: Lead) -> Contrast:
    return Contrast(lead.tally.title, _answer(lead), lead.share, lead.others, _label(lead))


def _answer(lead: Lead) -> str:
    options = [option if is_number(option) else quoted(option) for option in lead.tally.options]
    if len(lead.options) > 1 and lead.tally.coded.question.role == "number":  # "0–5" and "6–9" are "9 or lower"
        if lead.options.start == 0:
            return _("{option} or lower", option=options[lead.options[-1]].split("–")[-1].strip())
        return _("{option} or higher", option=options[lead.options[0]].split("–")[0].strip())
    match [options[option] for option in lead.options]:
        case []:
            return _("no answer")
        case [only]:
            return only
        case [first, second]:
            return _("{first} or {second}", first=first, second=second)
        case stretch if lead.options.start == 0:
            return _("{option} or lower", option=stretch[-1])
    return _("{option} or higher", option=options[lead.options.start])


def _label(lead: Lead) -> str:
    """Whole or not at all: a question or an answer that is cut short may say the opposite."""
    tally, options = lead.tally, lead.options
    if not options or not lead.others < CLEAR_MAJORITY <= lead.reach or lead.share < lead.others + WIDE_GAP:
        return ""
    levels, middle, answer = len(tally.scores), tally.just_right, tally.options[options.start]
    is_level = options.start < levels
    if not is_level and says_enough(answer):
        return answer
    if is_level and middle is not None:
        if middle in options and len(options) > 1:
            return ""
        if middle not in options:
            end = tally.options[0 if options.start < middle else levels - 1]
            answer = _("leaning to {option}", option=quoted(end))
    elif is_level and (options.start == 0 or options.stop == levels):
        answer = _("lower") if options.start == 0 else _("higher")
    elif not any(map(str.isalnum, answer)):
        return ""
    label = _("{question}: {option}", question=tally.title.rstrip(".:?？。"), option=answer)
    if width(label) <= LABEL_WIDTH:
        return label
    return answer if is_level and middle is not None and middle not in options else ""
