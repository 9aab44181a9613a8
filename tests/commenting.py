"""Synthetic, model-written comments with known themes, and the sentence model for the tests that need it."""

import os
from functools import cache
from itertools import cycle

import numpy as np
import pandas as pd
import pytest

import surveymix
from surveymix.text.model_download import fetch_model

QUESTION = "What could be better?"
SAID = {
    "homework": [
        "There was too much homework.",
        "The homework took up my whole weekend.",
        "Far too much homework every week.",
        "Homework was overwhelming.",
        "Please give less homework.",
        "The amount of homework was excessive.",
        "Weekly homework piled up.",
    ],
    "room": [
        "The classroom was freezing.",
        "The classroom had broken chairs.",
        "Our classroom was dark and dirty.",
        "The chairs in the classroom hurt my back.",
        "The classroom has no windows.",
        "Find a better classroom.",
    ],
    "slides": [
        "The slides were full of typos.",
        "Slides were posted late.",
        "The slides had no diagrams.",
        "Upload the slides before class.",
        "The font on the slides is unreadable.",
        "Slides were messy.",
    ],
    "fast": [
        "The pace was too fast.",
        "The pace is really fast.",
        "Please slow down the pace.",
        "The pace felt rushed.",
        "The pace could be slower.",
        "Such a fast pace lost me.",
    ],
    "slow": ["The pace was too slow.", "The pace could be faster.", "Please speed up the pace."],
}
SHARES = {"homework": 0.5, "room": 0.35, "slides": 0.25, "fast": 0.3, "slow": 0.12}
STRAY = "My cat turned eleven in March."


def comments(size=80, seed=0, shares=SHARES):
    """The answers, and a column for each theme that says who raised it."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({name: rng.random(size) < share for name, share in shares.items()})
    if {"fast", "slow"} <= set(shares):
        table["fast"] &= ~table["slow"]
    wordings = {name: cycle(SAID[name]) for name in shares}
    answers = [" ".join(next(wordings[name]) for name in shares if row[name]) for _, row in table.iterrows()]
    return table.assign(**{QUESTION: answers})


def survey_of(answers, question=QUESTION):
    table = pd.DataFrame({"Class": [f"Class {'AB'[row % 2]}" for row in range(len(answers))], question: list(answers)})
    return surveymix.read_survey(table, roles={question: "text", "Class": "profile"})


def theme_of(themes, sentence):
    """The theme that a sentence fits best."""
    name = themes.sentences.loc[themes.sentences.text == sentence, "theme"].iloc[0]
    return next(theme for theme in themes.themes if theme.name == name)


def need_model():
    """Fetch the model. Offline the test is skipped, except under CI."""
    if failure := _failure():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs the sentence model. {failure}")


@cache
def _failure():
    try:
        fetch_model()
    except surveymix.SurveyError as error:
        return str(error)
    return None
