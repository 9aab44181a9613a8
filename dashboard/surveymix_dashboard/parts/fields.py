"""Input fields that several pages have."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from surveymix.reading.survey import Question, Source
from surveymix_dashboard.binding import act, bind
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


def uploader(name: str, label: str, take: Callable[..., object], **options: Any) -> None:
    """Draw an uploader that hands each file to `take` as a `Source`, once, and is then empty again."""
    state = st.session_state
    serial = state.setdefault(f"{name}s_taken", 0)

    def changed() -> None:
        # Until a run ends, the browser sends the last uploader's files with every click.
        if state[f"{name}s_taken"] == serial and (files := state.get(f"{name}_{serial}")):
            state[f"{name}s_taken"] += 1
            take(*(Source(file.name, file.getvalue()) for file in (files if isinstance(files, list) else [files])))

    st.file_uploader(label, key=f"{name}_{serial}", on_change=act(changed), **options)
