"""Each question's totals, to check against the survey platform's own."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from surveymix.comparison.counting import tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import question_measure
from surveymix.features.choices import code_question, write_ins
from surveymix.features.records import OpenQuestion
from surveymix.language import _
from surveymix.reading.survey import Question, Survey
from surveymix.rounding import percent_text
from surveymix_dashboard import session
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.question_facts import total_facts

PAGE = 50  # questions
MOST_OPTIONS = 15
MOST_WORDS = 10


def show(desk: Desk) -> None:
    survey, features = desk.study.survey, session.features()
    written = {one.question.title: one for one in features.open}
    questions = one_page([question for question in survey.questions if question.role != "ignore"], "totals")
    blocks = [
        _words_html(written[question.title], features.terms) if question.role == "text" else html(survey, question)
        for question in questions
    ]
    st.html(f'<div class="totals-sheet">{"".join(blocks)}</div>')
    fixed = (question for question in questions if question.role != "text")
    if pooled := [(question.name, *counted) for question in fixed for counted in write_ins(survey, question).items()]:
        with st.expander(_("The answers under “Other (rare answers)”")):
            st.dataframe(pd.DataFrame(pooled, columns=[_("Question"), _("Option"), _("Responses")]), hide_index=True)


def one_page(questions: list[Question], name: str) -> list[Question]:
    """The questions on the open page, with a pager if there are several."""
    count = len(questions)
    page = st.pagination(-(-count // PAGE), key=f"{name}_page_{count}") if count > PAGE else 1
    return questions[(page - 1) * PAGE : page * PAGE]


def html(survey: Survey, question: Question) -> str:
    """A fixed-choice question's bars. Answers such as "Don't know" have a count but no share."""
    coded = code_question(survey, question)
    measure = question_measure(coded)
    counted = tally(Grouping.everyone(len(survey)), measure)
    base = int(counted.bases[0])
    rows = [_row(*pair, base) for pair in zip(counted.options, counted.counts[0].tolist(), strict=True)]
    if len(rows) > MOST_OPTIONS + 1 and not measure.subject.is_scored:
        rest = int(np.count_nonzero(measure.chosen[:, MOST_OPTIONS:].sum(axis=1)))
        rows[MOST_OPTIONS:] = [_row(_("{count:,} other options", count=len(rows) - MOST_OPTIONS), rest, base)]
    rows += [_row(*pair) for pair in zip(counted.no_answer, counted.declined[0].tolist(), strict=True)]
    return _block(question.name, total_facts(coded), rows)


def _words_html(written: OpenQuestion, terms: tuple[str, ...]) -> str:
    users, answered = (written.counts > 0).sum(axis=0), int(written.answered.sum())
    commonest = [term for term in np.argsort(-users, kind="stable")[:MOST_WORDS] if users[term] > 1]
    facts = [_("{count:,} of {total:,} answered", count=answered, total=len(written.answered))]
    if declined := int(written.non_answer.sum()):
        facts.append(_("{count:,} more wrote only “nothing” or the like", count=declined))
    return _block(written.question.name, facts, [_row(terms[term], int(users[term]), answered) for term in commonest])


def _row(option: str, count: int, base: int = 0) -> str:
    if not base:
        return f'<tr class="aside"><th dir="auto">{escape(option)}</th><td></td><td>{count:,}</td><td></td></tr>'
    bar = f'<span class="bar"><i style="width: {count / base:.1%}"></i></span>'
    share = escape(percent_text(count / base))
    return f'<tr><th dir="auto">{escape(option)}</th><td>{bar}</td><td>{count:,}</td><td>{share}</td></tr>'


def _block(name: str, facts: list[str], rows: list[str]) -> str:
    heading = f'<b dir="auto">{escape(name)}</b><p>{escape(" · ".join(facts))}</p>'
    return f'<div class="totals">{heading}<table>{"".join(rows)}</table></div>'
