"""The Themes page's other readers: a colleague's sheet, a language model, and the user's own blind sample."""

import os
from functools import partial

import pandas as pd
import streamlit as st

from surveymix.coders.chat import ADDRESS_VARIABLE, KEY_VARIABLE, USUAL_ADDRESS, Server
from surveymix.coders.methods import WHICH_TO_CITE, describe_agreement
from surveymix.coders.records import Marks
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.sheets import xlsx_bytes
from surveymix.study.review import SAMPLE_SIZE, SAMPLED_THEMES, Review
from surveymix.themes.naming import name_of
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal, refusals
from surveymix_dashboard.parts import asking, checker, downloads, fields
from surveymix_dashboard.users import users

REPLIES_A_SAVE = 25


def show(desk: Desk, titles: tuple[str, ...]) -> None:
    def change(method: str, *arguments: object) -> None:
        desk.adopt(getattr(Review(desk.study, titles), method)(*arguments).study)

    _save(desk, st.session_state.get("unkept", {}))  # a run that was stopped may still be waiting for its reply
    review = Review(desk.study, titles)
    with st.expander(_("Take a colleague's coding")):
        st.caption(_("The sheet has the masked answers. Put 1 under each theme that a person raises, or add your own."))
        downloads.button(
            "sheet", _("Sheet to code"), lambda: ("to-code.xlsx", xlsx_bytes({_("Responses"): review.sheet()}))
        )
        fields.uploader("sheet", _("Import a coded sheet"), partial(change, "with_sheet"))
    if session.user() is users.owner:
        with st.expander(_("Let a language model read the answers")), refusals():
            _model(desk, review)
    with st.expander(_("Test the counts on a blind random sample")):
        _sample(review, partial(change, "with_sample"))
    if review.coders:
        st.subheader(_("Coders"), anchor=False)
        st.caption(_("Each coding keeps the changes that you made to its themes. Go back to it, and they return."))
    for name, marks in review.coders.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(
                _("{coder}: {count:,} of {base:,} coded", coder=name, count=len(marks.read), base=review.themes.base)
            )
            if name == review.themes.reader:
                st.button(_("Go back to Surveymix's coding"), f"unuse_{name}", on_click=act(change, "using", ""))
            elif review.is_complete(marks):
                st.button(_("Use this coding"), f"use_{name}", on_click=act(change, "using", name))
            st.button(_("Delete"), f"forget_{name}", type="tertiary", on_click=act(change, "without", name))
    for pair, table in review.agreement().items():
        st.text(describe_agreement(table, *pair))
        headers = {"first": pair[0], "second": pair[1], "both": _("Both"), "agreement": _("Agreement")}
        _table(table.drop(columns="responses"), headers)


def sample_dialog(desk: Desk, titles: tuple[str, ...]) -> None:
    if st.session_state.get("sampling"):
        close = partial(st.session_state.update, sampling=False)
        asking.dialog(_("Which of these does this person say?"), partial(_next_of_sample, desk, titles), close)


def _model(desk: Desk, review: Review) -> None:
    """Nothing is asked of any server before a press. Another computer's address comes only from the command line."""
    state, offered = st.session_state, os.environ.get(ADDRESS_VARIABLE)
    st.caption(
        _("Start Ollama, LM Studio or llama.cpp first. The model marks the masked answers, and Surveymix counts.")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        address = st.text_input(_("The server's address"), offered or USUAL_ADDRESS).strip()
        is_offered = address == offered
        server = Server(address, key=os.environ.get(KEY_VARIABLE, "") if is_offered else "")
        if st.button(_("Connect")):
            _check_allowed(server, is_offered)
            state.models = {address: server.models()}
    if not (models := state.get("models", {}).get(address)):
        return
    server = Server(address, st.selectbox(_("Model"), models), server.key)
    _check_allowed(server, is_offered)
    if not (approved := server.is_local):
        st.warning(
            literal(
                _(
                    "The answers to these questions will go to {address}, masked as in this first request.",
                    address=address,
                )
            )
        )
        st.code(review.preview(), "json", wrap_lines=True, height=300)
        approved = st.checkbox(_("Yes, send them"), key=f"approved_{desk.key}_{review.titles}_{server}")

    unkept = state.setdefault("unkept", {})

    def keep(done: Review) -> None:  # each save is a step to undo, so only now and then
        unkept[desk.key] = done.study.decisions.coders
        if len(unkept[desk.key][-1].read) % REPLIES_A_SAVE == 0:
            _save(desk, unkept)

    label = _("Go on reading") if server.model in review.coders else _("Read the answers")
    if st.button(label, type="primary", disabled=not approved):
        st.button(_("Stop"))  # any press breaks off the run
        try:
            with session.working(_("The model is reading")) as progress:
                review.with_model(
                    server.model, address, key=server.key, approved=approved, keep=keep, progress=progress
                )
        finally:
            _save(desk, unkept)
        desk.adopt(Review(desk.study, review.titles).using(server.model).study)
        st.rerun()


def _save(desk: Desk, unkept: dict[str, tuple[Marks, ...]]) -> None:
    if coders := unkept.pop(desk.key, None):
        desk.decide(coders=coders)


def _check_allowed(server: Server, is_offered: bool) -> None:
    if not (server.is_local or is_offered):
        raise SurveyError(_("That is not on this computer. To use it, start Surveymix with --llm-address."))


def _sample(review: Review, draw: partial) -> None:
    sample, names = review.sample, {one.id: one.name for one in review.themes.themes}
    if sample and sample.is_done:
        st.markdown(str(WHICH_TO_CITE))
        st.caption(_("The report's methods give these figures. The ends are those of a 95% interval."))
        headers = {"precision": _("Precision"), "recall": _("Recall"), "share": _("Corrected share")}
        _table(review.scores(), headers | {"low": _("Lower end"), "high": _("Upper end")})
    elif sample:
        label = _("Go on: {count:,} of {base:,} coded", count=len(sample.said), base=len(sample.rows))
        st.button(label, type="primary", on_click=st.session_state.update, kwargs={"sampling": True})
    with st.form("sample", border=False):
        usual = [one.id for one in review.themes.themes][:SAMPLED_THEMES]
        key = f"sampled_{hash(tuple(names))}"
        st.multiselect(_("Themes"), names, usual, format_func=names.__getitem__, key=key, max_selections=9)
        st.number_input(_("Responses"), 1, value=SAMPLE_SIZE, key="sample_size", width=160)

        def start() -> None:
            draw(st.session_state.sample_size, st.session_state[key])
            st.session_state.sampling = True

        st.form_submit_button(_("Draw a new sample"), on_click=act(start))


def _next_of_sample(desk: Desk, titles: tuple[str, ...]) -> None:
    review, state = Review(desk.study, titles), st.session_state
    if not (sample := review.sample) or sample.is_done:
        state.sampling = False
        st.rerun()
    row = sample.rows[len(sample.said)]
    names = {one.id: name_of(one, review.language) for one in sample.before.themes}
    ticked = state.setdefault(f"ticked_{hash(sample.before)}_{row}", set())
    answers = {name: partial(ticked.symmetric_difference_update, {key}) for key, name in names.items()}
    back = (lambda: desk.adopt(review.one_back().study)) if sample.said else None
    onward = _("Next"), lambda: desk.adopt(review.sampled({row: sorted(ticked)}).study)
    st.progress(
        len(sample.said) / len(sample.rows),
        _("{count:,} of {base:,}", count=len(sample.said) + 1, base=len(sample.rows)),
    )
    asking.keys(f"sample_{row}", answers, [names[key] for key in ticked], back, onward)
    with st.container(height=320):
        st.html(checker.written_html(review.themes, row))


def _table(table: pd.DataFrame, headers: dict[str, str]) -> None:
    """Draw a table of scores, with a row for each theme under its whole name."""
    shares, scores = ["agreement", "share", "low", "high"], ["precision", "recall", "kappa"]
    formats = dict.fromkeys(shares, "{:.0%}") | dict.fromkeys(scores, "{:.2f}") | {"theme": "{}"}
    cells = table.apply(lambda column: column.map(formats.get(column.name, "{:,}").format, "ignore"))
    labels = {"theme": _("Theme"), "kappa": "κ"} | headers
    st.table(
        cells.astype(object).fillna("–").map(literal).rename(columns=lambda name: literal(labels[name])),
        hide_index=True,
    )
