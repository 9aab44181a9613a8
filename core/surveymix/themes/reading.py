"""What each clause says by itself: its tone, and the teaching points that it makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.classifier import REQUEST, classifier_from
from surveymix.text.clause_scores import clause_scores, model_for
from surveymix.text.corpus import corpus_of
from surveymix.text.sentence_model import SentenceModel, model_in
from surveymix.text.sentence_vectors import sentence_vectors
from surveymix.themes.edits import Purpose
from surveymix.themes.teaching import EXAMPLES, points

PURPOSE_EXAMPLES = (Path(__file__).with_name("purposes.toml"),)
SIGNS = {"praise": 1, "complaint": -1}

# All in the classifier's scores, which run from about 0 to 1.
ASKED = 0.4  # what a tone gains where the question asks for it
CLEAR = 0.0  # by which a tone must lead
LENGTH = 0.1  # for each e-fold of the clauses in an answer. Who writes ten also describes, advises and tells a story
LEAST_FOR_A_POINT = 0.2
RIVAL = 0.5  # of the best point's score, for a clause to make a second one
ELSEWHERE = 0.35  # the mean score from which a question's answers are not about teaching
TAKE_SIDES = 0.4  # the share of clauses with a tone, below which a question that could be either judges nothing


@dataclass(frozen=True, eq=False)
class Reading:
    """Arrays have a row for each row of the survey's corpus."""

    purposes: Mapping[str, Purpose]  # of every open question, by title
    teaching: tuple[str, ...]  # the titles of those that judge teaching
    signs: np.ndarray  # 1 for praise, -1 for a complaint, 0 for neither
    margins: np.ndarray  # rows x points: positive where the clause makes the point
    is_request: np.ndarray
    is_nothing: np.ndarray  # "I can think of nothing to change"
    model: SentenceModel | None


@stage(4)
def read_clauses(
    survey: Survey, corrected: Mapping[str, Purpose], with_model: bool, *, progress: Progress = unwatched
) -> Reading:
    """Read an unfiltered survey. `with_model` is only a key, so that fetching the model takes effect at once."""
    corpus = corpus_of(survey)
    model, asked = model_for(corpus), corpus.table["question"]
    scores, says = clause_scores(survey, EXAMPLES, progress).reindex(corpus.ids, fill_value=0), corpus.ids >= 0
    titles = [question.title for question in survey.questions if question.role == "text"]
    purposes = dict(zip(titles, _purposes(survey, titles, model), strict=True))

    length = corpus.table.groupby(["response", "question"])["text"].transform("size").to_numpy()
    takes_a_side = pd.Series(tone_signs(scores, 0, 1) != 0)[says].groupby(asked).mean()
    for title in titles:
        if purposes[title] == "either" and takes_a_side.get(title, 1) < TAKE_SIDES:
            purposes[title] = "neutral"
        purposes[title] = corrected.get(title, purposes[title])
    sought = asked.map(purposes).map(SIGNS).fillna(0).to_numpy(float)
    judges = says & (asked.map(purposes) != "neutral").to_numpy(bool)
    signs = tone_signs(scores, sought, length) * judges

    elsewhere = pd.Series(scores["elsewhere"].to_numpy())[judges].groupby(asked)
    overall = scores["elsewhere"][judges].mean()
    # A question with few answers is about whatever the rest of the survey is about.
    shares = (elsewhere.sum() + 10 * overall) / (elsewhere.size() + 10)
    teaching = tuple(title for title in titles if shares.get(title, 1) < ELSEWHERE)
    margins = point_margins(scores, signs)
    margins[~(judges & asked.isin(teaching).to_numpy())] = -1
    is_request = (scores[REQUEST].to_numpy() > 0.5) & (signs < 0)
    return Reading(purposes, teaching, signs, margins, is_request, scores["nothing"].to_numpy() > 0.3, model)


def tone_signs(scores: pd.DataFrame, sought: np.ndarray | int, length: np.ndarray | int) -> np.ndarray:
    """Return each clause's tone, given the tone that its question asks for and the clauses in its answer.

    The question counts: "The labs" is praise under "What did you like?", and a complaint under "What should change?".
    """
    by_point = scores[list(points())].to_numpy()
    nothing = scores["nothing"].to_numpy()
    praise = by_point @ (_point_signs() > 0) + scores["praise"].to_numpy() + nothing + ASKED * np.greater(sought, 0)
    complaint = by_point @ (_point_signs() < 0) + scores["complaint"].to_numpy() + ASKED * np.less(sought, 0)
    neither = scores["neutral"].to_numpy() + LENGTH * np.log(length)
    is_clear = np.maximum(praise, complaint) > np.maximum(neither, np.minimum(praise, complaint)) + CLEAR
    return (np.sign(praise - complaint) * is_clear).astype(np.int8)


def point_margins(scores: pd.DataFrame, signs: np.ndarray) -> np.ndarray:
    """Return clauses x points: positive where a clause makes a point, which must be of its own tone."""
    by_point = scores[list(points())].to_numpy(np.float32)
    agrees = signs[:, None] == _point_signs()
    best = np.maximum((by_point * agrees).max(axis=1), scores["nothing"].to_numpy())
    margins = by_point - np.maximum(LEAST_FOR_A_POINT, RIVAL * best)[:, None]
    return np.where(agrees, margins, np.minimum(margins, 0) / 2 - 0.05).astype(np.float32)


def margins_alone(texts: Sequence[str], vectors: np.ndarray | None, model: SentenceModel | None) -> np.ndarray:
    """Return `point_margins` for texts that are not in the survey."""
    classifier = classifier_from(EXAMPLES, model)
    scores = pd.DataFrame(classifier.scores(texts, vectors), columns=classifier.labels.tolist())
    return point_margins(scores, tone_signs(scores, 0, 1))


def prepare(folder: Path) -> None:
    """Learn the classifiers for a model that was just fetched, so that the first themes need not wait for them."""
    for examples in (EXAMPLES, PURPOSE_EXAMPLES):
        classifier_from(examples, model_in(folder))


def _purposes(survey: Survey, titles: list[str], model: SentenceModel | None) -> list[Purpose]:
    """What each question asks for, by its wording."""
    worded = [title.replace("_", " ") for title in titles]
    classifier = classifier_from(PURPOSE_EXAMPLES, model)
    scores = classifier.scores(worded, sentence_vectors(survey, worded, model=model) if model else None)
    return classifier.labels[scores.argmax(axis=1)].tolist()


@cache
def _point_signs() -> np.ndarray:
    return np.array([SIGNS[point.tone] for point in points().values()])
