"""Large surveys: whether fitting on a sample costs accuracy, and how time and memory grow. Needs Linux or macOS."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import numpy as np
from analysis_speed import CLUSTERS, SURVEYS, resampled
from simulations import grouped
from sklearn.metrics import adjusted_rand_score
from surveys import as_a_user_would, labelled_surveys

import surveymix
from surveymix.models import consensus

SIZES = (10_000, 100_000)
MOST_GROWTH, MOST_GB = 12, 2


def sampling_cost() -> None:
    for source in labelled_surveys():
        if len(source.table) <= consensus.SAMPLE:
            continue
        truth = source.table[source.about["label"]]
        found = []
        for sample in (consensus.SAMPLE, len(truth)):
            survey = as_a_user_would(source.table.drop(columns=source.about["label"]))  # a survey keeps its fits
            with patch.object(consensus, "SAMPLE", sample):
                runs = (surveymix.cluster(survey, truth.nunique(), seed=seed).labels for seed in range(2))
                found.append(np.mean([adjusted_rand_score(truth, labels) for labels in runs]))
        print(f"{source.name}, {len(survey)} rows: ARI {found[0]:.3f} from the sample, {found[1]:.3f} from everyone")


def analyse(path: Path, roles: dict[str, str]) -> tuple[float, float, np.ndarray]:
    """Seconds from the file to labels, this process's peak memory in GB, and the labels."""
    start = time.perf_counter()
    labels = surveymix.cluster(surveymix.read_survey(path, roles), CLUSTERS).labels
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, peak / (1e9 if sys.platform == "darwin" else 1e6), labels


def main() -> int:
    sampling_cost()
    missed = False
    fresh = ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1)
    fresh.submit(int).result()  # started while this process is small, since a child inherits its parent's peak
    with fresh, tempfile.TemporaryDirectory() as folder:
        for source in (source for source in labelled_surveys() if source.name in SURVEYS):
            path, costs = Path(folder, "answers.csv"), []
            for size in SIZES:
                resampled(source, size, seed=0).to_csv(path, index=False)
                megabytes = path.stat().st_size / 1e6
                costs.append(fresh.submit(analyse, path, dict.fromkeys(source.about["text"], "text")).result()[:2])
                print(f"{source.name}, {size} rows, {megabytes:.0f} MB: {costs[-1][0]:.1f} s, {costs[-1][1]:.2f} GB")
            missed |= np.divide(costs[1], costs[0]).max() > MOST_GROWTH or costs[1][1] > MOST_GB
        table, groups = grouped(CLUSTERS, seed=0, respondents=1_000_000)
        table.to_csv(path, index=False)
        seconds, peak, labels = fresh.submit(analyse, path, {}).result()
        found, megabytes = f"ARI {adjusted_rand_score(groups, labels):.3f}", path.stat().st_size / 1e6
        print(f"synthetic, {len(table)} rows, {megabytes:.0f} MB: {seconds:.1f} s, {peak:.2f} GB, {found}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
