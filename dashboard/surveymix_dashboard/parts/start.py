"""The start screen: a new file, a recent study or an example. A refused file displaces nothing."""

import streamlit as st
from babel.dates import format_datetime

from example_surveys import EXAMPLES
from surveymix.errors import SurveyError
from surveymix.language import _, current_language
from surveymix.reading.files.limits import MAX_BYTES, MEGABYTE
from surveymix.reading.survey import Source
from surveymix.study.store import Entry
from surveymix_dashboard import opening, pages, session, warmup
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import title_shown
from surveymix_dashboard.display import literal, show_refusal
from surveymix_dashboard.parts import corrections, fields
from surveymix_dashboard.users import users

SHOWN_FIRST = 5  # studies; the rest are folded away


def welcome() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=720):
        st.title(_("What did they say, and how many said it?"), anchor=False)
        st.markdown(
            _(
                "Surveymix reads a questionnaire's ticked boxes and written answers, compares courses and terms, and "
                "writes the report. Nothing is sent to any outside service."
            )
        )
        _refusal()
        fields.uploader(
            "upload",
            _("Your export as it is (Excel or CSV), or a saved Surveymix project"),
            lambda *sources: _choose(sources),
            accept_multiple_files=True,
            help=_("Several files are merged by question. A project dropped in with a new file lends it its settings."),
        )
        _recent()
        _examples()
    warmup.start()


def reword_streamlit() -> None:
    """Give page.css the words to show in place of Streamlit's own, which are in English only."""
    limit = MAX_BYTES // MEGABYTE
    words = {
        "upload-button": _("Choose files"),
        "upload-limit": _("or drop them here, up to {limit} MB each", limit=limit),
        "upload-drop": _("Drop them here"),
        "upload-refused": _("This file could not be taken. A file may have up to {limit} MB.", limit=limit),
        "stopped": _("Surveymix has stopped"),
        "stopped-advice": _("Start it again. Your saved work will be on its first screen."),
    }
    st.html("<style>:root {" + "".join(f'--{name}: "{text}";' for name, text in words.items()) + "}</style>")


def open_chosen() -> None:
    """Read the files that a callback chose. They stay chosen until read, so another click cannot lose them."""
    state, user = st.session_state, session.user()
    if state.pop("resumed", False):
        st.toast(_("You have worked on this file before, so that work goes on."), icon=":material/history:")
    if not (sources := state.get("chosen")):
        return
    is_corrected = any(source != Source(source.name, source.content) for source in sources)
    try:
        with session.working(_("Reading the file")):
            known = None if is_corrected else user.resume(sources)
            key = (known or user.open(opening.open_files(sources))).key
            state.update(chosen=None, resumed=bool(known), study=key)
    except SurveyError as error:
        state.update(chosen=None, refusal=(sources, str(error)))
        return
    _go(key)


def _refusal() -> None:
    if refused := st.session_state.get("refusal"):
        sources, message = refused
        with st.container():
            show_refusal(message)
            if not any(map(opening.is_project, sources)) and corrections.can_help(sources):
                with st.expander(_("Sheet, encoding and header"), expanded=True):
                    corrections.show(sources, "refused", _choose)


def _recent() -> None:
    user = session.user()
    entries = user.recent()
    if entries:
        st.subheader(_("Go on with a recent study"), anchor=False)
        with st.container(gap=None, key="recent"):
            for entry in entries[:SHOWN_FIRST]:
                _entry(entry)
        if older := entries[SHOWN_FIRST:]:
            with st.expander(_("{count:,} older studies", count=len(older))), st.container(gap=None):
                for entry in older:
                    _entry(entry)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(_where_kept()), width="stretch")
        if entries:
            _forget(_("Forget all"), None, _("Delete every study and all your work on them?"))


def _entry(entry: Entry) -> None:
    title = title_shown(entry.title, entry.example)
    date = format_datetime(entry.changed.astimezone(), "yyyy-MM-dd HH:mm", locale=current_language.get())
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(literal(title), f"resume_{entry.key}", icon=":material/history:", type="tertiary"):
            _go(entry.key, entry.page)
        size = " · " + _("{count:,} responses", count=entry.responses) if entry.responses else ""
        st.caption(date + size, width="stretch", text_alignment="right")
        _forget(_("Forget"), entry.key, _("Delete this study and your work on it?"))


def _forget(label: str, key: str | None, question: str) -> None:
    with st.popover(label, type="tertiary", key=f"forgetting_{key}"):
        st.markdown(question)
        st.caption(_("Your own files are not touched. This cannot be undone."))
        st.button(_("Delete"), f"forget_{key}", type="primary", on_click=act(session.user().forget, key))


def _where_kept() -> str:
    user = session.user()
    if user.store:
        return _("Your work is saved as you go, for your account alone, in {folder}", folder=user.store.folder)
    if user is users.owner:
        return _("Saving is off: your work lasts until Surveymix stops. A project file keeps it longer.")
    return _(
        "You are a visitor here: nothing is saved, and your work is dropped five minutes after you leave. If you "
        "started Surveymix yourself, open the address that it printed."
    )


def _examples() -> None:
    st.caption(_("Or try an example. They are synthetic: no real person answered them."))
    with st.container(gap=None):
        for name, example in sorted(EXAMPLES.items(), key=lambda item: item[1].language != current_language.get()):
            if st.button(str(example.title), f"example_{name}", icon=":material/arrow_forward:", type="tertiary"):
                user = session.user()
                known = next((entry.key for entry in user.recent() if entry.example == name), None)
                _go(known or user.open(opening.open_example(name), name).key)


def _choose(sources: tuple[Source, ...]) -> None:
    st.session_state.chosen = sources


def _go(key: str, page: str = pages.HOME) -> None:
    session.switch_to(key)
    st.switch_page(pages.script(page))
