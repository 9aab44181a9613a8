"""Answers that are typical of a cluster and unlike each other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.features.records import OpenQuestion
from surveymix.narrative.clusters.presentation import QuoteKey
from surveymix.text.sentences import SENTENCE_END
from surveymix.wording import shortened, width

SHOWN = 3
CANDIDATES = 9
SHORTLIST = 12  # for each question
QUOTE_WIDTH = 230
FITTING_WORDS = 20  # about as many different content words as fit in that width
BULLET = re.compile(r"^(?:[-*–•]+(?:\s+|$)|[・•]\s*)")


@dataclass(frozen=True, repr=False)
class Answer:
    key: QuoteKey
    terms: frozenset[int]
    score: float


def shortlist(question: OpenQuestion, fitness: np.ndarray, term_weights: np.ndarray) -> list[Answer]:
    """The best answers to one question. `fitness` is each response's claim to speak for the cluster; 0 outside it."""
    rows = np.flatnonzero(question.answered & (fitness > 0))
    used = (question.counts[rows] > 0).astype(np.float32)
    lengths = np.diff(used.indptr)
    length_weights = np.minimum(lengths + 1, 5) / (lengths + 4) ** 0.75  # neither a bare word nor an essay should win
    length_weights *= np.minimum(FITTING_WORDS / np.maximum(lengths, 1), 1)  # best of all is one that needs no cut
    scores = (used @ term_weights + 0.01) * length_weights * fitness[rows]
    return [
        Answer(
            (int(rows[at]), question.question.title),
            frozenset(used.indices[used.indptr[at] : used.indptr[at + 1]].tolist()),
            float(scores[at]),
        )
        for at in np.argsort(-scores, kind="stable")[:SHORTLIST]
    ]


def unlike_each_other(answers: Sequence[Answer]) -> Iterator[QuoteKey]:
    """The best first, each marked down for what it shares with those before it."""
    left = [(answer.score, answer) for answer in answers]
    while left:
        best = max(left, key=lambda pair: pair[0])[1]
        yield best.key
        left = [(score * _novelty(answer, best), answer) for score, answer in left if answer.terms != best.terms]


def excerpt(text: str, keywords: Sequence[str], most: int = QUOTE_WIDTH) -> str:
    """A long answer's run of whole sentences that holds the most keywords, the first of which count most."""
    lines = (BULLET.sub("", " ".join(part.split())) for part in SENTENCE_END.split(text.strip())[:200])
    parts = [line for line in lines if line]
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
    before = "… " if best.start > 0 else ""
    after = " …" if best.stop < len(parts) and not body.endswith("…") else ""
    return before + body + after


def _joint(sentence: str) -> str:
    if sentence[-1] in "。！？":
        return ""
    return " " if sentence[-1] in ".!?,:;、" else " / "


def _novelty(answer: Answer, chosen: Answer) -> float:
    overlap = len(answer.terms & chosen.terms) / max(1, min(len(answer.terms), len(chosen.terms)))
    same_person, same_question = answer.key[0] == chosen.key[0], answer.key[1] == chosen.key[1]
    return (1 - 0.9 * overlap) * (0.1 if same_person else 1) * (0.7 if same_question else 1)
