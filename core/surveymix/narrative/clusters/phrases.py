"""A mark as a few words of a name, such as "unhappy with the lectures". Nothing here is ever cut short."""

import re
from dataclasses import dataclass

from surveymix.features.records import Scale
from surveymix.language import _, current_language
from surveymix.narrative.clusters.marks import Mark
from surveymix.narrative.clusters.questions import (
    Asked,
    compared,
    is_noun_phrase,
    is_subject_name,
    needs_question,
    read_question,
    reported,
    speaks_of_interest,
    split_statement,
    stance,
)
from surveymix.narrative.clusters.traits import answer_text
from surveymix.wording import is_number, quoted, says_enough, width

# Shares of a cluster's members. A phrase that is true of less than a majority says so.
MOST, MANY, SOME = 1 / 2, 1 / 4, 1 / 10


@dataclass(frozen=True, repr=False)
class Phrase:
    text: str
    topic: str = ""  # the part of the text that another topic could join, as in "happy with X and Y"
    fluency: float = 1  # lower for a phrase that merely cites its question
    is_label: bool = False  # a bare option, such as "Humanities", which reads best at the start


def phrase_of(mark: Mark, shared_options: frozenset[str]) -> Phrase | None:
    """None if the mark is true of too few members. `shared_options` are those that several questions offer."""
    if mark.kind == "theme":
        return _of_theme(mark) if mark.reach >= SOME else None
    if mark.reach <= MOST:
        return _of_many(mark, shared_options) if mark.kind == "answer" and mark.reach >= MANY else None
    if mark.kind == "silent":
        return Phrase(_("few comments"), fluency=0.7)
    if mark.kind == "skipped":
        return Phrase(_("skipped {question}", question=quoted(read_question(mark.options[0]).text)), fluency=0.6)
    asked, scale = read_question(mark.subject.name), mark.subject.scale
    if scale and (phrase := _of_agreement(mark, asked) or _of_rating(mark, asked, scale)):
        return phrase
    return _of_option(mark, asked, shared_options) or _cited(mark, asked)


def _of_many(mark: Mark, shared_options: frozenset[str]) -> Phrase | None:
    """What a large minority chose, or found to be off balance."""
    if _stands_alone(mark, shared_options):
        return Phrase(_("many chose {answer}", answer=quoted(mark.options[0].rstrip(".。"))), fluency=0.7)
    scale = mark.subject.scale
    if scale and scale.best == "middle" and scale.middle not in mark.tally.scores[mark.span]:
        phrase = _of_rating(mark, read_question(mark.subject.name), scale)
        return phrase and Phrase(_("many {finding}", finding=phrase.text), fluency=0.9)
    return None


def _of_theme(mark: Mark) -> Phrase:
    """A theme's name is a remark, which people say, or a subject, which they praise or complain of."""
    name = mark.options[0].rstrip(".。")
    theme = quoted(name)
    by_kind = {  # said of most, of many and of some
        "remark": (
            _("say {theme}", theme=theme),
            _("many say {theme}", theme=theme),
            _("some say {theme}", theme=theme),
        ),
        "praise": (
            _("praise {theme}", theme=theme),
            _("many praise {theme}", theme=theme),
            _("some praise {theme}", theme=theme),
        ),
        "complaint": (
            _("complain of {theme}", theme=theme),
            _("many complain of {theme}", theme=theme),
            _("some complain of {theme}", theme=theme),
        ),
        "": (
            _("write about {theme}", theme=theme),
            _("many mention {theme}", theme=theme),
            _("some mention {theme}", theme=theme),
        ),
    }
    most, many, some = by_kind[mark.subject.tone if is_subject_name(name) else "remark"]
    if mark.reach > MOST:
        return Phrase(most, theme)
    return Phrase(many, theme) if mark.reach >= MANY else Phrase(some, theme, 0.7)


def _of_agreement(mark: Mark, asked: Asked) -> Phrase | None:
    """The levels' own words tell which way is agreement, whichever end is good."""
    on_scale, stances = {stance(level) for level in mark.tally.options}, {stance(level) for level in mark.options}
    if "" in on_scale or "agree" not in on_scale:
        return None
    if stances in ({"agree"}, {"disagree"}, {"neutral"}):
        leaning = stances.pop()
    elif all(stance(level) != "agree" for level in mark.tally.options if level not in mark.options):
        leaning = "more"
    elif all(stance(level) != "disagree" for level in mark.tally.options if level not in mark.options):
        leaning = "less"
    else:
        return None
    return _of_statement(asked, leaning)


def _of_statement(asked: Asked, leaning: str) -> Phrase:
    if current_language.get() == "en" and (text := _english_agreement(asked.text, leaning)):
        return Phrase(text)
    statement = quoted(asked.text)
    wordings = {
        "agree": _("agree with {statement}", statement=statement),
        "more": _("more inclined to {statement}", statement=statement),
        "neutral": _("undecided on {statement}", statement=statement),
        "less": _("less sure of {statement}", statement=statement),
        "disagree": _("disagree with {statement}", statement=statement),
    }
    return Phrase(wordings[leaning], statement, 0.9)


def _english_agreement(statement: str, leaning: str) -> str:
    """English can take a statement into its own grammar. These are no messages: no other language is built so."""
    if (parts := split_statement(statement)) and leaning != "neutral":
        subject, quality = parts
        if leaning == "disagree":
            return f"do not find {subject} {quality}" if subject else f"not {quality}"
        quality = quality if leaning == "agree" else compared(quality, leaning)
        return f"find {subject} {quality}" if subject else quality
    if not re.fullmatch(r"(?:I|My|The|This) [ -~]+", statement):
        return ""
    verbs = {"agree": "say", "more": "more sure that", "neutral": "undecided whether", "less": "less sure that"}
    return f"{verbs.get(leaning, 'disagree that')} {reported(statement)}"


def _of_rating(mark: Mark, asked: Asked, scale: Scale) -> Phrase | None:
    topic, liking = _in_reader_language(asked.topic), _liking(mark, scale)
    if asked.is_overall and liking:
        wordings = {
            "top": _("very satisfied overall"),
            "good": _("satisfied overall"),
            "better": _("more satisfied overall"),
            "middling": _("neutral overall"),
            "worse": _("less satisfied overall"),
            "bad": _("dissatisfied overall"),
        }
        return Phrase(wordings[liking], fluency=0.8)
    if asked.is_statement and liking and scale.best == "high" and all(map(is_number, mark.tally.options)):
        leanings = {"better": "more", "middling": "neutral", "worse": "less", "bad": "disagree"}
        return _of_statement(asked, leanings.get(liking, "agree"))
    if not topic:
        return None
    level = _common_level(mark)
    in_own_words = scale.best == "middle" or (
        asked.quality and asked.quality in level.lower() and level in mark.options
    )
    if in_own_words and level and not is_number(level):
        topic = re.sub("(?<=^the )amount of |^amount of ", "", topic) if scale.best == "middle" else topic
        return Phrase(_("find {topic} {answer}", topic=topic, answer=_in_reader_language(level.lower())), topic)
    # To find a thing of little interest is not to be unhappy with it.
    if liking and scale.best == "high" and not asked.is_amount and not any(map(speaks_of_interest, mark.options)):
        wordings = {
            "top": _("very happy with {topic}", topic=topic),
            "good": _("happy with {topic}", topic=topic),
            "better": _("happier with {topic}", topic=topic),
            "middling": _("neutral on {topic}", topic=topic),
            "worse": _("less happy with {topic}", topic=topic),
            "bad": _("unhappy with {topic}", topic=topic),
        }
        return Phrase(wordings[liking], topic)
    if asked.quality:
        return None
    if scale.best == "high" and not asked.is_amount and not is_number(mark.options[0]):
        # With the scale's ends unknown, only the levels' own words say how good they are.
        return Phrase(_("rate {topic} {answer}", topic=topic, answer=answer_text(mark, in_quotes=True)), topic, 0.9)
    return _of_height(mark, asked)


def _liking(mark: Mark, scale: Scale) -> str:
    """How good the counted levels are. "better" and "worse" claim no more than a difference from the rest."""
    merits = [merit for score in mark.tally.scores if (merit := scale.merit(score)) is not None]
    if not merits:
        return ""
    least, most = min(merits[at] for at in mark.span), max(merits[at] for at in mark.span)
    if least == 1 and any(0.5 < merit < 1 for merit in merits):
        return "top"
    if most < 0.5:
        return "bad"
    if least == min(merits):
        return "middling" if least >= 0.5 == most else "worse"
    if least > 0.5:
        return "good"
    return "better" if most == max(merits) else "middling"


def _of_height(mark: Mark, asked: Asked) -> Phrase | None:
    """For a scale of bare numbers, which say nothing by themselves."""
    scale, scores = mark.subject.scale, mark.tally.scores
    if not scale or not all(map(is_number, mark.tally.options)) or re.match("the |their ", asked.topic):
        return None
    topic = _in_reader_language(asked.topic)
    low, high = (scale.position(scores[at]) for at in (mark.span[0], mark.span[-1]))
    if mark.span.stop == len(scores):
        is_high = low is not None and low > 0.5
        return Phrase(_("high {topic}", topic=topic) if is_high else _("higher {topic}", topic=topic), topic, 0.9)
    if mark.span.start == 0:
        is_low = high is not None and high < 0.5
        return Phrase(_("low {topic}", topic=topic) if is_low else _("lower {topic}", topic=topic), topic, 0.9)
    return None


def _of_option(mark: Mark, asked: Asked, shared_options: frozenset[str]) -> Phrase | None:
    if not _stands_alone(mark, shared_options):
        return None
    option = mark.options[0].rstrip(".。")
    topic = quoted(option)
    if asked.purpose and says_enough(option) and is_noun_phrase(option):
        wordings = {
            "interest": _("interested in {topic}", topic=topic),
            "wish": _("prefer {topic}", topic=topic),
            "use": _("use {topic}", topic=topic),
        }
        return Phrase(wordings[asked.purpose], topic)
    if mark.subject.kind == "multi":
        return Phrase(_("ticked {answer}", answer=topic), topic, 0.85)
    return Phrase(_in_reader_language(option) if width(option) <= 30 else topic, fluency=0.9, is_label=True)


def _stands_alone(mark: Mark, shared_options: frozenset[str]) -> bool:
    """Whether the answer can be understood without its question."""
    option = mark.options[0]
    if len(mark.options) > 1 or option in shared_options:
        return False
    is_clause = width(option) >= 15 and not needs_question(option)
    return is_clause or (says_enough(option) and not mark.subject.is_scored)


def _cited(mark: Mark, asked: Asked) -> Phrase:
    if asked.topic and not asked.quality:
        return Phrase(_("{topic}: {answer}", topic=asked.topic, answer=answer_text(mark)), fluency=0.75)
    return Phrase(_("{answer} on {question}", answer=answer_text(mark, True), question=quoted(asked.text)), fluency=0.6)


def _common_level(mark: Mark) -> str:
    """The level that the others only qualify, as "Somewhat too much" does "Too much"; else all of them."""
    core = min(mark.options, key=len)
    if all(core.lower() in level.lower() and not re.search(r"(?i)\b(not|un)|ない|不", level) for level in mark.options):
        return core
    return answer_text(mark)


def _in_reader_language(text: str) -> str:
    """Words of the survey's stand in quotation marks where the name around them is in another script."""
    is_wide = width(text) > len(text)
    return text if not text or is_wide == (current_language.get() == "ja") else quoted(text)
