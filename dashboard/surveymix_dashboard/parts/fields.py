"""Input fields that several pages have."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from surveymix.reading.survey import Question
from surveymix_dashboard.binding import bind
from surveymix_dashboard.opening import typed_list


def entries(
    name: str, label: str, present: Iterable[str], store: Callable[[tuple[str, ...]], object], **options: Any
) -> None:
    """A list typed into one box, which unlike a multiselect keeps what was typed when the user clicks elsewhere."""
    binding = bind(name, ", ".join(present), lambda text: store(typed_list(text)))
    st.text_input(label, autocomplete="off", **options, **binding)


def column(
    name: str,
    label: str,
    questions: Iterable[Question],
    chosen: str | None,
    store: Callable[[str | None], object],
    nothing: str,
    **options: Any,
) -> None:
    """A list of questions, led by an entry for none of them. The options are those of st.selectbox."""
    titles = {"": nothing} | {title: title for title in filter(None, [*(one.title for one in questions), chosen])}
    binding = bind(name, chosen or "", lambda title: store(title or None), titles)
    st.selectbox(label, titles, format_func=titles.__getitem__, **options, **binding)
