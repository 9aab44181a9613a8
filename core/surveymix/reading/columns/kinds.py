"""What kind of question a column holds, judged by its answers and, where they are few, by its wording."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from surveymix.language import Message
from surveymix.reading.answers import Answers, fold, is_odd, key_of
from surveymix.reading.columns.codes import no_answer_codes
from surveymix.reading.columns.levels import OPT_OUT
from surveymix.reading.columns.lists import is_ranking, likeliest_separator, separator_of, split_cells
from surveymix.reading.columns.numbers import band_of, numbers_in
from surveymix.reading.columns.scales import MAX_POINTS, points_in, worded_scale
from surveymix.reading.columns.titles import (
    ASKS_FOR_A_CHOICE,
    ASKS_FOR_A_QUANTITY,
    ASKS_FOR_A_YEAR,
    ASKS_FOR_SEVERAL,
    ASKS_FOR_WORDS,
    best_of_title,
    is_background,
    stated_scale,
)
from surveymix.reading.non_answers import is_blank, is_non_answer
from surveymix.reading.question import Role

MOST = 0.7
PROSE = 25  # bytes in the average answer; a Japanese character says about as much as three letters
USUAL_OPTIONS = 10  # a list of options is seldom longer
# The share of answers that nobody else gave, from which a column is free text. Each cue for text lowers it a step.
NOVELTY = (0.8, 0.5, 0.4, 0.25, 0.1)
SENTENCE = re.compile(r".*([.!。]|です|ます|ました|ほしい|欲しい)|.*[.!?。] ?\D{5}.*")
IN_OWN_WORDS = Message("Its answers are in people's own words.")
WORDED = Message("Its answers are the levels of a worded scale.")
RECURRING = Message("The same few answers recur.")
RANKED = Message("Every answer ranks the same options. The first place is used.")
UNANIMOUS = Message("Everybody gave the same answer.")


def kind_of(header: str, answers: Answers) -> tuple[Role, Message]:
    """Return the role that a column's answers suggest, and why."""
    title = fold(header)
    if codes := no_answer_codes(header, answers):
        answers = answers.replaced(lambda cell: "" if key_of(cell) in codes else cell)
    if all(map(is_blank, answers.folded)):
        return "ignore", Message("Nobody answered it.")
    if numeric := _numeric_kind(title, answers):
        return numeric
    if worded_scale(answers):
        return "rating", WORDED
    several = ASKS_FOR_SEVERAL.search(title)
    if ASKS_FOR_WORDS.search(title) and not several and _is_typed(answers):
        return "text", IN_OWN_WORDS
    if separator := separator_of(answers):
        if is_ranking(answers, separator):
            return "choice", RANKED
        return "multi", Message("Its cells list options that recur in other combinations.")
    if several and _has_lists(answers):
        return "multi", Message("It asks for all the options that apply.")
    if _is_written(header, answers):
        return "text", IN_OWN_WORDS
    if len(answers.counts) == 1 and answers.total == len(answers.codes):
        return "ignore", UNANIMOUS
    return "choice", RECURRING


def _numeric_kind(title: str, answers: Answers) -> tuple[Role, Message] | None:
    if answers.share(re.compile(r"[\d★⭐]").search) < MOST:
        return None
    numbers, points = numbers_in(answers.given), points_in(answers.given)
    values = set(numbers.values())
    is_year = ASKS_FOR_A_YEAR.search(title) or all(value.is_integer() and 1900 < value < 2100 for value in values)
    padded = not is_odd(sum(n for answer, n in answers.given.items() if re.fullmatch(r"0\d+", answer)), answers.total)
    if answers.nearly_all(numbers.__contains__) and (padded or (is_year and len(values) <= MAX_POINTS)):
        return "choice", Message("Its answers are codes that recur.")
    if answers.nearly_all(lambda answer: answer in points or OPT_OUT.fullmatch(answer)):
        if set(points.values()) <= {0, 1} and all(answer in numbers for answer in points):
            return "choice", Message("Its answers are 0 or 1.")
        if _is_scale(title, answers, points, numbers):
            return "rating", Message("Its answers are points on a short numbered scale.")
    unlisted = answers.nearly_all(lambda answer: answer in numbers or not re.fullmatch(r"\d+([,;|] ?\d+)+", answer))
    bare = answers.share(re.compile(r"[-+\d .,'e]+").fullmatch)  # a few values with a unit are options: "2 nights"
    varied = len(values) > MAX_POINTS and answers.share(numbers.__contains__) >= MOST
    if unlisted and (varied or (answers.nearly_all(numbers.__contains__) and bare >= 0.5)):
        return "number", Message("Its answers are numbers, which are grouped into ranges.")
    return None


def _is_scale(title: str, answers: Answers, points: Mapping[str, float], numbers: Mapping[str, float]) -> bool:
    """Return whether small whole numbers are the points of a scale, and not a count of something."""
    if any(10 < number <= 2 * max(points.values()) for number in numbers.values()):
        return False  # a 12 among numbers up to 10 is no slip: the numbers go on
    if any(answer not in numbers and answers.given[answer] > 1 for answer in points):
        return True  # labels, stars or an open end
    return not ASKS_FOR_A_QUANTITY.search(title) or bool(stated_scale(title) or best_of_title(title))


def _has_lists(answers: Answers) -> bool:
    """Return whether some listed option recurs, where answers are too few to show options recombining."""
    lists = split_cells(answers.sample, likeliest_separator(answers))
    items = [item for cell, options in lists.items() for item in options * answers.sample[cell]]
    return len(items) > max(sum(answers.sample.values()), len(set(items)) / NOVELTY[0])


def _is_typed(answers: Answers) -> bool:
    """Return whether answers come in several spellings, such as "labs" and "Labs". A form has only one."""
    spellings = Counter(fold(cell[:300]) for cell in answers.sample)
    respelt = answers.share(lambda answer: spellings[answer] > 1 and not is_non_answer(answer))
    return respelt >= NOVELTY[3] and len(answers.given) > min(USUAL_OPTIONS, answers.total / 2)


def _is_written(header: str, answers: Answers) -> bool:
    """Return whether answers recur too seldom to be options. The title and their look set the threshold."""
    title = fold(header)
    offered = bool(ASKS_FOR_A_CHOICE.search(title)) or is_background(header, answers)
    invited = bool(ASKS_FOR_WORDS.search(title)) and not offered
    said = {answer: count for answer, count in answers.given.items() if not is_non_answer(answer)}
    if not said:
        return invited or any(answer.startswith(("特に", "nothing")) for answer in answers.given)
    if not invited and answers.share(lambda answer: len(answer) <= PROSE and band_of(answer)) >= MOST:
        return False

    counts = np.sort(list(said.values()))[::-1]
    total = counts.sum()
    sentences = np.mean([bool(SENTENCE.fullmatch(answer)) for answer in said]) >= 1 - MOST
    prose = bool(sentences or np.mean([len(answer.encode()) for answer in said]) >= PROSE)
    optional = bool(total < MOST * len(answers.codes) * sum(answers.sample.values()) / answers.total)
    if not sentences and is_background(header, answers, could_be_rating=True):
        return False  # a major or a home town is a category, however it was typed
    cues = invited + prose + (optional and (invited or prose)) - offered
    if cues <= 0 and len(said) < USUAL_OPTIONS * MOST:
        return False
    # Among few answers even options are often picked once, and that much novelty is no evidence.
    by_chance = (1 - 1 / USUAL_OPTIONS) ** (total * max(cues, 1))
    needed = NOVELTY[cues + 1]
    if np.count_nonzero(counts == 1) / total >= needed + (1 - needed) * by_chance:
        return True
    # In a very large survey even sentences recur, but no list of options is so long.
    in_common_use = np.searchsorted(np.cumsum(counts), NOVELTY[0] * total) + 1
    longest_list = USUAL_OPTIONS if cues > 1 or (invited and counts[-1] == 1) else 2 * USUAL_OPTIONS
    return bool((invited or sentences) and cues > 0 and in_common_use >= longest_list)
