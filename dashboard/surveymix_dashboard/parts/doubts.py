"""The questions that the file cannot answer, each settled by one click."""

import streamlit as st

from surveymix.language import _
from surveymix.reading.doubts import Answer, doubts_of
from surveymix.study.correcting import answered
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts.filters import correct


def show(desk: Desk) -> None:
    def settle(answer: Answer) -> None:
        correct(desk, answered(desk.study, answer))

    for doubt in doubts_of(desk.study.unfiltered):
        with st.container(border=True, key=f"doubt_{doubt.key}", gap="xsmall"):
            st.markdown(":orange[:material/help:] " + literal(doubt.question))
            with st.container(horizontal=True, vertical_alignment="center"):
                for answer in doubt.answers:
                    st.button(str(answer.label), f"answer_{doubt.key}_{answer.value}", on_click=act(settle, answer))
                if doubt.titles:
                    st.caption(_("Until you answer, none of these is called good or bad."))
