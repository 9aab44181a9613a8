"""The words of some clauses, and how surely each names a subject, as "homework" does and "great" does not."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import scipy.sparse as sp

from surveymix.features.records import WordLists
from surveymix.text.classifier import Classifier, learn
from surveymix.text.glossary import Glossary, compile_glossary, revise
from surveymix.text.sentence_model import SentenceModel
from surveymix.text.spans import NOT
from surveymix.text.stream import read_text
from surveymix.text.tokens import cut_column
from surveymix.word_lists import load_list

FILLER_WEIGHT = 0.05
STEEPNESS = 4


def glossary_of(texts: Sequence[str], word_lists: WordLists) -> Glossary:
    """Return the words of some texts, under the user's word lists."""
    text = read_text([cut_column(pa.array(texts, pa.large_string()))])
    return revise(compile_glossary(text, word_lists.phrases), word_lists.drop, word_lists.synonyms)


def words_used(glossary: Glossary) -> sp.csr_array:
    """Return texts x words, 0 or 1. A text that uses a compound uses its parts."""
    return (glossary.total + glossary.total @ glossary.parts()).sign().astype(np.float32)


def subject_weights(
    glossary: Glossary, words: np.ndarray, vectors: np.ndarray | None, model: SentenceModel | None
) -> np.ndarray:
    """Return a weight from 0 to 1 for some of a glossary's words, given their vectors."""
    weights = np.ones(len(words), np.float32)
    if model and vectors is not None:
        filler, subject = _classifier(model).scores([glossary.names[word] for word in words], vectors).T
        weights = 1 / (1 + np.exp(STEEPNESS * (filler - subject)))
    negated = [word for key, word in glossary.by_key.items() if key.startswith(NOT)]
    weights[np.isin(words, negated)] /= 2  # their vectors are alike, and would make a topic of "not"
    fillers = [glossary.by_key.get(word, glossary.by_spelling.get(word, -1)) for word in _examples()["filler"]]
    weights[np.isin(words, fillers)] = FILLER_WEIGHT
    return weights


def _examples() -> dict[str, list[str]]:
    return {label: words.split() for label, words in load_list(__file__).items()}


@cache
def _classifier(model: SentenceModel) -> Classifier:
    examples = {word: {label} for label, words in _examples().items() for word in words}
    return learn(examples, model.encode(list(examples)))
