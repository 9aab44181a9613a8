"""The sentences in which a word occurs."""

import bisect
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import regex

from surveymix.errors import SurveyError
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.text.glossary import Glossary
from surveymix.text.sentences import split_sentences
from surveymix.text.tokens import END


@dataclass(frozen=True)
class Line:
    row: int
    question: str
    sentence: str  # as typed
    span: tuple[int, int]  # of the word in the sentence


def responses_with(features: Features, names: Sequence[int]) -> np.ndarray:
    """Mask of the responses that use any of these words, given as places in the glossary's names."""
    if features.glossary is None:
        return np.zeros(features.size, dtype=bool)
    return features.glossary.total[:, list(names)].sum(axis=1) > 0


def concordance(features: Features, names: Sequence[int], rows: Iterable[int]) -> list[Line]:
    """Return the sentences of some responses that hold any of these words, in any spelling or inflection, each once."""
    glossary = features.glossary
    if glossary is None:
        return []
    spans = np.flatnonzero(np.isin(glossary.name_of_span, names))
    answer_of_span = glossary.text.answer_at(glossary.spans.first[spans])
    lines: dict[tuple[int, int, str], Line] = {}
    for row, (column, title) in product(rows, enumerate(features.column_titles)):
        own = spans[answer_of_span == glossary.text.answer_of_row[column, row]]
        for sentence, span in sentences_around(glossary, glossary.text.typed(row, column), own):
            lines.setdefault((row, column, sentence), Line(int(row), title, sentence, span))
    return list(lines.values())


def sentences_around(glossary: Glossary, answer: str, spans: np.ndarray) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield, for each of an answer's spans, the sentence that holds it, as typed, and its place in that sentence."""
    if not len(spans):
        return
    begins, ends = [0], [0]
    for sentence in split_sentences(answer):  # these have lost their bullets and runs of spaces
        begins.append(end := answer.index(sentence[0], ends[-1]))
        for word in sentence.split():
            end = answer.index(word, end) + len(word)
        ends.append(end)
    for start, stop in _places(glossary, answer, spans):
        number = bisect.bisect_right(begins, start) - 1
        yield answer[begins[number] : max(ends[number], stop)], (start - begins[number], stop - begins[number])


def chosen_rows(size: int, rows: np.ndarray | None) -> np.ndarray:
    """A mask, from a mask (which may be of 0 and 1) or from row numbers."""
    given = np.ones(size, bool) if rows is None else np.asarray(rows)
    if given.shape == (size,) and np.isin(given, (0, 1)).all():
        return given.astype(bool)
    allowed = np.isin(np.arange(size), given)
    if given.dtype == bool or given.shape != (allowed.sum(),):
        raise SurveyError(
            _(
                "Give rows as a list of different row numbers from 0 to {last}, or as True or False for every row.",
                last=size - 1,
            )
        )
    return allowed


def _places(glossary: Glossary, answer: str, spans: np.ndarray) -> list[tuple[int, int]]:
    """Where spans lie in their answer as typed. Tokens come from its normal form, where ｶﾞ is one letter."""
    text, firsts, lasts = glossary.text, glossary.spans.first[spans], glossary.spans.last[spans]
    number = text.answer_at(firsts[0])
    opening = text.ends[number - 1] + 1 if number else 0
    normal = unicodedata.normalize("NFKC", answer).replace(END, "\n")
    starts, stops = [], [0]
    for word in text.ids[opening : lasts[-1] + 1].tolist():
        written = text.words[word].written
        starts.append(normal.index(written, stops[-1]))
        stops.append(starts[-1] + len(written))

    letters = list(regex.finditer(r"\X", answer))
    typed = [letter.span() for letter in letters for _part in unicodedata.normalize("NFKC", letter[0])]
    return [
        (typed[starts[first - opening]][0], typed[stops[last - opening + 1] - 1][1])
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
    ]
