"""What the English words around a word say about it: that it names a person, or a thing."""

import re
from typing import NamedTuple

from surveymix.reading.columns.lexicon import WORD, any_of, dictionary, listed

NEAR = 40  # characters in which a word's neighbours are looked for

LAST_WORDS = re.compile(r"(?<![\w'-])(?:([\w'-]+) )?(?:([\w'-]+) )?([\w'-]+)([,:]? +\(?|, ?)\Z")
NEXT_WORDS = re.compile(r"('s)?(,)? +([\w'-]+)(?: ([\w'-]+))?", re.IGNORECASE)
SENTENCE_START = re.compile(r"(?:^|[.!?:\n•*])[\W\d]*\Z|[\"“‘(「]\Z")
SIGNATURE = re.compile(r"(?:^|[.!]\s+|\n)[-~—] ?\Z")
WORD_BEFORE = re.compile(rf"(?<![\w'-])({WORD.pattern})(\.? |\.)\Z")
WORD_AFTER = re.compile(rf"(\.? |\.)({WORD.pattern})")
PERSON_AFTER = re.compile(
    rf",? (?:(?:never|always|often|rarely|really|also|just) )?{any_of('person_after')}\b"
    rf"| (?:is|was) (?:(?:a|an|the|my|our|so|very|always|often|really) )*(?:\w+ )?{any_of('person_traits')}\b",
    re.IGNORECASE,
)


class Use(NamedTuple):
    """What one occurrence of a word says about it."""

    starts_sentence: bool
    as_person: bool  # after "thanks to", before "explained", or as a signature
    as_subject: float  # 1 before "was" or "came"; 0.5 before "marks", which may be a noun
    as_thing: float  # 2 before "Hall" or "theorem", 1 after "the" or "using", 0.5 before a noun


def use_of(text: str, start: int, stop: int) -> Use:
    before = text[max(start - NEAR, 0) : start].lower()
    last, follows = LAST_WORDS.search(before), NEXT_WORDS.match(text, stop)
    earlier = [word for word in last.groups()[:3] if word] if last else []
    possessive, comma, after, _then = (part.lower() for part in follows.groups("")) if follows else ("",) * 4
    as_person = any(" ".join(earlier[place:]) in listed("person_before") for place in range(len(earlier)))
    as_person |= bool(PERSON_AFTER.match(text, stop) or (not follows and SIGNATURE.search(before)))
    as_subject = 1.0 if possessive else 0.0 if comma else _verb_likeness(after)
    first, second = [*reversed(earlier), "", ""][:2]
    if listed("thing_after") & {"" if comma or as_person else after, second if first == "of" else ""}:
        as_thing = 2.0
    elif last and last[4].isspace() and first in listed("thing_before"):
        as_thing = float(first in {"the", "a", "an", "my"} or not (possessive or as_person))  # "in Priya's group"
    else:
        as_thing = 0.5 * (not (comma or as_subject or as_person) and _is_plain_noun(after))
    return Use(bool(SENTENCE_START.search(before)), as_person, as_subject, as_thing)


def is_in_heading(text: str, start: int, stop: int) -> bool:
    """Return whether a neighbour has a capital too, or is a number, as in "Final Mark" or "May 3"."""
    earlier, later = WORD_BEFORE.search(text, max(start - NEAR, 0), start), WORD_AFTER.match(text, stop)
    neighbours = [earlier[1] if earlier and earlier[2] == " " else "", later[2] if later and later[1] == " " else ""]
    is_numbered = text[stop : stop + 2].strip()[:1].isdigit()
    return is_numbered or any(word.istitle() and word.lower() not in listed("small_words") for word in neighbours)


def _verb_likeness(word: str) -> float:
    english = dictionary("en")
    lemma = english.get(word, word)
    if word in listed("verbs") or (word.endswith("ed") and not word.endswith("eed")):
        return 1
    if lemma == word or word.endswith("ing") or word in {"are", "were"}:
        return 0
    is_verb = any(f"{stem}ing" in english for stem in (lemma, lemma.removesuffix("e"), lemma + lemma[-1]))
    return is_verb * (0.5 if word.endswith("s") else 1)


def _is_plain_noun(word: str) -> bool:
    return dictionary("en").get(word) == word and word not in listed("small_words") and not word.endswith("ly")
