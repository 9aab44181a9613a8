"""The sentences in which a word occurs."""

import bisect
import itertools
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import regex

from surveymix.errors import SurveyError
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.text.glossary import Glossary
from surveymix.text.sentences import SENTENCE_END
from surveymix.text.tokens import END

CONTEXT = 200  # characters on either side, for text that never ends its sentence


@dataclass(frozen=True)
class Line:
    row: int
    question: str
    sentence: str  # as typed
    span: tuple[int, int]  # of the word in the sentence


@dataclass(frozen=True)
class Concordance:
    lines: tuple[Line, ...]  # the first ones in file order, one for each sentence
    responses: int  # all who used the word, however few lines were asked for


def concordance(features: Features, term: str, rows: np.ndarray | None = None, limit: int = 100) -> Concordance:
    """Where `term` stands, in any spelling or inflection. `rows` are row numbers or a mask; None is everyone."""
    glossary = features.glossary
    if glossary is None:
        return Concordance((), 0)
    text = glossary.text
    spans = np.flatnonzero(np.isin(glossary.name_of_span, glossary.names_in(term)))
    answer_of_span = text.answer_at(glossary.spans.first[spans])
    holds = np.isin(text.answer_of_row.T, answer_of_span) & chosen_rows(features.size, rows)[:, None]
    titles = features.column_titles
    lines = (
        Line(int(row), titles[column], sentence, span)
        for row, column in np.argwhere(holds)
        for sentence, span in _sentences(
            glossary, text.typed(row, column), spans[answer_of_span == text.answer_of_row[column, row]]
        )
    )
    return Concordance(tuple(itertools.islice(lines, limit)), int(holds.any(axis=1).sum()))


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


def _sentences(glossary: Glossary, answer: str, spans: np.ndarray) -> Iterator[tuple[str, tuple[int, int]]]:
    breaks = [(0, 0), *(found.span() for found in SENTENCE_END.finditer(answer)), (len(answer), len(answer))]
    shown = 0
    for start, stop in _places(glossary, answer, spans):
        if start < shown:
            continue
        begin = max(breaks[bisect.bisect_right(breaks, start, key=lambda gap: gap[1]) - 1][1], start - CONTEXT)
        shown = min(breaks[bisect.bisect_left(breaks, stop, key=lambda gap: gap[0])][0], stop + CONTEXT)
        yield answer[begin:shown], (start - begin, stop - begin)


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
