"""What a question's title says: its short name, its scale and good end, and whether it asks for background."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from surveymix.reading.answers import Answers, fold, tidy
from surveymix.reading.columns.forms import Levels
from surveymix.reading.non_answers import is_declined
from surveymix.reading.question import Best
from surveymix.reading.scripts import any_of, is_unspaced
from surveymix.word_lists import load_list
from surveymix.wording import width

MAX_LENGTH = 600  # a longer title is a consent form, and is left as it is
FEWEST_IN_BLOCK = 5

LISTS = load_list(__file__)
ASKS_FOR_WORDS, ASKS_FOR_A_CHOICE, ASKS_FOR_SEVERAL, ASKS_FOR_A_QUANTITY, ASKS_FOR_A_YEAR = (
    any_of(LISTS[f"asks_for_{what}"]) for what in ("words", "a_choice", "several", "a_quantity", "a_year")
)
NUMBERING, REQUEST = (re.compile(LISTS[name][0], re.IGNORECASE) for name in ("numbering", "requests"))
INSTRUCTION, DEGREE, UNIT, EMPTY_STEM, ASKS_AGREEMENT = (
    any_of(LISTS[name]) for name in ("instructions", "asks_for_a_degree", "units", "empty_stems", "asks_agreement")
)
ABSENT, RECOMMENDS = any_of(LISTS["absent"]), any_of(LISTS["recommends"])
NOUN, RATED_NOUN, FILLER, BACKGROUND_ANSWER, HEADING = (
    any_of(LISTS["background"][name]) for name in ("nouns", "rated_nouns", "fillers", "answers", "headings")
)
ANY_NOUN = re.compile(f"{NOUN.pattern}|{RATED_NOUN.pattern}")
ASPECT = any_of(LISTS["sense"]["aspects"])
LETTER = re.compile(r"[^\W\d_]")
BRACKETS = re.compile(r"\s*[(（【\[][^()（）【】\[\]]*[)）】\]]")
SENTENCE_BREAK = re.compile(r"(?<=[。？])\s*|(?<=\?)\s+|(?<=[a-z)]{3}\.)\s+(?=[A-Z])|(?<![(（])\s*(?=※)")
GRID_ROW = re.compile(r"(.+?) ?\[([^\[\]]+)\]( \(\d+\))?|(.+?)(?: - |->)(.+)")
BARE_ROW = re.compile(r"([a-z]{0,2}|(rank|rang|scale|choice) )\d+|第?\d+(位|希望)|other.*|comments?|text|その他.*")
ANCHOR = re.compile(r"(?<![\d.])(-?\d\d?) ?(?:[=:(]|being |is |means |を|が) ?[「\"“']?([^\d,;、~〜()」\"”]+)")
RANGE = re.compile(
    r"(?:\(|scale (?:of |from )?|from |rate )(-?[0-3]) ?(?:-|–|~|〜|to|から) ?\+?(\d\d?)\b(?! ?[a-z]*s\b)"
)
TOP = re.compile(r"out of (\d\d?)\b|(\d\d?)(?:段階|件法|点満点|[- ]point)")

# A wrong good end misleads more than none, so any doubt about these words gives None.
APPROVING, GOOD, BAD, AMOUNT, DOUBTFUL, NEGATION = (
    any_of(LISTS["sense"][name]) for name in ("approving", "good", "bad", "amounts", "doubtful", "negations")
)
BEST_OF_SENSE: dict[str | None, Best] = {"good": "high", "bad": "low", "middle": "middle"}
OTHER_END: dict[Best | None, Best] = {"high": "low", "low": "high"}


def short_names(titles: Sequence[str]) -> list[str]:
    """Return for each title the shortest name that no other question has. Nothing is cut in mid-phrase."""
    stems = Counter(split_grid(title)[0] for title in titles)
    candidates = [_names_for(title, stems) for title in titles]
    uses = Counter(name.casefold() for names in candidates for name in set(names))
    return [next((name for name in names if uses[name.casefold()] == 1), names[-1]) for names in candidates]


def split_grid(title: str) -> tuple[str, str]:
    """Return the stem and the row of "Rate these [Labs]". A title that is no grid's is all stem."""
    match = GRID_ROW.fullmatch(title) if len(title) <= MAX_LENGTH else None
    if not match:
        return title, ""
    return match[1] or match[4], tidy(match[2] or match[5])


def subject_of(title: str) -> str:
    """Return a title without its number and its instructions."""
    if len(title) > MAX_LENGTH:
        return title
    text = NUMBERING.sub("", title, count=1)
    text = BRACKETS.sub(lambda aside: "" if INSTRUCTION.search(fold(aside[0])) else aside[0], text)
    first, *later = [sentence for sentence in SENTENCE_BREAK.split(text.strip()) if sentence] or [""]
    while later and (later[-1].startswith("※") or _is_instruction(later[-1])):
        later.pop()
    text = text[: text.rindex(later[-1]) + len(later[-1])] if later else first
    subject = REQUEST.sub("", text).strip(" *＊:：")
    if not later:
        subject = re.sub(r"(?<![.])(?<!etc)[.。]$", "", subject)
    if not re.search(r"[^\W\d_]", subject):
        return title
    return subject[0].upper() + subject[1:] if not text.startswith(subject) else subject


def stated_scale(title: str) -> dict[int, str]:
    """Return the points that a title names, with their labels if any: "(1 = poor, 5 = excellent)", "out of 10"."""
    points, _codes = legend_of(title)
    if points or not (top := TOP.search(fold(title[:MAX_LENGTH]))):
        return points
    return {1: "", int(top[1] or top[2]): ""}


def legend_of(title: str) -> tuple[dict[int, str], set[int]]:
    """Return the points that a title spells out, and the numbers that it sets apart: "(1-5, 0 = did not attend)"."""
    text = NUMBERING.sub("", fold(title[:MAX_LENGTH]), count=1)
    anchors = {int(number): re.sub(r" (to|and)$", "", label.strip(" .-–/")) for number, label in ANCHOR.findall(text)}
    ends = [int(end) for end in match.groups()] if (match := RANGE.search(text)) else []
    codes = {
        number
        for number, label in anchors.items()
        if is_declined(label) or ABSENT.fullmatch(label) or (ends and not ends[0] <= number <= ends[1])
    }
    points = dict.fromkeys(ends, "") | {number: label for number, label in anchors.items() if number not in codes}
    return points if len(points) > 1 else {}, codes


def asks_for_a_degree(title: str) -> bool:
    """Return whether a title asks how much of something, so that numbered answers to it run from one end to another."""
    return bool(DEGREE.search(fold(title[:MAX_LENGTH])))


def is_rated(title: str) -> bool:
    """Return whether a title shows that small numbers under it are points on a scale."""
    return bool(stated_scale(title) or asks_for_a_degree(title) or AMOUNT.search(fold(title[:MAX_LENGTH])))


def names_a_unit(title: str) -> bool:
    """Return whether a title is that of a course, a class or a like group."""
    return _only_fillers_beside(UNIT, fold(subject_of(title)).replace("_", " "))


def is_background(title: str, answers: Answers, could_be_rating: bool = False) -> bool:
    """Return whether a column says who answered or about which course, rather than what they think."""
    stem, row = split_grid(title)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", subject_of(row or stem)[:MAX_LENGTH])
    text = re.sub(r"^if [^,]*, ", "", fold(BRACKETS.sub("", text)))
    heading, _colon, rest = text.partition(":")
    if not could_be_rating and HEADING.fullmatch(fold(stem) if row else heading) and (row or rest):
        return True
    for wording in [*text.split(" / "), *([] if could_be_rating else [rest])]:  # in two languages, or under a heading
        if _only_fillers_beside(ANY_NOUN, wording) or (could_be_rating and _only_fillers_beside(UNIT, wording)):
            named = re.search(r"code|number|\bid\b|which|番号|コード", wording) or (NOUN.search(wording) and not row)
            return not could_be_rating or bool(named) or (not row and _are_labels(wording, answers))
    asks_opinion = len(text.split()) > 3 or len(text.encode()) > 24
    return not asks_opinion and len(answers.given) > 1 and answers.share(BACKGROUND_ANSWER.fullmatch) >= 0.8


def _are_labels(noun: str, answers: Answers) -> bool:
    """Return whether small numbers under "Class" or "Course" name groups: they come in blocks, or are evenly used."""
    counts = list(answers.counts.values())
    in_blocks = np.count_nonzero(np.diff(answers.codes)) < len(answers.cells) and min(counts) >= FEWEST_IN_BLOCK
    return in_blocks or (not ASPECT.search(noun) and max(counts) <= 2.5 * np.median(counts) and len(counts) > 1)


def _only_fillers_beside(words: re.Pattern[str], text: str) -> bool:
    rest, found = words.subn(" ", text)
    return bool(found) and not LETTER.search(FILLER.sub(" ", rest))


def _is_instruction(sentence: str) -> bool:
    """Return whether a sentence only says how to answer. "Please rate their pace." is the question itself."""
    folded = fold(sentence)
    asks = re.search(r"\b(rate|how|what|why|describe|explain)\b|\?$|か。?$", folded)
    return bool(INSTRUCTION.search(folded)) and not asks


def _names_for(title: str, stems: Counter[str]) -> list[str]:
    """Return a title's possible names, from the shortest to the whole title."""
    stem, row = split_grid(title)
    if not row or stems[stem] < 2:
        return [subject_of(title), title]
    stem, row = subject_of(stem), subject_of(row)
    both = f"{stem} {row}" if stem.endswith(("?", "？")) else f"{stem.rstrip('.。… ')}: {row}"
    stands_alone = width(row) > 3 and not BARE_ROW.fullmatch(fold(row))
    says_nothing = ASKS_AGREEMENT.search(fold(stem)) or not LETTER.search(EMPTY_STEM.sub("", fold(stem)))
    return [row, both, title] if stands_alone and says_nothing else [both, title]


def best_of_levels(levels: Levels, title: str) -> Best | None:
    """Return the good end of a worded scale, by its own words or else by what the title asks."""
    if levels.sense == "word":
        return _best_of(max(levels.scores, key=levels.scores.__getitem__))
    return best_of_title(title) if levels.sense == "title" else BEST_OF_SENSE.get(levels.sense)


def best_of_title(title: str, numbered: bool = False) -> Best | None:
    """Return whether more of what a title asks about, or more agreement with it, is good.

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


def has_no_good_end(title: str) -> bool:
    """Return whether a title asks for an amount, a wish or a comparison, of which more is neither good nor bad."""
    return any(words.search(fold(title[:MAX_LENGTH])) for words in (AMOUNT, DOUBTFUL, ASKS_FOR_A_QUANTITY))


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
    """Return whether a negation applies to a word: just before it in English, and at the sentence's end in Japanese."""
    if is_unspaced(negation[0]):
        return not text[negation.end() :].strip("。 ") and 0 <= negation.start() - word.end() <= 4
    return bool(re.fullmatch(r" (very |feel |at all )?", text[negation.end() : word.start()]))
