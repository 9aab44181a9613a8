"""Whether the sentence vectors are the same with fewer instructions, and how fast they are computed.

    python benchmarks/encoder.py FOLDER

FOLDER holds a folder for each survey, with its survey.csv. The comparison needs a processor that has more than AVX2.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from surveymix import read_survey
from surveymix.text.corpus import corpus_of
from surveymix.text.sentence_model import model_folder, model_in

CLAUSES_EACH, MOST_BYTES = 150, 900_000


def clauses(folder):
    random = np.random.default_rng(0)
    for path in sorted(folder.glob("*/survey.csv")):
        if path.stat().st_size <= MOST_BYTES and "text" in (survey := read_survey(path)).roles.values():
            texts = corpus_of(survey).texts
            yield from (texts[place] for place in random.permutation(len(texts))[:CLAUSES_EACH])


def encode(texts, instructions):
    os.environ["ONEDNN_MAX_CPU_ISA"] = instructions
    model, start = model_in(model_folder()), time.process_time()
    vectors = model.encode(texts)
    print(f"{instructions}: {len(texts) / (time.process_time() - start):.0f} clauses a second on a core")
    return vectors


if __name__ == "__main__":
    texts = list(clauses(Path(sys.argv[1])))
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        distances = np.linalg.norm(np.subtract(*pool.map(encode, [texts] * 2, ["ALL", "AVX2"])), axis=1)
    print(f"{np.sum(distances == 0):,} of {len(texts):,} vectors are identical; mean distance {distances.mean():.3f}")
