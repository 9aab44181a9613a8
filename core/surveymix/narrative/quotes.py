"""Answers that are typical of a cluster and unlike each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from surveymix.comparison.presentation import QuoteKey
from surveymix.features.records import OpenQuestion
from surveymix.privacy.masking import MASK
from surveymix.reading.survey import Question, Survey
from surveymix.text.sentences import SENTENCE_END
from surveymix.wording import asks_for_change, is_request, shortened, width

SHOWN = 3
CANDIDATES = 9
SHORTLIST = 12  # for each question
QUOTE_WIDTH = 230


@dataclass(frozen=True)
class Answer:
    key: QuoteKey
    terms: frozenset[int]
    score: float


def shortlist(question: OpenQuestion, membership: np.ndarray, users: np.ndarray, scores: np.ndarray) -> list[Answer]:
    """The best answers to one question. `membership` is 0 outside the cluster; `users` and `scores` are by term."""
    rows = np.flatnonzero(question.answered & (membership > 0))
    used = (question.counts[rows] > 0).astype(np.float32)
    lengths = np.diff(used.indptr)
    # A word speaks for the cluster if it marks it, and a little if it is merely common there.
    weights = np.sqrt(scores) + 0.3 * np.log(np.maximum(users, 1))
    fitting = np.minimum(lengths + 1, 5) / (lengths + 4) ** 0.75  # neither a bare word nor an essay should win
    typical = (used @ weights + 0.01) * fitting * membership[rows]
    return [
        Answer(
            (int(rows[at]), question.question.title),
            frozenset(used.indices[used.indptr[at] : used.indptr[at + 1]].tolist()),
            float(typical[at]),
        )
        for at in np.argsort(-typical, kind="stable")[:SHORTLIST]
    ]


def reconsidered(answer: Answer, text: str, leaning: int) -> Answer:
    """Marked down if its masked `text` has a gap, or if it would misrepresent a cluster that rates higher or lower."""
    is_wish, asks = asks_for_change(answer.key[1]), is_request(text)
    is_untypical = (is_wish or asks) if leaning > 0 else leaning < 0 and not is_wish
    faults = is_untypical + (not asks and (is_wish or leaning < 0))
    return replace(answer, score=answer.score * 0.4**faults * (0.15 if MASK in text else 1))


def unlike_each_other(answers: Sequence[Answer]) -> list[QuoteKey]:
    """The best first, each marked down for what it shares with those before it."""
    merit = {answer: answer.score for answer in answers}
    chosen: list[QuoteKey] = []
    while merit and len(chosen) < CANDIDATES:
        # The last quote on show says what these people would change, if the survey asked and no other has.
        wanted = len(chosen) == SHOWN - 1 and not any(asks_for_change(title) for _row, title in chosen)
        best = max(merit, key=lambda answer: (wanted and asks_for_change(answer.key[1]), merit[answer]))
        chosen.append(best.key)
        merit = {
            answer: value * _novelty(answer, best)
            for answer, value in merit.items()
            if answer.key != best.key and answer.terms != best.terms
        }
    return chosen


def answer_text(survey: Survey, question: Question, row: int) -> str:
    return "\n".join(survey.table[column].iat[row] for column in question.columns)


def excerpt(text: str, keywords: Sequence[str], most: int = QUOTE_WIDTH) -> str:
    """A long answer's run of whole sentences that holds the most keywords, the first of which count most."""
    parts = [" ".join(part.split()) for part in SENTENCE_END.split(text.strip()) if part.strip()][:200]
    widths = [width(part) for part in parts]
    words = [word.casefold() for word in keywords]
    found = [{rank for rank, word in enumerate(words) if word in folded} for folded in map(str.casefold, parts)]

    def run_from(start: int) -> range:
        stop = start + 1
        while stop < len(parts) and sum(widths[start : stop + 1]) <= most:
            stop += 1
        return range(start, stop)

    def worth(run: range) -> float:
        held = set().union(*found[run.start : run.stop])
        return sum(1 / (rank + 4) for rank in held) * min(1, most / widths[run.start]) ** 2

    best = max(map(run_from, range(len(parts))), key=worth, default=range(0))
    # Lines with no full stop of their own, as in a list, must not run together.
    body = "".join(part + _joint(part) for part in parts[best.start : best.stop]).removesuffix(" / ")
    body = shortened(body, most + 30)
    return "… " * (best.start > 0) + body + " …" * (best.stop < len(parts) and not body.endswith("…"))


def _joint(sentence: str) -> str:
    return "" if sentence[-1] in "。！？" else " " if sentence[-1] in ".!?,:;、" else " / "


def _novelty(answer: Answer, chosen: Answer) -> float:
    overlap = len(answer.terms & chosen.terms) / max(1, min(len(answer.terms), len(chosen.terms)))
    same_person, same_question = answer.key[0] == chosen.key[0], answer.key[1] == chosen.key[1]
    return (1 - 0.9 * overlap) * (0.1 if same_person else 1) * (0.7 if same_question else 1)
