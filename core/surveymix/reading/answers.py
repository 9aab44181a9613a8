"""The distinct answers of a column, and what a single answer means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.reading.non_answers import is_blank, is_declined

SAMPLE_SIZE = 400
ODD_SHARE = 0.05

NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)(e[-+]?\d\d?)?")
CIRCLED = re.compile(r"[①-⑳](?=\w)")  # numbers an option, and must not run into it once it is a plain digit
WHOLE_DECIMALS = re.compile(r"^(-?\d+)[.,]00?$")
# What may differ within one name: an article, accents, and spaces or stops beside a letter. Not the sign of A- or C++.
TRIMMINGS = re.compile(r"^the |[\u0300-\u036f]|(?<=[^\W\d])[ .,'・_-]+(?=\w)|(?<=\d)[ _-]+(?=[^\W\d])")
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def tidy(text: str) -> str:
    """Return a text on one line, with single spaces."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """Return an answer or header without differences of width, case and spacing."""
    if not unicodedata.is_normalized("NFKC", text):
        text = unicodedata.normalize("NFKC", CIRCLED.sub(r"\g<0> ", text))
    return tidy(text.casefold().replace("’", "'").replace("−", "-"))


def level_of(folded: str) -> str:
    """Return a folded answer without its full stop."""
    return folded.rstrip(".。") or folded


def key_of(answer: str) -> str:
    """Return what all spellings of one option share: "1.0" and "１" are "1", and "Good." is "good"."""
    return WHOLE_DECIMALS.sub(r"\1", level_of(fold(answer)))


def name_key(answer: str) -> str:
    """Return what two spellings of one name share, such as "The Arts & Crafts School" and "Arts and crafts school"."""
    return TRIMMINGS.sub("", unicodedata.normalize("NFD", key_of(answer).replace("&", " and ")))


def number_in(folded: str) -> float | None:
    plain = THOUSANDS.sub("", folded)
    return float(plain) if NUMBER.fullmatch(plain) else None


def is_odd(count: int, total: int) -> bool:
    """Return whether so few of a column's answers are only odd cells, which must not decide its role."""
    return count <= ODD_SHARE * total or (count == 1 and total > 4)


def told_apart(names: Iterable[str]) -> list[str]:
    """Return the names made unique: Why?, Why? (2), Why? (3)."""
    names = list(names)
    taken, seen, unique = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            name = f"{name} ({seen[name]})"
            taken.add(name)
        unique.append(name)
    return unique


def commonest_first(counts: Mapping[str, int]) -> list[str]:
    """Return the answers, commonest first. Ties go by name, so that the order of the rows leaves no trace."""
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)


def row_codes(table: pd.DataFrame) -> np.ndarray:
    """Return a number for each row, the same for identical rows."""
    codes = np.zeros(len(table), np.int64)
    for _header, column in table.items():
        if codes.max() + 1 < len(codes):  # some rows are still alike
            cells, distinct = column.factorize()
            codes = pd.factorize(codes * len(distinct) + cells)[0]
    return codes


@dataclass(frozen=True, eq=False)
class Answers:
    """A column by its distinct cells, which is all that most decisions need."""

    cells: list[str]  # distinct, as typed
    codes: np.ndarray  # responses: positions in cells

    @classmethod
    def of(cls, column: pd.Series) -> "Answers":
        codes, cells = column.array.factorize()
        return cls(cells.to_numpy().tolist(), codes.astype(np.int32))

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many gave each answer that is not blank."""
        counts = np.bincount(self.codes, minlength=len(self.cells)).tolist()
        return {cell: count for cell, count in zip(self.cells, counts, strict=True) if cell and not cell.isspace()}

    @cached_property
    def total(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def by_key(self) -> Counter[str]:
        """How many gave each answer in any of its spellings."""
        counts = Counter[str]()
        for cell, count in self.counts.items():
            counts[key_of(cell)] += count
        return counts

    @cached_property
    def blank_keys(self) -> frozenset[str]:
        """The answers that stand for an empty cell."""
        return frozenset(filter(is_blank, self.by_key))

    @cached_property
    def sample(self) -> dict[str, int]:
        """The counts; of a column with very many distinct answers, those of an evenly spaced sample of responses."""
        if len(self.counts) <= SAMPLE_SIZE:
            return self.counts
        cells = sorted(self.counts)
        ends = np.cumsum([self.counts[cell] for cell in cells])
        picks = np.searchsorted(ends, np.linspace(1, self.total, SAMPLE_SIZE))
        return Counter(cells[pick] for pick in picks)

    @cached_property
    def folded(self) -> dict[str, int]:
        """The sample, folded, and cut to a length that any pattern gets through at once."""
        counts = Counter[str]()
        for cell, count in self.sample.items():
            counts[fold(cell[:300])] += count
        return counts

    @cached_property
    def given(self) -> dict[str, int]:
        """The folded sample without "Don't know" and the like."""
        return {answer: count for answer, count in self.folded.items() if not (is_blank(answer) or is_declined(answer))}

    def share(self, test: Callable[[str], object]) -> float:
        """Return the share of the answers given that pass a test."""
        return sum(count for answer, count in self.given.items() if test(answer)) / max(sum(self.given.values()), 1)

    def nearly_all(self, test: Callable[[str], object]) -> bool:
        """Return whether the answers given pass a test, but for odd cells."""
        failing = sum(count for answer, count in self.given.items() if not test(answer))
        return bool(self.given) and is_odd(failing, sum(self.given.values()))

    def each(self, value_of: Callable[[str], object]) -> np.ndarray:
        """Return a value for each response, from its cell."""
        return np.array([value_of(cell) for cell in self.cells])[self.codes]

    def looked_up(self, values: Mapping[str, float]) -> np.ndarray:
        """Return each response's value by its cell, or NaN."""
        return self.each(lambda cell: values.get(cell, np.nan))

    def replaced(self, new_cell: Callable[[str], str]) -> "Answers":
        """Return the column with each cell rewritten."""
        rewritten = Answers.of(pd.Series([new_cell(cell) for cell in self.cells], dtype="str"))
        return Answers(rewritten.cells, rewritten.codes[self.codes])


def answers_in(table: pd.DataFrame, header: str) -> Answers:
    """Return a fixed-choice column's answers, worked out once for the life of the table."""
    known = _known_answers(table)
    if header not in known:
        known[header] = Answers.of(table[header])
    return known[header]


@stage()
def _known_answers(table: pd.DataFrame) -> dict[str, Answers]:
    return {}
