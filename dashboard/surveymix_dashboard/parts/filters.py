"""The filter, which holds on every page and in every export."""

from html import escape

import streamlit as st

from surveymix.features.choices import code_question
from surveymix.language import _
from surveymix.reading.filtering import in_words
from surveymix.reading.question import Question
from surveymix.study.correcting import keeping_filter
from surveymix.study.study import Study
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import field_label
from surveymix_dashboard.parts import fields


def show(desk: Desk) -> None:
    survey = desk.study.survey
    # The label stays the same, or the box would close at each choice.
    with st.popover(_("Filter"), icon=":material/filter_alt:", type="tertiary", key="filter", on_change="rerun") as box:
        if box.open:
            _conditions(desk)
    if survey.filter:
        size = _("{count:,} of {total:,} responses", count=len(survey), total=len(survey.whole))
        stated = escape(in_words(survey.filter.conditions))
        st.html(f'<div class="study-filter on" title="{stated}"><b>{size}</b> · {stated}</div>', width="content")
        st.button(_("Show all"), "unfilter", type="tertiary", on_click=act(desk.decide, where={}))
    else:
        size = _("{count:,} responses", count=len(survey))
        st.html(f'<div class="study-filter">{size}</div>', width="content")


def correct(desk: Desk, corrected: Study) -> None:
    """Go on with a corrected study. The filter follows the correction, and never refuses it."""
    desk.adopt(keeping_filter(desk.study, corrected))


def _conditions(desk: Desk) -> None:
    survey, where = desk.study.unfiltered, desk.decisions.where
    profiles_first = sorted(survey.questions, key=lambda question: question.role != "profile")
    questions = {one.title: one for one in profiles_first if one.role not in {"text", "ignore"} or one.title in where}
    if not questions:
        st.info(_("This survey has no fixed-choice question to filter by."))
        return
    in_use, titles = [title for title in where if title in questions], list(questions)
    with st.container(width=440):
        chosen = fields.pick("filter_by", _("Keep only those who answered"), titles, next(iter(in_use or titles)))
        for title in dict.fromkeys([chosen, *in_use]):
            _answers(desk, questions[title])


def _answers(desk: Desk, question: Question) -> None:
    def keep(values: list[str]) -> None:
        where = {**desk.decisions.where, question.title: tuple(values)}
        desk.decide(where={title: values for title, values in where.items() if values})

    present = list(desk.decisions.where.get(question.title, ()))
    options = list(dict.fromkeys([*code_question(desk.study.unfiltered, question).options, *present]))
    st.multiselect(
        field_label(question.name),
        options,
        default=present,
        placeholder=_("Any answer"),
        **bind(f"filter_{question.title}", present, keep, ()),
    )
