"""The confidential list: the sentences that no report quotes, for the user's eyes only."""

import streamlit as st

from surveymix.language import _
from surveymix.privacy.concerns import concerns_notice, concerns_of, confidential_list
from surveymix.reading.survey import Survey
from surveymix.reports.sheets import xlsx_bytes
from surveymix_dashboard import session
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts import downloads

UNSCROLLED, HEIGHT = 5, 520  # rows; pixels


def show(survey: Survey, by: str | None = None) -> None:
    """Draw nothing if there are none. `by` is the title of the column that names each sentence's course."""
    with session.working(_("Looking for confidential sentences")) as progress:
        if concerns_of(survey, progress).empty:
            return
    table = confidential_list(survey, by)

    def write() -> tuple[str, bytes]:
        return _("confidential") + ".xlsx", xlsx_bytes({_("confidential"): table})

    # Closed at first, since the screen may be shared.
    with st.expander(concerns_notice(survey), icon=":material/lock:"):
        st.caption(_("Names are not hidden here. The search is automatic: it misses some, and lists harmless ones."))
        # Unlike a data frame, a table wraps its text. It also reads Markdown.
        shown = table.astype(str).map(literal).rename(columns=literal)
        st.table(shown, hide_index=True, border="horizontal", height=HEIGHT if len(table) > UNSCROLLED else "content")
        downloads.button("confidential", _("The confidential list"), write)
