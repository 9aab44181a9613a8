"""The entry script, which Streamlit runs from the top after every click."""

import streamlit as st

from surveymix.language import LANGUAGES, _, current_language
from surveymix.reports.web import stylesheet
from surveymix.study.learning import LEARNING
from surveymix.text.sentence_model import has_model
from surveymix_dashboard import binding, session, warmup
from surveymix_dashboard.display import ASSETS, literal, refusals
from surveymix_dashboard.pages import navigation
from surveymix_dashboard.parts import corrections, model, start

binding.take_entries()
session.begin()
st.set_page_config(page_title="Surveymix", page_icon=ASSETS / "icon.svg", layout="wide")
st.logo(ASSETS / "icon.svg")
page = navigation()
st.session_state.page = page.url_path

st.html(ASSETS / "page.css")
start.reword_streamlit()
with st.container(key="corner", width="content"):
    st.segmented_control(
        _("Language"),
        LANGUAGES,
        format_func=LANGUAGES.__getitem__,
        required=True,
        label_visibility="collapsed",
        size="small",
        default=current_language.get(),
        **binding.bind("language", current_language.get(), session.user().choose_language, ()),
    )
    # A browser that translates a page sends its text, answers included, to an outside service.
    marking = f'Object.assign(document.documentElement, {{ lang: "{current_language.get()}", translate: false }});'
    saving = (ASSETS / "saving.js").read_text(encoding="utf-8")
    st.html(f"<script>{{ {marking} {saving} }}</script>", unsafe_allow_javascript=True)
for refusal in st.session_state.pop("refusals", []):
    st.toast(literal(refusal), icon=":material/error:", duration="long")

start.open_chosen()
desk = session.open_desk()
if page.url_path != "classroom":
    model.status()
if desk is None and page.url_path != "classroom":
    start.welcome()
else:
    warmup.wait_for_imports()
    # Imported here, so that the start screen does not wait for the charts' libraries.
    from surveymix_dashboard.parts import toolbar

    st.html(stylesheet())
    if desk and page.url_path != "classroom":  # a projector must not show a file's name
        session.watched(str(LEARNING), warmup.learning(has_model()).wait)
        desk.history.turn_to(page.url_path)
        toolbar.show(desk)
        corrections.encoding_in_doubt(desk)
    with refusals():
        page.run()
