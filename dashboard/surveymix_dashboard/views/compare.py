"""Compare."""

import streamlit as st

from surveymix_dashboard import pages

st.title(str(pages.MAIN["compare"]), anchor=False)
