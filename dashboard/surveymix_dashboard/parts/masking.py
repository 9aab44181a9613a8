"""The list of what a report will hide, which the user can add to and release from."""

from functools import partial

import streamlit as st

from surveymix.language import _
from surveymix.privacy.choices import Masking
from surveymix.privacy.chosen_words import is_released, with_release
from surveymix.privacy.gate import Entry, gate_of
from surveymix.reading.answers import fold
from surveymix.wording import listed, quoted
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import field_label, literal
from surveymix_dashboard.parts import fields

MOST_SHOWN = 50  # the rest are reached by searching
MOST_READ = 20_000  # answers that are read for the list without being asked
UNSCROLLED = 5  # entries that fit without a scroll bar
HEIGHT = 330


def show(desk: Desk) -> None:
    survey, masking = desk.study.survey, desk.decisions.masking
    with st.container(border=True, key="masking"):
        st.subheader(_("What will be hidden"), anchor=False)
        with session.working(_("Looking for names")):
            gate = gate_of(survey, Masking(masking.hidden))  # without the releases, so that those stay in the list
            is_listed = gate.n_answers <= MOST_READ or st.toggle(
                _("List them all. This takes a while in so large a file.")
            )
            entries = gate.entries if is_listed else ()
        if entries:
            st.caption(_("Reports and Classroom slides show [***] in place of these. Untick one to let it be shown."))
        elif is_listed:
            st.caption(_("No names, addresses or personal numbers were found."))
        if withheld := [quoted(one.name) for one in survey.questions if one.role != "ignore" and gate.withholds(one)]:
            st.caption(literal(_("Left out, because the answers are people: {questions}", questions=listed(withheld))))
        adding, searching = st.columns([2, 1])
        with adding:
            fields.entries(
                "masked",
                _("More words to hide, such as a nickname"),
                masking.hidden,
                lambda words: desk.revise("masking", hidden=words),
                placeholder=_("Put commas between them"),
            )
        if len(entries) > MOST_SHOWN:
            wanted = fold(searching.text_input(_("Search this list"), key="masking_search", autocomplete="off"))
            entries = tuple(entry for entry in entries if wanted in fold(entry.text))
        with st.container(height=HEIGHT if len(entries) > UNSCROLLED else "content", border=False, gap="xsmall"):
            for entry in entries[:MOST_SHOWN]:
                _row(desk, entry)
        if len(entries) > MOST_SHOWN:
            st.caption(_("These are the {shown} commonest of {count:,}.", shown=MOST_SHOWN, count=len(entries)))
        st.caption(_("Masking cannot know that a description points to one person. Read the quotes before you send."))


def _row(desk: Desk, entry: Entry) -> None:
    is_added = entry.kind == "added"  # taken back in the box above
    is_hidden = is_added or not is_released(entry.text, desk.decisions.masking.released)
    choice, sentence = st.columns([1, 3], vertical_alignment="center")
    label = entry.text if entry.count == 1 else f"{entry.text} ({entry.count:,})"
    binding = bind(f"hide:{entry.text}", is_hidden, partial(_keep, desk, entry.text))
    choice.checkbox(field_label(label), disabled=is_added, **binding)
    sentence.text(entry.sentence)


def _keep(desk: Desk, text: str, is_hidden: bool) -> None:
    desk.revise("masking", released=with_release(desk.decisions.masking.released, text, release=not is_hidden))
