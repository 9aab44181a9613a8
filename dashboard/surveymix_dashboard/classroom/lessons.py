"""Where lessons are kept. An example's is shared by all visitors; an uploaded survey's stays in its study."""

from dataclasses import replace

import streamlit as st

from example_surveys import EXAMPLES
from surveymix.cache import stage
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features
from surveymix.language import _, current_language
from surveymix.lesson.build import build_lesson, true_groups
from surveymix.lesson.records import Lesson, Setup
from surveymix.progress import Progress, unwatched
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Survey
from surveymix.study.study import Study
from surveymix_dashboard import session
from surveymix_dashboard.session import working


def example_lesson(key: str, setup: Setup) -> Lesson:
    with working(_("Running EM")):  # too quick for a bar, but the first visit may wait for the compiler
        return _example_lesson(key, setup)


# When a class opens one link together, Streamlit lets one visitor compute and the rest wait for that result.
@st.cache_resource(max_entries=64, show_spinner=False)
def _example_lesson(key: str, setup: Setup) -> Lesson:
    survey, features = _example(key)
    column = EXAMPLES[key].known_column
    return build_lesson(survey, features, known_classes(survey, column) if column else None, setup)


@st.cache_resource(max_entries=len(EXAMPLES), show_spinner=False)
def _example(key: str) -> tuple[Survey, Features]:
    survey = read_survey(EXAMPLES[key].path, EXAMPLES[key].roles)
    return survey, build_features(survey)


def own_lesson(study: Study, column: str | None, setup: Setup) -> Lesson:
    session.features()
    return session.watched(_("Running EM"), _own_lesson, study, column, setup, current_language.get())


def lesson_to_hand_out(study: Study, setup: Setup) -> Lesson:
    """Return the lesson without anyone's answers or true groups, which could be counted cluster by cluster."""
    return replace(_own_lesson(study, None, setup, current_language.get()), excerpt=None, followed=None)


@stage(4)
def _own_lesson(
    study: Study, column: str | None, setup: Setup, language: str, *, progress: Progress = unwatched
) -> Lesson:
    known = None if column is None else true_groups(study.survey, column)
    return build_lesson(study.survey, study.features(), known, setup, study.decisions.masking, progress)
