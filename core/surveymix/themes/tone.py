"""Whether a sentence is praise, a complaint or neither."""

from collections.abc import Mapping

import numpy as np

from surveymix.text.corpus import Corpus
from surveymix.text.sentence_model import load_model
from surveymix.themes.cues import denies, is_request, says_nothing
from surveymix.themes.edits import Purpose
from surveymix.themes.learnt import learnt_for
from surveymix.themes.space import Space

# All in standard deviations of the example sentences' scores.
PURPOSE_WEIGHT, WORDING_WEIGHT = 0.6, 0.7
UNDECIDED, CLEAR_TONE = 0.08, 0.4
ALLOWANCE = 0.3  # a sentence is neutral if it is plainer than its tone is strong, by more than this
LENGTH_WEIGHT = 0.15  # of the log of the sentences in its answer, added to its plainness
CONTEXT_WEIGHT = 0.3  # of the mean score of the other sentences in the answer
PURPOSE_SIGNS = {"praise": 1, "complaint": -1, "either": 0}


def text_tones(space: Space) -> np.ndarray | None:
    """The corpus's texts x 2: each one's tone by itself, and how plain a statement it is. None without the model."""
    model = load_model()
    if model is None or space.vectors is None:
        return None
    tones = learnt_for(model).tones(space.vectors)
    # The model can miss a negation or a wish, where the wording leaves no doubt.
    complains = [
        is_request(text) or any(one.sign < 0 for one in own)
        for text, own in zip(space.texts, space.judgements, strict=True)
    ]
    tones[complains, 0] -= WORDING_WEIGHT
    return space.extend(tones)


def sentence_tones(
    corpus: Corpus, tones: np.ndarray | None, sides: np.ndarray, purposes: Mapping[str, Purpose]
) -> np.ndarray:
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
    # "It went fast" may be praise, but not in answer to what should change.
    scores -= WORDING_WEIGHT * (asked < 0) * np.append(sides.any(axis=1), False)[corpus.ids] * ~is_denial
    if tones is not None:
        own, plainness = tones[corpus.ids].T * says
        answer = table.groupby(["response", "question"]).ngroup().to_numpy()
        length = np.maximum(np.bincount(answer, says)[answer], 1)
        scores = scores + own + CONTEXT_WEIGHT * (np.bincount(answer, own)[answer] - own) / np.maximum(length - 1, 1)
        # Who writes one sentence gives a verdict. Who writes ten also describes, advises and tells a story.
        bar = plainness + LENGTH_WEIGHT * np.log(length) - ALLOWANCE
        scores[np.abs(scores) < np.maximum(bar * (asked == 0), UNDECIDED)] = 0
    declining = zip(table["text"][~says], asked[~says], strict=True)
    scores[~says] = [-sign if (denies(text) if sign > 0 else says_nothing(text)) else 0 for text, sign in declining]
    return scores
