"""The survey as it was read: its rows, and each question's role and scale."""

from functools import partial
from html import escape

import streamlit as st

from surveymix.features.build import account
from surveymix.features.choices import code_question
from surveymix.language import Message, _
from surveymix.reading.survey import Question, Role, Survey
from surveymix.wording import shortened
from surveymix_dashboard import session
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import field_label
from surveymix_dashboard.parts import fields, filters, question_editor, totals
from surveymix_dashboard.wording import scale_facts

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
        _("Responses in the filter") if desk.study.survey.filter else _("Responses read"): rows.read,
        _("With text"): rows.with_text,
        _("Only “n/a” or the like"): rows.only_non_answer,
        _("Choices only"): rows.choices_only,
        _("Nothing usable"): rows.nothing_usable,
    }
    for column, (label, count) in zip(st.columns(len(counts), border=True), counts.items(), strict=True):
        column.metric(label, f"{count:,}")


def roles(desk: Desk) -> None:
    survey = desk.study.unfiltered
    present = {header: question for question in survey.questions for header in question.columns}
    st.caption(
        _("A profile column describes the clusters but does not shape them. An ignored column never reaches a report.")
    )
    listing = st.container(gap="xsmall", key="roles")
    # The questions as first read: one with a column for each option stays one line, whatever its role.
    as_read = desk.study.original.questions
    for first_read in as_read[fields.page("roles", len(as_read), totals.PAGE)]:
        question, title = present[first_read.columns[0]], first_read.title
        is_open = st.session_state.get("correcting") == title and question.role != "ignore"
        with listing.container(horizontal=True):
            change, look = (
                partial(_change_role, desk, first_read),
                {"label_visibility": "collapsed", "filter_mode": None},
            )
            fields.choice(f"role_{title}", field_label(title), ROLE_NAMES, question.role, change, width=170, **look)
            st.html(_described(survey, title, question))
            if question.role != "ignore":
                st.button(
                    _("Done") if is_open else _("Edit question"),
                    icon=":material/check:" if is_open else ":material/edit:",
                    key=f"correct_{title}",
                    type="primary" if is_open else "secondary",
                    on_click=partial(st.session_state.update, correcting=None if is_open else title),
                )
        if is_open:
            with listing.container(border=True, key="editor"):
                question_editor.show(desk, question.title)


def _change_role(desk: Desk, question: Question, role: Role) -> None:
    if role == "rating" and question.kind == "choice":  # the editor asks for the order, if that is not known
        study = desk.study.decide(roles={**desk.decisions.roles, **dict.fromkeys(question.columns, role)})
        st.session_state["correcting"] = question.title
    else:
        study = desk.study.with_roles({question.title: role})
    if question.title == study.known_column and role not in {"profile", "ignore"}:
        study = study.decide(known_column=None)
    filters.correct(desk, study)


def _described(survey: Survey, title: str, question: Question) -> str:
    heading = f"{question.correction.name} — {title}" if question.correction.name else title
    if question.role == "rating":
        scale = code_question(survey, question).scale
        facts = [" < ".join(shortened(level, 30) for level in scale.levels) if scale else "", *scale_facts(scale)]
    else:
        answers = [name for _column, name in question.options] or survey.table[question.columns[0]].head(200)
        facts = [str(question.reason), shortened(" | ".join(dict.fromkeys(filter(None, answers))), 80)]
    note = " · ".join(filter(None, facts))
    return f'<div class="described"><p dir="auto">{escape(heading)}</p><p class="note">{escape(note)}</p></div>'
