"""Fixed-choice questions to columns of G."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.records import CodedQuestion, Scale
from surveymix.language import _, speaking
from surveymix.reading.answers import Answers, answers_in, commonest_first, fold, key_of, number_in, tidy
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.levels import OPT_OUT
from surveymix.reading.columns.lists import is_ranking, likeliest_separator, separator_of, split_cells
from surveymix.reading.columns.numbers import band_of, point_in
from surveymix.reading.columns.roles import columns_named
from surveymix.reading.columns.scales import MAX_POINTS, amounts_in
from surveymix.reading.columns.scoring import completed
from surveymix.reading.columns.spread import ticks
from surveymix.reading.non_answers import is_blank
from surveymix.reading.survey import Question, Scoring, Survey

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
    scale: Scale | None = None
    no_answer: tuple[str, ...] = ()


@stage(MAX_QUESTIONS)
def code_question(survey: Survey, question: Question) -> CodedQuestion:
    """A question's options and who chose them. Under a filter, options and scale stay those of the whole survey."""
    if survey.filter:
        return code_question(survey.whole, question).take(survey.rows)
    if question.options:
        return _code_ticks(survey, question)
    if question.role == "rating" and question.scoring is None:  # made by hand, and not by reading
        return code_question(survey, completed([question], survey.table)[0])
    answers = answers_in(survey.table, question.columns[0])
    coding = _coding(answers, question)
    place = {option: number for number, option in enumerate(coding.options)}
    picks = [sorted({place[option] for option in coding.chosen.get(cell, ())}) for cell in answers.cells]
    starts = np.cumsum([0, *map(len, picks)], dtype=np.int32)
    columns = np.array([number for pick in picks for number in pick], dtype=np.int32)
    by_cell = sp.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(picks), len(place)))
    values = None
    if coding.values is not None:
        values = np.array([coding.values.get(cell, np.nan) for cell in answers.cells])[answers.codes]
    chosen = by_cell[answers.codes]
    return CodedQuestion(question, tuple(coding.options), chosen, values, coding.scale, coding.no_answer)


def write_ins(survey: Survey, question: Question) -> dict[str, int]:
    """The rare answers that were pooled into one option, as typed, and how many in the whole survey gave each."""
    if question.options:
        return {}
    return dict(_coding(answers_in(survey.whole.table, question.columns[0]), question).pooled)


def answers_as_typed(survey: Survey, question: Question) -> dict[str, int]:
    """What a correction can name: each answer or ticked option in its usual spelling, and how many gave it."""
    whole = survey.whole
    if question.options:
        coded = _code_ticks(whole, replace(question, correction=Correction()))
        return dict(zip(coded.options, coded.chosen.sum(axis=0).astype(int).tolist(), strict=True))
    answers = answers_in(whole.table, question.columns[0])
    typed = _item_counts(_items(answers, question), answers.counts)
    counts = Counter[str]()
    for item, name in _usual_spellings(typed, {}).items():
        counts[name] += typed[item]
    return dict(counts)


def known_classes(survey: Survey, column: str) -> np.ndarray:
    """Each response's class in a column of known answers, "" where it is blank. Rare classes are not pooled."""
    headers = columns_named(survey, column)
    question = next(question for question in survey.questions if headers[0] in question.columns)
    if len(headers) > 1:
        coded = _code_ticks(survey, question)
        return np.array(["; ".join(np.compress(row, coded.options)) for row in coded.chosen.toarray()])
    answers = Answers.of(survey.table[headers[0]])
    name_of = _usual_spellings(answers.counts, _labels(question))
    return np.array([name_of.get(cell, "") for cell in answers.cells], dtype=object)[answers.codes]


def _labels(question: Question) -> dict[str, str]:
    return {key_of(answer): label for answer, label in question.correction.labels.items()}


def _code_ticks(survey: Survey, question: Question) -> CodedQuestion:
    ticked: dict[str, np.ndarray] = {}
    labels = _labels(question)
    for header, option in question.options:
        name = labels.get(key_of(option), option)
        ticked[name] = ticked.get(name, False) | ticks(answers_in(survey.table, header))
    options = _in_given_order(commonest_first({option: int(rows.sum()) for option, rows in ticked.items()}), question)
    listed = {key_of(labels.get(key_of(code), code)) for code in question.correction.no_answer or ()}
    no_answer = tuple(option for option in options if key_of(option) in listed)
    options = [*(option for option in options if option not in no_answer), *no_answer]
    chosen = sp.csr_array(np.column_stack([ticked[option] for option in options]), dtype=np.float32)
    return CodedQuestion(question, tuple(options), chosen, no_answer=no_answer)


@stage()
def _coding(answers: Answers, question: Question) -> Coding:
    """The answers proper, and after them the ways of not answering. A bare code for no answer is a blank."""
    lists, labels = _items(answers, question), _labels(question)
    typed = _item_counts(lists, answers.counts)
    name_of = _usual_spellings(typed, labels)
    declined = {item: name for item, name in name_of.items() if key_of(item) in question.no_answer}
    name_of = {item: name for item, name in name_of.items() if item not in declined}
    respondents = sum(answers.counts.values())
    if question.coded_as == "number":
        coding = _numbers({item: typed[item] for item in name_of})
    elif question.coded_as == "rating" and question.scoring:
        coding = _rating(name_of, typed, question.scoring, labels)
    else:
        coding = _choices(name_of, typed, respondents, question)

    shown = {item: name for item, name in declined.items() if number_in(fold(name)) is None}
    shown = {item: name for item, name in shown.items() if name not in coding.options}
    no_answer = tuple(commonest_first(_by_name(shown, typed)))
    options_of = {**coding.chosen, **{item: [name] for item, name in shown.items()}}
    chosen = {cell: [option for item in items for option in options_of.get(item, ())] for cell, items in lists.items()}
    return replace(coding, options=[*coding.options, *no_answer], chosen=chosen, no_answer=no_answer)


def _items(answers: Answers, question: Question) -> dict[str, list[str]]:
    """What each cell picks: itself, the options that it lists, or the first place of its ranking."""
    if question.coded_as == "multi":
        return split_cells(answers.counts, likeliest_separator(answers))
    if question.coded_as == "choice" and (separator := separator_of(answers)) and is_ranking(answers, separator):
        return {cell: ranking[:1] for cell, ranking in split_cells(answers.counts, separator).items()}
    return {cell: [cell] for cell in answers.counts}


def _item_counts(lists: Mapping[str, Sequence[str]], cell_counts: Mapping[str, int]) -> Counter[str]:
    counts = Counter[str]()
    for cell, items in lists.items():
        counts.update(dict.fromkeys(items, cell_counts[cell]))
    return counts


def _by_name(name_of: Mapping[str, str], counts: Mapping[str, int]) -> Counter[str]:
    totals = Counter[str]()
    for item, name in name_of.items():
        totals[name] += counts[item]
    return totals


def _usual_spellings(counts: Mapping[str, int], labels: Mapping[str, str]) -> dict[str, str]:
    """Each answer's label, or else its commonest spelling: 1 for 1.0 and １, Yes for yes. Blanks are left out."""
    usual = dict(labels)
    spellings = {}
    for answer in commonest_first(counts):
        key = key_of(answer)
        if key in labels or not is_blank(key):
            spellings[answer] = usual.setdefault(key, key if key.isdecimal() else tidy(answer))
    return spellings


def _in_given_order(options: Sequence[str], question: Question) -> list[str]:
    labels = _labels(question)
    order = [key_of(labels.get(key_of(level), level)) for level in question.correction.order]
    return sorted(options, key=lambda option: order.index(key) if (key := key_of(option)) in order else len(order))


def _choices(name_of: Mapping[str, str], typed: Mapping[str, int], respondents: int, question: Question) -> Coding:
    counts = _by_name(name_of, typed)
    options = commonest_first(counts)
    codes = {label: key for key, label in _labels(question).items() if number_in(key) is not None}
    bands = {option: band for option in options[:MAX_OPTIONS] if (band := band_of(fold(codes.get(option, option))))}
    if len(bands) < max(2, 0.6 * len(options)):
        bands = {}
    named = {*bands, *question.correction.labels.values()}
    ordered = set(map(key_of, question.correction.order))
    others = {option: counts[option] for option in options if option not in named and key_of(option) not in ordered}
    pooled = _rare(others, respondents)
    options = sorted(bands, key=lambda option: (bands[option], option)) + [
        option for option in options if option not in bands and option not in pooled
    ]
    return _with_pool(_in_given_order(options, question), name_of, pooled)


def _with_pool(options: Sequence[str], name_of: Mapping[str, str], pooled: Mapping[str, int]) -> Coding:
    if pooled:
        # It stands among the survey's own options, so it follows their language and not the reader's.
        with speaking("ja" if re.search("[ぁ-ヿ]", "".join(name_of)) else "en"):
            other = _("Other (rare answers)")
        options = [*(option for option in options if option != other), other]
        name_of = {item: other if name in pooled else name for item, name in name_of.items()}
    return Coding(options, {item: [name] for item, name in name_of.items()}, pooled=pooled)


def _rare(counts: Mapping[str, int], respondents: int) -> dict[str, int]:
    """The write-ins among answers sorted commonest first. In a small class an option may well be picked once."""
    few = max(1, respondents // 1000)
    rare = {answer: n for place, (answer, n) in enumerate(counts.items()) if n <= few or place >= MAX_OPTIONS}
    return rare if len(rare) > 1 and (respondents >= 30 or len(counts) > 10) else {}


def _rating(
    name_of: Mapping[str, str], typed: Mapping[str, int], scoring: Scoring, labels: Mapping[str, str]
) -> Coding:
    """The levels from low to high, then answers off the scale such as "No textbook", which have no score."""
    values = {item: scoring.scores[key] for item in name_of if (key := key_of(item)) in scoring.scores}
    if len(set(values.values())) > 2 * MAX_POINTS:
        return _binned(values, typed)
    names = _level_names(values, name_of, typed, labels)
    values = {item: names[value][1] for item, value in values.items()}
    levels = dict(sorted(set(names.values()), key=lambda level: level[1]))
    values = {item: levels[name] for item, name in name_of.items() if name in levels} | values

    off_scale = _by_name({item: name for item, name in name_of.items() if item not in values}, typed)
    others = [name for name in commonest_first(off_scale) if name not in levels]
    remarks = [name for name in others if off_scale[name] == 1 and not OPT_OUT.fullmatch(key_of(name))]
    pooled = {name: off_scale[name] for name in [*remarks, *others[MAX_OPTIONS:]]} if levels else {}
    name_of = {**name_of, **{item: names[value][0] for item, value in values.items()}}
    coding = _with_pool([*levels, *(name for name in others if name not in pooled)], name_of, pooled)
    if not levels:
        return coding
    scale = Scale(tuple(levels), tuple(levels.values()), scoring.low, scoring.high, scoring.best, scoring.middle)
    return replace(coding, values=values, scale=scale)


def _level_names(
    values: Mapping[str, float], name_of: Mapping[str, str], typed: Mapping[str, int], labels: Mapping[str, str]
) -> dict[float, tuple[str, float]]:
    """Each score's name, and the score that it counts as: levels that the user gave one label are one level."""
    counts = _by_name({item: name_of[item] for item in values}, typed)
    with_words = {name for name in counts if (point := point_in(key_of(name))) and point[1]}
    names: dict[float, str] = {}
    for item in sorted(values, key=lambda item: (key_of(item) not in labels, -counts[name_of[item]], item)):
        name = name_of[item]
        is_remark = with_words == {name} and counts[name] == 1 and len(counts) > 1 and key_of(item) not in labels
        names.setdefault(values[item], f"{values[item]:g}" if is_remark else name)
    lowest = {name: value for value, name in sorted(names.items(), reverse=True)}
    return {value: (name, lowest[name]) for value, name in names.items()}


def _numbers(counts: Mapping[str, int]) -> Coding:
    folded = {cell: fold(cell) for cell in counts}
    numbers = amounts_in(set(folded.values()))
    return _binned({cell: numbers[key] for cell, key in folded.items() if key in numbers}, counts)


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
