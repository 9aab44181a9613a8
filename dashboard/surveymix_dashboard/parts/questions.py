"""The survey before any cluster: its rows, its columns' roles and each question's totals."""

from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from surveymix.cache import stage
from surveymix.charts.fragments import overview_html
from surveymix.comparison.overview import describe_class
from surveymix.features.build import account
from surveymix.features.choices import write_ins
from surveymix.features.records import Features
from surveymix.language import Message, _, current_language
from surveymix.reading.survey import Question, Role, Survey
from surveymix.wording import shortened
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal

PAGE = 50  # questions
ROLE_NAMES: dict[Role, Message] = {
    "choice": Message("One choice"),
    "multi": Message("Several choices"),
    "rating": Message("Rating"),
    "number": Message("Number"),
    "text": Message("Free text"),
    "profile": Message("Profile"),
    "ignore": Message("Ignored"),
}


def rows_accounted_for(desk: Desk) -> None:
    rows = account(session.features())
    counts = {
        _("Responses read"): rows.read,
        _("With text"): rows.with_text,
        _("Only “n/a” or the like"): rows.only_non_answer,
        _("Choices only"): rows.choices_only,
        _("Nothing usable"): rows.nothing_usable,
    }
    for column, (label, count) in zip(st.columns(len(counts), border=True), counts.items(), strict=True):
        column.metric(label, f"{count:,}")


def roles(desk: Desk) -> None:
    # The questions as first read: one with a column for each option stays one line, whatever its role.
    survey, present = desk.study.original, desk.study.unfiltered.roles
    reasons = {question.columns[0]: question.reason for question in desk.study.unfiltered.questions}
    names = {role: str(name) for role, name in ROLE_NAMES.items()}

    def change(title: str, role: Role) -> None:
        study = desk.study.with_roles({title: role})
        if title == study.known_column and role not in {"profile", "ignore"}:
            study = study.decide(known_column=None)
        desk.adopt(study)

    st.caption(
        _("A profile column describes the clusters but does not shape them. An ignored column never reaches a report.")
    )
    listing, count = st.container(gap="xsmall", key="roles"), len(survey.questions)
    page = st.pagination(-(-count // PAGE), key=f"roles_page_{count}") if count > PAGE else 1
    for question in survey.questions[(page - 1) * PAGE : page * PAGE]:
        with listing.container(horizontal=True):
            st.selectbox(
                literal(question.title),
                names,
                format_func=names.__getitem__,
                label_visibility="collapsed",
                filter_mode=None,
                width=170,
                **bind(f"role_{question.title}", present[question.columns[0]], partial(change, question.title), names),
            )
            st.html(_described(survey, question, reasons.get(question.columns[0], question.reason)))


def totals(desk: Desk) -> None:
    st.html(_totals(desk.study.survey, session.features(), desk.decisions.masking.hidden, current_language.get()))
    if pooled := _write_ins(desk.study.survey):
        with st.expander(_("The answers under “Other (rare answers)”")):
            st.dataframe(pd.DataFrame(pooled, columns=[_("Question"), _("Option"), _("Responses")]), hide_index=True)


def _described(survey: Survey, question: Question, reason: Message) -> str:
    answers = [name for _column, name in question.options] or survey.table[question.columns[0]].head(200)
    first = shortened(" | ".join(dict.fromkeys(filter(None, answers))), 80)
    note = " · ".join(filter(None, [str(reason), first]))
    return f'<div class="sm"><p dir="auto">{escape(question.title)}</p><p class="sm-note">{escape(note)}</p></div>'


@stage(1)
def _write_ins(survey: Survey) -> list[tuple[str, str, int]]:
    fixed = (question for question in survey.questions if question.role not in {"text", "ignore"})
    return [(question.title, *counted) for question in fixed for counted in write_ins(survey, question).items()]


@stage(2)
def _totals(survey: Survey, features: Features, masked: tuple[str, ...], language: str) -> str:
    return overview_html(describe_class(survey, features, masked))
