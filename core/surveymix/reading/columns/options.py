"""A fixed-choice question's options, and what each cell picks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.language import Message, speaking
from surveymix.reading.answers import (
    Answers,
    answers_in,
    commonest_first,
    fold,
    is_odd,
    key_of,
    name_key,
    number_in,
    tidy,
)
from surveymix.reading.columns.levels import OPT_OUT
from surveymix.reading.columns.lists import likeliest_separator, split_cells
from surveymix.reading.columns.numbers import point_in
from surveymix.reading.columns.ordering import in_order
from surveymix.reading.columns.scales import MAX_POINTS, amounts_in
from surveymix.reading.columns.spread import empty_boxes, ticks
from surveymix.reading.columns.titles import names_a_unit
from surveymix.reading.non_answers import is_blank
from surveymix.reading.question import Question, Scoring
from surveymix.reading.scripts import is_japanese

BINS = 5
MAX_OPTIONS = 200
POOLED, NONE_TICKED = Message("Other (rare answers)"), Message("None ticked")  # options that nobody chose


@dataclass(frozen=True)
class Coding:
    """What each distinct cell of a column stands for."""

    options: Sequence[str]
    chosen: Mapping[str, Sequence[str]]  # cell -> options
    values: Mapping[str, float] | None = None  # cell -> score
    pooled: Mapping[str, int] = field(default_factory=dict)  # rare answer -> how many gave it
    levels: Mapping[str, float] = field(default_factory=dict)  # of a rating: option -> score, ascending
    n_ordered: int = 0  # of a choice: how many options, from the first, run from low to high
    no_answer: tuple[str, ...] = ()


def ticked_options(table: pd.DataFrame, question: Question) -> tuple[dict[str, np.ndarray], tuple[str, ...]]:
    """Return who ticked each option that has a column, and the last of those options that mean no answer."""
    ticked: dict[str, np.ndarray] = {}
    labels = _labels(question)
    for header, option in question.options:
        name = labels.get(key_of(option), option)
        ticked[name] = ticked.get(name, False) | ticks(answers_in(table, header))
    options = _in_given_order(commonest_first({option: int(rows.sum()) for option, rows in ticked.items()}), question)
    if (none := _ticked_none(table, question, np.any([*ticked.values()], axis=0))).any():
        options.append(name := _in_language_of([question.title, *options], NONE_TICKED))
        ticked[name] = ticked.get(name, False) | none
    listed = {key_of(labels.get(key_of(code), code)) for code in question.correction.no_answer or ()}
    no_answer = tuple(option for option in options if key_of(option) in listed)
    return {option: ticked[option] for option in sorted(options, key=no_answer.__contains__)}, no_answer


def _ticked_none(table: pd.DataFrame, question: Question, ticked_any: np.ndarray) -> np.ndarray:
    """Return who was asked and ticked nothing, and so belongs to the base.

    A file that writes 0 or No for an empty box shows who was asked. In any other, those who answered the next question
    were, unless most of them ticked nothing: then the form must have passed over it.
    """
    asked = np.any([empty_boxes(answers_in(table, header)) for header, _option in question.options], axis=0)
    if not asked.any() and question.coded_as == "multi":
        later = table.columns[table.columns.get_loc(question.columns[-1]) + 1 :]
        filled = ((table[header] != "").to_numpy() for header in later)
        asked = next((rows for rows in filled if rows[ticked_any].sum() >= 0.9 * ticked_any.sum()), ~asked)
        asked = asked & (asked.sum() <= 2 * ticked_any.sum())
    return asked & ~ticked_any


def typed_counts(answers: Answers, question: Question) -> dict[str, int]:
    """Return how many gave each answer, under its usual spelling and without the user's labels."""
    typed = _item_counts(_items(answers, question), answers.counts)
    return dict(_by_name(usual_spellings(typed, {}), typed))


@stage()
def coding_of(answers: Answers, question: Question) -> Coding:
    """The answers proper, and after them the ways of not answering. A bare code for no answer is a blank."""
    lists, labels = _items(answers, question), _labels(question)
    typed = _item_counts(lists, answers.counts)
    name_of = usual_spellings(typed, labels)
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
    if question.coded_as == "choice" and question.is_ranking:
        return {cell: items[:1] for cell, items in split_cells(answers.counts, likeliest_separator(answers)).items()}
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


def usual_spellings(counts: Mapping[str, int], labels: Mapping[str, str]) -> dict[str, str]:
    """Return each answer's label, or else its commonest spelling: 1 for 1.0, Yes for yes. Blanks are left out."""
    usual = {name_key(answer): label for answer, label in labels.items()}
    spellings = {}
    for answer in commonest_first(counts):
        key = name_key(answer)
        if key in usual or not is_blank(key_of(answer)):
            spellings[answer] = usual.setdefault(key, key if key.isdecimal() else tidy(answer))
    return spellings


def _in_given_order(options: Sequence[str], question: Question) -> list[str]:
    labels = _labels(question)
    order = [key_of(labels.get(key_of(level), level)) for level in question.correction.order]
    return sorted(options, key=lambda option: order.index(key) if (key := key_of(option)) in order else len(order))


def _choices(name_of: Mapping[str, str], typed: Mapping[str, int], respondents: int, question: Question) -> Coding:
    """Return the options that have an order, then the others, commonest first, with the write-ins pooled."""
    counts = _by_name(name_of, typed)
    options = commonest_first(counts)
    codes = {label: key for key, label in _labels(question).items() if number_in(key) is not None}
    ordered, is_measured = in_order({option: fold(codes.get(option, option)) for option in options}, question.title)
    given = {key_of(_labels(question).get(key_of(level), level)) for level in question.correction.order}
    named = {*ordered, *question.correction.labels.values(), *(option for option in options if key_of(option) in given)}
    others = {option: counts[option] for option in options if option not in named}
    is_unit = question.role == "profile" and names_a_unit(question.title)  # the smallest course is still a course
    pooled = {} if is_unit else _rare(others, respondents)
    options = _in_given_order([*dict.fromkeys([*ordered, *(one for one in options if one not in pooled)])], question)
    n_ordered = sum(key_of(option) in given for option in options) or len(ordered) * is_measured
    # An answer such as "Longer" belongs somewhere in the order, and a test without it would have the wrong base.
    unplaced = sum(counts[option] for option in options[n_ordered:] if not OPT_OUT.fullmatch(key_of(option)))
    is_ordered = n_ordered > 2 and question.coded_as == "choice" and is_odd(unplaced, respondents)
    return replace(_with_pool(options, name_of, pooled), n_ordered=n_ordered if is_ordered else 0)


def _with_pool(options: Sequence[str], name_of: Mapping[str, str], pooled: Mapping[str, int]) -> Coding:
    if pooled:
        other = _in_language_of(name_of, POOLED)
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
    return replace(coding, values=values, levels=levels)


def _level_names(
    values: Mapping[str, float], name_of: Mapping[str, str], typed: Mapping[str, int], labels: Mapping[str, str]
) -> dict[float, tuple[str, float]]:
    """Each score's name, and the score that it counts as: levels that the user gave one label are one level."""
    counts = _by_name({item: name_of[item] for item in values}, typed)
    with_words = {name for name in counts if (point := point_in(key_of(name))) and point[1]}
    names: dict[float, str] = {}

    def is_misnumbered(item: str) -> bool:
        return bool((point := point_in(key_of(item))) and point[0] != values[item])

    for item in sorted(
        values, key=lambda one: (key_of(one) not in labels, is_misnumbered(one), -counts[name_of[one]], one)
    ):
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


def _labels(question: Question) -> dict[str, str]:
    return {key_of(answer): label for answer, label in question.correction.labels.items()}


def _in_language_of(options: Iterable[str], name: Message) -> str:
    """Return the name of an added option in the language of the survey's own, which it stands among."""
    with speaking("ja" if is_japanese("".join(options)) else "en"):
        return str(name)
