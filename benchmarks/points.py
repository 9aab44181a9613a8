"""The counts that a report prints, against a reader who marked the points made in each answer of a class.

    python benchmarks/points.py LABELS FOLDER

LABELS has a JSON file for each class: `survey` (a folder in FOLDER), `question`, the `rows` that were read, and
`points`, each with its `name`, `tone` and `rows`.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

import surveymix
from themes import SPARE_THEMES, kappas

LEADING, DROPPED, RERUNS = 5, 0.05, 3


def themes_of(answers: pd.Series, **options):
    return surveymix.find_themes(surveymix.read_survey(answers.to_frame(), roles={answers.name: "text"}), **options)


def counted(answers: pd.Series) -> pd.DataFrame:
    """Answers x (tone, theme), the commonest first."""
    themes = themes_of(answers)
    table = pd.concat({"praise": themes.praise, "complaint": themes.complaint}, axis=1).set_axis(answers.index)
    return table[table.sum().sort_values(ascending=False, kind="stable").index]


def accuracy(points: pd.DataFrame, found: pd.DataFrame) -> dict[str, float]:
    """Each point takes one count of its own tone. Precision is that of the leading counts, each with its best point."""
    found = found.iloc[:, : points.shape[1] + SPARE_THEMES]
    same_tone = np.equal.outer(*(np.array(table.columns.get_level_values(0), object) for table in (points, found)))
    marks, counts = points.to_numpy(), found.to_numpy()
    table, shared = kappas(marks, counts) * same_tone, (marks.T.astype(int) @ counts) * same_tone
    return {
        "κ": table[linear_sum_assignment(-table)].sum() / len(table),
        "precision": (shared.max(axis=0) / np.maximum(counts.sum(axis=0), 1))[:LEADING].mean(),
    }


def steadiness(answers: pd.Series, found: pd.DataFrame) -> float:
    """With a few answers left out: κ of each leading count with the one of the same name, or 0 if there is none."""
    scores = []
    for seed in range(RERUNS):
        again = counted(answers.drop(answers.sample(frac=DROPPED, random_state=seed).index))
        before = found.loc[again.index].iloc[:, :LEADING]
        after = again.reindex(columns=before.columns, fill_value=False)
        scores.append(np.diag(kappas(before.to_numpy(), after.to_numpy())).mean())
    return float(np.mean(scores))


def main(labels: Path, folder: Path) -> None:
    rows = {}
    for path in sorted(labels.glob("*.json")):
        about = json.loads(path.read_bytes())
        answers = pd.read_csv(folder / about["survey"] / "survey.csv", dtype=str)[about["question"]].loc[about["rows"]]
        marks = {(point["tone"], point["name"]): answers.index.isin(point["rows"]) for point in about["points"]}
        found = counted(answers)
        rows[path.stem] = accuracy(pd.DataFrame(marks), found) | {"steadiness": steadiness(answers, found)}
    table = pd.DataFrame(rows).T
    table.loc["mean"] = table.mean()
    print(table.round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
