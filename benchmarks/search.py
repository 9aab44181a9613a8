"""Which search model ranks best, on labelled surveys: python benchmarks/search.py FOLDER

like    the share of the 10 responses most like a given one that are of its known group
topic   the same for a query of three words from a response, that response left out
source  the reciprocal rank of that response itself, among the first 10
"""

from typing import get_args

import numpy as np
import pandas as pd
from surveys import as_a_user_would, labelled_surveys

from surveymix.features.build import build_features
from surveymix.retrieval.search import Model, SearchIndex
from surveymix.text.sentence_model import has_model

RESPONSES, QUERIES, QUERY_WORDS, TOP = 400, 100, 3, 10


def main() -> None:
    scores = []
    for source in labelled_surveys():
        table = source.table.sample(min(RESPONSES, len(source.table)), random_state=1)
        truth = table[source.about["label"]].to_numpy()
        columns = source.about["text"]
        survey = as_a_user_would(table, dict.fromkeys(columns, "text"))
        features = build_features(survey)
        chance = np.random.default_rng(0)
        asked = chance.permutation(np.flatnonzero(np.diff(features.words.indptr) >= QUERY_WORDS))[:QUERIES]
        terms = np.array(features.terms)
        queries = [
            ", ".join(chance.choice(terms[features.words[[row]].indices], QUERY_WORDS, replace=False)) for row in asked
        ]
        for model in [*get_args(Model), *(["vector + meaning"] if has_model() else [])]:
            index = SearchIndex(features, model.split()[0])
            for row, query in zip(asked, queries, strict=True):
                alike = index.like(row, survey=survey if "meaning" in model else None).rows[:TOP]
                found = index.query(query).rows[: TOP + 1].tolist()
                others = [other for other in found if other != row][:TOP]
                scores.append(
                    {
                        "survey": source.name,
                        "model": model,
                        "like": np.sum(truth[alike] == truth[row]) / TOP,
                        "topic": np.sum(truth[others] == truth[row]) / TOP,
                        "source": 1 / (found.index(row) + 1) if row in found[:TOP] else 0,
                    }
                )
    by_survey = pd.DataFrame(scores).groupby(["survey", "model"]).mean()
    print(by_survey.unstack().round(2).to_string(), end="\n\n")
    overall = by_survey.groupby("model").mean()
    print(overall.assign(mean=overall.mean(axis=1)).round(3).to_string())


if __name__ == "__main__":
    main()
