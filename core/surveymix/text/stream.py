"""All the written answers of a survey as one stream of words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import regex

from surveymix.text.languages import Language, find_language
from surveymix.text.tokens import END, UNSPACED, Tokens
from surveymix.text.words import SPACED_WORD, Word, read_token

_UNSPACED_WORD = regex.compile(f"[{UNSPACED}]")


@dataclass(frozen=True, eq=False)
class Text:
    """The words of each column's distinct answers. Answers are numbered on from one column to the next."""

    columns: tuple[Tokens, ...]
    language: Language
    words: list[Word]  # distinct
    ids: np.ndarray  # tokens, as places in `words`
    ends: np.ndarray  # answers: the place of the token that closes each

    @cached_property
    def first_answers(self) -> np.ndarray:
        """Where each column's answers begin."""
        return np.cumsum([0, *(len(column.answers) for column in self.columns)])[:-1]

    @cached_property
    def answer_of_row(self) -> np.ndarray:
        """Columns x responses: the number of each response's answer."""
        return np.array([column.answer_of_row for column in self.columns]) + self.first_answers[:, None]

    @cached_property
    def writers(self) -> np.ndarray:
        """How many respondents gave each answer."""
        return np.bincount(self.answer_of_row.ravel()).astype(np.int32)

    def of_rows(self, rows: np.ndarray) -> "Text":
        """The same answers and words, for some of the responses."""
        columns = tuple(replace(column, answer_of_row=column.answer_of_row[rows]) for column in self.columns)
        return replace(self, columns=columns)

    def typed(self, row: int, column: int) -> str:
        tokens = self.columns[column]
        return str(tokens.answers[tokens.answer_of_row[row]].as_py())

    def answer_at(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.ends, places).astype(np.int32)


def read_text(columns: Sequence[Tokens], language: Language | None = None) -> Text:
    """Join the columns into one text. Its language is found from all of them, since one alone may say little."""
    distinct = sorted({token for column in columns for token in column.distinct})
    place = {token: number for number, token in enumerate(distinct)}
    ids = np.concatenate([np.array([place[token] for token in c.distinct], np.int32)[c.ids] for c in columns])
    language = language or _language_of(distinct, ids)
    words = [read_token(token, language) for token in distinct]
    return Text(tuple(columns), language, words, ids, np.flatnonzero(ids == place[END]))


def _language_of(distinct: list[str], ids: np.ndarray) -> Language:
    counts = Counter(dict(zip(distinct, np.bincount(ids).tolist(), strict=True)))
    spaced = Counter({token: count for token, count in counts.items() if SPACED_WORD.fullmatch(token)})
    unspaced = sum(count for token, count in counts.items() if _UNSPACED_WORD.match(token))
    # The few such words among Japanese or Chinese are English, or names that would only mislead.
    return find_language(spaced if spaced.total() > unspaced else Counter())
