"""A small synthetic survey whose groups are known, so that no test here depends on what a fit finds."""

import html
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import numpy as np
import pandas as pd
import pytest

from surveymix import WordLists, read_survey
from surveymix.evaluation.records import Assessment
from surveymix.features.build import build_features
from surveymix.models.records import Clustering, Settings
from surveymix.reading.survey import Source
from surveymix.result import Result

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
    "Name": "ignore",
    "Seat": "ignore",
    "Faculty": "profile",
    "Pace was right": "rating",
    "Grading": "choice",
    "Tools": "multi",
    "Hours": "number",
    "Best part": "text",
    "What should be improved?": "text",
}


def class_table(sizes=(24, 16)):
    """Engineers, then historians, then one person who answered nothing."""
    rows = []
    for group, size in enumerate(sizes):
        for member in range(size):
            rows.append(
                [
                    f"{['Alba', 'Bruno', 'Chidi', 'Dara', 'Emil', 'Farid', 'Gita'][len(rows) % 7]} "
                    f"{['Quill', 'Ravel', 'Soto', 'Tamm', 'Ueda', 'Voss'][len(rows) % 6]}",
                    f"secret-seat-{len(rows)}",
                    ["Engineering", "Letters"][group if member else 1 - group],
                    AGREEMENT[[3, 0][group] + member % 2] if member != 5 else "Neutral",
                    ["Exam", "Essay"][group if member % 4 else 1 - group],
                    ["Git; Python", "Python", "Word", "Word; Python"][2 * group + member % 2],
                    str([10, 1][group] + member % 9),
                    f"{PRAISE[group][member % 3]} The lectures were tidy.",
                    WISHES[group][member // 2 % 3] if member % 8 else "n/a",
                ]
            )
    rows.append(["Hana Wolde", "secret-seat-last", *[""] * 7])
    return pd.DataFrame(rows, columns=list(ROLES))


def clustered(table, labels, roles=ROLES, verdict="clear", words=WordLists(), name="class.csv"):  # noqa: B008
    survey = read_survey(Source(name, table.to_csv(index=False).encode()), roles)
    labels = np.array(labels)
    count = labels.max() + 1
    memberships = np.where(labels[:, None] < 0, 1 / count, 0.8 * (labels[:, None] == np.arange(count)) + 0.2 / count)
    clustering = Clustering(labels, memberships, np.arange(len(labels)) == 3)
    assessment = Assessment(verdict, False, tuple(np.linspace(0.9, 0.5, count).tolist()), 7.0)
    return Result(survey, build_features(survey, words), Settings(4), clustering, assessed=assessment)


@pytest.fixture
def table():
    return class_table()


@pytest.fixture
def make():
    """Makes a result from a table, with the two groups as its clusters unless told otherwise."""
    return lambda table, labels=(0,) * 24 + (1,) * 16 + (-1,), **options: clustered(table, labels, **options)


@pytest.fixture
def roles():
    return dict(ROLES)


@pytest.fixture(scope="session")
def result():
    return clustered(class_table(), [0] * 24 + [1] * 16 + [-1])


@pytest.fixture(scope="session")
def text_of():
    """All the text in an export, unpacked and unescaped."""

    def read(content):
        if is_zipfile(BytesIO(content)):
            archive = ZipFile(BytesIO(content))
            content = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        return html.unescape(content.decode())

    return read
