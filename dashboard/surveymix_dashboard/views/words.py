"""Words: which words do they use, and which go together?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.parts import reader, words

desk = session.desk()
heading, search = st.columns([5, 2], vertical_alignment="center")
heading.title(_("Which words do they use?"), anchor=False)
if session.features().open:
    with search:
        reader.search_box()
    words.frequent(desk)
with st.expander(_("Word lists"), expanded=not session.features().open):
    words.show(desk)
reader.show()
