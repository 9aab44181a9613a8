"""Where lessons are kept. An example's is shared by all visitors; an uploaded survey's stays in its study."""

import streamlit as st

from example_surveys import EXAMPLES
from surveymix.cache import stage
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.lesson.build import build_lesson
from surveymix.lesson.records import Lesson, Setup
from surveymix.progress import Progress
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Survey
from surveymix_dashboard import session
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.session import working


def example_lesson(key: str, setup: Setup) -> Lesson:
    with working(_("Running EM")):  # too quick for a bar, but the first visit may wait for the compiler
        return _example_lesson(key, setup)


# When a class opens one link together, Streamlit lets one visitor compute and the rest wait for that result.
@st.cache_resource(max_entries=64, show_spinner=False)
def _example_lesson(key: str, setup: Setup) -> Lesson:
    survey, features = _example(key)
    return build_lesson(survey, features, known_classes(survey, EXAMPLES[key].known_column), setup)


@st.cache_resource(max_entries=len(EXAMPLES), show_spinner=False)
def _example(key: str) -> tuple[Survey, Features]:
    survey = read_survey(EXAMPLES[key].path, EXAMPLES[key].roles)
    return survey, build_features(survey)


def own_lesson(desk: Desk, column: str | None, setup: Setup) -> Lesson:
    survey, features = desk.study.survey, session.features()
    return session.watched(_("Running EM"), _own_lesson, survey, features, column, setup, desk.decisions.masking.hidden)


@stage(4)
def _own_lesson(
    survey: Survey, features: Features, column: str | None, setup: Setup, masked: tuple[str, ...], *, progress: Progress
) -> Lesson:
    known = None if column is None else known_classes(survey, column)
    return build_lesson(survey, features, known, setup, masked, progress)
