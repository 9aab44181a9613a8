"""Classroom: how does EM get there?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.classroom import controls, lessons, player

desk = session.open_desk()
has_upload = desk is not None and desk.history.example is None

with st.sidebar:
    # Streamlit forgets the switch on leaving the page, so real students never reach a projector unasked.
    private = has_upload and st.toggle(
        _("Use my own survey"), key="use_own_survey", help=_("This puts real answers on the screen, with names hidden.")
    )
    column = controls.chosen_column(session.desk()) if private else None
    example = None if private else controls.chosen_example()
    setup = controls.chosen_setup()
study = session.desk().study if private else None

with st.container():  # progress comes and goes in here, so the player below keeps its place and its state
    lesson = lessons.own_lesson(study, column, setup) if study else lessons.example_lesson(example or "", setup)

player.show(lesson, example)
st.caption(
    _(
        "Click the slide, then: Space plays, ← and → step, Page Up and Page Down change scene, "
        "T shows the true groups, F fills the screen."
    )
)

with st.sidebar:
    st.download_button(
        _("Download the animation"),
        session.in_this_language(
            lambda: player.as_file(lessons.lesson_to_hand_out(study, setup) if study else lesson, example)
        ),
        "em-lesson.html",
        "text/html",
        on_click="ignore",
        icon=":material/download:",
        help=_("One HTML file that plays offline. For your own survey it leaves out the answers and the true groups."),
        width="stretch",
    )
    if example:
        with st.popover(_("Link for students"), icon=":material/link:", width="stretch"):
            st.code(controls.link(example, setup), language=None, wrap_lines=True)
            st.caption(
                _(
                    "It opens this scene of this example, and leads to none of your data. "
                    "Other computers can open it if you started Surveymix with `--host 0.0.0.0`."
                )
            )
