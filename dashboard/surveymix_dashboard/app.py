"""The entry script, which Streamlit runs from the top after every click."""

from pathlib import Path

import streamlit as st

from surveymix.language import LANGUAGES, _
from surveymix_dashboard import session
from surveymix_dashboard.display import refusals

ASSETS = Path(__file__).with_name("assets")

work = session.begin()
st.set_page_config(page_title="Surveymix", page_icon=ASSETS / "icon.svg", layout="wide")
page = st.navigation(
    [
        st.Page("views/data.py", title=_("Data"), icon=":material/table:", default=True),
        st.Page("views/classroom.py", title=_("Classroom"), icon=":material/school:", url_path="classroom"),
    ],
    position="top",
)
st.html(ASSETS / "page.css")
st.html(f"<script>{(ASSETS / 'page.js').read_text(encoding='utf-8')}</script>", unsafe_allow_javascript=True)
st.segmented_control("Language", LANGUAGES, format_func=LANGUAGES.get, required=True, **session.field("language"))
with refusals():
    page.run()
