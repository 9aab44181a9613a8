"""Fixed-choice questions to columns of G."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.records import CodedQuestion, Scale
from surveymix.language import _, speaking
from surveymix.reading.answers import (
    NON_RESPONSE,
    UNANSWERED,
    Answers,
    commonest_first,
    fold,
    level_of,
    number_in,
    tidy,
)
from surveymix.reading.columns.kinds import MAX_POINTS, OFF_THE_SCALE, is_short_scale, kind_of, points_of
from surveymix.reading.columns.lists import is_ranking, likeliest_separator, separator_of, split_cells
from surveymix.reading.columns.numbers import band_of, numbers_in, point_in
from surveymix.reading.columns.roles import columns_named
from surveymix.reading.columns.scales import ordered
from surveymix.reading.columns.spread import ticks
from surveymix.reading.survey import Question, Survey

BINS = 5
MAX_OPTIONS = 200
MAX_QUESTIONS = 1000


@dataclass(frozen=True)
class Coding:
    """What each distinct cell of a column stands for."""

    options: Sequence[str]
    chosen: Mapping[str, Sequence[str]]  # cell -> options
    values: Mapping[str, float] | None = None  # cell -> score
    pooled: Mapping[str, int] = field(default_factory=dict)  # rare answer -> how many gave it


@stage(MAX_QUESTIONS)
def code_question(survey: Survey, question: Question) -> CodedQuestion:
    """A question's options and who chose them. Under a filter, options and scale stay those of the whole survey."""
    if survey.filter:
        return code_question(survey.whole, question).take(survey.rows)
    if question.options:
        return _code_ticks(survey, question)
    answers = Answers.of(survey.table[question.columns[0]])
    coding = _coding(question, answers)
    place = {option: number for number, option in enumerate(coding.options)}
    picks = [sorted({place[option] for option in coding.chosen.get(cell, ())}) for cell in answers.cells]
    starts = np.cumsum([0, *map(len, picks)], dtype=np.int32)
    columns = np.array([number for pick in picks for number in pick], dtype=np.int32)
    by_cell = sp.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(picks), len(place)))
    values = None
    if coding.values is not None:
        values = np.array([coding.values.get(cell, np.nan) for cell in answers.cells])[answers.codes]
    scale = None
    if question.role == "rating" and coding.values:
        score_of = {coding.chosen[cell][0]: value for cell, value in coding.values.items()}
        levels = tuple(option for option in coding.options if option in score_of)
        scores = tuple(float(score_of[level]) for level in levels)
        scale = Scale(levels, scores, min(scores[0], 1), max(scores[-1], len(question.scale) or 5))
    return CodedQuestion(question, tuple(coding.options), by_cell[answers.codes], values, scale)


def write_ins(survey: Survey, question: Question) -> dict[str, int]:
    """The rare answers that were pooled into a question's last option, as typed, and how many gave each."""
    if question.options:
        return {}
    return dict(_coding(question, Answers.of(survey.table[question.columns[0]])).pooled)


def known_classes(survey: Survey, column: str) -> np.ndarray:
    """Each response's class in a column of known answers, "" where it is blank. Rare classes are not pooled."""
    headers = columns_named(survey, column)
    if len(headers) > 1:
        coded = _code_ticks(survey, next(question for question in survey.questions if question.columns == headers))
        return np.array(["; ".join(np.compress(row, coded.options)) for row in coded.chosen.toarray()])
    answers = Answers.of(survey.table[headers[0]])
    name_of = _usual_spellings(answers.counts)
    return np.array([name_of.get(cell, "") for cell in answers.cells], dtype=object)[answers.codes]


def _code_ticks(survey: Survey, question: Question) -> CodedQuestion:
    ticked: dict[str, np.ndarray] = {}
    for header, option in question.options:
        ticked[option] = ticked.get(option, False) | ticks(Answers.of(survey.table[header]))
    options = commonest_first({option: int(rows.sum()) for option, rows in ticked.items()})
    chosen = sp.csr_array(np.column_stack([ticked[option] for option in options]), dtype=np.float32)
    return CodedQuestion(question, tuple(options), chosen)


def _coding(question: Question, answers: Answers) -> Coding:
    role = kind_of(question.title, answers)[0] if question.role == "profile" else question.role
    if role == "number":
        return _numbers(answers)
    if role == "rating":
        return _rating(answers, question.scale)
    if role == "multi":
        return _choices(split_cells(answers.counts, likeliest_separator(answers)), answers.counts)
    if (separator := separator_of(answers)) and is_ranking(answers, separator):
        rankings = split_cells(answers.counts, separator)
        return _choices({cell: ranking[:1] for cell, ranking in rankings.items()}, answers.counts)
    return _choices({cell: [cell] for cell in answers.counts}, answers.counts)


def _usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each answer's commonest spelling: 1 for 1.0 and １, Yes for yes. Codes for no answer are left out."""
    usual: dict[str, str] = {}
    spellings = {}
    for answer in commonest_first(counts):
        key = level_of(fold(answer))
        if not UNANSWERED.fullmatch(key):
            whole = key.removesuffix(".0")
            spellings[answer] = whole if whole.isdecimal() else usual.setdefault(key, tidy(answer))
    return spellings


def _choices(lists: Mapping[str, Sequence[str]], cell_counts: Mapping[str, int]) -> Coding:
    typed = Counter[str]()
    for cell, items in lists.items():
        typed.update(dict.fromkeys(items, cell_counts[cell]))
    name_of = _usual_spellings(typed)
    counts = Counter[str]()
    for item, name in name_of.items():
        counts[name] += typed[item]

    options = commonest_first(counts)
    bands = {option: band for option in options[:MAX_OPTIONS] if (band := band_of(fold(option)))}
    if len(bands) < max(2, 0.6 * len(options)):
        bands = {}
    pooled = _rare({option: counts[option] for option in options if option not in bands}, sum(cell_counts.values()))
    options = sorted(bands, key=lambda option: (bands[option], option)) + [
        option for option in options if option not in bands and option not in pooled
    ]
    if pooled:
        # It stands among the survey's own options, so it follows their language and not the reader's.
        with speaking("ja" if re.search("[ぁ-ヿ]", "".join(typed)) else "en"):
            other = _("Other (rare answers)")
        options = [*(option for option in options if option != other), other]
        name_of = {item: other if name in pooled else name for item, name in name_of.items()}
    chosen = {cell: [name_of[item] for item in items if item in name_of] for cell, items in lists.items()}
    return Coding(options, chosen, pooled=pooled)


def _rare(counts: Mapping[str, int], respondents: int) -> dict[str, int]:
    """The write-ins among answers sorted commonest first. In a small class an option may well be picked once."""
    few = max(1, respondents // 1000)
    rare = {answer: n for place, (answer, n) in enumerate(counts.items()) if n <= few or place >= MAX_OPTIONS}
    return rare if len(rare) > 1 and (respondents >= 30 or len(counts) > 10) else {}


def _rating(answers: Answers, scale: Sequence[str]) -> Coding:
    """The levels from low to high, then answers off the scale such as "No textbook", which have no score."""
    name_of = _usual_spellings(answers.counts)
    folded = {cell: key for cell, name in name_of.items() if not NON_RESPONSE.fullmatch(key := level_of(fold(name)))}
    score_of = _scores(answers, set(folded.values()), scale)
    values = {cell: score_of[key] for cell, key in folded.items() if key in score_of}
    if len(set(values.values())) > 2 * MAX_POINTS:
        return _binned(values, answers.counts)

    names: dict[float, str] = {}
    for cell in sorted(values, key=lambda cell: (number_in(folded[cell]) is not None, -answers.counts[cell], cell)):
        names.setdefault(values[cell], name_of[cell])
    others = {cell: answers.counts[cell] for cell in folded if cell not in values}
    off_scale = _choices({cell: [cell] for cell in others}, answers.counts)
    chosen = {cell: [names[value]] for cell, value in values.items()} | dict(off_scale.chosen)
    return Coding([*(names[value] for value in sorted(names)), *off_scale.options], chosen, values, off_scale.pooled)


def _scores(answers: Answers, keys: set[str], scale: Sequence[str]) -> Mapping[str, float]:
    """The form's own numbers where it has them; otherwise 1 for the lowest level, 2 for the next, and so on."""

    def ranks(levels: Sequence[str]) -> dict[str, float]:
        return {level: rank for rank, level in enumerate(levels, start=1) if level in keys}

    points = {key: point[0] for key in keys if (point := point_in(key))}
    bands = sorted((band, key) for key in keys if (band := band_of(key)))
    numbers = numbers_in(keys) | points
    if is_short_scale(set(numbers.values())):
        numbers = {key: number for key, number in numbers.items() if number not in OFF_THE_SCALE}
    worded = ranks(scale or ordered(answers.given))
    if len(worded) > len(numbers):
        return worded
    if answers.share(lambda answer: number_in(answer) is not None or answer in points) >= 0.5 or not bands:
        return numbers
    return ranks([key for band, key in bands])


def _numbers(answers: Answers) -> Coding:
    folded = {cell: key for cell in answers.counts if not UNANSWERED.fullmatch(key := fold(cell))}
    numbers = points_of(answers) | numbers_in(set(folded.values()))
    return _binned({cell: numbers[key] for cell, key in folded.items() if key in numbers}, answers.counts)


def _binned(values: Mapping[str, float], counts: Mapping[str, int]) -> Coding:
    """Ranges that hold about as many responses each, named by the least and the greatest number in them."""
    levels, place = np.unique(list(values.values()), return_inverse=True)
    sizes = np.bincount(place, [counts[cell] for cell in values])
    bins = np.arange(len(levels))
    if len(levels) > BINS + 2:
        bins = ((np.cumsum(sizes) - sizes / 2) / sizes.sum() * BINS).astype(int)
    ranges = {number: levels[bins == number][[0, -1]] for number in np.unique(bins).tolist()}
    names = {number: _range_name(low, high) for number, (low, high) in ranges.items()}
    chosen = {cell: [names[number]] for cell, number in zip(values, bins[place].tolist(), strict=True)}
    return Coding(list(dict.fromkeys(names.values())), chosen, values)


def _range_name(low: float, high: float) -> str:
    ends = [f"{end:,.0f}" if abs(end) >= 10_000 else f"{end:.5g}" for end in (low, high)]
    return (" – " if low < 0 else "–").join(dict.fromkeys(ends))
