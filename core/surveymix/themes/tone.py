"""Whether a sentence is praise, a complaint or neither."""

from collections.abc import Mapping

import numpy as np

from surveymix.text.sentence_model import load_model
from surveymix.themes.corpus import Corpus
from surveymix.themes.cues import denies, says_nothing
from surveymix.themes.edits import Purpose
from surveymix.themes.learnt import learnt_for, score
from surveymix.themes.space import Space

# All in standard deviations of the example sentences' scores.
PURPOSE_WEIGHT = 0.6
UNDECIDED, CLEAR_TONE = 0.08, 0.4
FAINT = 0.5  # a sentence that reads as a plain statement is neutral, unless its tone is stronger than this
CONTEXT_WEIGHT = 0.3  # of the mean score of the other sentences in the answer
PURPOSE_SIGNS = {"praise": 1, "complaint": -1, "either": 0}


def text_tones(space: Space) -> np.ndarray | None:
    """The corpus's texts x 2: each one's tone by itself, and its log odds of being neutral. None without the model."""
    model = load_model()
    if model is None or space.vectors is None:
        return None
    learnt = learnt_for(model)
    return space.extend(np.column_stack([score(learnt.tone, space.vectors), score(learnt.neutral, space.vectors)]))


def sentence_tones(corpus: Corpus, tones: np.ndarray | None, purposes: Mapping[str, Purpose]) -> np.ndarray:
    """A score for each row of the corpus: positive for praise, negative for a complaint, and 0 for neither.

    The question counts: "The labs" is praise under "What did you like?", and so is "Nothing" under "What could be
    better?". Without the model, it is all there is to go by.
    """
    table, says = corpus.table, corpus.ids >= 0
    asked = (
        table["question"].map({title: PURPOSE_SIGNS[purpose] for title, purpose in purposes.items()}).to_numpy(float)
    )
    is_denial = np.array([*map(denies, corpus.texts), False])[corpus.ids]
    scores = PURPOSE_WEIGHT * np.where(is_denial, -asked, asked)
    if tones is not None:
        own, neutral = tones[corpus.ids].T * says
        answer = table.groupby(["response", "question"]).ngroup().to_numpy()
        others = (np.bincount(answer, own)[answer] - own) / np.maximum(np.bincount(answer, says)[answer] - 1, 1)
        scores = scores + own + CONTEXT_WEIGHT * others
        scores[np.abs(scores) < np.where((neutral > 0) & (asked == 0), FAINT, UNDECIDED)] = 0
    declining = zip(table["text"][~says], asked[~says], strict=True)
    scores[~says] = [-sign if (denies(text) if sign > 0 else says_nothing(text)) else 0 for text, sign in declining]
    return scores
