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
from surveymix.reading.columns.spread import joined_ticks
from surveymix.reading.columns.titles import names_a_unit
from surveymix.reading.non_answers import is_blank
from surveymix.reading.question import Question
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


def answers_to(table: pd.DataFrame, question: Question) -> Answers:
    """Return a question's answers. Columns of ticks become one column of lists, an option a line."""
    if not question.options:
        return answers_in(table, question.columns[0])
    return joined_ticks(table, question.options, question.coded_as == "multi", _none_ticked(question))


def typed_counts(answers: Answers, question: Question) -> dict[str, int]:
    """Return how many gave each answer, under its usual spelling and without the user's labels."""
    typed = _items(answers, question)[1]
    return dict(_by_name(usual_spellings(typed, {}), typed))


@stage()
def coding_of(answers: Answers, question: Question) -> Coding:
    """Return the answers proper, and after them the ways of not answering. A bare code for no answer is a blank."""
    lists, typed = _items(answers, question)
    name_of = usual_spellings(typed, question.correction.labels)
    declined = {item: name for item, name in name_of.items() if key_of(item) in question.no_answer}
    name_of = {item: name for item, name in name_of.items() if item not in declined}
    if question.coded_as == "number":
        numbers = amounts_in(set(map(fold, name_of)))
        coding = _binned({item: numbers[key] for item in name_of if (key := fold(item)) in numbers}, typed)
    elif question.coded_as == "rating" and question.scoring:
        coding = _rating(name_of, typed, question.scoring.scores, question.correction.label_by_key)
    else:
        coding = _choices(name_of, typed, answers.total, question)

    shown = {item: name for item, name in declined.items() if number_in(fold(name)) is None}
    no_answer = tuple(name for name in commonest_first(_by_name(shown, typed)) if name not in coding.options)
    options_of = {**coding.chosen, **{item: [name] for item, name in shown.items() if name in no_answer}}
    chosen = {cell: [option for item in items for option in options_of.get(item, ())] for cell, items in lists.items()}
    return replace(coding, options=[*coding.options, *no_answer], chosen=chosen, no_answer=no_answer)


def _items(answers: Answers, question: Question) -> tuple[dict[str, list[str]], Counter[str]]:
    """Return what each cell picks (itself, the options that it lists, or its first place), and how many picked each."""
    lists = {cell: [cell] for cell in answers.counts}
    if question.options or question.coded_as == "multi":
        lists = split_cells(answers.counts, "\n" if question.options else likeliest_separator(answers))
    elif question.coded_as == "choice" and question.is_ranking:
        lists = {cell: items[:1] for cell, items in split_cells(answers.counts, likeliest_separator(answers)).items()}
    counts = Counter({option: 0 for _header, option in question.options})
    for cell, items in lists.items():
        counts.update(dict.fromkeys(items, answers.counts[cell]))
    return lists, counts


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


def _choices(name_of: Mapping[str, str], typed: Mapping[str, int], respondents: int, question: Question) -> Coding:
    """Return the options that have an order, then the others, commonest first, with the write-ins pooled."""
    counts, correction = _by_name(name_of, typed), question.correction
    options = sorted(commonest_first(counts), key=_none_ticked(question).__eq__)
    codes = {label: key for key, label in correction.label_by_key.items() if number_in(key) is not None}
    place = {key: at for at, key in enumerate(correction.keys_of(correction.order).values())}
    ordered, is_measured = in_order({option: fold(codes.get(option, option)) for option in options}, question.title)
    ordered = [] if question.options else ordered
    given = sorted((option for option in options if key_of(option) in place), key=lambda one: place[key_of(one)])
    named = {*ordered, *correction.labels.values(), *given}
    has_write_ins = not question.options and not (question.role == "profile" and names_a_unit(question.title))
    pooled = _rare({one: counts[one] for one in options if one not in named}, respondents) if has_write_ins else {}
    options = [*dict.fromkeys([*given, *ordered, *options])]
    n_ordered = len(given) or len(ordered) * is_measured
    # An answer such as "Longer" belongs somewhere in the order, and a test without it would have the wrong base.
    unplaced = sum(counts[one] for one in {*options[n_ordered:]} - {*pooled} if not OPT_OUT.fullmatch(key_of(one)))
    is_ordered = n_ordered > 2 and question.coded_as == "choice" and is_odd(unplaced, respondents)
    return replace(_with_pool(options, name_of, pooled), n_ordered=n_ordered if is_ordered else 0)


def _with_pool(options: Sequence[str], name_of: Mapping[str, str], pooled: Mapping[str, int]) -> Coding:
    if pooled:
        other = _in_language_of(name_of, POOLED)
        options = [*(option for option in options if option != other and option not in pooled), other]
        name_of = {item: other if name in pooled else name for item, name in name_of.items()}
    return Coding(options, {item: [name] for item, name in name_of.items()}, pooled=pooled)


def _rare(counts: Mapping[str, int], respondents: int) -> dict[str, int]:
    """Return the write-ins among answers sorted commonest first. In a small class an option may be picked once."""
    few = max(1, respondents // 1000)
    rare = {answer: n for place, (answer, n) in enumerate(counts.items()) if n <= few or place >= MAX_OPTIONS}
    return rare if len(rare) > 1 and (respondents >= 30 or len(counts) > 10) else {}


def _rating(
    name_of: Mapping[str, str], typed: Mapping[str, int], scores: Mapping[str, float], labels: Mapping[str, str]
) -> Coding:
    """Return the levels from low to high, then answers off the scale such as "No textbook", which have no score."""
    values = {item: scores[key] for item in name_of if (key := key_of(item)) in scores}
    if len(set(values.values())) > 2 * MAX_POINTS:
        return _binned(values, typed)
    counts = _by_name(name_of, typed)
    points = {item: point_in(key_of(item)) or (value, "") for item, value in values.items()}
    with_words = {name_of[item] for item in values if points[item][1]}
    names: dict[float, str] = {}  # a level goes by the user's label, or by its commonest rightly numbered spelling
    for item in sorted(values, key=lambda i: (key_of(i) not in labels, points[i][0] != values[i], -counts[name_of[i]])):
        is_remark = with_words == {name_of[item]} and counts[name_of[item]] == 1 and key_of(item) not in labels
        names.setdefault(values[item], f"{values[item]:g}" if is_remark and len(values) > 1 else name_of[item])
    lowest = {name: value for value, name in sorted(names.items(), reverse=True)}  # levels with one label are one
    levels = dict(sorted(lowest.items(), key=lambda level: level[1]))
    name_of = {**name_of, **{item: names[value] for item, value in values.items()}}

    others = [name for name in commonest_first(_by_name(name_of, typed)) if name not in levels]
    remarks = [name for name in others if counts[name] == 1 and not OPT_OUT.fullmatch(key_of(name))]
    pooled = {name: counts[name] for name in [*remarks, *others[MAX_OPTIONS:]] if levels}
    values = {item: levels[name] for item, name in name_of.items() if name in levels}
    return replace(_with_pool([*levels, *others], name_of, pooled), values=values or None, levels=levels)


def _binned(values: Mapping[str, float], counts: Mapping[str, int]) -> Coding:
    """Return ranges that hold about as many responses each, named by the least and the greatest number in them."""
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


def _none_ticked(question: Question) -> str:
    return _in_language_of([question.title, *(option for _header, option in question.options)], NONE_TICKED)


def _in_language_of(options: Iterable[str], name: Message) -> str:
    """Return the name of an added option in the language of the survey's own, which it stands among."""
    with speaking("ja" if is_japanese("".join(options)) else "en"):
        return str(name)
