"""The sections of the Classify page."""

from functools import partial
from html import escape

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from surveymix.api.classification import Classification
from surveymix.cache import stage
from surveymix.charts.simplex import MOST_NAMED, animated_simplex, drawn_rows
from surveymix.charts.theme import plain
from surveymix.features.choices import known_classes
from surveymix.features.records import Features
from surveymix.language import _, current_language
from surveymix.models.classifiers import METHOD_NAMES
from surveymix.reports.formats import download_name
from surveymix.study.study import Study
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import chart, literal, mark
from surveymix_dashboard.parts import answers, asking, downloads, fields


def method(desk: Desk) -> None:
    names, chosen = {method: str(name) for method, name in METHOD_NAMES.items()}, desk.decisions.labelling.method
    binding = bind("classifier", chosen, lambda method: desk.revise("labelling", method=method), names)
    st.sidebar.radio(_("Method"), names, format_func=names.__getitem__, **binding)


def sources(desk: Desk) -> list[str]:
    """Ask where the labels come from, and give the categories."""
    labelling = desk.decisions.labelling
    left, right = st.columns([3, 2])
    with right:
        label, titles = _("Or start from a partly filled column"), (one.title for one in desk.study.survey.questions)
        fields.column(
            "label_column", label, titles, labelling.column, lambda title: desk.revise("labelling", column=title)
        )
    in_column = _in_column(desk)
    in_use = in_column | set(labelling.labels.values())
    categories = list(dict.fromkeys([*labelling.descriptions, *sorted(in_use)]))

    def keep(typed: str) -> None:
        names = filter(None, map(str.strip, typed.splitlines()))
        described = {name: text for name, text in desk.decisions.labelling.descriptions.items() if name in in_use}
        desk.revise(
            "labelling",
            descriptions={name: desk.decisions.labelling.descriptions.get(name, "") for name in names} | described,
        )

    left.text_area(
        _("More categories, one a line") if in_column else _("Categories, one a line"),
        placeholder=_("Praise\nComplaint\nRequest"),
        help=_("A category stays for as long as a response is labelled with it."),
        **bind("categories", "\n".join(name for name in categories if name not in in_column), keep),
    )
    return categories


def descriptions(desk: Desk, categories: list[str]) -> None:
    def describe(category: str, text: str) -> None:
        desk.revise("labelling", descriptions={**desk.decisions.labelling.descriptions, category: text})

    def rename(category: str, name: str) -> None:
        desk.decide(labelling=desk.decisions.labelling.renamed(category, name.strip() or category))

    in_column = _in_column(desk)
    with st.expander(_("Rename the categories, or describe them in a few sentences")):
        for category in categories:
            name, about = st.columns([1, 3])
            name.text_input(
                _("Category"),
                label_visibility="collapsed",
                disabled=category in in_column,
                **bind(f"category_{category}", category, partial(rename, category)),
            )
            text = desk.decisions.labelling.descriptions.get(category, "")
            about.text_input(
                _("Description"),
                label_visibility="collapsed",
                placeholder=_("Description"),
                **bind(f"about_{category}", text, partial(describe, category)),
            )


def offer_downloads(study: Study, found: Classification) -> None:
    def write(suffix: str) -> tuple[str, bytes]:
        return download_name(study, "categories", suffix), found.export(suffix)

    some = _("These {count:,} rows with their categories (Excel)", count=len(study.survey))
    with st.container(horizontal=True):
        label = some if study.survey.filter else _("Every row with its category (Excel)")
        downloads.button("categories_xlsx", label, partial(write, ".xlsx"))
        downloads.button("categories_csv", "CSV", partial(write, ".csv"))


def next_response(desk: Desk, categories: list[str], found: Classification | None) -> None:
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
    features = session.features()
    if chosen or found is None:
        waiting = np.random.default_rng(desk.decisions.clustering.seed).permutation(np.flatnonzero(features.usable))
        waiting = waiting[~found.given[waiting]] if found else waiting
    else:
        waiting = found.least_certain
    labelled = list(desk.decisions.labelling.within(desk.study.survey.rows).labels)
    choices = {category: partial(_label, desk, category, chosen) for category in categories}
    name, waiting = f"label_{desk.key}_{len(desk.study.survey)}", waiting[~np.isin(waiting, labelled)]
    with st.container(border=True):
        row = asking.next_response(name, lambda _count: waiting, choices, labelled, partial(_label, desk, "", False))
        if row is None:
            st.success(_("No response is left to label."))
            return
        (response,) = answers.responses(desk.study.survey, features, [row])
        # A label that tests the guesses must not be swayed by one.
        guess = [] if chosen or found is None else [f"{found.labels[row]} {found.confidence[row]:.0%}"]
        st.caption(literal(" · ".join([response.title, *guess])))
        st.html(response.html())


def simplex(found: Classification) -> None:
    sizes = np.bincount(found.codes, minlength=len(found.categories))
    counts = (f"{mark(code + 1)} {escape(name)} <b>{sizes[code]:,}</b>" for code, name in enumerate(found.categories))
    st.html("&emsp;".join(counts))
    chart(_simplex(found, session.features(), current_language.get()), "classification")
    st.caption(_("Press ▶ to watch the 2004 paper's EM start from your labels. The colours are the final categories."))


def _in_column(desk: Desk) -> set[str]:
    column = desk.decisions.labelling.column
    return set(known_classes(desk.study.survey, column)) - {""} if column else set()


def _label(desk: Desk, category: str, at_random: bool, place: int) -> None:
    """Label the response at this place among those shown. With "", take its label back."""
    labelling, row = desk.decisions.labelling, int(desk.study.survey.rows[place])
    labels = {key: name for key, name in {**labelling.labels, row: category}.items() if name}
    fair = {*labelling.at_random, row} if at_random else set(labelling.at_random)
    desk.revise("labelling", labels=labels, at_random=tuple(sorted(fair & labels.keys())))


@stage(2)
def _simplex(found: Classification, features: Features, language: str) -> go.Figure:
    rows = drawn_rows(found.codes)
    path = found.em_path(frames=24, rows=rows)
    numbers = range(1, len(found.categories) + 1)
    figure = animated_simplex(path.steps, path.memberships, found.codes[rows], numbers)
    for corner, name, number in zip(figure.layout.annotations, found.categories, numbers, strict=False):
        corner.text = f"{mark(number)} {plain(name, 24)}" if len(numbers) <= MOST_NAMED else mark(number)
    return answers.with_hover(figure, found.survey, features, rows)
