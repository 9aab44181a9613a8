"""Classification error beside four peers: on each survey's balanced coding task, and on its classes as they come.
Then the default's error and confidence while a simulated user labels the least certain response, again and again."""

import sys
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import LinearSVC
from surveys import Labelled, as_a_user_would, labelled_surveys

import surveymix
from surveymix.features.build import build_features
from surveymix.reading.survey import Survey

DRAWS, PER_CATEGORY, NATURAL_SIZE = 4, 100, 400
SESSION_SIZES, CLICKS, SHOWN_CLICKS = [(60, 60, 60), (135, 35)], 30, [0, 1, 2, 3, 5, 10, 20, 30]
MOST_ERROR = {"balanced, 5 a category": 0.6, "balanced, 50 a category": 0.9}  # our error over the best peer's


def peers(counts: sp.csr_matrix, truth: np.ndarray, known: np.ndarray) -> dict[str, np.ndarray]:
    tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    models = {"svm": LinearSVC(), "logistic": LogisticRegression(C=10), "bayes": ComplementNB()}
    found = {name: model.fit(tfidf[known], truth[known]).predict(tfidf) for name, model in models.items()}
    names, codes = np.unique(truth, return_inverse=True)
    self_trained = SelfTrainingClassifier(MultinomialNB()).fit(counts, np.where(known, codes, -1))
    return found | {"self-training": names[self_trained.predict(counts)]}


def tasks(source: Labelled, seed: int) -> Iterator[tuple[str, pd.DataFrame, np.ndarray, np.ndarray]]:
    """The name of a task, its rows, their true categories, and which of them are labelled."""
    if categories := source.about["coding_task"]:
        rows, truth = source.draw(dict.fromkeys(categories, PER_CATEGORY), seed)
        for examples in (5, 50):
            yield f"balanced, {examples} a category", rows, truth, _first(examples, truth)
    sizes = source.table[source.about["label"]].value_counts()
    rows, truth = source.draw(np.ceil(sizes * min(1, NATURAL_SIZE / sizes.sum())).astype(int).to_dict(), seed)
    yield "natural, 5 a category", rows, truth, _first(5, truth)
    yield "natural, a random third", rows, truth, np.arange(len(rows)) < len(rows) / 3


def _first(examples: int, truth: np.ndarray) -> np.ndarray:
    return pd.Series(truth).groupby(truth).cumcount().to_numpy() < examples


def sessions(source: Labelled) -> Iterator[dict[str, object]]:
    available = source.table[source.about["label"]].value_counts()
    for sizes in SESSION_SIZES:
        categories = zip(source.about["coding_task"] or available.index, sizes, strict=False)
        rows, truth = source.draw({name: min(size, available[name]) for name, size in categories}, 0)
        survey = as_a_user_would(rows)
        starts = {
            "descriptions": ({}, _descriptions(survey, truth)),
            "one label a category": ({row: truth[row] for row in np.flatnonzero(_first(1, truth))}, {}),
        }
        for start, (labels, descriptions) in starts.items():
            for clicks in range(CLICKS + 1):
                found = surveymix.classify(survey, labels=labels, descriptions=descriptions)
                yield {"start": start, "survey": source.name, "sizes": sizes, "clicks": clicks} | {
                    "error": 100 * np.mean((found.labels != truth)[~found.given]),
                    "100 - confidence": 100 - 100 * found.confidence[~found.given].mean(),
                }
                labels[found.least_certain[0]] = truth[found.least_certain[0]]


def _descriptions(survey: Survey, truth: np.ndarray) -> dict[str, list[str]]:
    """Stands in for a user who knows the subject: every third of the twelve words that best mark each category."""
    features = build_features(survey)
    uses = (features.words > 0).astype(float)
    telling = {
        name: np.nan_to_num(chi2(uses, truth == name)[0]) * (uses[truth == name].mean(axis=0) > uses.mean(axis=0))
        for name in np.unique(truth)
    }
    return {name: [features.terms[term] for term in np.argsort(-marks)[:12:3]] for name, marks in telling.items()}


def print_sessions() -> None:
    steps = pd.DataFrame(step for source in labelled_surveys() for step in sessions(source))
    shown = steps[steps["clicks"].isin(SHOWN_CLICKS)]
    print(shown.pivot_table(["error", "100 - confidence"], "clicks", "start").T.round(1).to_string())
    worst = steps.groupby(["start", "survey", "sizes"])["error"].agg(lambda errors: errors.diff().max())
    print(f"A session's worst click adds {worst.mean():.1f} points of error on average, and at most {worst.max():.1f}")


def main() -> int:
    warnings.simplefilter("ignore")
    errors, calls = [], []
    for source in labelled_surveys():
        for seed in range(DRAWS):
            for task, rows, truth, known in tasks(source, seed):
                survey = as_a_user_would(rows.assign(code=np.where(known, truth, "")))
                ours, paper = (surveymix.classify(survey, label="code", method=method) for method in ("blend", "plsi"))
                counts = sp.hstack([source.choices(rows), source.words(rows)]).tocsr()
                found = {"surveymix": ours.labels, "paper": paper.labels} | peers(counts, truth, known)
                wrong = {name: 100 * np.mean((labels != truth)[~known]) for name, labels in found.items()}
                estimate = 100 * ours.estimate.error if ours.estimate else np.nan
                errors.append({"task": task, "survey": source.name} | wrong | {"our estimate": estimate})
                calls.append(pd.DataFrame({"confidence": ours.confidence, "right": ours.labels == truth})[~known])
    table = pd.DataFrame(errors).groupby(["task", "survey"]).mean()
    mean = table.groupby("task").mean()
    mean["ratio"] = mean["surveymix"] / mean.drop(columns=["surveymix", "paper", "our estimate"]).min(axis=1)
    called = pd.concat(calls)
    calibration = called.groupby(pd.cut(called["confidence"], [0, 0.5, 0.7, 0.9, 1])).mean()
    for shown in (table.round(1), calibration.round(2), mean.round(2)):
        print(shown.to_string(), end="\n\n")
    print_sessions()
    return int(any(mean["ratio"].get(task, 0) > most for task, most in MOST_ERROR.items()))


if __name__ == "__main__":
    sys.exit(main())
