"""How long themes take, for a class and for 100,000 responses, beside the encoder that BERTopic uses.

    python benchmarks/theme_speed.py COMMENTS [--peer PYTHON] [--language ja]

COMMENTS is the folder that benchmarks/themes.py takes. Surveys are put together from its real sentences. PYTHON is an
interpreter that has sentence-transformers.
"""

import argparse
import json
import multiprocessing
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

import surveymix
from surveymix.study.study import Study
from surveymix.study.themes import edited, themes_for, with_number
from surveymix.text.sentence_model import REPOSITORY, has_model
from surveymix.text.sentences import split_sentences
from surveymix.themes import editing

ASKED = ("Comments",)
PEER = f"""
import json, sys, time
started = time.perf_counter()
from sentence_transformers import SentenceTransformer
model, sentences = SentenceTransformer({REPOSITORY!r}, device="cpu"), json.load(sys.stdin)
model.encode(["warm up"])
loaded = time.perf_counter()
model.encode(sentences)
print(json.dumps([loaded - started, time.perf_counter() - loaded]))
"""


def real_sentences(folder: Path, language: str) -> list[str]:
    """Distinct, and in a seeded random order."""
    sets = [
        path for path in sorted(folder.glob("*/about.json")) if json.loads(path.read_bytes())["language"] == language
    ]
    answers = pd.concat(pd.read_csv(path.with_name("comments.csv"), dtype=str).comment.dropna() for path in sets)
    return (
        np.random.default_rng(0)
        .permutation(sorted({one for text in answers for one in split_sentences(text)}))
        .tolist()
    )


def study_of(answers: list[str]) -> Study:
    return Study(surveymix.read_survey(pd.DataFrame({ASKED[0]: answers}), roles={ASKED[0]: "text"}))


def seconds(work) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def one_class(sentences: list[str], peer: str | None) -> None:
    def class_of(own: list[str]) -> Study:
        return study_of(["\n".join(own[start : start + 5]) for start in range(0, 1_000, 5)])

    first = class_of(sentences[:1_000])
    print(f"200 answers, 1,000 sentences: {seconds(lambda: themes_for(first, ASKED)):.1f} s with imports and loading")
    study = class_of(sentences[:1_000])
    ours = seconds(lambda: themes_for(study, ASKED))
    print(f"  {ours:.1f} s once loaded")
    one, other = themes_for(study, ASKED).themes[:2]
    edits = {
        "rename": lambda: edited(study, ASKED, editing.rename, one.name, "Renamed"),
        "merge": lambda: edited(study, ASKED, editing.merge, one.name, other.name),
        "split": lambda: edited(study, ASKED, editing.split, one.name),
        "delete": lambda: edited(study, ASKED, editing.delete, one.name),
        "move": lambda: edited(study, ASKED, editing.move, sentences[:1], other.name),
        "add": lambda: edited(study, ASKED, editing.add, "Noise", ["It was noisy", "騒音"]),
        "broader": lambda: with_number(study, ASKED, 12),
        "check": lambda: study.decide(themes=themes_for(study, ASKED).checked(one.name, {0: True}).edits),
    }
    for name, edit in edits.items():
        print(f"  {name}: {seconds(lambda edit=edit: themes_for(edit(), ASKED)):.2f} s")
    if peer:
        run = subprocess.run(
            [peer, "-c", PEER], input=json.dumps(sentences[:1_000]).encode(), stdout=subprocess.PIPE, check=True
        )
        loading, encoding = json.loads(run.stdout.splitlines()[-1])
        print(f"Peer's encoder alone: {encoding:.1f} s ({encoding / ours:.1f} times), after {loading:.1f} s to load")


def large(sentences: list[str], size: int) -> None:
    """Answers of one to three sentences, each spliced from halves of two real ones, so that hardly any repeats."""
    rng = np.random.default_rng(0)

    def spliced() -> str:
        first, second = (sentences[place] for place in rng.integers(len(sentences), size=2))
        if " " not in first:
            return first[: len(first) // 2] + second[len(second) // 2 :]
        head, tail = first.split(), second.split()
        return " ".join(head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :])

    study = study_of(["\n".join(spliced() for _ in range(count)) for count in rng.integers(1, 4, size)])
    taken = seconds(lambda: themes_for(study, ASKED))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    print(f"{size:,} answers, {len(themes_for(study, ASKED).sentences):,} sentences: {taken:.0f} s, {peak:.1f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("comments", type=Path)
    parser.add_argument("--peer")
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    if not has_model():
        sys.exit("Run `surveymix get-model` first.")
    pool = real_sentences(arguments.comments, arguments.language)
    for target, last in ((one_class, arguments.peer), (large, 100_000)):
        process = multiprocessing.get_context("spawn").Process(target=target, args=(pool, last))
        process.start()
        process.join()
