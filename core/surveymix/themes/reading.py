"""All that is computed from the answers alone, once. Edits start from here, and so show at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.records import WordLists
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.corpus import Corpus, read_corpus
from surveymix.themes.cues import sides_taken
from surveymix.themes.space import Space
from surveymix.themes.tone import text_tones


@dataclass(frozen=True, eq=False)
class Reading:
    """Some open questions' sentences, with their points and their tone."""

    corpus: Corpus
    space: Space | None  # None if nobody wrote a sentence

    @cached_property
    def sides(self) -> np.ndarray:
        """The corpus's texts x qualities: the side that each takes."""
        return self.space.sides_of(self.corpus.texts) if self.space else sides_taken([])

    @cached_property
    def tones(self) -> np.ndarray | None:
        """The corpus's texts x (tone, odds of being neutral); None without the model."""
        return text_tones(self.space) if self.space else None

    @cached_property
    def sample_rows(self) -> np.ndarray:
        """For each of the corpus's texts, its row in the space, or -1."""
        rows = np.full(len(self.corpus.texts), -1)
        if self.space:
            rows[self.space.sample] = np.arange(len(self.space.sample))
        return rows

    @cached_property
    def rare_words(self) -> np.ndarray:
        """For each text, how many of its words no other has: typing errors, and details of one person's own."""
        if self.space is None:
            return np.zeros(0)
        text = self.space.glossary.text
        is_rare = np.bincount(text.ids)[text.ids] == 1
        return np.bincount(text.answer_at(np.flatnonzero(is_rare)), minlength=len(text.ends))[text.answer_of_row[0]]

    @cached_property
    def writers(self) -> sp.csr_array:
        """Those who wrote x the corpus's texts."""
        corpus = self.corpus
        rows = np.flatnonzero(corpus.ids >= 0)
        shape = len(corpus.wrote), len(corpus.texts)
        table = sp.csr_array((np.ones(len(rows), np.float32), (corpus.responses[rows], corpus.ids[rows])), shape=shape)
        return table[corpus.wrote]


@stage(size=8)
def read_answers(
    survey: Survey,
    titles: tuple[str, ...],
    word_lists: WordLists,
    seed: int,
    with_model: bool,
    *,
    progress: Progress = unwatched,
) -> Reading:
    """`with_model` is part of the key, so that fetching the model takes effect at once."""
    corpus = read_corpus(survey, titles)
    if not corpus.texts:
        return Reading(corpus, None)
    return Reading(corpus, Space(survey, corpus, word_lists, seed, with_model, progress))
