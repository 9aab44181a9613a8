"""Fixed-choice questions to columns of G."""

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.records import CodedQuestion, Scale
from surveymix.reading.answers import Answers
from surveymix.reading.columns.options import answers_to, coding_of, typed_counts, usual_spellings
from surveymix.reading.columns.spread import MAX_QUESTIONS
from surveymix.reading.question import Question, find_question
from surveymix.reading.survey import Survey


@stage(MAX_QUESTIONS)
def code_question(survey: Survey, question: Question) -> CodedQuestion:
    """Return a question's options and who chose them. Under a filter, options and scale stay those of the whole."""
    if survey.filter:
        return code_question(survey.whole, question).take(survey.rows)
    answers = answers_to(survey.table, question)
    coding = coding_of(answers, question)
    place = {option: number for number, option in enumerate(coding.options)}
    picks = [sorted({place[option] for option in coding.chosen.get(cell, ())}) for cell in answers.cells]
    starts = np.cumsum([0, *map(len, picks)], dtype=np.int32)
    columns = np.array([number for pick in picks for number in pick], dtype=np.int32)
    by_cell = sp.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(picks), len(place)))
    values, scale = None if coding.values is None else answers.looked_up(coding.values), None
    if (levels := coding.levels) and (scoring := question.scoring):
        form = scoring.low, scoring.high, scoring.best, scoring.middle, question.is_ranking, scoring.legend
        scale = Scale(tuple(levels), tuple(levels.values()), *form)
    chosen = by_cell[answers.codes]
    return CodedQuestion(question, tuple(coding.options), chosen, values, scale, coding.no_answer, coding.n_ordered)


def write_ins(survey: Survey, question: Question) -> dict[str, int]:
    """Return the rare answers that were pooled into one option, and how many in the whole survey gave each."""
    return dict(coding_of(answers_to(survey.whole.table, question), question).pooled)


def answers_as_typed(survey: Survey, question: Question) -> dict[str, int]:
    """Return what a correction can name: each answer or ticked option in its usual spelling, and how many gave it."""
    return typed_counts(answers_to(survey.whole.table, question), question)


def known_classes(survey: Survey, column: str) -> np.ndarray:
    """Return each response's class in a column of known answers, "" where it is blank. Rare ones are not pooled."""
    question, headers = find_question(survey.questions, column)
    answers = answers_to(survey.table, question) if len(headers) > 1 else Answers.of(survey.table[headers[0]])
    lists = coding_of(answers, question).chosen if len(headers) > 1 else {}
    name_of = usual_spellings(answers.counts, question.correction.labels) | {c: "; ".join(lists[c]) for c in lists}
    return np.array([name_of.get(cell, "") for cell in answers.cells], dtype=object)[answers.codes]
