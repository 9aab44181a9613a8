"""Which themes the first page tells."""

from collections.abc import Sequence

import numpy as np

from surveymix.narrative.topics import Comments, Tone, Topic
from surveymix.privacy.small_groups import FEW
from surveymix.themes.records import FEW_WRITERS
from surveymix.themes.verdicts import has_no_subject, judgements_in, narrows, quality_named

LEAST_OF_THE_TOP = 0.2  # a theme with fewer voices than this, beside the first, is no headline
CLOSE_BEHIND = 0.6  # of the last headline's voices, to be named after it
ASIDE = 0.5  # the weight of praise, or of a complaint, in a question that did not ask for it
MOST_UNASKED = 3  # complaints. Further down, those that nobody asked for are mostly remarks of doubtful tone
SHARPER = 0.6  # of a subject's complaints, for one point on it to speak for it


def leading_topics(comments: Sequence[Comments], tone: Tone, most: int) -> list[Topic]:
    """The themes with the most voices, by share. One that came up under two questions is told once."""
    # Where one question drew many writers, two voices under another are no headline.
    least = 2 if all(one.base < 2 * FEW_WRITERS for one in comments) else 3
    weights = {
        topic: topic.counts[tone] * (1 if tone in one.purposes else _weight_unasked(topic))
        for one in comments
        for topic in one.topics
        if topic.counts[tone] >= least
        and not (topic.is_general or _is_outvoted(topic, tone))
        and not (tone == "complaint" and _is_told_better(topic, one))
    }
    if tone == "complaint" and not any(tone in one.purposes for one in comments):
        most = min(most, MOST_UNASKED)
    ranked, chosen = sorted(weights, key=weights.__getitem__, reverse=True), list[Topic]()
    subjects = [topic for topic in ranked if not has_no_subject(topic.name)][: most - 1]
    for topic in ranked:
        if len(chosen) == most or weights[topic] < LEAST_OF_THE_TOP * weights[ranked[0]]:
            break
        elsewhere = {word for one in chosen if one.questions != topic.questions for word in _gist(one)}
        if elsewhere.isdisjoint(_gist(topic)) and not _lies_within(topic, subjects, tone):
            chosen.append(topic)
    return sorted(chosen, key=lambda topic: -topic.count(tone).share)


def is_runner_up(topic: Topic, leading: Sequence[Topic], tone: Tone) -> bool:
    """Whether a theme is close behind the headlines, or is a minority's complaint with more voices than they."""
    count, last = topic.counts[tone], min(one.counts[tone] for one in leading)
    if topic.is_general or topic in leading or count < max(FEW, CLOSE_BEHIND * last):
        return False
    if "difficulty" in map(quality_named, topic.name.split()):
        return False  # "hard" and "easy" describe as often as they judge, so the name needs its quote
    if _lies_within(topic, leading, tone) or any(_overlap(topic.name, one.name) for one in leading):
        return False
    if tone == "complaint" and _is_named_as_praise(topic):
        return False
    if count > last:  # any other was passed over as a repeat, or as mere description
        return tone == "complaint" and _is_outvoted(topic, tone)
    return not _is_outvoted(topic, tone)


def _overlap(name: str, other: str) -> bool:
    return narrows(name, other) or narrows(other, name)


def _lies_within(topic: Topic, subjects: Sequence[Topic], tone: Tone) -> bool:
    """As "Too hard" may, where most who say so say it of the exams and the homework, which have their own lines."""
    if not has_no_subject(topic.name):
        return False
    said = topic.said(tone)
    is_told = np.zeros(len(said), bool)
    for subject in (one for one in subjects if one.questions == topic.questions):
        is_told |= said.index.isin(subject.said(tone).index)
    return 2 * said["response"][is_told].nunique() > topic.counts[tone]


def _weight_unasked(topic: Topic) -> float:
    """A theme such as "Difficulty", with no subject and with people on both sides, mostly describes."""
    sides = topic.counts["praise"], topic.counts["complaint"]
    return ASIDE**2 if quality_named(topic.name) and 4 * min(sides) >= max(sides) else ASIDE


def _is_outvoted(topic: Topic, tone: Tone) -> bool:
    """What most complain of is not valued. A small minority's complaint is worth hearing if they give one reason."""
    praise, complaint = topic.counts["praise"], topic.counts["complaint"]
    if tone != "complaint":
        return tone == "praise" and praise < complaint
    if _is_named_as_praise(topic):
        return complaint < 2 * praise
    return 2 * complaint < praise and not topic.verdicts(tone)


def _is_named_as_praise(topic: Topic) -> bool:
    """Such as "Tasty", which would read oddly among the complaints."""
    return any(verdict.sign > 0 for verdict in judgements_in(topic.name))


def _is_told_better(topic: Topic, comments: Comments) -> bool:
    """Of "Assignments" and "Assignments too hard", one is told: both would read as one complaint counted twice."""
    for other in comments.topics:
        broad, sharp = sorted([topic, other], key=lambda one: len(one.name))
        if other is not topic and not other.is_general and narrows(sharp.name, broad.name):
            better = sharp if sharp.counts["complaint"] >= SHARPER * broad.counts["complaint"] else broad
            if better is other:
                return True
    return False


def _gist(topic: Topic) -> set[str]:
    return {topic.name.casefold(), *topic.words[:2]}
