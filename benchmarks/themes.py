"""Themes and tone against the people who coded the same answers, by Cohen's κ.

    python benchmarks/themes.py COMMENTS

COMMENTS has a folder for each set, with about.json (question, language) and comments.csv (comment, codes joined by |,
tone). If it has the peers.tsv that theme_peers.py writes, the peers' scores are shown too.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

import surveymix
from surveymix.text.sentence_model import FOLDER_VARIABLE, has_model

CLASS_SIZE, LEAST_SHARE, SPARE_THEMES, EXAMPLES = 300, 0.04, 3, 3
SIGNS = {"praise": 1, "complaint": -1}


def coded_classes(root: Path, size: int = CLASS_SIZE) -> Iterator[tuple[str, dict, pd.DataFrame]]:
    """Each set's name and description, with up to `size` of its answers at a time."""
    for path in sorted(root.glob("*/about.json")):
        table = pd.read_csv(path.with_name("comments.csv"), dtype=str, keep_default_na=False)
        for start in range(0, len(table), size):
            yield path.parent.name, json.loads(path.read_bytes()), table[start : start + size].reset_index(drop=True)


def codes_of(rows: pd.DataFrame) -> pd.DataFrame:
    """Answers x the codes that enough of them have."""
    table = rows.codes.str.get_dummies("|").drop(columns="", errors="ignore")
    return table.loc[:, table.mean() >= LEAST_SHARE].astype(bool)


def kappas(codes: np.ndarray, themes: np.ndarray) -> np.ndarray:
    """Of every code with every theme; both are answers x columns."""
    a, b = codes.mean(axis=0)[:, None], themes.mean(axis=0)
    both = codes.T.astype(float) @ themes.astype(float) / len(codes)
    return 2 * (both - a * b) / np.maximum(a + b - 2 * a * b, 1e-9)


def agreement(codes: pd.DataFrame, themes: np.ndarray) -> float:
    """The mean κ when each code takes one theme of its own. A code with none scores 0."""
    table = kappas(codes.to_numpy(), np.asarray(themes, bool))
    return table[linear_sum_assignment(-table)].sum() / len(table)


def survey_of(about: dict, rows: pd.DataFrame):
    return surveymix.read_survey(rows.comment.to_frame(about["question"]), roles={about["question"]: "text"})


def discovered(survey, codes: pd.DataFrame) -> float:
    return agreement(codes, surveymix.find_themes(survey, n_themes=codes.shape[1] + SPARE_THEMES).mentions)


def from_examples(survey, rows: pd.DataFrame, codes: pd.DataFrame) -> float:
    """The coders' own codes, each given by three answers that have few others, and scored on the rest."""
    plainest = codes.sum(axis=1).sort_values(kind="stable").index
    shown = {code: plainest[codes.loc[plainest, code]][:EXAMPLES] for code in codes}
    found = surveymix.find_themes(survey, codebook={code: list(rows.comment[own]) for code, own in shown.items()})
    rest = ~codes.index.isin(np.concatenate(list(shown.values())))
    return np.diag(kappas(codes[rest].to_numpy(), found.mentions[list(shown)][rest].to_numpy())).mean()


def tone(survey, rows: pd.DataFrame) -> float:
    """Balanced accuracy on the answers that are plainly praise or plainly complaint. A draw earns half."""
    sentences = surveymix.find_themes(survey).sentences
    leaning = sentences.tone.map(SIGNS).astype(float).groupby(sentences.response).sum()
    right = (1 + np.sign(leaning.reindex(rows.index).fillna(0)) * rows.tone.map(SIGNS)) / 2
    return right.groupby(rows.tone).mean().mean()


def after_checking(survey, codes: pd.DataFrame) -> dict[str, float]:
    """A user takes the theme nearest to each code, and answers twenty questions on it as the coders did."""
    themes, truth = surveymix.find_themes(survey, n_themes=codes.shape[1] + SPARE_THEMES), codes.to_numpy()
    matched, columns = linear_sum_assignment(-kappas(truth, themes.mentions.to_numpy()))
    names = themes.mentions.columns[columns]
    for code, name in zip(matched, names, strict=True):
        for _ in range(4):
            themes = themes.checked(name, {row: truth[row, code] for row in themes.to_check(name, 5)})
    found = themes.mentions[names].to_numpy()
    errors = np.abs(found.sum(axis=0) / truth[:, matched].sum(axis=0) - 1)
    return {"checked": np.diag(kappas(truth[:, matched], found)).sum() / truth.shape[1], "count off": np.median(errors)}


def main(root: Path) -> None:
    if not has_model():
        sys.exit("Run `surveymix get-model` first.")
    scores = []
    for name, about, rows in coded_classes(root):
        survey, codes = survey_of(about, rows), codes_of(rows)
        score = {"set": name, "tone": tone(survey, rows)}
        if codes.size:
            score |= {"examples": from_examples(survey, rows, codes), "surveymix": discovered(survey, codes)}
            score |= after_checking(survey, codes)
            with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, {FOLDER_VARIABLE: empty}):
                score["words alone"] = discovered(survey, codes)
        scores.append(score)
    table = pd.DataFrame(scores).groupby("set").mean()
    if (root / "peers.tsv").exists():
        table = table.join(pd.read_csv(root / "peers.tsv", sep="\t", index_col="set"))
    table.loc["mean"] = table.mean()
    print(table.round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
