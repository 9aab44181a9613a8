"""What wording gives away: whether a question asks for praise, and whether a sentence says "too fast" or "too slow".

The sentence model puts opposites side by side, since they share a subject, so they are told apart by their words.
"""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from surveymix.themes.edits import Purpose

WORTH_SIFTING = 500  # texts

_LOOKAROUND = regex.compile(r"\(\?<?[=!]((?:[^()]|\((?1)\))*)\)")
_NEGATED = regex.compile(
    r"(?:\b(?:not|never|no|neither|nor|without)|n.t) (?:(?:find|think|feel|found) (?:[\w']+ ){0,7}|(?:\w+ ){0,2})$"
)
_FORBIDDEN = regex.compile(
    r"(?:^|please |should |to )(?:do not|don.t|not) \w+ (?:\w+ )?(?:so|too) $|please (?:do not|don.t) $"
)
_WISHED = regex.compile(r"\b(?:could|should|would|wish|please|make|if|needs?|maybe|perhaps|hope|prefer|rather|want)\b")
_STATED = regex.compile(r"\b(?:is|are|was|were|got|gets?|became|made|makes|felt|much|learn(?:ed|t)?) (?:\w+ ){0,2}$")
_INTENDED = regex.compile(
    r"\b(?:i will|i.ll|(?:plan|want|hope|intend|going) to) (?!have|get|see|hear|be)\w+ (?:an? )?$"
)
_WOULD_BE = regex.compile(r"(?:\b(?:would|could|might|will)|'d) (?:\w+ )?(?:be|have been) (?:(?!more)\w+ )?$")
_DEGREE = regex.compile(r"\b(more|less) $")
# "Hard to reach" is not about how hard the course is, but "hard to solve" is.
_ANOTHER_SENSE = regex.compile(
    r" to (?!do|solve|finish|complete|learn|grasp|pass|implement|keep up|catch up|start|cover|me\b|the\b)\w"
)
_JAPANESE_NEGATED = regex.compile(r"(?:く|では|じゃ|すぎ|過ぎ)[はも]?(?:な[いかく]|ありま|ず)")
_JAPANESE_DENIED = regex.compile(r"[^。、]{0,2}?(?:く|[でな]?は|じゃ|感[がも]|とは言え)[はも]?(?:な[いかく]|ありま)")
_JAPANESE_IF = regex.compile(r"(?:[れけ]ば|[るす]と|たら|方が)[^。、]{0,5}$")
_JAPANESE_WISHED = regex.compile(
    r"(?![いかす過]|くて)(?:(?!ので|から)[^。、]){0,12}(?:ほし[いか]|欲し[いか]|ください|下さい|べき|もら[えい]|(?:いただ|頂)[けき]|お願い|[てで]も[良よい]|ると[良よいあ助嬉う])|.{0,2}(?:方が|ほうが|と|ければ|れば)[良よいあ助嬉う]"
)
_JAPANESE_MORE = regex.compile(r"(?:もっと|もう少し|もうすこし|もうちょっと)[^。、]{0,10}$")


def purpose_of(title: str) -> Purpose:
    """What a question asks for, by its wording."""
    praise, complaint = (bool(_pattern("purposes", name).search(title)) for name in ("praise", "complaint"))
    if praise == complaint or asks_for_wishes(title):
        return "either"
    return "praise" if praise else "complaint"


def invites_verdicts(title: str) -> bool:
    """True for "Any comments?", and false for "Describe a time when you were afraid"."""
    return bool(_pattern("purposes", "feedback").search(title))


def asks_for_wishes(title: str) -> bool:
    """True for "What do you hope to learn?" and "Suggest topics for next year"."""
    return bool(_pattern("purposes", "wishes").search(title))


def is_request(sentence: str) -> bool:
    return bool(_pattern("names", "request").search(sentence))


def speaks_of_harm(sentence: str) -> bool:
    """True for "His jokes were offensive", and false for "There was no discrimination"."""
    text = sentence.lower()
    stances = (stance(text, *found.span()) for found in _pattern("concerns", "harm").finditer(text))
    return "states" in stances and not denies(text)


def says_nothing(non_answer: str) -> bool:
    """True for "Nothing" and 特になし, which answer the question; false for "n/a" and "No comment", which do not."""
    return bool(_pattern("declining", "nothing").search(non_answer))


def denies(sentence: str) -> bool:
    """True for "Nothing at all" and "Not much", which turn the question's purpose round."""
    return bool(_pattern("declining", "denial").match(sentence))


def qualities() -> list[str]:
    """Speed, difficulty and the others on which sentences can take opposite sides."""
    return list(_cues()["sides"])


@cache
def is_whole_theme() -> np.ndarray:
    """For each quality, whether a side on it is a theme by itself: "too much work" is, and "too long" is not."""
    return np.array([ends["high"].get("whole", False) for ends in _cues()["sides"].values()])


def side_words(quality: str, side: int) -> dict[str, Any]:
    """The high (1) or the low (-1) end of a quality, with its `names` and any `nouns`."""
    return _cues()["sides"][quality]["high" if side > 0 else "low"]


def sides_taken(texts: Sequence[str]) -> np.ndarray:
    """Texts x qualities: 1 where a text finds much of the quality, -1 where little, and 0 for neither or both."""
    sides = np.zeros((len(texts), len(qualities())), np.int8)
    pattern, meanings = _side_pattern()
    for row in _may_take_a_side(texts):
        text = texts[row].lower()
        for found in pattern.finditer(text):
            quality, side, form = meanings[found.lastgroup]
            before, after = text[max(found.start() - 60, 0) : found.start()], text[found.end() : found.end() + 40]
            sides[row, quality] += side * _sense(form, before, found[0], after)
    return np.sign(sides)


def _may_take_a_side(texts: Sequence[str]) -> Iterable[int]:
    """The places of the texts that have a cue's words. RE2 finds those far faster, but cannot look around them."""
    if len(texts) < WORTH_SIFTING:
        return range(len(texts))
    words = _LOOKAROUND.sub("", _side_pattern()[0].pattern)
    has_cue = pc.match_substring_regex(pa.array(texts, pa.large_string()), words, ignore_case=True)
    return np.flatnonzero(has_cue.to_numpy(zero_copy_only=False)).tolist()


def stance(text: str, start: int, end: int) -> Literal["states", "denies", "asks", ""]:
    """What a lower-case sentence does with the verdict at `start:end`. Nothing in "More labs would be useful"."""
    before, cue, after = text[max(start - 60, 0) : start], text[start:end], text[end : end + 40]
    if not cue.isascii():
        if _JAPANESE_DENIED.match(after):
            return "denies"
        if _JAPANESE_WISHED.match(after) or _JAPANESE_MORE.search(before):
            return "asks"
        return "" if _JAPANESE_IF.search(before) else "states"
    if _NEGATED.search(before) or before.endswith("less "):
        return "denies"
    if cue.endswith("er") or before.endswith("more "):
        return "asks" if _WISHED.search(before) or not _STATED.search(before) else "states"
    return "" if _WOULD_BE.search(before) else "states"


def _sense(form: str, before: str, cue: str, after: str) -> int:
    """1 if a cue states its quality, -1 if it asks for it, and 0 if it is denied."""
    if form == "stem":
        if _JAPANESE_NEGATED.match(after):
            return 0
        is_wished = cue in {"増や", "減ら"} or _JAPANESE_WISHED.match(after) or _JAPANESE_MORE.search(before)
        return -1 if is_wished else 1
    if _NEGATED.search(before):
        if after.startswith(" enough"):
            return -1
        return 1 if form == "is" and _FORBIDDEN.search(before) else 0
    if _INTENDED.search(before):
        return 0
    if form == "make":
        return -1
    if _ANOTHER_SENSE.match(after) and not before.endswith("too "):
        return 0
    degree = _DEGREE.search(before)
    if form == "is" and not degree:
        return 1
    is_stated = not _WISHED.search(before) and (" than" in after or _STATED.search(before))
    direction = -1 if degree and degree[1] == "less" else 1
    return direction if is_stated else -direction


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))


@cache
def _pattern(section: str, name: str) -> regex.Pattern:
    return regex.compile(_cues()[section][name], regex.IGNORECASE)


@cache
def _side_pattern() -> tuple[regex.Pattern, dict[str, tuple[int, int, str]]]:
    """One pattern for all cues, and the quality, side and form of each named group. "Slow down" wins over "slow"."""
    meanings, groups = {}, {}
    for form in ("make", "is", "more", "stem"):
        for quality, ends in enumerate(_cues()["sides"].values()):
            for side, end in ((1, "high"), (-1, "low")):
                name = f"{form}_{quality}_{end}"
                meanings[name], groups[name] = (quality, side, form), f"(?P<{name}>{ends[end][form]})"
    spaced = "|".join(group for name, group in groups.items() if not name.startswith("stem"))
    unspaced = "|".join(group for name, group in groups.items() if name.startswith("stem"))
    return regex.compile(rf"\b(?=[a-z])(?:{spaced})\b|(?=[^ -~])(?:{unspaced})"), meanings


def stands_alone(sentence: str) -> bool:
    """False for a sentence that leans on its neighbours, such as "That said, it was long"."""
    return not _pattern("names", "leaning").search(sentence)


def is_heading(sentence: str) -> bool:
    """Whether a sentence is plain and impersonal enough to be a theme's name."""
    return stands_alone(sentence) and not _pattern("names", "personal").search(sentence)


def without_idioms(sentence: str) -> str:
    """Without such words as "good job" and the "helpful" of "would be helpful"."""
    return _pattern("names", "idiom").sub(",", sentence)


def is_verdict(word: str) -> bool:
    """True for "good" and "poor", which add a tone to a name but no subject."""
    return bool(_pattern("names", "verdict").search(word))
