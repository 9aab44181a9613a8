"""The default classifier: a self-trained linear model on each response's words and its place in many PLSI runs.

The runs need no labels and find the survey's broad topics, so that a few labels go a long way. Single words say
little until labels are many, and then take over by themselves: nothing switches from one regime to the other.
"""

import re
from collections.abc import Sequence
from itertools import product
from math import ceil

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from surveymix.models.em import EM, fold_in
from surveymix.models.records import Blocks
from surveymix.models.weighting import rarity, stack
from surveymix.progress import Progress, in_parallel
from surveymix.reading.scripts import KANJI

STATES = (4, 8, 16)
TILTS = (1 / 3, 1, 3)  # on the weight of the choices, so that some topics come from each block
STARTS = 4  # for each number of states and tilt
BETA, STEPS, FOLD_IN_STEPS = 0.85, 40, 10
TOPICS = 48
SAMPLE = 3_000  # of a larger survey, this many responses shape the runs and guess for the model

WORD_WEIGHT = 0.7  # the length of a response's tf-idf vector, against 1 for the spread of the topics
MEANING_WEIGHT = 0.8  # the spread of the sentence vectors, where there are any
PENALTY = 0.5
ROUNDS = 2
GUESS_WEIGHT = 0.3  # of the model's own guess, against a label
GUESS_SHARPNESS = 16
LEVELLING = 0.8  # the most that is taken from a category's lead over the whole survey
FEW_LABELS = 4  # a category: here the levelling is halved, and soon after it is gone
SHARPNESS = 1.5  # of the memberships, until there are labels enough to calibrate them


class Blend:
    def __init__(
        self, blocks: Blocks, terms: Sequence[str], meanings: np.ndarray | None, seed: int, progress: Progress
    ) -> None:
        words = sp.hstack([blocks.words, _kanji(blocks.words, terms)], format="csr")
        words.data = 1 + np.log(words.data)
        tilted = {tilt: stack(tilt * blocks.choices, words, blocks.choice_weight) for tilt in TILTS}
        counts = tilted[1]
        self.sampled = np.arange(blocks.size) % ceil(blocks.size / SAMPLE) == 0
        topics = _topics(list(tilted.values()), self.sampled, seed, progress)
        if meanings is not None:
            text_share = min(2 * (1 - blocks.choice_weight), 1)
            topics = np.hstack([topics, text_share * _centred(meanings)])
        self.vectors = sp.hstack([topics, WORD_WEIGHT * normalize(counts * rarity(counts))], format="csr")
        self.noise = np.random.default_rng(seed).choice(np.array([-1, 1], np.float32), blocks.size)

    def __call__(self, targets: np.ndarray) -> np.ndarray:
        labelled = targets.sum(axis=1) > 0
        guessing = self.sampled & ~labelled
        sizes = targets.sum(axis=0)
        weights = targets @ np.sqrt(sizes.mean() / sizes)  # halfway to an equal say for each category
        scores = self._regress(targets, weights)
        if not guessing.any():
            return softmax(SHARPNESS * scores, axis=1)

        def levelled(scores: np.ndarray) -> np.ndarray:
            # Among a few labels, one that lies mid-survey would win nearly everyone for its category, and the
            # least certain responses, which users are asked to label, lie just there.
            return scores - LEVELLING / (1 + (sizes.mean() / FEW_LABELS) ** 4) * scores[guessing].mean(axis=0)

        for _round in range(ROUNDS):
            guesses = np.where(labelled[:, None], targets, softmax(GUESS_SHARPNESS * levelled(scores), axis=1))
            fitted = self._regress(np.column_stack([guesses, self.noise * guessing]), weights + GUESS_WEIGHT * guessing)
            # A guess would confirm itself. The share of pure noise that the fit gives back tells by how much.
            echo = guessing[:, None] * np.mean((fitted[:, -1] * self.noise)[guessing])
            scores = (fitted[:, :-1] - echo * guesses) / (1 - echo)
        return softmax(SHARPNESS * levelled(scores), axis=1)

    def _regress(self, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
        used = weights > 0
        return Ridge(PENALTY).fit(self.vectors[used], targets[used], weights[used]).predict(self.vectors)


def _topics(matrices: list[sp.csr_array], sampled: np.ndarray, seed: int, progress: Progress) -> np.ndarray:
    """The principal components of all the runs' √P(z|d) side by side, with a total variance of 1."""

    def run(start: tuple[int, tuple[sp.csr_array, int]]) -> np.ndarray:
        number, (counts, n_states) = start
        em = EM.from_random(counts[sampled], n_states, BETA, np.random.SeedSequence([seed, number])).advance(STEPS)
        return em.memberships if sampled.all() else fold_in(counts, em.components, BETA, FOLD_IN_STEPS)

    starts = list(enumerate(product(matrices, STATES * STARTS)))
    places = np.sqrt(np.hstack(in_parallel(run, starts, progress)))
    places -= places.mean(axis=0)
    topics = places @ randomized_svd(places[sampled], TOPICS, random_state=seed)[2].T
    return topics / np.sqrt(topics.var(axis=0).sum() + 1e-6)


def _centred(meanings: np.ndarray) -> np.ndarray:
    """Return the sentence vectors centred and scaled to `MEANING_WEIGHT`. Those who wrote nothing stay at 0."""
    wrote = np.count_nonzero(meanings, axis=1) > 0
    centred = np.where(wrote[:, None], meanings - meanings[wrote].mean(axis=0), 0)
    return MEANING_WEIGHT * centred / np.sqrt(centred[wrote].var(axis=0).sum() + 1e-6)


def _kanji(words: sp.csr_array, terms: Sequence[str]) -> sp.csr_array:
    """Counts of the kanji that terms share, so that a label on 求人 also says something about 求職."""
    kanji = [dict.fromkeys(re.findall(f"[{KANJI}]", term), 1) for term in terms]
    if not (words.nnz and any(kanji)):
        return words[:, :0]
    holds = sp.csr_array(DictVectorizer(dtype=np.float32).fit_transform(kanji))
    return words @ holds[:, holds.sum(axis=0) > 1]
