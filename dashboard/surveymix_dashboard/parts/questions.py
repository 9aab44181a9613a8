"""The survey before any cluster: its rows, its columns' roles and each question's totals."""

from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from surveymix.charts.fragments import overview_html
from surveymix.comparison.overview import describe_class
from surveymix.errors import SurveyError
from surveymix.features.build import account
from surveymix.features.choices import write_ins
from surveymix.features.records import Features
from surveymix.language import Message, _, current_language
from surveymix.reading.columns.roles import title_if_there, with_roles
from surveymix.reading.survey import Question, Role, Survey
from surveymix.wording import shortened
from surveymix_dashboard import results, session
from surveymix_dashboard.display import literal
from surveymix_dashboard.workspace import Workspace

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


def rows_accounted_for(work: Workspace) -> None:
    rows = account(results.features(work))
    counts = {
        _("Responses read"): rows.read,
        _("With text"): rows.with_text,
        _("Only “n/a” or the like"): rows.only_non_answer,
        _("Choices only"): rows.choices_only,
        _("Nothing usable"): rows.nothing_usable,
    }
    for column, (label, count) in zip(st.columns(len(counts), border=True), counts.items(), strict=True):
        column.metric(label, f"{count:,}")


def roles(work: Workspace) -> None:
    survey, state = results.survey(work), st.session_state
    names = {role: str(name) for role, name in ROLE_NAMES.items()}

    @session.in_this_language
    def change(title: str, role: Role) -> None:
        try:
            work.survey = with_roles(work.loaded, {title: role})
        except SurveyError as error:
            state[f"refused_{title}"] = str(error)
            return
        if title == title_if_there(work.loaded, work.known_column) and role not in {"profile", "ignore"}:
            work.known_column = None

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
                **session.bind(f"role_{question.title}", question.role, partial(change, question.title), names),
            )
            st.html(_described(survey, question))
        if refusal := state.pop(f"refused_{question.title}", None):
            listing.error(literal(refusal), icon=":material/error:")


def totals(work: Workspace) -> None:
    st.html(_totals(results.survey(work), results.features(work), work.masked, current_language.get()))
    if pooled := _write_ins(results.survey(work)):
        with st.expander(_("The answers under “Other (rare answers)”")):
            st.dataframe(pd.DataFrame(pooled, columns=[_("Question"), _("Option"), _("Responses")]), hide_index=True)


def _described(survey: Survey, question: Question) -> str:
    answers = [name for _column, name in question.options] or survey.table[question.columns[0]].head(200)
    first = shortened(" | ".join(dict.fromkeys(filter(None, answers))), 80)
    note = " · ".join(filter(None, [str(question.reason), first]))
    return f'<div class="sm"><p dir="auto">{escape(question.title)}</p><p class="sm-note">{escape(note)}</p></div>'


@session.remembered(1)
def _write_ins(survey: Survey) -> list[tuple[str, str, int]]:
    fixed = (question for question in survey.questions if question.role not in {"text", "ignore"})
    return [(question.title, *counted) for question in fixed for counted in write_ins(survey, question).items()]


@session.remembered(2)
def _totals(survey: Survey, features: Features, masked: tuple[str, ...], language: str) -> str:
    return overview_html(describe_class(survey, features, masked))
