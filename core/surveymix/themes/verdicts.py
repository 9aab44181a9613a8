"""What a sentence says of its subject, such as "unclear" or "too fast". Names and reports are worded from these."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import regex

from surveymix.themes.cues import qualities, side_words, sides_taken, stance

LANGUAGES = "en", "ja"


@dataclass(frozen=True, order=True)
class Verdict:
    quality: str
    sign: int  # 1 for the good or the high end

    @property
    def is_side(self) -> bool:
        """True for too much or too little of something, as `cues.toml` has it."""
        return self.quality in qualities()

    def name(self, language: str) -> str:
        """Empty for an end that has none."""
        return self._end.get("names", {}).get(language, "")

    def noun(self, language: str) -> str:
        """For a theme on which people disagree, such as "clarity". Empty if there is none."""
        return (self._end if self.is_side else _table()[self.quality]).get("nouns", {}).get(language, "")

    def is_told_by(self, name: str) -> bool:
        """As "too hard" is by "Exams too hard" and by "Difficulty". "Pace" could be either way."""
        opposite = Verdict(self.quality, -self.sign)
        return self in judgements_in(name) or any(
            self.name(language) in name.casefold() or name.casefold() == self.noun(language) != opposite.noun(language)
            for language in LANGUAGES
        )

    @property
    def is_loose(self) -> bool:
        """Whether its words often mean something else."""
        return self._end.get("loose", False)

    @property
    def _end(self) -> dict[str, Any]:
        if self.is_side:
            return side_words(self.quality, self.sign)
        return _table()[self.quality].get("good" if self.sign > 0 else "bad", {})


def quality_named(name: str) -> str:
    """The quality that a noun stands for, such as "speed" for "Pace"; empty if it names none."""
    sides = (Verdict(quality, sign) for quality in qualities() for sign in (1, -1))
    return next((side.quality for side in sides if name and name.casefold() in map(side.noun, LANGUAGES)), "")


def has_no_subject(name: str) -> bool:
    """True for themes such as "Difficulty" and "Too hard", and false for "Exams too hard" and "Slow feedback"."""
    ends = (side_words(quality, sign) for quality in qualities() for sign in (1, -1))
    bare = {bare for end in ends if not end.get("subject") for bare in end["names"].values()}
    return name.casefold() in bare or bool(quality_named(name))


def narrows(name: str, subject: str) -> bool:
    """Whether a theme's name says something of a subject, as "Exams too hard" does of "Exam"."""
    if subject.removesuffix("s").casefold() not in name.casefold():  # far quicker than compiling a pattern
        return False
    pattern = rf"^{regex.escape(subject)}が|\b{regex.escape(subject.removesuffix('s'))}s?\b"
    return bool(regex.compile(pattern, regex.IGNORECASE, cache_pattern=False).search(name))


def verdicts_in(texts: Sequence[str], sign: int) -> list[set[Verdict]]:
    """The verdicts of each of some sentences of praise (1) or of complaint (-1)."""
    return [
        verdicts_of(judgements_in(text), sides, sign) for text, sides in zip(texts, sides_taken(texts), strict=True)
    ]


def verdicts_of(judgements: Iterable[Verdict], sides: np.ndarray, sign: int) -> set[Verdict]:
    """Those of one sentence, from what has been read in it. Only a complaint takes a side."""
    found = {verdict for verdict in judgements if verdict.sign == sign}
    if sign < 0:
        found.update(Verdict(qualities()[quality], int(sides[quality])) for quality in sides.nonzero()[0])
    return {verdict for verdict in found if verdict.name("en")}


def judgements_in(sentence: str) -> Iterator[Verdict]:
    """Its verdicts, good and bad, apart from the sides that it takes."""
    text, (pattern, meanings) = sentence.lower(), _pattern()
    for found in pattern.finditer(text):
        verdict = meanings[found.lastgroup]
        match stance(text, *found.span()):
            case "states":
                yield verdict
            case "denies" | "asks" if verdict.sign > 0:
                yield Verdict(verdict.quality, -1)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def _pattern() -> tuple[regex.Pattern, dict[str, Verdict]]:
    """One pattern for all, and the verdict of each named group. Bad ends go first: 役に立たない wins over 役に立."""
    meanings, groups = {}, {language: list[str]() for language in LANGUAGES}
    for sign, end in ((-1, "bad"), (1, "good")):
        for quality, ends in _table().items():
            for language in LANGUAGES if end in ends else ():
                name = f"{quality}_{end}_{language}"
                meanings[name] = Verdict(quality, sign)
                groups[language].append(f"(?P<{name}>{ends[end][language]})")
    spaced, unspaced = ("|".join(groups[language]) for language in LANGUAGES)
    return regex.compile(rf"\b(?=[a-z])(?:{spaced})\b|(?=[^ -~])(?:{unspaced})"), meanings
