"""The scores of each rating's levels, the ends of its scale, and which end is good."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import cast

from surveymix.cache import stage
from surveymix.reading.answers import Answers, fold, is_odd, key_of, level_of, number_in
from surveymix.reading.columns.corrections import Correction, GoodEnd
from surveymix.reading.columns.forms import MANY, Levels, ranked
from surveymix.reading.columns.levels import OPT_OUT, POLES, levels_in
from surveymix.reading.columns.numbers import OPEN_END, band_of, numbers_in, open_ends, point_in
from surveymix.reading.columns.titles import (
    OTHER_END,
    RECOMMENDS,
    best_of_ends,
    best_of_levels,
    best_of_title,
    split_grid,
    stated_scale,
)
from surveymix.reading.non_answers import is_blank, is_declined
from surveymix.reading.question import Best, Question, Scoring

Ends = tuple[float, float]
Ratings = Mapping[Question, Mapping[str, int]]  # how many gave each answer, by key, without the ways of not answering
MAX_POINTS = 11  # 0 to 10
USUAL_TOPS = (5, 7, 10)
USUAL_LENGTH = 5
OFTEN = 10  # a top point picked this often is the end of the scale, unless other questions go further
VERY_OFTEN = 50  # and one picked this often is the end even then


def scale_of(counts: Mapping[str, int]) -> list[str]:
    """Return the answers that form a worded scale, low to high; none unless the others are opt-outs or odd cells."""
    keys = Counter[str]()
    for answer, count in counts.items():
        keys[level_of(answer)] += count
    scores = _with_misspellings(levels_in(keys).scores, keys)
    others = [key for key in keys if key not in scores]
    strays = sum(keys[key] for key in others if not OPT_OUT.fullmatch(key))
    if len(scores) <= len(others) / 2 or not is_odd(strays, keys.total()):
        return []
    return sorted(scores, key=lambda key: (scores[key], key))


@stage()
def worded_scale(answers: Answers) -> list[str]:
    """Return `scale_of` a column, which several judgements need."""
    return scale_of(answers.given)


def points_in(counts: Mapping[str, int]) -> dict[str, float]:
    """Return the answers that are points of a numbered scale: 2, "3 (neutral)", ★★★★ and "> 4"."""
    found = {answer: point for answer in counts if (point := point_in(answer))}
    labels = {label: counts[answer] for answer, (number, label) in found.items() if label}
    scores = levels_in(labels).scores
    if found and all(label for number, label in found.values()) and len(scores) <= len(labels) / 2:
        return {}  # "1. Law", "2. Medicine"
    points = {answer: number for answer, (number, label) in found.items()}
    if is_renumbered(found):
        points |= {answer: float(scores[label]) for answer, (number, label) in found.items() if label}
    ends = open_ends(counts, {number for number, label in found.values() if not label})
    points |= ends
    on_scale = {answer: point for answer, point in points.items() if point.is_integer() and -5 <= point <= 10}
    return on_scale if len(set(on_scale.values())) <= MAX_POINTS else {}


def is_renumbered(answers: Collection[str]) -> bool:
    """Return whether a scale has one label under two numbers, as when its form was edited while it was open."""
    labelled = {point for answer in answers if (point := point_in(answer)) and point[1]}
    labels = {label: 1 for _number, label in labelled}
    return len(labelled) > len(labels) > 1 and levels_in(labels).scores.keys() == labels.keys()


def amounts_in(answers: Collection[str]) -> dict[str, float]:
    """Return the value of each answer that has one. Among a few numbers, "3 (about)" and "> 4" have one too."""
    points = points_in(dict.fromkeys(answers, 1)) if len(answers) <= 2 * MAX_POINTS else {}
    return points | numbers_in(answers)


def score_ratings(ratings: Ratings) -> dict[Question, Scoring]:
    """Score all of a survey's ratings together, since questions on one scale show each other's unpicked levels."""
    scorings, numbered, worded = {}, {}, dict[Question, Counter[str]]()
    for question, counts in ratings.items():
        points = points_in(counts)
        if ordered := _in_given_order(question, counts):
            scorings[question] = ordered
        elif 2 * sum(counts[key] for key in points) >= sum(counts.values()) > 0:
            numbered[question] = points
        else:
            worded[question] = Counter()
            for key, word in question.correction.keys_of(counts).items():
                worded[question][word] += counts[key]
    for question, levels in _pooled_levels(worded).items():
        scorings[question] = _by_words(question, ratings[question], levels)
    grids = defaultdict[str, Counter[float]](Counter)  # the items of a grid have one scale
    for question, points in numbered.items():
        for key, point in points.items():
            grids[split_grid(question.title)[0]][point] += ratings[question][key]
    used = {question: grids[split_grid(question.title)[0]] for question in numbered}
    reaches = Counter((min(grid), max(grid)) for grid in used.values())
    at_top = sum((Counter({max(grid): grid[max(grid)]}) for grid in used.values()), Counter[float]())
    for question, points in numbered.items():
        ends = _ends_among(used[question], reaches, at_top)
        scorings[question] = _by_points(question, ratings[question], points, ends)
    return {question: _with_given_best(scoring, question.correction.best) for question, scoring in scorings.items()}


def yes_or_no(question: Question, keys: Collection[str]) -> Scoring | None:
    """Score a choice between yes and no, one of which may be bad news."""
    scores = {key: sign for key in keys for words, word, sign in POLES if word == "yes" and words.fullmatch(key)}
    scoring = _with_given_best(Scoring(scores, -1, 1, affirming="high"), question.correction.best)
    return scoring if 0 < len(scores) == len(keys) else None


def _with_misspellings(scores: Mapping[str, int], keys: Collection[str]) -> dict[str, int]:
    """Score "Stronly agree" as "Strongly agree"."""
    near = {key: get_close_matches(key[:60], scores, n=1, cutoff=0.92) for key in keys if scores and key not in scores}
    return {**scores, **{key: scores[found[0]] for key, found in near.items() if found}}


def _in_given_order(question: Question, counts: Mapping[str, int]) -> Scoring | None:
    correction = question.correction
    order, labels = [key_of(level) for level in correction.order], correction.keys_of(correction.label_by_key)
    if not order:
        return None
    known = dict.fromkeys([*order, *counts], 1)
    points = numbers_in(order) | points_in(known)
    numbers = [number for level in order if (number := points.get(level)) is not None]
    steps = numbers if len(numbers) == len(order) and numbers == sorted(set(numbers)) else range(1, len(order) + 1)
    by_name = {labels.get(level, level): float(step) for level, step in zip(order, steps, strict=True)}
    by_name |= {level: float(step) for level, step in zip(order, steps, strict=True)}
    scores = {key: by_name[name] for key in counts for name in (labels.get(key), key) if name in by_name}
    if not scores:
        return None
    # Another spelling of a level goes where the level went: "5" with "5 - Very good".
    detected = points or _with_misspellings(levels_in(known).scores, known)
    moved = {detected[level]: by_name[level] for level in order if level in detected}
    scores = {key: moved[detected[key]] for key in counts if detected.get(key) in moved} | scores
    named = {by_name[level]: labels.get(level) or (point_in(level) or (0, level))[1] for level in order}
    return _on_points(question.title, scores, named, (steps[0], steps[-1]), numbered=list(steps) == numbers)


def _pooled_levels(worded: Mapping[Question, Counter[str]]) -> dict[Question, Levels]:
    """Return each question's levels, read together with those of the questions that share its scale."""
    alike = defaultdict[frozenset[str], list[Question]](list)
    for question, counts in worded.items():
        alike[frozenset(counts)].append(question)
    pools: list[tuple[Counter[str], Levels, list[Question]]] = []
    for keys in sorted(alike, key=lambda keys: (-len(keys), sorted(keys))):
        counts = sum((worded[question] for question in alike[keys]), Counter[str]())
        own = levels_in(counts)
        counts = Counter({key: counts[key] for key in own.scores or counts})
        for at, (pooled, levels, questions) in enumerate(pools):
            if levels.scores and _shares_scale(joint := levels_in(pooled + counts), levels, own, counts):
                pools[at] = pooled + counts, joint, questions + alike[keys]
                break
        else:
            pools.append((counts, own, alike[keys]))
    return {question: levels for _pooled, levels, questions in pools for question in questions}


def _shares_scale(joint: Levels, pooled: Levels, own: Levels, counts: Counter[str]) -> bool:
    """Return whether two sets of levels are one scale: together they make no longer a form than either does."""
    if not joint.scores.keys() >= {*pooled.scores, *counts}:
        return False
    lengths = [levels.length or max(levels.scores.values(), default=0) for levels in (joint, pooled, own)]
    complete = own.length == len(counts) and min(counts.values(), default=0) >= OFTEN and counts.total() >= 100
    if complete and len(counts) > 3 and lengths[0] != own.length:
        return False  # a four-point scale beside a five-point one
    return lengths[0] <= max(*lengths[1:], USUAL_LENGTH)


def _by_words(question: Question, keys: Collection[str], levels: Levels) -> Scoring:
    """Score a worded scale, or else the numbers or bands that the user has made a rating."""
    words = question.correction.keys_of(keys)
    known = _with_misspellings(levels.scores, words.values())
    scores = {key: float(known[word]) for key, word in words.items() if word in known}
    bands = {key: band for key, word in words.items() if (band := band_of(word))}
    others = max(numbers_in(words), {key: float(rank) for key, rank in ranked(bands).scores.items()}, key=len)
    if len(others) > len(scores):
        return Scoring(others)
    scoring = Scoring(scores, 1 if levels.length else None, levels.length, middle=levels.middle)
    return _in_direction(scoring, levels, question.title)


def _in_direction(scoring: Scoring, levels: Levels, title: str, rises: bool = True) -> Scoring:
    """Add the good end that the levels' words give. The scores may run against them."""
    best, top = best_of_levels(levels, title), cast(Best, "high" if rises else "low")
    affirming = top if levels.sense == "title" else None
    return replace(scoring, best=best if rises else OTHER_END.get(best, best), affirming=affirming)


def _ends_among(points: Counter[float], reaches: Counter[Ends], at_top: Counter[float]) -> Ends | None:
    """Return a numbered scale's ends, given how many questions span each range, and how often each top was picked."""
    low, top = min(points), max(points)
    if low < 0:
        reach = max(max(-least, most) for least, most in reaches if least < 0)
        return -reach, reach
    # A count that starts at 0, such as of pets, does not share the scale of the ratings beside it.
    alike = [(least, most) for least, most in reaches if least == 0 or (least > 0 and (low > 0 or most == 10))]
    tops = sum((Counter({ends[1]: reaches[ends]}) for ends in alike), Counter[float]())
    higher = {other: count for other, count in tops.items() if other > top and (other in USUAL_TOPS or count > 1)}
    near = [other for other in higher if other - top <= 3]
    likeliest = max(near, key=lambda other: (higher[other], other in USUAL_TOPS, -other), default=None)
    often = at_top[top] >= OFTEN
    if top in USUAL_TOPS:
        goes_further = sum(higher.values()) > tops.total() / 2 and points[top] < OFTEN
    else:
        has_own_scale = often and tops[top] > max(2, higher.get(likeliest or top, 0))
        goes_further = bool(near) and points[top] < VERY_OFTEN and not has_own_scale
        if likeliest != top + 1 and points[top] >= OFTEN:
            likeliest = None  # many stopped here and nobody came near the others' top: either scale is possible
    if goes_further and likeliest:
        top = likeliest
    elif goes_further or (top not in USUAL_TOPS and (top in (0, 1, 2, 8) or not often)):
        return None
    return (0 if low == 0 or reaches[0, top] > (top < 10) else 1), top


def _by_points(
    question: Question, counts: Mapping[str, int], points: Mapping[str, float], ends: Ends | None
) -> Scoring:
    """Score a numbered scale by its numbers. Labels, in the answers or the title, tell its ends and direction."""
    low, high = min(points.values()), max(points.values())
    stated = {float(number): label for number, label in stated_scale(question.title).items()}
    if stated and not (min(stated) - 1 <= low and high <= max(stated)):
        stated = {}
    rarest_first = sorted(points, key=lambda key: (counts[key], key))
    typed = {found[0]: found[1] for key in rarest_first if (found := point_in(key)) and found[1]}
    given = _labelled_points(question.correction, points.values())
    named = stated | typed | given

    if stated:
        ends = min(low, *stated), max(stated)
    elif len(given) > 1 and max(given) >= high:
        ends = min(low, 1, *given), max(given)
    elif top := _top_by_labels(named, high) or _top_by_notation(points, high):
        ends = min(low, 1), top
    elif ends and ends[1] == 10 and RECOMMENDS.search(fold(question.title)):
        ends = 0, 10  # the usual form of this question
    return _on_points(question.title, points, named, ends, numbered=True)


def _top_by_labels(named: Mapping[float, str], high: float) -> float | None:
    """Return the top that the labels imply: with "2 Rather not" and "3 Rather so" it is 4."""
    levels = levels_in(dict.fromkeys(named.values(), MANY))
    if len(named) < 3 or not levels.length or levels.length < high:
        return None
    scores = [levels.scores.get(label) for label in named.values()]
    return levels.length if scores in (list(named), [levels.length + 1 - point for point in named]) else None


def _top_by_notation(points: Mapping[str, float], high: float) -> float | None:
    """Return the top that stars, "4/5" or an open end show."""
    if any(re.search("[★⭐星]|star|stern|étoile|estrella", key) for key in points):
        return max(high, 5, *(len(key) for key in points if "☆" in key))
    if tops := [top for key in points if (top := number_in(key.partition("/")[2]))]:
        return max(high, *tops)
    return high if any(points[key] == high and OPEN_END.fullmatch(key) for key in points) else None


def _labelled_points(correction: Correction, picked: Collection[float]) -> dict[float, str]:
    """Return the user's labels for the points of the scale. A code book also labels 9 or 99, which are no points."""
    given = correction.keys_of(correction.label_by_key.keys() - correction.no_answer_keys)
    labels = {number: label for key, label in given.items() if (number := number_in(key)) is not None}
    labels = {number: label for number, label in labels.items() if not (is_declined(label) or is_blank(label))}
    points = {*picked, *labels}

    def is_code(number: float) -> bool:
        looks_like_one = number in (8, 9) or not -5 <= number <= 10 or number < 0 <= min(picked)
        return looks_like_one and number not in picked and not {number - 1, number - 2} <= points

    return {number: label for number, label in labels.items() if not is_code(number)}


def _on_points(
    title: str, scores: Mapping[str, float], named: Mapping[float, str], ends: Ends | None, numbered: bool
) -> Scoring:
    """Return the scoring with what its points' labels tell: the good end, or the middle where that is best."""
    named = {point: label for point, label in sorted(named.items()) if label}
    legend = tuple((point, label) for point, label in named.items() if numbered and point in (min(named), max(named)))
    scoring = Scoring(scores, ends and ends[0], ends and ends[1], legend=legend)
    if not named:
        return replace(scoring, best=best_of_title(title, numbered=True) if numbered else None)
    if ends and len(levels_in(dict.fromkeys(named.values(), 1)).scores) < 2:
        named = {sum(ends) / 2: "neutral"} | named  # beside a middle, even one label shows the direction
    named = dict(sorted(named.items()))
    levels = levels_in(dict.fromkeys(named.values(), 1))
    ranks = [levels.scores[label] for label in named.values() if label in levels.scores]
    if len(set(ranks)) < 2:
        return replace(scoring, best=best_of_ends(named.get(ends[0], ""), named.get(ends[1], "")) if ends else None)
    if levels.sense == "middle":
        middles = (point for point, label in named.items() if levels.scores.get(label) == levels.middle)
        return replace(scoring, best="middle", middle=next(middles, None))
    rises = ranks == sorted(ranks)
    return _in_direction(scoring, levels, title, rises) if rises or ranks == sorted(ranks)[::-1] else scoring


def _with_given_best(scoring: Scoring, given: GoodEnd | None) -> Scoring:
    best = None if given == "neither" else given or scoring.best
    middle = scoring.middle if best == "middle" else None
    if best == "middle" and middle is None and scoring.scores:
        low, high = min(scoring.scores.values()), max(scoring.scores.values())
        middle = (low + high) / 2 if scoring.low is None or scoring.high is None else (scoring.low + scoring.high) / 2
    return replace(scoring, best=best, middle=middle)
