"""Input fields that several pages have."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from surveymix.language import _
from surveymix.reading.survey import Source
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.opening import typed_list

T = TypeVar("T")
Options = Mapping[T, object] | Collection[T]  # each with its label, or else its own


def entries(
    name: str, label: str, present: Iterable[str], store: Callable[[tuple[str, ...]], object], **options: Any
) -> None:
    """A list typed into one box, which unlike a multiselect keeps what was typed when the user clicks elsewhere."""
    binding = bind(name, ", ".join(present), lambda text: store(typed_list(text)))
    st.text_input(label, autocomplete="off", **options, **binding)


def choice(
    name: str, label: str, options: Options[T], value: T | None, store: Callable[[T], object], **look: Any
) -> None:
    """A list of the `options` that shows `value` and hands the user's choice to `store`."""
    # Worded now, since Streamlit also reads the labels outside a run, where the language is not set.
    texts = {key: str(options[key] if isinstance(options, Mapping) else key) for key in options}
    st.selectbox(label, texts, format_func=texts.__getitem__, **look, **bind(name, value, store, options))


def pick(name: str, label: str, options: Options[T], default: T, **look: Any) -> T:
    """A list that only changes the view. Returns its choice, which is kept while it is on offer."""
    state, key = st.session_state, f"picked_{name}"
    chosen = state[key] if key in state and state[key] in options else default
    choice(name, label, options, chosen, partial(state.__setitem__, key), **look)
    return chosen


def column(
    name: str, label: str, titles: Iterable[str], chosen: str | None, store: Callable[[str | None], object], **look: Any
) -> None:
    """A list of columns, led by an entry for none of them."""
    options = {"": _("No column")} | {title: title for title in filter(None, [*titles, chosen])}
    choice(name, label, options, chosen or "", lambda title: store(title or None), **look)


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


def page(name: str, count: int, size: int) -> slice:
    """A pager, if `count` items need several pages. Returns the slice of those on the open page."""
    number = st.pagination(-(-count // size), key=f"{name}_page_{count}") if count > size else 1
    return slice((number - 1) * size, number * size)
