"""How many made-up identifiers are hidden among real answers, and how much ordinary text goes with them.

    python benchmarks/masking.py COMMENTS [IDENTIFIERS.json ...] [--misses]

COMMENTS holds one folder a data set, each with a comments.csv. The identifiers and their sentences are model-written.
"""

import argparse
import json
from pathlib import Path

import pandas as pd

import surveymix
from surveymix.masking import masked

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
            shown = masked(survey)["Comments"].tolist()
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comments", type=Path)
    parser.add_argument("identifiers", type=Path, nargs="*")
    parser.add_argument("--misses", action="store_true", help="print the sentences in which something was left")
    arguments = parser.parse_args()
    for path in arguments.identifiers or sorted(Path(__file__).with_name("identifiers").glob("*.json")):
        measure(arguments.comments, path, arguments.misses)


if __name__ == "__main__":
    main()
