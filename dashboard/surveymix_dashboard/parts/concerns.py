"""The confidential list: the sentences that no report quotes, for the user's eyes only."""

from functools import partial

import streamlit as st

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.privacy.concerns import concerns_notice, concerns_of, confidential_list
from surveymix.reading.answers import fold
from surveymix.reports.sheets import xlsx_bytes
from surveymix.text.corpus import corpus_of
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts import downloads

UNSCROLLED, HEIGHT = 9, 520  # rows; pixels
MOST_ADDED = 5  # sentences at a time. More means that the words were too general


def show(desk: Desk, by: str | None = None, even_if_empty: bool = False) -> None:
    """`by` is the title of the column that names each sentence's course."""
    survey, masking = desk.study.survey, desk.decisions.masking
    with session.working(_("Looking for confidential sentences")) as progress:
        sentences = list(dict.fromkeys([*masking.confidential, *concerns_of(survey, progress)["sentence"]]))
    is_written = any(question.role == "text" for question in survey.questions)
    if not sentences and not (even_if_empty and is_written):
        return
    table = confidential_list(survey, by, masking)

    def write() -> tuple[str, bytes]:
        return _("confidential") + ".xlsx", xlsx_bytes({_("confidential"): table})

    # Closed at first, since the screen may be shared.
    label = concerns_notice(survey, masking) or _("No sentence is on the confidential list.")
    with st.expander(label, icon=":material/lock:", key="concerns"):
        st.caption(_("Names are not hidden here. The search is automatic: it misses some, and lists harmless ones."))
        if not table.empty:
            # Unlike a data frame, a table wraps its text. It also reads Markdown.
            shown = table.astype(str).map(literal).rename(columns=literal)
            st.table(
                shown, hide_index=True, border="horizontal", height=HEIGHT if len(table) > UNSCROLLED else "content"
            )
            downloads.button("confidential", _("The confidential list"), write)
        chosen = list(masking.harmless)
        binding = bind("harmless", chosen, lambda picked: desk.revise("masking", harmless=picked), ())
        options = list(dict.fromkeys([*sentences, *chosen]))
        st.multiselect(
            _("Harmless sentences, which reports may quote"),
            options,
            chosen,
            placeholder="",
            select_all=False,
            **binding,
        )
        if is_written:
            binding = bind("missed", "", partial(_add, desk))
            st.text_input(_("To add a sentence to the list, paste some of its words"), autocomplete="off", **binding)


def _add(desk: Desk, words: str) -> None:
    masking, wanted = desk.decisions.masking, fold(words)
    found = [one for one in corpus_of(desk.study.survey).table["sentence"].unique() if wanted in fold(one)]
    found = [one for one in found if fold(one) == wanted] or found
    if not 0 < len(found) <= MOST_ADDED:
        raise SurveyError(_("Those words are in {count:,} sentences. Paste one as it was written.", count=len(found)))
    harmless = [one for one in masking.harmless if one not in found]
    desk.revise("masking", confidential=(*masking.confidential, *found), harmless=harmless)
