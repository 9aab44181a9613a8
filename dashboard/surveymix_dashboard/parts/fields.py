"""A list typed into one box. Unlike a multiselect, the box keeps what was typed when the user clicks elsewhere."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from surveymix_dashboard import session
from surveymix_dashboard.opening import typed_list


def entries(
    name: str, label: str, present: Iterable[str], store: Callable[[tuple[str, ...]], object], **options: Any
) -> str:
    """Gives the text as the box shows it. The options are those of st.text_input."""
    binding = session.bind(name, ", ".join(present), lambda text: store(typed_list(text)))
    return st.text_input(label, autocomplete="off", **options, **binding)
