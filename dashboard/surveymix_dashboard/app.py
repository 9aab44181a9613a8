"""The entry script, which Streamlit runs from the top after every click."""

from pathlib import Path

import streamlit as st

from surveymix.charts.fragments import stylesheet
from surveymix.language import LANGUAGES, _
from surveymix_dashboard import session
from surveymix_dashboard.display import refusals
from surveymix_dashboard.parts import files

ASSETS = Path(__file__).with_name("assets")

work = session.begin()
st.set_page_config(page_title="Surveymix", page_icon=ASSETS / "icon.svg", layout="wide")
st.logo(ASSETS / "icon.svg")
classroom = st.Page("views/classroom.py", title=_("Classroom"), icon=":material/school:", url_path="classroom")
page = st.navigation(
    [
        st.Page("views/data.py", title=_("Data"), icon=":material/table:", default=True),
        st.Page("views/clusters.py", title=_("Clusters"), icon=":material/workspaces:"),
        st.Page("views/check.py", title=_("Check"), icon=":material/fact_check:"),
        st.Page("views/classify.py", title=_("Classify"), icon=":material/label:"),
        classroom,
        st.Page("views/export.py", title=_("Export"), icon=":material/download:"),
    ],
    position="top",
)

session.start_drawing(page.url_path)
st.html(ASSETS / "page.css")
st.html(stylesheet())
with st.container(key="corner", width="content"):
    st.segmented_control(
        _("Language"),
        LANGUAGES,
        format_func=LANGUAGES.__getitem__,
        required=True,
        label_visibility="collapsed",
        size="small",
        default=work.language,
        **session.field("language", ()),
    )
    # A browser that translates a page sends its text, answers included, to an outside service.
    marking = f'Object.assign(document.documentElement, {{ lang: "{work.language}", translate: false }});'
    scripts = "".join((ASSETS / name).read_text(encoding="utf-8") for name in ("saving.js", "downloads.js"))
    st.html(f"<script>{{ {marking} {scripts} }}</script>", unsafe_allow_javascript=True)

files.open_chosen()
with refusals():
    if work.survey is None and page is not classroom:
        files.welcome()
    else:
        page.run()
session.finish_drawing()
