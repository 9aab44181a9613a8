"""What a question means, beyond its role: a grid's item, a ranking, a recommendation, the overall rating."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from surveymix.reading.answers import answers_in, fold, key_of
from surveymix.reading.columns.titles import AMOUNT, APPROVING, LISTS, MAX_LENGTH, RECOMMENDS, split_grid, subject_of
from surveymix.reading.question import Question, Scoring
from surveymix.reading.scripts import any_of

OVERALL = [re.compile(line) for line in LISTS["overall"]]
RANKS, HARM = any_of(LISTS["ranks"]), any_of(LISTS["harms"])
PERSONAL, PERSONAL_ANSWER = any_of(LISTS["personal"] + LISTS["harms"]), any_of(LISTS["personal_answers"])
FEWEST_RANKINGS = 8  # where the title does not ask for one; fewer could use each number once by chance


def with_meanings(questions: Sequence[Question], table: pd.DataFrame) -> list[Question]:
    """Return the scored questions with the fields that say what they mean."""
    grids = defaultdict[str, list[Question]](list)
    for question in questions:
        grids[_split(question.title)[0]].append(question)
    known = {question.title: question for stem, items in grids.items() for question in _in_grid(stem, items, table)}
    questions = [_with_subject(known[question.title], table) for question in questions]
    overall = _overall(questions)
    return [replace(question, is_overall=question is overall) for question in questions]


def scores_in(table: pd.DataFrame, question: Question) -> np.ndarray:
    """Return each response's score on a rating, or NaN."""
    scores = question.scoring.scores if question.scoring else {}
    return answers_in(table, question.columns[0]).each(lambda cell: scores.get(key_of(cell), np.nan))


def _split(title: str) -> tuple[str, str]:
    """Return a grid's stem and item. A ranking may also be headed Q7_1 and Q7_2, or "Rank: Labs"."""
    stem, item = split_grid(title)
    loosely = re.fullmatch(r"(.+)[_.:：] ?([^_.:：]+)", title[:MAX_LENGTH])
    return (loosely[1], loosely[2]) if loosely and not item else (stem, item)


def _in_grid(stem: str, items: list[Question], table: pd.DataFrame) -> list[Question]:
    """Mark the items of one grid. They are a ranking if nearly everybody used each place from 1 upwards once."""
    rated = [item for item in items if item.scoring]
    is_ranked = False
    if len(rated) > 2 - bool(RANKS.search(fold(stem))):
        places = np.sort([scores_in(table, item) for item in rated], axis=0)
        is_whole = (np.isnan(places) | (places == np.arange(1, len(rated) + 1)[:, None])).all(axis=0)
        is_whole = is_whole[~np.isnan(places[1])]
        fewest, share = (1, 0.5) if RANKS.search(fold(stem)) else (FEWEST_RANKINGS, 0.9)
        is_ranked = bool(len(is_whole) >= fewest and is_whole.mean() >= share)
    marked = []
    for item in items:
        if len(items) > 1 and (is_ranked or split_grid(item.title)[1]):
            item = replace(item, stem=subject_of(stem), item=subject_of(_split(item.title)[1]))
        if is_ranked and item.scoring:
            item = replace(item, is_ranking=True, scoring=Scoring(item.scoring.scores, 1, len(rated)))
        marked.append(item)
    return marked


def _with_subject(question: Question, table: pd.DataFrame) -> Question:
    title, scoring = _wording(question), question.scoring
    is_recommendation = bool(scoring and (scoring.low, scoring.high) == (0, 10) and RECOMMENDS.search(title))
    options = [fold(option) for _column, option in question.options]
    if not options and question.role not in ("text", "ignore"):
        options = list(answers_in(table, question.columns[0]).given)
    is_personal = bool(PERSONAL.search(title)) or any(map(PERSONAL_ANSWER.fullmatch, options))
    is_of_harm = question.role != "profile" and bool(HARM.search(title))
    return replace(question, is_recommendation=is_recommendation, is_personal=is_personal, is_of_harm=is_of_harm)


def _overall(questions: Sequence[Question]) -> Question | None:
    """Return the rating that reads most like a verdict on the whole; of several alike, the last asked."""
    rated = {q: _wording(q) for q in reversed(questions) if q.role == "rating" and not q.is_ranking}
    verdicts = {q: text for q, text in rated.items() if APPROVING.search(text) or not AMOUNT.search(text)}
    return next((question for pattern in OVERALL for question, text in verdicts.items() if pattern.search(text)), None)


def _wording(question: Question) -> str:
    return fold(question.title[:MAX_LENGTH]).replace("_", " ")
