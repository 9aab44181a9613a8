"""Themes: what do they say, and how many say it?"""

import streamlit as st

from surveymix.language import _
from surveymix.study.themes import open_questions, question_sets, themes_for
from surveymix_dashboard import pages, session
from surveymix_dashboard.display import ASSETS
from surveymix_dashboard.parts import coders, theme_controls, theme_editor

desk = session.desk()
st.html(ASSETS / "themes.css")
st.title(_("What do they say?"), anchor=False)

if not open_questions(desk.study.survey):
    st.info(_("This survey has no open question. Give the role “text” to a column of written answers."))
    st.page_link(pages.script("data"))
    st.stop()

asking, number, purpose = st.columns([5, 3, 2.5], gap="medium", vertical_alignment="bottom")
theme_controls.offer_model()
pools = session.watched(_("Finding the themes"), question_sets, desk.study)
with asking:
    titles = theme_controls.questions(desk, pools)
themes = themes_for(desk.study, titles)
if not themes.base and not themes.declined.count:
    st.info(_("Nobody wrote an answer."))
    st.stop()

with number:
    theme_controls.number(desk, themes)
with purpose:
    theme_controls.purposes(desk, themes)
theme_editor.listing(themes)
theme_controls.new_theme(desk, themes)
theme_controls.keeping(desk, themes)
if not theme_editor.show(desk, themes):
    coders.sample_dialog(desk, titles)
coders.show(desk, titles)
