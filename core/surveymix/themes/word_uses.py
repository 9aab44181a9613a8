"""What a glossary's words are used for: which are nouns, which are fillers, and which name one subject."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from surveymix.text.glossary import Glossary
from surveymix.text.spans import NOT
from surveymix.text.words import Kind
from surveymix.themes.learnt import example_words

NOUN_SHARE = 0.1  # of a noun's uses show it to be one


def listed_subjects(glossary: Glossary) -> np.ndarray:
    """For each word, the line of the list of subjects that has it, or -1."""
    lines = np.full(len(glossary.names), -1)
    for number, line in enumerate(_subjects()):
        lines[_places(glossary, line)] = number
    return lines


def headings_of(glossary: Glossary) -> list[str]:
    """Each word as a theme's name would have it, such as "explanations" for "explains"."""
    headings = list(glossary.names)
    for word, heading in _lists()["headings"].items():
        for place in _places(glossary, [word]):
            headings[place] = heading
    return headings


def are_fillers(glossary: Glossary) -> np.ndarray:
    """For each word, whether it is listed as one that could stand in any remark."""
    return np.isin(np.arange(len(glossary.names)), _places(glossary, example_words()["fillers"]))


def are_negated(glossary: Glossary) -> np.ndarray:
    negated = [word for key, word in glossary.by_key.items() if key.startswith(NOT)]
    return np.isin(np.arange(len(glossary.names)), negated)


def are_nouns(glossary: Glossary) -> np.ndarray:
    """For each word, whether its neighbours show it to be a noun.

    English has no tagger here, and the Japanese one takes 丁寧 and 近く for nouns. In other languages, any word may be.
    """
    text, spans, size = glossary.text, glossary.spans, len(glossary.names)
    if text.language.code != "en":
        return np.ones(size, bool)
    before, after, endings = (_lists()["nouns"][name].split() for name in ("before", "after", "endings"))
    written = [word.written.lower() for word in text.words]
    leads, follows = np.isin(written, before), np.isin(written, after)
    is_counted = np.array([word.kind <= Kind.WHOLE for word in text.words])
    is_plural = np.array([word.endswith("s") and not word.endswith(("ss", "us")) for word in written])
    previous, last, following = text.ids[spans.first - 1], text.ids[spans.last], text.ids[spans.last + 1]
    # "Good examples" and "clear notes." have a plural where no verb could stand.
    closes = (leads[previous] | (is_plural[last] & is_counted[previous])) & ~is_counted[following]
    shows = (closes | follows[following]) & (spans.kind != Kind.PREDICATE)
    names, kept = glossary.name_of_span, glossary.name_of_span >= 0
    share = np.bincount(names[kept], shows[kept], size) / np.maximum(np.bincount(names[kept], minlength=size), 1)
    has_ending = [name.lower().removesuffix("s").endswith(tuple(endings)) or name.isupper() for name in glossary.names]
    is_noun = (share >= NOUN_SHARE) | np.array(has_ending, bool) | (listed_subjects(glossary) >= 0)
    is_noun[_places(glossary, _lists()["headings"])] = True
    return is_noun


def _places(glossary: Glossary, words: Iterable[str]) -> list[int]:
    found = (glossary.by_key.get(word, glossary.by_spelling.get(word)) for word in words)
    return [place for place in found if place is not None]


@cache
def _subjects() -> list[list[str]]:
    return [line.split() for line in _lists()["subjects"].strip().splitlines()]


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
