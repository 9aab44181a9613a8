"""Redraws the two papers' tables and figures on a labelled survey, as one HTML page, and prints their numbers."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

import surveymix
from surveymix.charts import checks
from surveymix.charts.simplex import animated_simplex
from surveymix.charts.theme import FONT, glyph, plotly_config
from surveymix.evaluation.comparison import compare_classifiers, f_measure_curves
from surveymix.evaluation.sweeps import error_curves, state_curves
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features
from surveymix.models.arrangement import arrange
from surveymix.models.classifiers import METHOD_NAMES, number_categories, prepare
from surveymix.models.em import EMPath, record_path
from surveymix.models.paper import start_run
from surveymix.models.records import Settings
from surveymix.reading.columns.roles import with_roles

DRAWS = 5
STYLE = f"body {{font: 13px {FONT}; display: grid; grid-template-columns: repeat(3, 1fr)}} section {{overflow: auto}}"
Exhibit = tuple[str, pd.DataFrame | go.Figure]
Draw = tuple[Features, np.ndarray]  # a sample of the survey, and its known classes


def classification(draws: list[Draw]) -> Iterator[Exhibit]:
    found = [compare_classifiers(*draw, Settings(1, seed=seed)) for seed, draw in enumerate(draws)]
    confusions = {
        str(METHOD_NAMES[method]): pd.DataFrame(scores.confusion, scores.classes, scores.classes)
        for method, scores in found[0].items()
    }
    yield "Table 5: from each category (rows) to each (columns), first draw", pd.concat(confusions)
    errors = pd.DataFrame(
        [{str(METHOD_NAMES[method]): 100 * one.error for method, one in draw.items()} for draw in found]
    )
    yield "Table 6: classification error (%)", errors.agg(["mean", "min", "max"]).T.round(1)

    features, truth = draws[0]
    categories, codes = number_categories(truth)
    given = np.where(np.arange(len(codes)) % 2, -1, codes)
    path = prepare(features, len(categories), "plsi").em_path(given, last_step=4096, frames=7)
    yield from strip("Figure 2", path, truth)


def clustering(draws: list[Draw]) -> Iterator[Exhibit]:
    features, truth = draws[0]
    size = len(set(truth) - {""})
    settings, states = Settings(2 * size, method="plsi"), (size, size + 1, 2 * size + 1, 5 * size)

    runs = pd.concat([error_curves(*draw, settings, size, states) for draw in draws], ignore_index=True)
    is_vs = runs["method"] == "kmeans"
    table = runs[~is_vs].pivot_table("error", "n_states", "choice_weight").add_prefix("K = ", axis=0)
    table.loc["VS"] = runs["error"][is_vs].mean()
    yield "Figure 4: clustering error (%) against λ", (100 * table).round(1)
    yield "Figure 4", checks.error_by_weight_figure(runs)

    sweeps = [state_curves(*draw, settings, size) for draw in draws]
    errors, mdl = pd.concat(sweeps).groupby("n_states")["error"].mean(), sweeps[0].groupby("n_states")["mdl"].mean()
    yield "Figure 5: against K, at λ = 0.5", pd.DataFrame({"error (%)": 100 * errors, "MDL, first draw": mdl}).round(1)
    yield "Figure 5", checks.error_by_states_figure(pd.concat(sweeps))
    yield "Likelihood and MDL, first draw", checks.likelihood_figure(sweeps[0])

    for n_states in (size, size + 1):
        arranged = arrange(features, 0.5)
        path = record_path(start_run(arranged, Settings(n_states)), 1024, 6, arranged.rows, np.arange(features.size))
        yield from strip(f"Figure 6, K = {n_states}", path, truth)


def supplementary(draws: list[Draw]) -> Iterator[Exhibit]:
    means = sum(f_measure_curves(*draw, Settings(8)) for draw in draws) / len(draws)
    if "coates" not in means:
        return
    on_text = sum(f_measure_curves(*draw, Settings(8, 0))["kmeans"] for draw in draws) / len(draws)
    yield "F-measure against the number of clusters", means.assign(**{"kmeans, text alone": on_text}).T.round(2)
    curves = means[["coates"]].assign(kmeans=on_text)
    yield "The second paper's figure: k-means has the text alone", checks.f_measure_figure(curves)


def strip(title: str, path: EMPath, truth: np.ndarray) -> Iterator[Exhibit]:
    """The simplex at the paper's three steps, with each response marked by its known class."""
    classes, codes = number_categories(truth)
    key = " ".join(f"{glyph(number)} {name}" for number, name in enumerate(classes, 1))
    for step, memberships in zip(path.steps, path.memberships, strict=True):
        if step in (1, 4, path.steps[-1]):
            figure = animated_simplex([step], memberships[None], codes, range(1, len(classes) + 1))
            figure.layout.update(updatemenus=[], sliders=[], height=320, overwrite=True)
            yield f"{title}, step {step} ({key})", figure


def draw_from(path: Path, column: str, sizes: dict[str, int]) -> list[Draw]:
    survey = with_roles(surveymix.read_survey(path), {column: "profile"})
    truth = pd.Series(known_classes(survey, column))
    if missing := [name for name, size in sizes.items() if (truth == name).sum() < size]:
        raise surveymix.SurveyError(
            f"Too few responses in {missing}. The classes are {truth.value_counts().to_dict()}."
        )
    draws = []
    for seed in range(DRAWS if sizes else 1):
        parts = [truth[truth == name].sample(size, random_state=seed) for name, size in sizes.items()]
        drawn = pd.concat(parts or [truth]).sample(frac=1, random_state=seed)
        sample = replace(survey, table=survey.table.loc[drawn.index].reset_index(drop=True))
        draws.append((build_features(sample), drawn.to_numpy()))
    return draws


def class_size(text: str) -> tuple[str, int]:
    name, size = text.rsplit("=", 1)
    return name, int(size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("column", help="the column of known classes")
    parser.add_argument("sizes", nargs="*", type=class_size, metavar="CLASS=N", help="draw samples (default: all rows)")
    parser.add_argument("--out", type=Path, default=Path("papers.html"))
    arguments = parser.parse_args()
    try:
        draws = draw_from(arguments.file, arguments.column, dict(arguments.sizes))
        exhibits = [*classification(draws), *clustering(draws), *supplementary(draws)]
    except surveymix.SurveyError as error:
        parser.exit(1, f"{error}\n")
    page = [f'<!doctype html><meta charset="utf-8"><style>{STYLE}</style><script>{get_plotlyjs()}</script>']
    for title, shown in exhibits:
        if isinstance(shown, pd.DataFrame):
            print(title, shown.to_string(), "", sep="\n")
            body = shown.to_html()
        else:
            body = shown.to_html(plotly_config(), include_plotlyjs=False, full_html=False)
        page.append(f"<section><h3>{escape(title)}</h3>{body}</section>")
    arguments.out.write_text("\n".join(page), encoding="utf-8")


if __name__ == "__main__":
    main()
