"""The sections of the Classify page."""

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from surveymix.charts.simplex import MOST_NAMED, animated_simplex, drawn_rows
from surveymix.charts.theme import plain
from surveymix.classification import Classification
from surveymix.features.records import Features
from surveymix.language import _, current_language
from surveymix.models.classifiers import METHOD_NAMES
from surveymix.progress import Progress
from surveymix_dashboard import results, session
from surveymix_dashboard.display import chart, column_choices, literal, mark
from surveymix_dashboard.parts import answers, fields
from surveymix_dashboard.parts.pictures import at_last_step
from surveymix_dashboard.workspace import Workspace

LISTED = 500


def method(work: Workspace) -> None:
    names = {method: str(name) for method, name in METHOD_NAMES.items()}
    binding = session.bind("classifier", work.labelling.method, lambda method: _change(work, method=method), names)
    st.sidebar.radio(_("Method"), names, format_func=names.__getitem__, **binding)


def sources(work: Workspace) -> list[str]:
    """Ask where the labels come from, and give the categories."""
    labelling = work.labelling
    left, right = st.columns([3, 2])
    titles = column_choices(work.loaded.questions, labelling.column)
    binding = session.bind("label_column", labelling.column, lambda column: _change(work, column=column), ())
    right.selectbox(
        _("Or start from a partly filled column"), titles, index=None, placeholder=_("No column"), **binding
    )
    in_column = set(results.truth(work.loaded, labelling.column)) - {""} if labelling.column else set()
    in_use = in_column | set(labelling.labels.values())
    categories = list(dict.fromkeys([*labelling.descriptions, *sorted(in_use)]))

    def keep(names: tuple[str, ...]) -> None:
        described = {name: text for name, text in work.labelling.descriptions.items() if name in in_use}
        _change(work, descriptions={name: work.labelling.descriptions.get(name, "") for name in names} | described)

    with left:
        fields.entries(
            "categories",
            _("More categories, with commas between them") if in_column else _("Categories, with commas between them"),
            [category for category in categories if category not in in_column],
            keep,
            placeholder=_("Such as: praise, complaint, request"),
            help=_("A category stays for as long as a response is labelled with it."),
        )
    return categories


def descriptions(work: Workspace, categories: list[str]) -> None:
    def describe(category: str, text: str) -> None:
        _change(work, descriptions={**work.labelling.descriptions, category: text})

    with st.expander(_("Describe the categories in a few sentences (optional)")):
        for category in categories:
            text = work.labelling.descriptions.get(category, "")
            st.text_input(literal(category), **session.bind(f"about_{category}", text, partial(describe, category)))


def classification(work: Workspace) -> Classification | None:
    labelling = work.labelling
    if not labelling.can_classify:
        return None
    labels = (labelling.column, *labelling.labels.items(), *labelling.descriptions.items(), labelling.at_random)
    settings = (work.survey, work.known_column, work.words, labelling.method, work.choice_weight, work.seed)
    with session.working(_("Classifying")) as progress:
        return _classified(labels, settings, work=work, progress=progress)


def next_response(work: Workspace, categories: list[str], found: Classification | None) -> None:
    orders = {False: _("Least certain first"), True: _("At random, to test the error")}
    chosen = st.radio(
        _("Order"),
        orders,
        format_func=orders.__getitem__,
        horizontal=True,
        label_visibility="collapsed",
        disabled=found is None,
        index=int(found is None),
        key=f"order_{found is None}_{current_language.get()}",
    )
    features = results.features(work)
    if chosen or found is None:
        waiting = np.random.default_rng(work.seed).permutation(np.flatnonzero(features.usable))
        waiting = waiting[~found.given[waiting]] if found else waiting
    else:
        waiting = found.least_certain
    skipped = st.session_state.setdefault(f"skipped_{id(work)}", set())
    row = next((int(row) for row in waiting if row not in work.labelling.labels and row not in skipped), None)
    if row is None:
        st.success(_("No response is left to label."))
        return
    (response,) = answers.responses(results.survey(work), features, [row])
    with st.container(border=True):
        with st.container(horizontal=True, gap="xsmall"):
            for category in categories:
                label = (work, {row: category}, chosen)
                st.button(literal(category), f"label_{row}_{category}", type="primary", on_click=_label, args=label)
            st.button(_("Skip"), type="tertiary", on_click=skipped.add, args=(row,))
        # A label that tests the guesses must not be swayed by one.
        guess = [] if chosen or found is None else [f"{found.labels[row]} {found.confidence[row]:.0%}"]
        st.caption(literal(" · ".join([response.title, *guess])))
        st.html(response.html())


def simplex(found: Classification) -> None:
    sizes = np.bincount(found.codes, minlength=len(found.categories))
    counts = (f"{mark(code + 1)} {escape(name)} <b>{sizes[code]:,}</b>" for code, name in enumerate(found.categories))
    st.html("&emsp;".join(counts))
    chart(_simplex(found, results.features(session.workspace()), current_language.get()), "classification")
    st.caption(_("Press ▶ to watch the 2004 paper's EM start from your labels. The colours are the final categories."))


def table(work: Workspace, categories: list[str], found: Classification | None) -> None:
    typed = work.labelling.labels
    rows = [*list(typed)[::-1], *(found.least_certain[:LISTED].tolist() if found else [])]
    if not rows:
        return
    key = f"labels_{hash((*typed.items(), *rows))}"

    def relabel() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        _label(work, {rows[place]: cells["own"] for place, cells in edits}, at_random=False)

    responses = answers.responses(results.survey(work), results.features(work), rows)
    listing = {"row": np.add(rows, 1), "own": [typed.get(row) for row in rows]}
    if found:
        listing |= {"category": found.labels[rows], "confidence": found.confidence[rows].round(2)}
    listing["answers"] = [" | ".join(response.gist) for response in responses]
    columns = {
        "row": st.column_config.NumberColumn(_("Response"), width="small"),
        "own": st.column_config.SelectboxColumn(_("Your label"), options=categories),
        "category": st.column_config.TextColumn(_("Category")),
        "confidence": st.column_config.ProgressColumn(_("Confidence"), format="percent", min_value=0, max_value=1),
        "answers": st.column_config.TextColumn(_("Answers"), width="large"),
    }
    st.caption(
        _(
            "Any labels that you gave on this page come first, then up to {count} of the least certain responses. "
            "Double-click under “Your label” to set one.",
            count=LISTED,
        )
    )
    fixed = [name for name in listing if name != "own"]
    st.data_editor(
        pd.DataFrame(listing),
        placeholder="",
        hide_index=True,
        column_config=columns,
        disabled=fixed,
        key=key,
        on_change=relabel,
    )


def _change(work: Workspace, **changes: Any) -> None:
    work.labelling = replace(work.labelling, **changes)


def _label(work: Workspace, entered: dict[int, str | None], at_random: bool) -> None:
    labels = {row: name for row, name in {**work.labelling.labels, **entered}.items() if name}
    fair = {*work.labelling.at_random, *(entered if at_random else ())}
    _change(work, labels=labels, at_random=tuple(sorted(fair & labels.keys())))


@session.remembered(3)
def _classified(*depends_on: object, work: Workspace, progress: Progress) -> Classification:
    return work.classified(progress)


@session.remembered(2)
def _simplex(found: Classification, features: Features, language: str) -> go.Figure:
    rows = drawn_rows(found.codes)
    path = found.em_path(frames=24, rows=rows)
    numbers = range(1, len(found.categories) + 1)
    figure = animated_simplex(path.steps, path.memberships, found.codes[rows], numbers, selectable=True)
    for corner, name, number in zip(figure.layout.annotations, found.categories, numbers, strict=False):
        corner.text = f"{mark(number)} {plain(name, 24)}" if len(numbers) <= MOST_NAMED else mark(number)
    return at_last_step(answers.with_hover(figure, found.survey, features, rows))
