"""What the whole class brings up where the questionnaire asks what could be better."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from surveymix.features.records import Features, OpenQuestion
from surveymix.reading.survey import Survey
from surveymix.summaries.masking import Masker
from surveymix.summaries.phrases import asks_for_change, is_telling
from surveymix.summaries.quotes import answer_text, excerpt
from surveymix.summaries.records import Wish

FEWEST_VOICES = 3
SHORTLIST = 40
EXAMPLE_WIDTH = 100


def common_wishes(survey: Survey, features: Features, masked: tuple[str, ...] = ()) -> dict[str, tuple[Wish, ...]]:
    """By question, for the first three such questions."""
    asked = [question for question in features.open if asks_for_change(question.question.title)][:3]
    mask, anywhere = Masker(survey, masked), (features.words > 0).sum(axis=0)
    found = {}
    for question in asked:
        wishes = []
        for term, rows in islice(_themes(question, features.terms, anywhere, mask), 5 - len(asked)):
            word, text = features.terms[term], answer_text(survey, question.question, _example(question, rows))
            wishes.append(Wish(word, len(rows), excerpt(mask(text), [word], EXAMPLE_WIDTH)))
        if wishes:
            found[question.question.title] = tuple(sorted(wishes, key=lambda wish: -wish.count))
    return found


def _themes(
    question: OpenQuestion, terms: tuple[str, ...], anywhere: np.ndarray, mask: Masker
) -> Iterator[tuple[int, np.ndarray]]:
    """Terms that many use here and few elsewhere, each mostly from people not yet heard, and their rows."""
    used = (question.counts > 0).tocsc()
    merit = used.sum(axis=0) ** 2 / np.maximum(anywhere, 1)
    heard = np.zeros(used.shape[0], bool)
    for term in np.argsort(-merit, kind="stable")[:SHORTLIST].tolist():
        word, rows = terms[term], used[:, [term]].indices
        if len(rows) >= FEWEST_VOICES and heard[rows].mean() <= 0.5 and is_telling(word) and not mask.hides(word):
            heard[rows] = True
            yield term, rows


def _example(question: OpenQuestion, rows: np.ndarray) -> int:
    """The answer among these whose words the others share most."""
    used = (question.counts[rows] > 0).astype(np.float32)
    company = np.sqrt(np.maximum(used.sum(axis=0) - 1, 0))
    return int(rows[np.argmax(used @ company / (used.sum(axis=1) + 4))])
