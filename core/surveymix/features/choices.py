"""Fixed-choice questions to columns of G."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.records import CodedQuestion, Scale
from surveymix.reading.answers import Answers, answers_in
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.options import coding_of, ticked_options, typed_counts, usual_spellings
from surveymix.reading.question import Question, find_question
from surveymix.reading.survey import Survey

MAX_QUESTIONS = 1000


@stage(MAX_QUESTIONS)
def code_question(survey: Survey, question: Question) -> CodedQuestion:
    """A question's options and who chose them. Under a filter, options and scale stay those of the whole survey."""
    if survey.filter:
        return code_question(survey.whole, question).take(survey.rows)
    if question.options:
        return _code_ticks(survey, question)
    answers = answers_in(survey.table, question.columns[0])
    coding = coding_of(answers, question)
    place = {option: number for number, option in enumerate(coding.options)}
    picks = [sorted({place[option] for option in coding.chosen.get(cell, ())}) for cell in answers.cells]
    starts = np.cumsum([0, *map(len, picks)], dtype=np.int32)
    columns = np.array([number for pick in picks for number in pick], dtype=np.int32)
    by_cell = sp.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(picks), len(place)))
    values = None
    if coding.values is not None:
        values = np.array([coding.values.get(cell, np.nan) for cell in answers.cells])[answers.codes]
    scale = None
    if (levels := coding.levels) and (scoring := question.scoring):
        ends = scoring.low, scoring.high
        scale = Scale(tuple(levels), tuple(levels.values()), *ends, scoring.best, scoring.middle, question.is_ranking)
    chosen = by_cell[answers.codes]
    return CodedQuestion(question, tuple(coding.options), chosen, values, scale, coding.no_answer, coding.n_ordered)


def write_ins(survey: Survey, question: Question) -> dict[str, int]:
    """The rare answers that were pooled into one option, as typed, and how many in the whole survey gave each."""
    if question.options:
        return {}
    return dict(coding_of(answers_in(survey.whole.table, question.columns[0]), question).pooled)


def answers_as_typed(survey: Survey, question: Question) -> dict[str, int]:
    """What a correction can name: each answer or ticked option in its usual spelling, and how many gave it."""
    whole = survey.whole
    if question.options:
        coded = _code_ticks(whole, replace(question, correction=Correction()))
        return dict(zip(coded.options, coded.chosen.sum(axis=0).astype(int).tolist(), strict=True))
    return typed_counts(answers_in(whole.table, question.columns[0]), question)


def known_classes(survey: Survey, column: str) -> np.ndarray:
    """Each response's class in a column of known answers, "" where it is blank. Rare classes are not pooled."""
    question, headers = find_question(survey.questions, column)
    if len(headers) > 1:
        coded = _code_ticks(survey, question)
        return np.array(["; ".join(np.compress(row, coded.options)) for row in coded.chosen.toarray()])
    answers = Answers.of(survey.table[headers[0]])
    name_of = usual_spellings(answers.counts, question.correction.labels)
    return np.array([name_of.get(cell, "") for cell in answers.cells], dtype=object)[answers.codes]


def _code_ticks(survey: Survey, question: Question) -> CodedQuestion:
    ticked, no_answer = ticked_options(survey.table, question)
    chosen = sp.csr_array(np.column_stack(list(ticked.values())), dtype=np.float32)
    return CodedQuestion(question, tuple(ticked), chosen, no_answer=no_answer)
