"""What the whole class asks for, where the questionnaire asks what could be better."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from surveymix.comparison.records import Wish
from surveymix.features.records import Features, OpenQuestion
from surveymix.narrative.quotes import SENTENCE_END, answer_text
from surveymix.privacy.masking import MASK, Masker
from surveymix.reading.survey import Survey
from surveymix.wording import asks_for_change, is_request, is_telling, width

FEWEST_VOICES, FEWEST_REQUESTS = 3, 2
SHORTLIST = 40
EXAMPLE_WIDTHS = range(12, 150)  # a sentence is shown whole or not at all


def common_wishes(survey: Survey, features: Features, masked: tuple[str, ...] = ()) -> dict[str, tuple[Wish, ...]]:
    """By question, for the three such questions that most answered."""
    asked = [question for question in features.open if asks_for_change(question.question.title)]
    busiest = sorted(asked, key=lambda question: -question.answered.sum())[:3]
    mask, found = Masker(survey, masked), {}
    for question in (question for question in asked if question in busiest):
        requests = _Requests(survey, question, mask)
        wishes = islice(chain(requests.on_shared_words(features), requests.others()), 5 - len(busiest))
        if ranked := tuple(sorted(wishes, key=lambda wish: -wish.count)):
            found[question.question.title] = ranked
    return found


class _Requests:
    """One question's sentences that ask for something or complain."""

    def __init__(self, survey: Survey, question: OpenQuestion, mask: Masker) -> None:
        self.survey, self.question, self.mask = survey, question, mask
        self.heard = np.zeros(len(survey), bool)
        self.shown: set[str] = set()

    def on_shared_words(self, features: Features) -> Iterator[Wish]:
        """For terms that many use here and few elsewhere, each mostly from people not yet heard."""
        used = (self.question.counts > 0).tocsc()
        merit = used.sum(axis=0) ** 2 / np.maximum((features.words > 0).sum(axis=0), 1)
        for term in np.argsort(-merit, kind="stable")[:SHORTLIST].tolist():
            word, rows = features.terms[term], used[:, [term]].indices
            is_echo = word.casefold() in self.question.question.title.casefold()
            if len(rows) < FEWEST_VOICES or self.heard[rows].mean() > 0.5 or is_echo or not is_telling(word):
                continue
            examples = list(islice(self._sentences(rows, word), FEWEST_REQUESTS))
            if len(examples) == FEWEST_REQUESTS and not self.mask.hides(word):
                self.heard[rows] = True
                self.shown.add(examples[0])
                yield Wish(examples[0], word, len(rows))

    def others(self) -> Iterator[Wish]:
        """In a small class no word may be shared, and single voices are all there is."""
        for sentence in self._sentences(np.flatnonzero(self.question.answered)):
            self.shown.add(sentence)
            yield Wish(sentence)

    def _sentences(self, rows: np.ndarray, word: str = "") -> Iterator[str]:
        """One a writer, starting with the answer whose words the others share most."""
        used = (self.question.counts[rows] > 0).astype(np.float32)
        company = used @ np.sqrt(np.maximum(used.sum(axis=0) - 1, 0)) / (used.sum(axis=1) + 4)
        ranked = rows[np.argsort(-company, kind="stable")]
        for row in ranked[~self.heard[ranked]][:SHORTLIST].tolist():
            text = self.mask(answer_text(self.survey, self.question.question, row))
            for sentence in (" ".join(part.split()) for part in SENTENCE_END.split(text)):
                fits = width(sentence) in EXAMPLE_WIDTHS and MASK not in sentence and sentence not in self.shown
                if fits and word.casefold() in sentence.casefold() and is_request(sentence):
                    yield sentence
                    break
