"""The survey before any cluster: its rows, its columns' roles and each question's totals."""

import pandas as pd
import streamlit as st

from surveymix.charts.fragments import overview_html
from surveymix.errors import SurveyError
from surveymix.features.build import account
from surveymix.features.records import Features
from surveymix.language import Message, _, current_language
from surveymix.reading.roles import with_roles
from surveymix.reading.survey import Question, Role, Survey
from surveymix.summaries.overview import describe_class
from surveymix.summaries.phrases import shortened
from surveymix_dashboard import results, session
from surveymix_dashboard.display import literal
from surveymix_dashboard.workspace import Workspace

ROW_HEIGHT = 35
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
    role_named = {str(name): role for role, name in ROLE_NAMES.items()}
    key = f"roles_{state.setdefault('role_edits', 0)}"

    @session.in_this_language
    def change() -> None:
        state.role_edits += 1  # a new editor, which shows the roles as they now are
        edited = state[key]["edited_rows"].items()
        wanted = {survey.questions[row].title: role_named[cells["role"]] for row, cells in edited}
        try:
            work.survey = with_roles(work.loaded, wanted)
        except SurveyError as error:
            state.role_refusal = str(error)
            return
        if wanted.get(work.known_column or "", "profile") not in {"profile", "ignore"}:
            work.known_column = None

    st.caption(
        _(
            "Double-click a role to change it. A profile column describes the clusters but does not shape them. "
            "An ignored column never reaches a report."
        )
    )
    with st.container():
        if refusal := state.pop("role_refusal", None):
            st.error(literal(refusal), icon=":material/error:")
    columns = {
        "question": st.column_config.TextColumn(_("Question"), width="large"),
        "role": st.column_config.SelectboxColumn(_("Role"), options=list(role_named), required=True, width=130),
        "reason": st.column_config.TextColumn(_("Why")),
        "answers": st.column_config.TextColumn(_("First answers")),
    }
    table = _roles_table(survey, current_language.get())
    height = ROW_HEIGHT * (min(len(table), 200) + 1) + 3  # the page scrolls, and so keeps its place after an edit
    fixed = ["question", "reason", "answers"]
    st.data_editor(
        table, height=height, hide_index=True, column_config=columns, disabled=fixed, key=key, on_change=change
    )


def totals(work: Workspace) -> None:
    st.html(_totals(results.survey(work), results.features(work), work.masked, current_language.get()))


@session.remembered(2)
def _roles_table(survey: Survey, language: str) -> pd.DataFrame:
    top = survey.table.head(200)

    def first_answers(question: Question) -> str:
        answers = [name for _column, name in question.options] or top[question.columns[0]]
        return shortened(" | ".join(dict.fromkeys(filter(None, answers))), 80)

    rows = [(one.title, str(ROLE_NAMES[one.role]), str(one.reason), first_answers(one)) for one in survey.questions]
    return pd.DataFrame(rows, columns=["question", "role", "reason", "answers"])


@session.remembered(2)
def _totals(survey: Survey, features: Features, masked: tuple[str, ...], language: str) -> str:
    return overview_html(describe_class(survey, features, masked))
