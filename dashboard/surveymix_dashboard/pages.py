"""The pages, and the menu that leads to them."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from surveymix.language import Message, _

HOME = "summary"
MAIN = {
    HOME: Message("Summary"),
    "themes": Message("Themes"),
    "words": Message("Words"),
    "clusters": Message("Clusters"),
    "compare": Message("Compare"),
    "faculty": Message("Faculty"),
    "data": Message("Data"),
    "export": Message("Export"),
}
MORE = {"check": Message("Check"), "classify": Message("Classify"), "classroom": Message("Classroom")}


def navigation() -> StreamlitPage:
    """Draw the menu, and give the page that is open."""

    def listed(titles: dict[str, Message]) -> list[StreamlitPage]:
        return [st.Page(script(name), title=str(title), default=name == HOME) for name, title in titles.items()]

    return st.navigation({"": listed(MAIN), _("More"): listed(MORE)}, position="top")


def script(name: str) -> str:
    """Return a page's script, for st.switch_page and st.page_link."""
    return f"views/{name if name in MAIN | MORE else HOME}.py"
