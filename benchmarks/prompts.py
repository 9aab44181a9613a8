"""The prompts for a language model, scored against a reader who marked the points in each answer of some classes.

    python benchmarks/prompts.py POINTS SURVEYS REPLIES

POINTS has a JSON file for each class (survey, question, rows, points), and SURVEYS a folder with each survey.csv.
REPLIES has a folder for each class, whose replies*.txt hold a line for each request: its id, a space, and the model's
reply. Requests that have none yet are written to waiting.txt there, and as sent to waiting.jsonl. Later requests
depend on earlier replies, so answer them and run this again until it prints the scores.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import cohen_kappa_score

import surveymix
from surveymix.coders.chat import UnusableReplyError, parsed
from surveymix.coders.language_model import Marked, ModelReader
from surveymix.coders.records import Marks
from surveymix.privacy.gate import gate_of

SPARE_THEMES, LEADING = 3, 5


def replayed(answers: pd.Series, folder: Path) -> Marks | None:
    """Return the model's coding, or None while requests are waiting."""
    lines = (line for path in sorted(folder.glob("replies*.txt")) for line in path.read_text("utf-8").splitlines())
    replies, waiting = dict(line.partition(" ")[::2] for line in lines), {}

    def ask(request: dict, form: type) -> object:
        key = sha256(json.dumps(request).encode()).hexdigest()[:6]
        if key not in replies:
            waiting[key] = request
            if form is not Marked:
                raise InterruptedError
            return Marked([])
        try:
            return parsed(replies[key], form)
        except msgspec.DecodeError as error:
            raise UnusableReplyError(key) from error

    survey = surveymix.read_survey(answers.to_frame(), roles={answers.name: "text"})
    assert len(survey) == len(answers)
    reader = ModelReader(surveymix.find_themes(survey), gate_of(survey))
    try:
        *_earlier, (marks, _share) = reader.steps(reader.start("recorded"), ask)
    except InterruptedError:
        marks = None
    systems = {request["messages"][0]["content"] for request in waiting.values()}
    shown = [f"SYSTEM MESSAGE OF EACH REQUEST\n{text}\n\nID AND USER MESSAGE OF EACH REQUEST" for text in systems]
    shown += [f"{key} {request['messages'][1]['content']}" for key, request in waiting.items()]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "waiting.txt").write_text("".join(f"{line}\n" for line in shown), "utf-8")
    (folder / "waiting.jsonl").write_text("".join(f"{json.dumps(one)}\n" for one in waiting.items()), "utf-8")
    print(f"{folder / 'waiting.txt'}: {len(waiting)} waiting")
    return None if waiting else marks


def scores(about: dict, marks: Marks) -> dict[str, float]:
    """Each point takes one theme of its own tone, from as many of the commonest as there are points, and three more."""
    themes = sorted(marks.themes, key=lambda one: -len(one.responses))[: len(about["points"]) + SPARE_THEMES]
    found = np.array([np.isin(np.arange(len(about["rows"])), one.responses) for one in themes])
    truth = np.array([np.isin(about["rows"], point["rows"]) for point in about["points"]])
    same_tone = np.array([[point["tone"] == one.polarity for one in themes] for point in about["points"]])
    kappas = np.array([[cohen_kappa_score(point, theme) for theme in found] for point in truth]) * same_tone
    points, matched = linear_sum_assignment(-kappas)
    shared = (truth.astype(int) @ found.T) * same_tone
    return {
        "κ": kappas[points, matched].sum() / len(truth),
        "precision": (shared.max(axis=0) / np.maximum(found.sum(axis=1), 1))[:LEADING].mean(),
        "count error": np.median(np.abs(found[matched].sum(axis=1) / truth[points].sum(axis=1) - 1)),
    }


def main(points: Path, surveys: Path, replies: Path) -> None:
    classes = {path.stem: json.loads(path.read_bytes()) for path in sorted(points.glob("*.json"))}
    coded = {}
    for name, about in classes.items():
        answers = pd.read_csv(surveys / about["survey"] / "survey.csv", dtype=str)[about["question"]]
        coded[name] = replayed(answers.loc[about["rows"]], replies / name)
    if all(coded.values()):  # not before, so that whoever answers learns nothing of the labels
        table = pd.DataFrame({name: scores(classes[name], marks) for name, marks in coded.items()}).T
        print(pd.concat([table, table.mean().to_frame("mean").T]).round(2).to_string())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
