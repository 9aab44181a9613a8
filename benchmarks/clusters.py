"""How well the default clustering recovers known groups, beside nine peers (adjusted Rand index)."""

import sys
import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
import scipy.sparse as sp
import tomotopy
from sib import SIB
from sklearn.cluster import AgglomerativeClustering, KMeans, SpectralClustering
from sklearn.decomposition import NMF, TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize
from stepmix import StepMix
from surveys import Labelled, as_a_user_would, labelled_surveys

import surveymix
from surveymix.features.build import build_features
from surveymix.models.arrangement import arrange
from surveymix.models.weighting import weighted
from surveymix.reading.survey import Survey

DRAWS, RANDOM_DRAWS = 3, 9
USUAL = ["kmeans", "ward", "lda", "lca"]
TARGETS = {"over_usual": 1.65, "over_best": 1.2, "agreement": 0.9}


def lda(counts: sp.csr_matrix, n: int, seed: int) -> np.ndarray:
    model = tomotopy.LDAModel(k=n, seed=seed)
    for row in counts:
        model.add_doc([str(j) for j in np.repeat(row.indices, row.data.astype(int))])
    model.train(300, workers=1)
    return np.array([doc.get_topic_dist().argmax() for doc in model.docs])


def peers(choices: sp.csr_matrix, words: sp.csr_matrix, n: int, seed: int) -> dict[str, np.ndarray]:
    counts = sp.hstack([choices, words, np.ones((choices.shape[0], 1))]).tocsr()  # no empty rows
    tfidf = TfidfTransformer(sublinear_tf=True).fit_transform
    both = tfidf(counts[:, :-1])
    kmeans = KMeans(n, n_init=10, random_state=seed).fit_predict
    classes = StepMix(n, measurement="binary", n_init=3, random_state=seed, verbose=0, progress_bar=0)
    spectral = SpectralClustering(n, affinity="nearest_neighbors", n_neighbors=15, random_state=seed)
    ticks = choices.toarray() if choices.nnz else np.ones((choices.shape[0], 1))
    return {
        "kmeans": kmeans(both),
        "ward": AgglomerativeClustering(n).fit_predict(tfidf(words).toarray()),
        "lda": lda(counts, n, seed),
        "lca": classes.fit(ticks).predict(ticks),
        "nmf": NMF(n, random_state=seed).fit_transform(both).argmax(axis=1),
        "lsa": kmeans(normalize(TruncatedSVD(max(10, n), random_state=seed).fit_transform(both))),
        "sib": SIB(n, n_init=10, n_jobs=1, random_state=seed).fit(counts).labels_,
        "spectral": spectral.fit_predict(both),
    }


def spectral_on_our_matrix(survey: Survey, n: int, seed: int) -> np.ndarray:
    """A peer that is given Surveymix's own reading, words and weights, and so lacks only its clustering."""
    arrangement = arrange(build_features(survey), 0.5)
    spectral = SpectralClustering(n, affinity="nearest_neighbors", n_neighbors=15, random_state=seed)
    labels = np.full(len(survey), -1)
    labels[arrangement.rows] = spectral.fit_predict(normalize(weighted(arrangement.blocks)[0]))
    return labels


def tasks(source: Labelled) -> Iterator[tuple[str, str, dict[str, int], int]]:
    """The set, name, group sizes and seed of each draw: the survey's listed tasks, then groups picked at random."""
    for sizes, seed in product(source.about["cluster_tasks"], range(DRAWS)):
        yield "listed", f"{source.name} {sum(sizes.values())}/{len(sizes)}", sizes, seed
    counts = source.table[source.about["label"]].value_counts().drop("", errors="ignore")
    counts = counts[counts >= 10]
    for seed in range(1000, 1000 + RANDOM_DRAWS):
        rng = np.random.default_rng([seed, *source.name.encode()])
        wanted = [135, 35] if seed % 3 == 0 else rng.integers(30, 110, min(rng.integers(2, 6), len(counts)))
        groups = counts.sample(len(wanted), random_state=rng).sort_values(ascending=False)
        yield "random", source.name, np.minimum(groups, sorted(wanted, reverse=True)).to_dict(), seed


def main() -> int:
    warnings.simplefilter("ignore")
    scores = []
    for source in labelled_surveys():
        for kind, task, sizes, seed in tasks(source):
            rows, truth = source.draw(sizes, seed)
            survey, n = as_a_user_would(rows), len(sizes)
            ours, again = (surveymix.cluster(survey, n, seed=s).labels for s in (seed, seed + 100))
            paper = surveymix.cluster(survey, n, n, method="plsi", seed=seed).labels
            found = {"surveymix": ours, "paper": paper} | peers(source.choices(rows), source.words(rows), n, seed)
            found["our matrix"] = spectral_on_our_matrix(survey, n, seed)
            accuracy = {name: adjusted_rand_score(truth, labels) for name, labels in found.items()}
            scores.append({"set": kind, "task": task} | accuracy | {"agreement": adjusted_rand_score(ours, again)})
    table = pd.DataFrame(scores).groupby(["set", "task"]).mean()
    mean = table.groupby("set").mean()
    best_peer = mean.drop(columns=["surveymix", "paper", "agreement", "our matrix"]).max(axis=1)
    mean = mean.assign(over_usual=mean["surveymix"] / mean[USUAL].max(axis=1), over_best=mean["surveymix"] / best_peer)
    print(table.round(2).to_string(), mean.round(3).to_string(), sep="\n\n")
    return int((mean.iloc[0][list(TARGETS)] < pd.Series(TARGETS)).any())


if __name__ == "__main__":
    sys.exit(main())
