"""Choosing a file, and correcting how it is read. A refused file never displaces the survey that is open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from example_surveys import EXAMPLES
from surveymix.errors import SurveyError
from surveymix.language import _, current_language
from surveymix.reading.files.delimited import DELIMITERS, ONE_COLUMN
from surveymix.reading.files.limits import MAX_BYTES, MEGABYTE
from surveymix.reading.read import preview
from surveymix.reading.survey import Source
from surveymix_dashboard import opening, session
from surveymix_dashboard.display import literal
from surveymix_dashboard.workspace import Workspace

ENCODINGS = ("utf-8", "cp932", "euc-jp", "utf-16", "cp1252", "gb18030", "big5", "cp949")

_preview = session.remembered(4)(preview)


@dataclass(frozen=True)
class Refusal:
    sources: tuple[Source, ...]
    message: str


def welcome() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=720):
        st.space("medium")
        st.title(_("Find the groups in your questionnaire"), anchor=False)
        st.markdown(
            _(
                "Surveymix reads the ticked boxes and the written answers together, says whether the groups it finds "
                "are real, and writes the report. Nothing is sent to any outside service."
            )
        )
        refusal()
        choices()


def choices() -> None:
    state = st.session_state
    key = f"upload_{state.setdefault('uploads', 0)}"

    def take_upload() -> None:
        state.uploads += 1  # a new, empty uploader
        _choose(tuple(Source(file.name, file.getvalue()) for file in state[key]))

    button, limit = _("Choose files"), _("or drop them here, up to {limit} MB each", limit=MAX_BYTES // MEGABYTE)
    st.html(f'<style>:root {{ --upload-button: "{button}"; --upload-limit: "{limit}" }}</style>')
    st.file_uploader(
        _("Your export as it is (Excel or CSV), or a saved Surveymix project"),
        accept_multiple_files=True,
        help=_("Several files are merged by question. A project dropped in with a new file lends it its settings."),
        key=key,
        on_change=take_upload,
    )
    for tab, work in session.earlier_work().items():
        label = literal(_("Go back to {name}", name=work.title))
        if st.button(label, f"resume_{tab}", icon=":material/history:", type="tertiary"):
            _go(work, tab)
    st.caption(_("Or try an example. They are synthetic: no real person answered them."))
    with st.container(gap=None):
        for name, example in sorted(EXAMPLES.items(), key=lambda item: item[1].language != current_language.get()):
            if st.button(str(example.title), f"example_{name}", icon=":material/arrow_forward:", type="tertiary"):
                _go(opening.open_example(name))


def open_chosen() -> None:
    """Read the files that a callback chose. They stay chosen until read, so another click cannot lose them."""
    state, work = st.session_state, session.workspace()
    if state.pop("resumed", False):
        st.toast(_("You have worked on this file before, so that work goes on."), icon=":material/history:")
    if not (sources := state.get("chosen")):
        return
    if all(source == Source(source.name, source.content) for source in sources):  # an upload, and no correction
        for tab, known in [(state.tab, work), *reversed(session.earlier_work().items())]:
            if _holds(known, sources):
                state.update(chosen=None, resumed=True)
                _go(known, tab)
    corrected = _holds(work, sources)
    try:
        with session.working(_("Reading the file")):
            opened = opening.read_again(work, sources) if corrected else opening.open_files(sources)
    except SurveyError as error:
        state.update(chosen=None, refusal=Refusal(sources, str(error)))
        return
    state.chosen = None
    if not corrected:
        _go(opened)
    # With other rows, names and labels no longer apply; they stay behind in the earlier workspace.
    session.switch_to(opened, state.tab if opened.roster is work.roster else None)
    state.refusal = None
    st.rerun()


def refusal() -> None:
    if refused := st.session_state.get("refusal"):
        with st.container():
            st.error(literal(refused.message), icon=":material/error:")
            if not any(map(opening.is_project, refused.sources)):
                with st.expander(_("Sheet, encoding and header")):
                    _corrections(refused.sources, "refused")


def how_read(work: Workspace) -> None:
    _corrections(work.loaded.sources, "loaded")


def _corrections(sources: tuple[Source, ...], name: str) -> None:
    place = 0
    if len(sources) > 1:
        place = st.selectbox(
            _("File"), range(len(sources)), format_func=lambda at: sources[at].name, key=f"{name}_file"
        )
    source = sources[place]

    def correct(setting: str, value: object) -> None:
        changes: dict = {setting: value} if setting == "header_row" else {setting: value, "header_row": None}
        _choose((*sources[:place], replace(source, **changes), *sources[place + 1 :]))

    def bound(setting: str, value: object, options: Iterable | None = None) -> dict:
        return session.bind(f"{name}_{setting}", value, partial(correct, setting), options)

    try:
        seen = _preview(source)
    except SurveyError:
        st.selectbox(_("Encoding"), ENCODINGS, **bound("encoding", source.encoding, ENCODINGS))
        return
    with st.container(horizontal=True):
        if seen.sheets:
            st.selectbox(_("Sheet"), seen.sheets, **bound("sheet", seen.sheet, seen.sheets))
        else:
            encodings = list(dict.fromkeys([*ENCODINGS, seen.encoding]))
            st.selectbox(_("Encoding"), encodings, **bound("encoding", seen.encoding, encodings))
            marks = {mark: mark for mark in (*DELIMITERS, seen.delimiter or ",")}
            marks |= {"\t": _("Tab"), ONE_COLUMN: _("None: the file has one column")}
            st.selectbox(
                _("Separator"), marks, format_func=marks.__getitem__, **bound("delimiter", seen.delimiter, marks)
            )
        st.number_input(_("Row with the questions"), min_value=1, **bound("header_row", seen.header_row))
    st.dataframe(seen.rows.rename(columns=str))


def _choose(sources: tuple[Source, ...]) -> None:
    st.session_state.chosen = sources


def _go(work: Workspace, tab: str | None = None) -> None:
    session.switch_to(work, tab)
    st.session_state.update(refusal=None, reading=None)
    st.switch_page("views/clusters.py")


def _holds(work: Workspace, sources: tuple[Source, ...]) -> bool:
    return work.survey is not None and [one.content for one in work.survey.sources] == [one.content for one in sources]
