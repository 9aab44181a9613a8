"""How many confidential sentences are found, and how many real answers are touched.

    python benchmarks/concerns.py [FOLDER ...] [--rows N] [--show]

The sentences in confidential/ are model-written, and none is among the examples. Each FOLDER holds one
folder a survey, laid out as docs/benchmarks.md describes. Rows at odd places are drawn, since some at even places set
the thresholds. Set SURVEYMIX_MODEL to an empty folder to measure without the sentence model.
"""

import argparse
import json
import tomllib
from pathlib import Path

import pandas as pd

import surveymix
from surveymix.privacy.concerns import concerns_of

FILLER = {"en": "The slides were clear. ", "ja": "資料は見やすかったです。"}


def withheld(answers: list[str]) -> int:
    survey = surveymix.read_survey(pd.DataFrame({"Comments": answers}), {"Comments": "text"})
    return concerns_of(survey)["response"].nunique()


def measure_examples(path: Path) -> None:
    """Count each answer alone, and again at the end of a long one."""
    alone = buried = total = 0
    for language, kinds in tomllib.loads(path.read_text("utf-8")).items():
        for kind, lines in kinds.items():
            answers = lines.strip().splitlines()
            print(f"{language}, {kind}: {(count := withheld(answers))} of {len(answers)} withheld")
            if kind != "ordinary":
                alone, total = alone + count, total + len(answers)
                buried += withheld([FILLER[language] * 7 + answer for answer in answers])
    print(
        f"Of {total} confidential answers, {alone / total:.1%} found; {buried / total:.1%} after seven other sentences"
    )


def open_answers(folder: Path) -> pd.DataFrame:
    table = pd.read_csv(next(folder.glob("*.csv")), dtype=str, keep_default_na=False)
    is_survey = (folder / "survey.csv").exists()
    return table[json.loads((folder / "about.json").read_text("utf-8"))["text"] if is_survey else ["comment"]]


def measure_survey(folder: Path, most_rows: int, show: bool) -> None:
    table = open_answers(folder).iloc[1::2]
    table = table.sample(min(most_rows, len(table)), random_state=0)
    found = concerns_of(surveymix.read_survey(table, dict.fromkeys(table, "text")))
    touched, answers = len(found.drop_duplicates(["response", "question"])), (table.map(str.strip) != "").sum().sum()
    print(f"{folder.name}: {touched} of {answers} answers touched ({touched / answers:.1%})", flush=True)
    for row in found.itertuples() if show else ():
        print(f"    {row.kind}: {row.sentence[:200]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--rows", type=int, default=400, help="the most rows to draw from a survey")
    parser.add_argument("--show", action="store_true", help="print the real sentences that are withheld")
    arguments = parser.parse_args()
    for path in sorted(Path(__file__).with_name("confidential").glob("*.toml")):
        print(path.name)
        measure_examples(path)
    for about in sorted(about for folder in arguments.folders for about in folder.rglob("about.json")):
        measure_survey(about.parent, arguments.rows, arguments.show)


if __name__ == "__main__":
    main()
