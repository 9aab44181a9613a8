"""What the English words around a word say about it: a person, a thing, or the start of a sentence."""

import re
from dataclasses import dataclass

from surveymix.reading.columns.lexicon import WORD, dictionary, listed

NEAR = 40  # characters in which a word's neighbours are looked for

LAST_WORDS = re.compile(r"(?:([\w'-]+) )?(?:([\w'-]+) )?([\w'-]+)([,:]? +|, ?)\Z")
NEXT_WORDS = re.compile(r"('s)?(,)? +([\w'-]+)(?: ([\w'-]+))?")
SENTENCE_START = re.compile(r"(?:^|[.!?:\n•*])[\W\d]*\Z|[\"“‘(「]\Z")
WORD_BEFORE = re.compile(rf"(?<![\w'-])({WORD.pattern})(?:\.? |\.)\Z")
WORD_AFTER = re.compile(rf"(\.? |\.)({WORD.pattern})")
PREPOSITION_VERBS = re.compile(r"(?:rel[yi]|count|depend|pick|mad|angry|look|yell|shout|laugh)\w*")


@dataclass(frozen=True)
class Use:
    """What one occurrence of a word says about it."""

    starts_sentence: bool
    is_alone: bool  # it ends the sentence too, as a signature or a label does
    as_person: bool
    as_subject: bool  # a verb follows
    as_thing: float  # 1 after "the" or "using", 0.5 before a noun
    names_thing: bool  # "Hall" or "theorem" follows


def use_of(text: str, start: int, stop: int) -> Use:
    before = text[max(start - NEAR, 0) : start].lower()
    last = LAST_WORDS.search(before)
    third, second, first = (last[1] or "", last[2] or "", last[3]) if last else ("", "", "")
    if not second:
        third, second = "", third
    follows = NEXT_WORDS.match(text, stop)
    possessive, comma, after, then = follows.groups("") if follows else ("", "", "", "")
    after, then = after.lower(), then.lower()

    cues_before = {first, f"{second} {first}", f"{third} {second} {first}"}
    as_person = not listed("person_before").isdisjoint(cues_before)
    if not possessive:
        as_person |= not listed("person_after").isdisjoint({after, f"{after} {then}"})
    is_verb = not comma and (after in listed("verbs") or is_inflected_verb(after))
    is_attached = last is not None and last[4].isspace()
    as_thing = float(is_attached and first in listed("thing_before") and not PREPOSITION_VERBS.fullmatch(second))
    if first == "of" and second in listed("thing_after"):
        as_thing = 1  # "the University of Waterloo"
    elif possessive and first not in {"the", "a", "an"}:
        as_thing = 0  # "in Priya's group"
    elif not (as_thing or comma or is_verb or as_person) and _is_plain_noun(after):
        as_thing = 0.5
    starts = bool(SENTENCE_START.search(before))
    return Use(
        starts_sentence=starts,
        is_alone=starts and not follows,
        as_person=as_person,
        as_subject=(is_verb or bool(possessive)) and after not in listed("thing_before"),
        as_thing=as_thing,
        names_thing=not comma and not as_person and after in listed("thing_after"),
    )


def is_inflected_verb(word: str) -> bool:
    english = dictionary("en")
    lemma = english.get(word, word)
    if lemma == word or word.endswith("ing"):
        return word.endswith("ed") and not word.endswith("eed")
    return any(f"{stem}ing" in english for stem in (lemma, lemma.removesuffix("e"), lemma + lemma[-1]))


def _is_plain_noun(word: str) -> bool:
    return dictionary("en").get(word) == word and word not in listed("small_words") and not word.endswith("ly")


def is_title_case(text: str, start: int, stop: int) -> bool:
    """Whether a neighbour has a capital too, as in "Final Mark" or "Summer Term"."""
    earlier, later = WORD_BEFORE.search(text, max(start - NEAR, 0), start), WORD_AFTER.match(text, stop)
    if later and later[1] == " " and later[2].istitle() and len(later[2]) > 1:
        return True
    return bool(re.compile(r" ?\d").match(text, stop) or (earlier and earlier[1].istitle() and len(earlier[1]) > 1))
