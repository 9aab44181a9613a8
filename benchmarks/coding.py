"""Classification error beside four peers: on each survey's balanced coding task, and on its classes as they come."""

import sys
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import LinearSVC
from surveys import Labelled, as_a_user_would, labelled_surveys

import surveymix

DRAWS, PER_CATEGORY, NATURAL_SIZE = 4, 100, 400
MOST_ERROR = {"balanced, 5 a category": 0.65, "balanced, 50 a category": 1.0}  # our error over the best peer's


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
    return int(any(mean["ratio"].get(task, 0) > most for task, most in MOST_ERROR.items()))


if __name__ == "__main__":
    sys.exit(main())
