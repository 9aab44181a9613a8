"""How many made-up identifiers are hidden among real answers, and how much ordinary text goes with them.

    python benchmarks/masking.py COMMENTS [IDENTIFIERS.json ...] [--misses | --speed]

COMMENTS holds one folder a data set, each with a comments.csv. The identifiers and their sentences are model-written.
"""

import argparse
import json
import time
from pathlib import Path

import pandas as pd

import surveymix
from surveymix.privacy.gate import gate_of

ORDINARY = {"en": ["teachers_integrity", "opinions_uniform", "opinions_homeschool"], "ja": ["hotel_ja"]}
ANSWERS = 400  # ordinary ones in each survey


def is_gone(value: str, text: str) -> bool:
    parts = [part for part in value.replace("-", " ").split() if len(part) > 3] or [value]
    return not any(part in text for part in parts)


def measure(comments: Path, identifiers: Path, show_misses: bool) -> None:
    hidden, touched = [], []
    for language, kinds in json.loads(identifiers.read_text("utf-8")).items():
        tables = (pd.read_csv(comments / name / "comments.csv", dtype=str) for name in ORDINARY[language])
        ordinary = pd.concat(tables).comment.sample(ANSWERS, random_state=0).tolist()
        for kind, made_up in kinds.items():
            # Each identifier turns up once, so that no column and no other answer gives it away.
            sentences, values = made_up["sentences"], made_up["values"]
            planted = [sentences[place % len(sentences)].format(value) for place, value in enumerate(values)]
            survey = surveymix.read_survey(pd.DataFrame({"Comments": planted + ordinary}), {"Comments": "text"})
            shown = survey.table["Comments"].map(gate_of(survey).text).tolist()  # concerns.py measures the rest
            missed = [text for value, text in zip(values, shown, strict=False) if not is_gone(value, text)]
            hidden += [is_gone(value, text) for value, text in zip(values, shown, strict=False)]
            touched += ["[***]" in text for text in shown[len(planted) :]]
            print(
                f"  {language}, {kind}: {len(values) - len(missed)} of {len(values)}",
                *missed if show_misses else (),
                sep="\n      ",
            )
    print(
        f"{identifiers.name}: {sum(hidden)} of {len(hidden)} hidden ({sum(hidden) / len(hidden):.1%}); "
        f"{sum(touched) / len(touched):.1%} of ordinary answers touched"
    )


def time_gate(comments: Path) -> None:
    """A report waits for the survey's names to be learnt. Masking every answer is needed only for the appendix."""
    for language, names in ORDINARY.items():
        written = pd.concat(pd.read_csv(comments / name / "comments.csv", dtype=str) for name in names).comment.str[
            :100
        ]
        written = written.dropna()
        for size in (10, 200, 100_000):  # the first loads the dictionaries
            first, second = (written.sample(size, replace=True, random_state=seed).to_numpy() for seed in (0, 1))
            survey = surveymix.read_survey(pd.DataFrame({"Comments": first + " " + second}), {"Comments": "text"})
            start = time.process_time()
            gate = gate_of(survey)
            gate.text("")
            learnt = time.process_time()
            survey.table["Comments"].map(gate.text)
            learning, masking = learnt - start, time.process_time() - learnt
            print(f"{language}, {size:,} responses: {learning:.2f} s to learn, {masking:.2f} s to mask all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comments", type=Path)
    parser.add_argument("identifiers", type=Path, nargs="*")
    parser.add_argument("--misses", action="store_true", help="print the sentences in which something was left")
    parser.add_argument("--speed", action="store_true", help="measure processor time instead")
    arguments = parser.parse_args()
    if arguments.speed:
        time_gate(arguments.comments)
        return
    for path in arguments.identifiers or sorted(Path(__file__).with_name("identifiers").glob("*.json")):
        measure(arguments.comments, path, arguments.misses)


if __name__ == "__main__":
    main()
