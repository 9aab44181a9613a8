"""Each question's totals, to check against the survey platform's own."""

import numpy as np
import pandas as pd
import streamlit as st

from surveymix.comparison.counting import tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import question_measure
from surveymix.facts.counts import Count
from surveymix.features.choices import code_question, write_ins
from surveymix.features.records import OpenQuestion
from surveymix.language import _
from surveymix.reading.survey import Question, Survey
from surveymix.reports.document import Block, Heading, Table, Text
from surveymix.reports.sections.answers import ANSWER_COLUMNS, answer_row, not_counted
from surveymix.reports.web import blocks_html
from surveymix_dashboard import session
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.parts import fields
from surveymix_dashboard.wording import total_facts

PAGE = 50  # questions
MOST_OPTIONS = 15


def show(desk: Desk) -> None:
    survey, written = desk.study.survey, {one.question.title: one for one in session.features().open}
    questions = [question for question in survey.questions if question.role != "ignore"]
    questions = questions[fields.page("totals", len(questions), PAGE)]
    parts = (_writers(written[one.title]) if one.role == "text" else blocks(survey, one) for one in questions)
    st.html(f'<div class="totals">{"".join(map(blocks_html, parts))}</div>')
    fixed = (question for question in questions if question.role != "text")
    if pooled := [(question.name, *counted) for question in fixed for counted in write_ins(survey, question).items()]:
        with st.expander(_("The answers under “Other (rare answers)”")):
            st.dataframe(pd.DataFrame(pooled, columns=[_("Question"), _("Option"), _("Responses")]), hide_index=True)


def blocks(survey: Survey, question: Question) -> list[Block]:
    """Return a fixed-choice question's bars. Answers such as "Don't know" have a count but no share."""
    coded = code_question(survey, question)
    measure = question_measure(coded)
    counted = tally(Grouping.everyone(len(survey)), measure)
    counts = list(zip(counted.options, counted.counts[0].tolist(), strict=True))
    if len(counts) > MOST_OPTIONS + 1 and not measure.subject.is_scored:
        rest = int(np.count_nonzero(measure.chosen[:, MOST_OPTIONS:].sum(axis=1)))
        counts[MOST_OPTIONS:] = [(_("{count:,} other options", count=len(counts) - MOST_OPTIONS), rest)]
    rows = tuple(answer_row(option, Count(count, int(counted.bases[0]))) for option, count in counts)
    table = Table(ANSWER_COLUMNS, rows, note=not_counted(counted))
    return [Heading(question.name, 3), Text(" · ".join(total_facts(coded)), "note"), table]


def _writers(written: OpenQuestion) -> list[Block]:
    facts = [_("{count:,} of {total:,} answered", count=written.answered.sum(), total=len(written.answered))]
    if declined := written.non_answer.sum():
        facts.append(_("{count:,} more wrote only “nothing” or the like", count=declined))
    return [Heading(written.question.name, 3), Text(" · ".join(facts), "note")]
