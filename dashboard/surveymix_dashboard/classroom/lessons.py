"""Where lessons are kept. An example's is shared by all visitors; an uploaded survey's stays in its workspace."""

import streamlit as st

from example_surveys import EXAMPLES
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features, WordLists
from surveymix.progress import Progress, part
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Survey
from surveymix.summaries.lesson.build import build_lesson
from surveymix.summaries.lesson.records import Lesson, Setup
from surveymix_dashboard.session import remembered
from surveymix_dashboard.workspace import held_out


# When a class opens one link together, Streamlit lets one visitor compute and the rest wait for that result.
@st.cache_resource(max_entries=64, show_spinner=False)
def example_lesson(key: str, setup: Setup) -> Lesson:
    survey, features = _example(key)
    return build_lesson(survey, features, known_classes(survey, EXAMPLES[key].known_column), setup)


@st.cache_resource(max_entries=len(EXAMPLES), show_spinner=False)
def _example(key: str) -> tuple[Survey, Features]:
    survey = read_survey(EXAMPLES[key].path, EXAMPLES[key].roles)
    return survey, build_features(survey)


@remembered(4)
def own_lesson(
    survey: Survey, words: WordLists, masked: tuple[str, ...], column: str | None, setup: Setup, *, progress: Progress
) -> Lesson:
    features = build_features(held_out(survey, column), words, part(progress, 0, 2))
    known = None if column is None else known_classes(survey, column)
    return build_lesson(survey, features, known, setup, masked, part(progress, 1, 2))
