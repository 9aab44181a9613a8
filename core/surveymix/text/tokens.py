"""A column of written answers cut into tokens.

Python sees only the distinct stretches between two spaces; Arrow does all that is done for every token.
"""

import itertools
import threading
import unicodedata
from array import array
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from surveymix.progress import Progress, unwatched
from surveymix.reading.non_answers import LONGEST, is_non_answer

if TYPE_CHECKING:
    import fugashi

END = "\x1e"  # the token that closes every answer, so that no compound or negation reaches into the next
BATCH = 4096  # answers; Arrow needs many times their size while it splits them

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー〆"
_LETTER = rf"[[\p{{L}}\p{{M}}\d]--[{UNSPACED}]]"
_RUN = rf"\d{{0,20}}[{UNSPACED}][\d{UNSPACED}]{{0,1000}}"  # bounded, since MeCab crashes on a very long text
_ADDRESS = r"(?:https?://|www\.)[!-~]+|[+._a-zA-Z0-9\-]{1,64}@[!-~]+"  # one token, and never a word
# "e-mail" and "hands-on" are one word each. Longer halves part, and join again only if the answers say so.
_HYPHENATED = rf"{_LETTER}{{1,3}}(?:-{_LETTER}+)+|{_LETTER}++-{_LETTER}{{1,3}}(?!{_LETTER})(?:-{_LETTER}+)?"
_WORD = rf"{_LETTER}+(?:['’]{_LETTER}+)*(?:\+\+|#)?"
_PIECE = regex.compile(rf"({_RUN})|({_ADDRESS}|{_HYPHENATED}|{_WORD}|[^ \t\-])", regex.V1)
# What MeCab prints for a word: as written, two levels of part of speech, inflection, lemma and base form.
_KNOWN = r"%m\t%f[0]\t%f[1]\t%f[5]\t%f[7]\t%f[10]\n"
_UNKNOWN = r"%m\t%f[0]\t%f[1]\t\t%m\t%m\n"
_KANA = r"[\p{Hiragana}\p{Katakana}]"
_ONLY_CHINESE = "[很這这們们嗎吗沒课师说为对个难习欢还时东务过]|没有|我的"
# Negative in form only: "must" and "is it not so?"
_FALSE_NEGATIVE = regex.compile(
    "(?:ないと|なくては|なくちゃ|なければ|なきゃ)(?:いけ|な[らり])(?:な|ません)|(?:では|じゃ)ない(?:か(?!ら)|でしょう|だろう)"
)

_tagging = threading.Lock()


@dataclass(frozen=True, eq=False)
class Tokens:
    """The distinct answers of one column, sorted, and their tokens end to end."""

    answers: pa.Array  # as typed
    answer_of_row: np.ndarray  # responses
    non_answer: np.ndarray  # answers, bool; these have no tokens
    distinct: list[str]  # a Japanese token carries its analysis: see words.py
    ids: np.ndarray  # tokens, as places in `distinct`
    chinese: bool

    @property
    def blank(self) -> np.ndarray:
        return np.asarray(pc.equal(self.answers, ""))


def cut_column(cells: pa.Array, chinese: bool | None = None, progress: Progress = unwatched) -> Tokens:
    """Tokenise a column. `chinese` says how to read text without kana; by default the other answers decide."""
    answers = cells.unique().sort()
    short = np.flatnonzero(pc.less_equal(pc.utf8_length(answers), LONGEST))
    non_answer = np.zeros(len(answers), bool)
    non_answer[short] = [is_non_answer(answer) for answer in answers.take(short).to_pylist()]
    chinese = _mostly_chinese(answers) if chinese is None else chinese

    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    batches = []
    for start in range(0, len(answers), BATCH):
        progress(start / len(answers))
        batch = slice(start, start + BATCH)
        batches.append(_number_tokens(pc.if_else(non_answer[batch], "", answers[batch]), numbers, chinese))
    answer_of_row = pc.index_in(cells, answers).to_numpy()
    pa.default_memory_pool().release_unused()
    return Tokens(answers, answer_of_row, non_answer, list(numbers), np.concatenate(batches), chinese)


def _number_tokens(answers: pa.Array, numbers: dict[str, int], chinese: bool) -> np.ndarray:
    end, space = pa.scalar(END, answers.type), pa.scalar(" ", answers.type)
    closed = pc.binary_join_element_wise(pc.replace_substring(answers, END, "\n"), end, space)
    stretches = pc.split_pattern(closed, " ").flatten().dictionary_encode()
    ids, ends = array("i"), array("q", [0])
    for stretch in stretches.dictionary.to_pylist():
        ids.extend(map(numbers.__getitem__, _cut(stretch, chinese)))
        ends.append(len(ids))
    by_stretch = pa.LargeListArray.from_arrays(np.asarray(ends), np.asarray(ids))
    return np.array(by_stretch.take(stretches.indices).flatten())


def _cut(stretch: str, chinese: bool) -> list[str]:
    if stretch.isascii() and stretch.isalpha():
        return [stretch]
    tokens: list[str] = []
    for unspaced, token in _PIECE.findall(unicodedata.normalize("NFKC", stretch)):
        if token:
            tokens.append(token)
        elif chinese and not regex.search(_KANA, unspaced):
            import rjieba  # here, because the import loads its dictionary

            tokens += rjieba.cut(unspaced)
        else:
            tokens += japanese_tokens(unspaced, after_noun=bool(tokens) and tokens[-1] not in "、。,.!?\n(「・")
    return tokens


def japanese_tokens(text: str, after_noun: bool) -> list[str]:
    # In "Excelも" the も is a particle, which MeCab only sees with a noun before it.
    with _tagging:
        tokens = _tagger().parse("X" * after_noun + text).split("\n")[after_noun:]
    if idiomatic := {place for idiom in _FALSE_NEGATIVE.finditer(text) for place in range(*idiom.span())}:
        surfaces = [token.partition("\t")[0] for token in tokens]
        for place, start in enumerate(itertools.accumulate(map(len, surfaces[:-1]), initial=0)):
            if start in idiomatic:
                tokens[place] = surfaces[place] + "\t*" * 5  # of no part of speech, so never counted
    return tokens


@cache
def _tagger() -> "fugashi.Tagger":
    """Return the process's one tagger: fugashi never lets go of the dictionary that a tagger has mapped."""
    import fugashi  # only Japanese text needs it

    return fugashi.Tagger(rf"-O '' -E '' -F '{_KNOWN}' -U '{_UNKNOWN}'")


def _mostly_chinese(answers: pa.Array) -> bool:
    japanese, chinese = (np.count_nonzero(pc.match_substring_regex(answers, marks)) for marks in (_KANA, _ONLY_CHINESE))
    return bool(chinese > japanese)
