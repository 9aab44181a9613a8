"""What follows from the questions' roles and corrections: short names, codes for no answer, scores and notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from surveymix.cache import stage
from surveymix.language import Message
from surveymix.reading.answers import Answers, answers_in, key_of, number_in
from surveymix.reading.columns.codes import no_answer_codes
from surveymix.reading.columns.identifiers import IS_DATE
from surveymix.reading.columns.kinds import kind_of
from surveymix.reading.columns.levels import OPT_OUT
from surveymix.reading.columns.meaning import with_meanings
from surveymix.reading.columns.scales import amounts_in, is_renumbered, points_in, score_ratings, yes_or_no
from surveymix.reading.columns.titles import short_names, stated_scale
from surveymix.reading.columns.withholding import with_doubts
from surveymix.reading.non_answers import is_declined
from surveymix.reading.question import Question
from surveymix.reading.scripts import UNCUT
from surveymix.reading.survey import Survey

MOST_NAMED = 3
LEFT_OUT = Message("Taken as codes for no answer, and left out of means: {codes} in {titles}. Answers: {count:,}.")
UNSCORED = Message("Some answers to {titles} have no score or number, and are left out of means. Answers: {count:,}.")
RENUMBERED = Message(
    "The numbering of {titles} changed while the form was open, so labelled answers go by their words."
)
NOT_CUT = Message(
    "Thai, Lao, Khmer and Burmese text is not cut into words. Each stretch between spaces counts as one word, "
    "so word counts, search and clusters make little use of those answers."
)
DATES = Message(
    "Some options of “{title}” are dates. A spreadsheet may have made them from ranges such as 1-2; "
    "they still count as options."
)
NOTES_ON_SCORES = [note.template for note in (LEFT_OUT, UNSCORED, RENUMBERED, NOT_CUT, DATES)]  # follow the roles


def with_questions(survey: Survey, questions: Sequence[Question]) -> Survey:
    """Return the survey with these questions, named and scored, and with notes on them in place of the old ones."""
    table, names = survey.whole.table, short_names([question.title for question in questions])
    questions = [_with_codes(replace(q, short_title=name), table) for q, name in zip(questions, names, strict=True)]
    questions = list(_with_far_points(questions, table))
    # A rating that the user leaves out still shows which levels the form had.
    scorings = score_ratings({q: _given(q, table) for q in questions if "rating" in (q.role, q.kind) and not q.options})
    choices = {q: yes_or_no(q, _given(q, table)) for q in questions if q.role == q.kind == "choice" and not q.options}
    questions = [replace(q, scoring=scorings.get(q) or choices.get(q)) for q in questions]
    questions = with_doubts(with_meanings(questions, table), table)
    on_the_file = [note for note in survey.notes if note.template not in NOTES_ON_SCORES]
    return replace(survey, questions=questions, notes=(*on_the_file, *_notes(questions, table)))


def _given(question: Question, table: pd.DataFrame) -> dict[str, int]:
    """Return how many gave each answer, by key, without the ways of not answering."""
    answers = answers_in(table, question.columns[0])
    left_out = answers.blank_keys | question.no_answer
    return {key: count for key, count in answers.by_key.items() if key not in left_out}


@stage()
def _without_amount(answers: Answers) -> set[str]:
    return answers.by_key.keys() - amounts_in(answers.by_key).keys()


def _with_codes(question: Question, table: pd.DataFrame) -> Question:
    """Return the question with the keys of its ways of not answering."""
    if question.role in ("text", "ignore") and question.kind != "rating":
        return question
    answers, correction = answers_in(table, question.columns[0]), question.correction
    listed = correction.no_answer_keys
    no_answer = listed | {key for key, label in correction.keys_of(correction.label_by_key).items() if label in listed}
    if not question.options:
        question = replace(question, kind=question.kind or kind_of(question.title, answers)[0])
        no_answer |= {key_of(one) for one, key in correction.keys_of(answers.folded).items() if is_declined(key)}
        codes = no_answer_codes(question.title, answers) if correction.no_answer is None else ()
        # A choice has no mean to spoil, and its 9 or 99 may be a class.
        no_answer |= {code for code in codes if question.coded_as in ("rating", "number") or code.startswith("-")}
    return replace(question, no_answer=frozenset(no_answer - (set(map(key_of, correction.order)) - listed)))


def _with_far_points(questions: Sequence[Question], table: pd.DataFrame) -> Iterator[Question]:
    """Yield the questions, with a lone 8 or 9 as a point if more ratings go that far than stop at its other points."""
    tops = {q: max(points_in(_given(q, table)).values(), default=0) for q in questions if q.role == "rating"}
    for question in questions:
        top, is_guess = (
            tops.get(question, 0),
            question.correction.no_answer is None and not stated_scale(question.title),
        )
        votes = sum((8 <= other <= max(9, top + 3)) - (other == top) for other in tops.values())
        yield (
            replace(question, no_answer=question.no_answer - {"8", "9"}) if top and is_guess and votes > 0 else question
        )


def _notes(questions: Sequence[Question], table: pd.DataFrame) -> Iterator[Message]:
    left_out = defaultdict[tuple[str, ...], dict[str, int]](dict)
    unscored, renumbered = {}, []
    for question in questions:
        answers = answers_in(table, question.columns[0])
        if question.role == "choice" and any(IS_DATE(one.removesuffix(" 00:00:00")) for one in answers.given):
            yield Message(DATES.template, title=question.title)
        if question.options or question.coded_as not in ("rating", "number"):
            continue
        counts, no_answer = answers.by_key, answers.blank_keys | question.no_answer
        if codes := [key for key in no_answer if key in counts and number_in(key) is not None]:
            left_out[tuple(sorted(codes))][question.name] = sum(counts[code] for code in codes)
        scoring = question.scoring if question.coded_as == "rating" else None
        unread = counts.keys() - scoring.scores.keys() if scoring else _without_amount(answers)
        if strays := [key for key in unread - no_answer if not OPT_OUT.fullmatch(key)]:
            unscored[question.name] = sum(counts[key] for key in strays)
        if scoring and is_renumbered(scoring.scores) and not question.correction.order:
            renumbered.append(question.name)
    written = (cell for q in questions if q.role == "text" for cell in answers_in(table, q.columns[0]).sample)
    if re.search(f"[{UNCUT}]{{4}}", " ".join(written)):  # emoticons use single letters
        yield NOT_CUT
    if renumbered:
        yield Message(RENUMBERED.template, titles=some_titles(renumbered))
    for found, counts_by_name in left_out.items():
        titles, count = some_titles(list(counts_by_name)), sum(counts_by_name.values())
        yield Message(LEFT_OUT.template, codes=", ".join(found), titles=titles, count=count)
    if unscored:
        yield Message(UNSCORED.template, titles=some_titles(list(unscored)), count=sum(unscored.values()))


def some_titles(names: Sequence[str]) -> Message:
    """Return the first few names in quotation marks, and the number of the others."""
    shown = Message("“{text}”", text=names[0])
    more = len(names) - MOST_NAMED if len(names) > MOST_NAMED + 1 else 0
    for name in names[1 : len(names) - more]:
        shown = Message("{titles}, “{title}”", titles=shown, title=name)
    return Message("{titles} and {count:,} more questions", titles=shown, count=more) if more else shown
