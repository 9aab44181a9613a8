"""The answers to some open questions, as a table of sentences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.reading.answers import Answers
from surveymix.reading.non_answers import is_non_answer
from surveymix.reading.survey import Survey
from surveymix.text.sentences import split_clauses, split_sentences


@dataclass(frozen=True, eq=False)
class Corpus:
    """A sentence that turns at a "but" has a row for each clause."""

    table: pd.DataFrame  # response, question, text, sentence; in the order written
    texts: list[str]  # distinct and sorted, so that nothing depends on the order of the responses
    ids: np.ndarray  # rows of the table, as places in `texts`; -1 for "Nothing", "n/a" and the like
    is_answer: np.ndarray  # rows: whether the whole answer is more than that

    @cached_property
    def responses(self) -> np.ndarray:
        return self.table["response"].to_numpy()

    @cached_property
    def texts_by_row(self) -> np.ndarray:
        return self.table["text"].to_numpy()

    @cached_property
    def is_followed(self) -> np.ndarray:
        """Whether each row's sentence goes on in the next row."""
        sentence = self.table[["response", "question", "sentence"]]
        return sentence.eq(sentence.shift(-1)).all(axis="columns").to_numpy(bool)

    def rows_of(self, chosen: np.ndarray) -> np.ndarray:
        """Return the rows whose text is chosen by a mask over `texts`."""
        return np.flatnonzero(np.append(chosen, False)[self.ids])

    @stage(16)
    def asked(self, titles: tuple[str, ...]) -> np.ndarray:
        """Return which rows answer one of these questions."""
        return self.table["question"].isin(titles).to_numpy()


def corpus_of(survey: Survey) -> Corpus:
    """Return the clauses of every open question, whatever the filter. The survey must have one."""
    whole = survey.whole
    return _cached(whole.table, tuple((one.title, one.columns) for one in whole.questions if one.role == "text"))


@stage(2)
def _cached(table: pd.DataFrame, questions: tuple[tuple[str, tuple[str, ...]], ...]) -> Corpus:
    parts = [_sentences(table[column]).assign(question=title) for title, columns in questions for column in columns]
    clauses = pd.concat(parts).sort_values("response", kind="stable", ignore_index=True)
    ids, texts = pd.factorize(clauses["text"].mask(clauses["declines"]), sort=True)
    is_answer = ~clauses["is_non_answer"].to_numpy()
    return Corpus(clauses[["response", "question", "text", "sentence"]], texts.tolist(), ids, is_answer)


def _sentences(column: pd.Series) -> pd.DataFrame:
    """Each distinct answer is cut once."""
    answers = Answers.of(column)
    rows = []
    for code, answer in enumerate(answers.cells):
        is_empty = is_non_answer(answer)
        sentences = split_sentences(answer) or ([" ".join(answer.split())] if answer.strip() else [])
        for sentence in sentences:
            declines = is_empty or (len(sentences) > 1 and is_non_answer(sentence))
            rows += [(code, clause, sentence, declines, is_empty) for clause in split_clauses(sentence)]
    types = {"code": int, "text": "str", "sentence": "str", "declines": bool, "is_non_answer": bool}
    cut = pd.DataFrame(rows, columns=list(types)).astype(types)
    return pd.DataFrame({"response": np.arange(len(column)), "code": answers.codes}).merge(cut, on="code")
