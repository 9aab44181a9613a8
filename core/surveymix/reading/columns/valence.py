"""Which end of a scale is the good one. A wrong end misleads more than none, so any doubt gives None."""

import re

from surveymix.reading.answers import fold
from surveymix.reading.columns.forms import Levels
from surveymix.reading.columns.titles import ASKS_AGREEMENT, ASPECT, LISTS, MAX_LENGTH, split_grid, subject_of
from surveymix.reading.question import Best
from surveymix.reading.scripts import any_of, is_unspaced

APPROVING, GOOD, BAD, AMOUNT, DOUBTFUL, NEGATION = (
    any_of(LISTS["sense"][name]) for name in ("approving", "good", "bad", "amounts", "doubtful", "negations")
)
BEST_OF_SENSE: dict[str | None, Best] = {"good": "high", "bad": "low", "middle": "middle"}
OTHER_END: dict[Best | None, Best] = {"high": "low", "low": "high"}


def best_of_levels(levels: Levels, title: str) -> Best | None:
    """The good end of a worded scale, by its own words or else by what the title asks."""
    if levels.sense == "word":
        return _best_of(max(levels.scores, key=levels.scores.__getitem__))
    return best_of_title(title) if levels.sense == "title" else BEST_OF_SENSE.get(levels.sense)


def best_of_title(title: str, numbered: bool = False) -> Best | None:
    """Whether more of what a title asks about, or more agreement with it, is good.

    On a `numbered` scale, a title that only names a thing asks how good it is.
    """
    stem, row = (fold(subject_of(part)[:MAX_LENGTH]) for part in split_grid(title))
    if not row:
        return _best_of(stem, numbered)
    asks_to_rate = bool(re.search(r"\brate\b|evaluate|評価", fold(title)))
    is_question = re.search(r"^(how|which|what|to what)\b|\?|どの|か$", stem) and not asks_to_rate
    # "How much do you agree" and "Please rate" say nothing of the items below them. "How much did these get in the way"
    # says all: the quality of the wifi is then an obstacle.
    if BAD.search(stem) or (is_question and not ASKS_AGREEMENT.search(stem)):
        return _best_of(stem)
    if not ASKS_AGREEMENT.search(stem) and any(words.search(stem) for words in (APPROVING, GOOD, AMOUNT, DOUBTFUL)):
        return _best_of(f"{stem} {row}")
    return _best_of(row, numbered and asks_to_rate)


def best_of_ends(low: str, high: str) -> Best | None:
    """Return the good end by the ends' labels, where they are on no known scale: "Useless" and "Indispensable"."""
    found = {_best_of(high), OTHER_END.get(_best_of(low))} - {None}
    return found.pop() if len(found) == 1 else None


def _best_of(text: str, numbered: bool = False) -> Best | None:
    if DOUBTFUL.search(text):
        return None
    if ASPECT.search(text) and not re.search(r"[^\W\d_]", re.sub(r"\b(the|and)\b|の", "", ASPECT.sub("", text))):
        return "high" if numbered else None
    bad = BAD.search(text)
    # What follows "hard to", or comes before にくい, is part of the complaint.
    rest = BAD.sub(" ", re.sub(r"(hard|difficult|unable) to \w+|\w{1,4}(?=にく|づら|不足)", " ", text))
    good = APPROVING.search(rest) or (None if AMOUNT.search(rest) else GOOD.search(rest))
    if bool(good) == bool(bad) or (bad and GOOD.search(rest)):
        return None
    best: Best = "high" if good else "low"
    negations = list(NEGATION.finditer(rest))
    if not negations:
        return best
    if len(negations) == 1 and good and _denies(negations[0], good, rest):
        return OTHER_END[best]
    return None


def _denies(negation: re.Match[str], word: re.Match[str], text: str) -> bool:
    """Whether a negation applies to a word: just before it in English, and at the sentence's end in Japanese."""
    if is_unspaced(negation[0]):
        return not text[negation.end() :].strip("。 ") and 0 <= negation.start() - word.end() <= 4
    return bool(re.fullmatch(r" (very |feel |at all )?", text[negation.end() : word.start()]))
