"""Synthetic surveys with given clusters, so that no test of the cards depends on what a fit finds."""

import numpy as np
import pandas as pd
import pytest

from surveymix import read_survey
from surveymix.models.records import Clustering
from surveymix.study.clusters import Clusters
from surveymix.study.study import Study

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
PRAISE = [
    ["The compiler project was fun.", "Recursion finally made sense.", "Debugging the compiler taught me most."],
    ["The ethics debate was lively.", "Privacy matters to my essays.", "A debate on history opened my eyes."],
]
WISHES = [
    ["Harder proofs, please.", "Longer labs would be welcome.", "Show the proofs on the board."],
    ["The jargon is confusing.", "A slower pace at the start.", "The slides are full of jargon."],
]
ROLES = {
    "Faculty": "profile",
    "The lectures were clear.": "rating",
    "Grading": "choice",
    "Tools": "multi",
    "Hours": "number",
    "Best part": "text",
    "What should be improved?": "text",
}


@pytest.fixture
def table():
    """24 engineers, 16 historians, and one person who gave only a faculty."""
    rows = [
        [
            ["Engineering", "Letters"][group if member else 1 - group],
            AGREEMENT[[3, 0][group] + member % 2] if member != 5 else "Neutral",
            ["Exam", "Essay"][group if member % 4 else 1 - group],
            ["Git; Python", "Python", "Word", "Word; Python"][2 * group + member % 2],
            str([10, 1][group] + member % 9),
            f"{PRAISE[group][member % 3]} The lectures were tidy.",
            WISHES[group][member // 2 % 3] if member % 8 else "n/a",
        ]
        for group, size in enumerate([24, 16])
        for member in range(size)
    ]
    return pd.DataFrame([*rows, ["Letters", *[""] * 6]], columns=list(ROLES))


@pytest.fixture(scope="session")
def clustered():
    def make(table, labels=(0,) * 24 + (1,) * 16 + (-1,), roles=None, **decisions):
        known = {header: role for header, role in ROLES.items() if header in table}
        survey, labels = read_survey(table, known | (roles or {})), np.array(labels)
        count = labels.max() + 1
        memberships = 0.8 * (labels[:, None] == np.arange(count)) + 0.2 / count
        return Clusters(Study.of(survey, **decisions), Clustering(labels, memberships, np.arange(len(labels)) == 3))

    return make
