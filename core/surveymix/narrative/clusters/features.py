"""A cluster's features in words: as sentences with their counts and bases, and as phrases of its name."""

import re
from collections.abc import Mapping

from surveymix.facts.clusters import MANY, MOST, means_of
from surveymix.facts.counts import Count
from surveymix.facts.records import Cluster, Feature
from surveymix.language import _
from surveymix.narrative.clusters.records import Trait
from surveymix.narrative.differences import BAND, did, from_level, scaled_mean, with_legend
from surveymix.reading.question import Question
from surveymix.rounding import mean_text
from surveymix.wording import cited, is_number, listed, quoted, says_enough


def name_of(cluster: Cluster, questions: Mapping[str, Question]) -> str:
    """Return a name that is true of more than half the members, unless it says "many" or "some"; "" if none is."""
    phrases = [
        {1: _("more satisfied"), -1: _("less satisfied"), 0: ""}[cluster.leaning],
        *(_phrase(one, questions.get(one.subject.title)) for one in cluster.grounds),
    ]
    words = [quoted(one.word) for one in cluster.words[:3]]
    name = _("; ").join(filter(None, phrases)) or (_("Key words {words}", words=listed(words)) if words[1:] else "")
    return re.sub(r"^[a-z](?=[a-z]*\b)", lambda first: first[0].upper(), name)  # "macOS" is left as it is


def trait_of(feature: Feature) -> Trait:
    labels = {"skipped": _("No answer"), "silent": _("No comment")}
    return Trait(
        kind=feature.kind,
        question=feature.options[0] if feature.kind == "skipped" else feature.subject.name,
        options=() if feature.kind in labels else feature.options,
        tone=feature.subject.tone,
        label=labels.get(feature.kind) or _answer(feature),
        members=feature.members,
        others=feature.others,
        note=_note(feature),
        sentence=_sentence(feature),
    )


def leaning_sentence(cluster: Cluster) -> str:
    """Return on how many ratings the cluster is more or less satisfied than the rest, or "" if it leans neither way."""
    if (ratings := cluster.leaning_ratings) is None:
        return ""
    values = {"count": ratings.count, "total": ratings.base}
    if cluster.leaning > 0:
        return _("Its mean is better than the rest's on {count} of {total} ratings.", **values)
    return _("Its mean is worse than the rest's on {count} of {total} ratings.", **values)


def mostly_sentence(cluster: Cluster) -> str:
    """Return which group most of the cluster is in. It gives no count, since the few outside it could be told."""
    if (group := cluster.mostly) is None:
        return ""
    return _("By {question}, most are in {group}.", question=cited(group.subject.name), group=quoted(group.options[0]))


def both_sides(members: Count, others: Count, size: int) -> dict[str, str]:
    """Return the two counts of a sentence, such as "9 of its 11" and "6 of the other 40"."""
    values = {"count": members.count, "base": members.base}
    is_all = members.base == size
    own = _("{count:,} of its {base:,}", **values) if is_all else _("{count:,} of the {base:,} who answered", **values)
    rest = _("{count:,} of the other {base:,}", count=others.count, base=others.base)
    return {"own": members.with_percent(own), "others": others.with_percent(rest)}


def _phrase(feature: Feature, question: Question | None) -> str:
    subject, option = feature.subject, feature.options[0]
    if feature.kind == "silent":
        return _("few comments")
    if feature.kind == "skipped":
        return _("skipped {question}", question=cited(option))
    if feature.kind == "theme":
        who = _("most") if feature.reach > MOST else _("many") if feature.reach >= MANY else _("some")
        if option in subject.topics:
            return _("{who} {did}", who=who, did=did(subject, option))
        return _("{who} say {theme}", who=who, theme=cited(option))
    if not subject.is_scored and says_enough(option):
        answer = cited(option)
        return _("chose {answer}", answer=answer) if feature.reach > MOST else _("many chose {answer}", answer=answer)
    answer = with_legend(_answer(feature), subject, feature.span)
    answer = answer if feature.reach > MOST else _("often {answer}", answer=answer)
    topic = (question and (question.correction.name or question.item)) or subject.name  # a grid's stem is on the card
    if subject.scale and subject.scale.is_ranking:
        return _("{item} ranked {places}", item=topic, places=answer)
    return _("{question}: {option}", question=topic.rstrip(".?:。？："), option=answer)


def _answer(feature: Feature, in_quotes: bool = False) -> str:
    """Return the answers counted, such as "Good or Excellent", "1 to 3" or "12 or more"."""
    options, subject = feature.options, feature.subject
    if subject.is_scored and all(map(is_number, options)):
        first, last = re.split(" ?– ?", options[0])[0], re.split(" ?– ?", options[-1])[-1]
        if subject.kind == "number" and first != last and feature.span.stop == len(feature.tally.options):
            return _("{number} or more", number=first)
        # "3 or 4" of 5 would hide that these are the lowest answers given.
        is_open_below = subject.scale is None or subject.scale.scores[0] > (subject.scale.low or 1)
        if is_open_below and first != last and feature.span.start == 0:
            return _("{number} or less", number=last)
        if first != last and (len(options) != 2 or subject.kind == "number"):
            return _("{first} to {last}", first=first, last=last)
    elif (
        subject.is_scored
        and feature.span.stop == len(feature.tally.options)
        and options[1:]
        and BAND.fullmatch(options[0])
    ):
        return from_level(subject, options[0])
    elif in_quotes:
        options = tuple(map(quoted, options))
    if len(options) == 1:
        return options[0]
    if len(options) == 2 and not in_quotes:
        return _("{lower} or {higher}", lower=options[0], higher=options[1])
    if len(options) == 2:
        return _("{first} or {second}", first=options[0], second=options[1])
    return _("{first} to {last}", first=options[0], last=options[-1])


def _sentence(feature: Feature) -> str:
    counts, subject = both_sides(feature.members, feature.others, feature.size), feature.subject
    if feature.kind == "silent":
        return _("{own} made no comment, against {others}.", **counts)
    if feature.kind == "skipped":
        return _("{own} left {question} blank, against {others}.", question=cited(feature.options[0]), **counts)
    if feature.kind == "theme":
        values = {"did": did(subject, feature.options[0]), **counts}
        if feature.is_estimate:
            return _("About {own} {did}, against {others}.", **values)
        return _("{own} {did}, against {others}.", **values)
    question, answer = cited(subject.name), with_legend(_answer(feature, in_quotes=True), subject, feature.span)
    if subject.background and not subject.is_scored:  # such as a file or a course, which nobody "gave"
        return _("By {question}, {own} are in {group}, against {others}.", question=question, group=answer, **counts)
    return _("On {question}, {own} gave {answer}, against {others}.", question=question, answer=answer, **counts)


def _note(feature: Feature) -> str:
    subject = feature.subject
    if feature.kind == "theme":
        return {"praise": _("as praise"), "complaint": _("as a complaint"), "": ""}[subject.tone]
    means = means_of(feature.tally, feature.cluster)
    if not means or subject.background or (subject.scale and subject.scale.best == "middle"):
        return ""
    return _("mean {mean}, against {others}", mean=scaled_mean(subject, means[0]), others=mean_text(means[1]))
