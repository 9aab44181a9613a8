"""Worded scales: which answers are levels, and in what order. The words are in levels.toml."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from surveymix.reading.columns.forms import Levels, on_one_side, on_two_sides, on_usual_form, ranked
from surveymix.reading.columns.numbers import rate_of
from surveymix.reading.scripts import any_of, is_unspaced
from surveymix.word_lists import load_list

MAX_LEVELS = 20
MAX_LENGTH = 60
MAX_WORD = 10  # characters of Japanese; anything longer is a phrase, whose start does not stand for it
PLAIN_EXCESS = 2.5  # the strength of "too fast": beyond "very fast", and short of "far too fast"
LOW_RUNG, HIGH_RUNG = 0.3, 0.6  # a rung's mean place on the forms, from 0 to 1, that puts it on one side
CLEAR_DEGREE = 0.8  # "mostly clear" is on the high side, and "slightly clear" on neither

_LISTS = load_list(__file__)
ASIDE, PREFIX = (re.compile(_LISTS[name][0]) for name in ("asides", "prefixes"))
OPT_OUT, MIDDLE, JUST_RIGHT, EXCESS, NEGATION, FILLER = (
    any_of(_LISTS[name]) for name in ("opt_outs", "middles", "just_right", "excess", "negations", "fillers")
)
JAPANESE_NEGATIVE = re.compile("(?<!少)(?<!つまら)(?<!足り)な(い|かった)|ません")
STRENGTHS = [(any_of(entry["words"]), entry["value"]) for entry in _LISTS["strengths"]]
WORDS = _LISTS["words"]
POLES = [
    (any_of(entry[pole]), word, sign) for word, entry in WORDS.items() for pole, sign in (("high", 1), ("low", -1))
]
LADDERS = _LISTS["ladders"]
RUNGS = {name: [any_of(lines) for lines in ladder["rungs"].values()] for name, ladder in LADDERS.items()}
FORMS = {name: [[*map([*one["rungs"]].index, form.split())] for form in one["forms"]] for name, one in LADDERS.items()}


@dataclass(frozen=True)
class Degree:
    """A level as a word and a strength: "not very clear" is "clear" at -0.5."""

    word: str
    value: float
    adverb: str = ""
    opposite: bool = False  # "unclear" or "boring", as against "not clear"
    excess: bool = False  # "too fast"


def levels_in(counts: Mapping[str, int]) -> Levels:
    """Return the longest scale among some folded answers."""
    if not 0 < len(counts) <= MAX_LEVELS or all(map(str.isdecimal, counts)):
        return Levels({})
    bare = {answer: ASIDE.sub("", answer) for answer in counts if len(answer) <= MAX_LENGTH}
    total = sum(counts.values())
    # Of readings that explain as many levels, a ladder's comes first: it knows the forms that they belong to.
    found = [_by_ladder(name, bare, total) for name in LADDERS]
    if max(map(_n_levels, found)) < len(bare):
        found += _by_degree(bare, total), _by_rate(bare)
    return max(found, key=_n_levels)


def _n_levels(levels: Levels) -> int:
    return len(set(levels.scores.values()))


def sides_of(levels: Sequence[str]) -> list[int]:
    """Return for folded levels, low to high, 1 for "good", -1 for "poor", and 0 for a middle or where in doubt.

    The words tell this even where the form's length is unknown.
    """
    bare, sides = {level: ASIDE.sub("", level) for level in levels}, []
    if name := next((name for name in LADDERS if len(_rungs(name, bare)) == len(levels)), None):
        # A rung that is on no form goes with the one below it.
        shares = [(rung, at / (len(form) - 1)) for form in FORMS[name] for at, rung in enumerate(form)]
        means = pd.DataFrame(shares).groupby(0)[1].mean().reindex(range(len(RUNGS[name]))).ffill().fillna(0)
        sides = [int(place > HIGH_RUNG) - int(place < LOW_RUNG) for place in means[list(_rungs(name, bare).values())]]
    elif len(_by_degree(bare, len(levels)).scores) == len(levels):
        values = [0 if _is_middle(text, bare.values()) else _degree(text).value for text in bare.values()]
        has_two_sides = 0 in values or any(-1 < value < 0 for value in values)  # then "somewhat agree" agrees
        sides = [int(value >= CLEAR_DEGREE or (value > 0 and has_two_sides)) - (value < 0) for value in values]
    return sides if sides and sides == sorted(sides) else [0] * len(levels)


def _rungs(name: str, bare: Mapping[str, str]) -> dict[str, int]:
    """Return the answers that are on a ladder, each with the lowest rung that it fits."""
    fitting = {answer: [at for at, rung in enumerate(RUNGS[name]) if rung.fullmatch(bare[answer])] for answer in bare}
    return {answer: rungs[0] for answer, rungs in fitting.items() if rungs}


def _by_ladder(name: str, bare: Mapping[str, str], total: int) -> Levels:
    ladder, steps = LADDERS[name], _rungs(name, bare)
    picked = {list(ladder["rungs"])[step] for step in steps.values()}
    if len(picked) < 2 or picked.isdisjoint(ladder.get("needs", picked)):
        return Levels({})
    if all(re.search("^よく|ない$|なかった$", answer) for answer in steps):
        return Levels({})  # よく…, あまり…ない and 全く…ない go with any word, and so do not show which scale this is
    return replace(on_usual_form(steps, FORMS[name], total), sense=ladder.get("sense"))


def _by_rate(bare: Mapping[str, str]) -> Levels:
    """Return a scale such as never, monthly, twice a week. Its ends are known only if both were picked."""
    rates = {answer: rate for answer, text in bare.items() if (rate := rate_of(text)) is not None}
    picked = set(rates.values())
    is_whole = len(picked) > 3 and min(picked) == 0 and max(picked) >= 300
    return ranked(rates, is_whole) if len(picked) > 1 else Levels({})


def _by_degree(bare: Mapping[str, str], total: int) -> Levels:
    middles = [answer for answer, text in bare.items() if _is_middle(text, bare.values())]
    parsed = {answer: _degree(text) for answer, text in bare.items() if answer not in middles}
    words = Counter(degree.word for degree in parsed.values() if degree.word)
    if not words:
        return Levels({})
    word = max(sorted(words), key=words.__getitem__)
    degrees = {answer: degree for answer, degree in parsed.items() if degree.word == word}
    if any(re.search("にく|づら", answer) and degree.value == -1 for answer, degree in degrees.items()):
        plain_no = Degree(word, -1)  # 聞き取れない goes further than 聞き取りにくい
        degrees = {answer: Degree(word, -2) if one == plain_no else one for answer, one in degrees.items()}
    values = {answer: degree.value for answer, degree in degrees.items()}
    picked = set(values.values())
    entry = WORDS.get(word, {})
    graded = any(abs(value) != 1 for value in picked)
    # Two spellings may share a level. Two wordings of one strength are levels whose order is not known.
    wordings = {(degree.value, degree.adverb, degree.opposite) for degree in degrees.values()}
    clashing = len(picked) < len(wordings) or len(picked) < len(values) - (len(values) > 3)
    evidence = (len(picked) > 1) + graded + bool(middles) + 2 * entry.get("two_sided", False)
    if clashing or evidence < 2 or (word == "yes" and not graded):
        return Levels({})

    excess = any(degree.excess for degree in degrees.values())
    if middles or excess or _has_two_sides(degrees.values(), entry.get("two_sided", False)):
        levels = on_two_sides(values | dict.fromkeys(middles, 0.0), total, excess)
        if len(picked) > 2 and {one for one in picked if one > 0} == {1} and "あまり" in "".join(degrees):
            # Opposite あまり…ない, a plain word is followed by とても on some forms and follows やや on others.
            levels = replace(levels, length=None)
    else:
        levels = on_one_side(values, total)
    sense = entry.get("sense") if entry else "word"
    if excess or (sense != "good" and any(JUST_RIGHT.fullmatch(bare[answer]) for answer in middles)):
        return replace(levels, sense="middle")
    return replace(levels, sense=sense, middle=None)


def _is_middle(text: str, others: Collection[str]) -> bool:
    """Return whether a level is the middle. 適切 is between 易しい and 難しい, but an end beside 不適切."""
    if not (MIDDLE.fullmatch(text) or JUST_RIGHT.fullmatch(text)):
        return False
    word = _degree(text).word
    return not any(other != text and _degree(other).word == word and not MIDDLE.fullmatch(other) for other in others)


def _has_two_sides(degrees: Collection[Degree], two_sided_word: bool) -> bool:
    """Return whether a scale runs from "unclear" to "clear", and not up from "not at all clear"."""
    below = {degree.value for degree in degrees if degree.value < 0}
    above = {degree.value for degree in degrees if degree.value > 0}
    if any(degree.opposite for degree in degrees):
        return two_sided_word or len(below) > 1 or len(above) < 3
    # Japanese and Chinese forms are symmetric, but for できなかった, できた, よくできた.
    unspaced = any(is_unspaced(degree.adverb) for degree in degrees)
    symmetric = two_sided_word or (unspaced and not (below <= {-1} and min(above, default=0) >= 1))
    return len(above) <= len(below) or (symmetric and len(above) < 3)


def _degree(text: str) -> Degree:
    strength, adverb = 1.0, ""
    for pattern, value in STRENGTHS:
        if (found := pattern.search(text)) and (rest := pattern.sub("", text).strip()):
            text, strength, adverb = rest, value, found[0]
            break
    text, excess = EXCESS.subn("", text)
    if excess:
        strength = PLAIN_EXCESS if strength == 1 else 1.5 * strength
    word, sign, opposite = _signed_word(text)
    return Degree(word, sign * strength, adverb, opposite, bool(excess))


def _signed_word(text: str) -> tuple[str, int, bool]:
    """Return the graded word, 1 or -1, and whether it is the word's opposite."""
    if known := _pole(text):
        return *known, known[1] < 0
    text, negations = NEGATION.subn("", re.sub(r"^(?=ない$|なかった$)", "ある", text))
    text, prefixes = PREFIX.subn("", text)
    text, hard = re.subn(r"にく|づら", "", text)
    word, sign = _pole(text) or (_stem(text), 1)
    return word, sign * (-1) ** (negations + prefixes + hard), bool(prefixes or hard or sign < 0)


def _pole(text: str) -> tuple[str, int] | None:
    text = " ".join(FILLER.sub("", text).split())
    for pattern, word, sign in POLES:
        # A Japanese pattern takes any ending, and a negative one must be taken off first.
        if pattern.fullmatch(text) and not (is_unspaced(text) and JAPANESE_NEGATIVE.search(text)):
            return word, sign
    return None


def _stem(text: str) -> str:
    """Return the start of a word, which is the same under any ending."""
    text = " ".join(FILLER.sub("", text).split())
    for spelling, usual in _LISTS["spellings"].items():
        if text.startswith(spelling):
            text = usual + text.removeprefix(spelling)
    if is_unspaced(text) and len(text) <= MAX_WORD:
        text = text.removeprefix("有") or text
        return text[0] if text[0] >= "一" else text[:2]
    return text if is_unspaced(text) else " ".join(word[:6] for word in text.split())
