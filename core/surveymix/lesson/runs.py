"""The runs of the lesson. Their states are numbered alike, so that no corner or colour swaps between pictures."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp
from scipy.cluster.hierarchy import leaves_list, linkage

from surveymix.evaluation.scores import matching_order
from surveymix.lesson.records import Frame, Merge, Merging, Setup
from surveymix.lesson.sample import Sample
from surveymix.models.em import EM, spaced_steps
from surveymix.models.kmeans import cluster_kmeans
from surveymix.models.paper import STEPS
from surveymix.models.weighting import one_hot
from surveymix.progress import Progress, in_parallel

FRAME_STEPS: list[int] = sorted({*range(16), *spaced_steps(4096, 25).tolist()})  # most happens in the first few
STARTS = 100  # on clear groups only a few starts in a hundred get stuck
FEW_STARTS = 4
SEEDS_A_GROUP = 3


def random_starts(counts: sp.csr_array, n_states: int, seed: int, count: int) -> list[np.ndarray]:
    """Return `count` random tables of P(t|z)."""
    return [EM.from_random(counts, n_states, 1, one).components for one in np.random.SeedSequence(seed).spawn(count)]


def aligned_start(counts: sp.csr_array, start: np.ndarray, reference: np.ndarray, beta: float = 1) -> np.ndarray:
    """Return the start, with its states in the order that will match `reference`."""
    return start[matching_order(EM.from_components(counts, start, beta).advance(STEPS).memberships, reference)]


def best_and_rival(counts: sp.csr_array, setup: Setup, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """Return the random start that climbs highest, and the start whose end is least like that one's."""
    starts = random_starts(counts, setup.n_states, setup.seed, STARTS)
    ends = in_parallel(lambda start: EM.from_components(counts, start).advance(STEPS), starts, progress)
    best, *others = np.argsort([-end.objective() for end in ends])
    summit = ends[best].memberships

    def distance(index: int) -> float:
        memberships = ends[index].memberships
        return np.abs(memberships[:, matching_order(memberships, summit)] - summit).sum()

    return starts[best], starts[max(others, key=distance)]


def frames_of(sample: Sample, em: EM) -> list[Frame]:
    return [sample.frame(em.advance(step - em.steps)) for step in FRAME_STEPS]


def groups_for_seeding(sample: Sample, n_states: int) -> np.ndarray:
    """Responses x K: the true groups if there are K of them, otherwise soft k-means clusters."""
    if len(sample.classes) == n_states:
        return one_hot(sample.truth, n_states)
    return cluster_kmeans(replace(sample.blocks, choice_weight=0.5), n_states, seed=0)


def seeds_of(groups: np.ndarray) -> np.ndarray:
    """Responses x K, 0 or 1: the few strongest members of each group, or its first few where all are alike."""
    seeds = np.zeros_like(groups)
    np.put_along_axis(seeds, np.argsort(-groups, axis=0, kind="stable")[:SEEDS_A_GROUP], 1, axis=0)
    return seeds * (groups > 0)


def best_tempered_run(counts: sp.csr_array, setup: Setup, reference: np.ndarray) -> EM:
    """Return the best of a few tempered runs, so that what differs between two of these is not luck."""
    starts = random_starts(counts, setup.n_states, setup.seed, FEW_STARTS)
    best = max((EM.from_components(counts, start, setup.beta).advance(STEPS) for start in starts), key=EM.objective)
    order = matching_order(best.memberships, reference)
    return EM(counts, best.memberships[:, order], best.components[order], setup.beta)


def merging(sample: Sample, em: EM) -> Merging:
    """Section 3.2 of the paper: group average on the cosine of P(t|z), down to two clusters."""
    tree = linkage(em.components, "average", "cosine")
    frames, merges = [sample.frame(em)], []
    lowest_state = list(range(em.n_states))  # of each node of the tree
    for left, right, distance, _size in tree[:-1]:
        kept, joined = sorted((lowest_state[int(left)], lowest_state[int(right)]))
        lowest_state.append(kept)
        merges.append(Merge(kept, joined, 1 - distance))
        last = frames[-1]
        states = [state for state in last.states if state != joined]
        into = np.equal.outer([kept if state == joined else state for state in last.states], states)
        labels = np.where(last.labels == joined, kept, last.labels)
        frames.append(Frame(states, last.memberships @ into, labels, [], last.likelihood, sample.error(labels)))
    return Merging(frames, merges, leaves_list(tree).tolist())
