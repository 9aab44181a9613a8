"""What each clause says by itself: its tone, and the teaching points that it makes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.progress import Progress, unwatched
from surveymix.reading.non_answers import is_declined
from surveymix.reading.survey import Survey
from surveymix.text.classifier import REQUEST, classifier_from
from surveymix.text.clause_scores import clause_scores, model_for, scores_of
from surveymix.text.corpus import corpus_of
from surveymix.text.sentence_model import SentenceModel
from surveymix.themes.edits import Polarity, Purpose
from surveymix.themes.teaching import EXAMPLES, points

PURPOSE_EXAMPLES = (Path(__file__).with_name("purposes.toml"),)
SIGNS = {"praise": 1, "complaint": -1}

# All in the classifier's scores, which run from about 0 to 1.
ASKED = 0.45  # what a tone gains where the question asks for it
LEAD = 0.1  # by which a tone must lead the other
UNASKED_TONE, UNASKED_POINT = 0.15, 0.05  # the more that a complaint needs, where the question did not ask for one
LENGTH = 0.1  # for each e-fold of the clauses in an answer. Who writes ten also describes, advises and tells a story
LEAST_FOR_A_POINT = 0.24
USUAL_BYTES, DILUTION = 50, 0.15  # a clause's other words lower a point's score, by this power of its length
BALANCE = 0.15  # the power of its number of examples by which a point's score is divided, lest it draw weak matches
RIVAL = 0.5  # of the best point's score, for a clause to make a second one
ELSEWHERE = 0.24  # the mean score from which a question's answers are not about teaching
VAGUE = 0.35
LEAST_FOR_A_REQUEST, LEAST_FOR_A_PURPOSE = 0.6, 0.4
UNASKED_REQUEST = 0.15  # the more that it needs where the question did not ask, and people also advise each other
FRAGMENT_BYTES = 40
# The share of clauses with a tone, below which a question that could be either judges nothing.
TAKE_SIDES, TAKE_SIDES_ELSEWHERE = 0.3, 0.62


@dataclass(frozen=True, eq=False)
class Reading:
    """Arrays have a row for each row of the survey's corpus."""

    purposes: Mapping[str, Purpose]  # of every open question, by title
    teaching: tuple[str, ...]  # the titles of those that judge teaching
    signs: np.ndarray  # 1 for praise, -1 for a complaint, 0 for neither
    margins: np.ndarray  # rows x points: positive where the clause makes the point
    is_plain: np.ndarray  # the clause has its tone whatever the question, as a bare noun has not
    is_request: np.ndarray
    is_vague: np.ndarray  # such as "Thank you" or "I can think of nothing to change"
    model: SentenceModel | None


@stage(4)
def read_clauses(
    survey: Survey, corrected: Mapping[str, Purpose], with_model: bool, *, progress: Progress = unwatched
) -> Reading:
    """Read an unfiltered survey. `with_model` is only a key, so that fetching the model takes effect at once."""
    corpus = corpus_of(survey)
    model, asked = model_for(corpus), corpus.table["question"]
    scores, says = clause_scores(survey, EXAMPLES, progress).reindex(corpus.ids, fill_value=0), corpus.ids >= 0
    own_signs = tone_signs(scores, 0, 1)
    answers = pd.DataFrame({"elsewhere": scores["elsewhere"].to_numpy(), "has_tone": own_signs != 0})[says]
    # A question with few answers is taken to be like the rest of the survey.
    means = (answers.groupby(asked).sum() + 10 * answers.mean()).div(answers.groupby(asked).size() + 10, axis="index")
    titles = [question.title for question in survey.questions if question.role == "text"]
    means = means.reindex(titles).fillna({"elsewhere": 0, "has_tone": 1})

    purposes, teaching = {}, []
    for title, worded in zip(titles, _purposes(survey, titles, model), strict=True):
        is_teaching = means.at[title, "elsewhere"] < ELSEWHERE
        takes_sides = means.at[title, "has_tone"] >= (TAKE_SIDES if is_teaching else TAKE_SIDES_ELSEWHERE)
        purposes[title] = corrected.get(title, "neutral" if worded == "either" and not takes_sides else worded)
        if is_teaching and purposes[title] != "neutral":
            teaching.append(title)

    sought = asked.map(purposes).map(SIGNS).fillna(0).to_numpy(np.int8)
    judges = (asked.map(purposes) != "neutral").to_numpy(bool)
    length = corpus.table.groupby(["response", "question"])["text"].transform("size").to_numpy()
    heeded = np.where(corpus.is_followed, sought.clip(0), sought)  # a fault often comes after a kind word and a "but"
    signs = np.where(says, tone_signs(scores, heeded, length) * judges, -sought * _say_nothing(survey, model))
    # Where nobody asked for complaints, "hard, but doable" is none: the part before the "but" only concedes.
    signs[(signs < 0) & (sought >= 0) & corpus.is_followed & (np.append(signs[1:], 0) > 0)] = 0
    vague = scores[["nothing", *(key for key, point in points().items() if point.general)]].sum(axis="columns")
    is_vague = vague.to_numpy() > VAGUE
    # A few words alone cannot be trusted against their question: "Making jokes" under "What should I stop?".
    is_fragment = (length == 1) & (_n_bytes(corpus.texts_by_row) < FRAGMENT_BYTES) & says & ~is_vague
    signs[is_fragment & (signs * sought < 0)] = 0
    margins = point_margins(scores, corpus.texts_by_row, signs, model)
    margins -= UNASKED_POINT * np.outer(sought >= 0, _point_signs() < 0)
    margins[~(says & corpus.asked(tuple(teaching)))] = -1
    is_request = scores[REQUEST].to_numpy() > LEAST_FOR_A_REQUEST + UNASKED_REQUEST * (sought == 0)
    is_request &= (signs < 0) & (own_signs < 0) & (sought <= 0)
    is_plain = plain_signs(scores) == signs
    return Reading(purposes, tuple(teaching), signs, margins, is_plain, is_request, is_vague, model)


def tone_signs(scores: pd.DataFrame, sought: np.ndarray | int, length: np.ndarray | int) -> np.ndarray:
    """Return each clause's tone, given the tone that its question asks for and the clauses in its answer.

    The question counts: "The labs" is praise under "What did you like?", and a complaint under "What should change?".
    """
    by_point = scores[list(points())].to_numpy()
    nothing = 2 * scores["nothing"].to_numpy()  # "Nothing to improve" must outweigh a question that asks for faults
    praise = by_point @ (_point_signs() > 0) + scores["praise"].to_numpy() + nothing + ASKED * np.greater(sought, 0)
    complaint = by_point @ (_point_signs() < 0) + scores["complaint"].to_numpy() + ASKED * np.less(sought, 0)
    neither = scores["neutral"].to_numpy() + LENGTH * np.log(length)
    is_unasked = (complaint > praise) & np.greater_equal(sought, 0)
    needed = (
        np.maximum(neither, np.minimum(praise, complaint) + LEAD)
        + UNASKED_TONE * is_unasked * np.minimum(length, 3) / 3
    )
    is_clear = np.maximum(praise, complaint) > needed
    return (np.sign(praise - complaint) * is_clear).astype(np.int8)


def plain_signs(scores: pd.DataFrame) -> np.ndarray:
    """Return each clause's tone, or 0 if a question could turn it round."""
    return np.sign(tone_signs(scores, 1, 1) + tone_signs(scores, -1, 1))


def point_margins(
    scores: pd.DataFrame, texts: Iterable[str], signs: np.ndarray, model: SentenceModel | None
) -> np.ndarray:
    """Return clauses x points: positive where a clause makes a point, which must be of its own tone."""
    classifier, keys = classifier_from(EXAMPLES, model), list(points())
    sizes = classifier.sizes[classifier.labels.searchsorted(keys)]
    lengths = np.clip(_n_bytes(texts) / USUAL_BYTES, 0.2, 3)
    by_point = scores[keys].to_numpy(np.float32) * np.outer(lengths**DILUTION, (sizes / np.median(sizes)) ** -BALANCE)
    for pair in ([keys.index(key), keys.index(one.rival)] for key, one in points().items() if one.rival):
        by_point[:, pair] *= by_point[:, pair] >= by_point[:, pair[::-1]]
    agrees = signs[:, None] == _point_signs()
    margins = by_point - np.maximum(LEAST_FOR_A_POINT, RIVAL * (by_point * agrees).max(axis=1, keepdims=True))
    return np.where(agrees, margins, np.minimum(margins, 0) / 2 - 0.05).astype(np.float32)


def shared_tone(survey: Survey, texts: Sequence[str], model: SentenceModel | None) -> Polarity:
    """Return the tone that some texts all plainly have, or ""."""
    signs = set(plain_signs(scores_of(survey, texts, EXAMPLES, model)).tolist())
    return "praise" if signs == {1} else "complaint" if signs == {-1} else ""


def margins_alone(survey: Survey, texts: Sequence[str], model: SentenceModel | None) -> np.ndarray:
    """Return `point_margins` for texts that are not in the survey."""
    scores = scores_of(survey, texts, EXAMPLES, model)
    return point_margins(scores, texts, tone_signs(scores, 0, 1), model)


def _purposes(survey: Survey, titles: list[str], model: SentenceModel | None) -> list[Purpose]:
    """What each question asks for, by its wording. One that gives no sign, such as "Q12", could be either."""
    scores = scores_of(survey, [title.replace("_", " ") for title in titles], PURPOSE_EXAMPLES, model)
    return scores.idxmax(axis="columns").where(scores.max(axis="columns") >= LEAST_FOR_A_PURPOSE, "either").tolist()


def _say_nothing(survey: Survey, model: SentenceModel | None) -> np.ndarray:
    """Which rows are a plain "Nothing". Unlike "n/a", that answers the question, in the opposite tone."""
    corpus = corpus_of(survey)
    texts = [text for text in pd.unique(corpus.texts_by_row[corpus.ids < 0]) if not is_declined(text.casefold())]
    is_nothing = scores_of(survey, texts, EXAMPLES, model)["nothing"] > 0.8
    return corpus.table["text"].isin(np.array(texts, object)[is_nothing]).to_numpy()


def _n_bytes(texts: Iterable[str]) -> np.ndarray:
    """Return lengths in UTF-8, which are about equal for the same thing said in English and in Japanese."""
    return np.array([len(text.encode(errors="replace")) for text in texts])


@cache
def _point_signs() -> np.ndarray:
    return np.array([SIGNS[point.tone] for point in points().values()])
