"""Seconds for each feature through the library, the command line and the dashboard, on small and large surveys."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd
from analysis_speed import resampled
from browsing import dashboard, settle
from surveys import Labelled, labelled_surveys

import surveymix
from surveymix.evaluation import comparison, sweeps
from surveymix.features.build import build_features

LONG, WIDE = "waterloo_course_evals", "ja_localgov_opendata"
Steps = Iterator[tuple[str, Callable[[], object]]]


def library(path: Path) -> Steps:
    yield "Read CSV, with roles", lambda: surveymix.read_survey(path)
    yield "Read xlsx, with roles", lambda: surveymix.read_survey(path.with_suffix(".xlsx"))
    survey = surveymix.read_survey(path, {"Known": "profile", "Code": "ignore"})
    yield "Build G and H", lambda: build_features(survey)
    for method in ("consensus", "plsi", "coates", "kmeans"):
        yield f"Cluster: {method}", lambda method=method: surveymix.cluster(survey, 4, method=method)
    result, truth = surveymix.cluster(survey, 4), survey.table["Known"].to_numpy(str)
    yield "Verdict", lambda: result.verdict
    yield "Error against λ", lambda: sweeps.error_curves(result.features, truth, result.settings, 4)
    yield "Who moves with λ", lambda: sweeps.weight_shifts(result.features, result.settings, result.clustering)
    yield "Methods compared", lambda: comparison.compare_clusterings(result.features, truth, result.settings, 4)
    yield "Classify", lambda: surveymix.classify(survey, "Code")
    yield "Cards", result.cards
    yield "Search", lambda: surveymix.search(survey, result.features.terms[-1])
    result = replace(result, assessed=result.assessment)
    for suffix in (".html", ".docx", ".xlsx", ".csv", ".json", ".surveymix"):
        yield f"Save {suffix}", lambda suffix=suffix: result.save(path.with_name("saved" + suffix))
    yield "Reopen the project", lambda: surveymix.open_project(path.with_name("saved.surveymix"))


def command_line(path: Path) -> Steps:
    def run(*arguments: object) -> Callable[[], object]:
        command = [sys.executable, "-m", "surveymix_dashboard", *map(str, arguments)]
        return lambda: subprocess.run(command, check=True, capture_output=True)

    yield "--help", run("--help")
    yield "columns", run("columns", path)
    yield "cluster, verdict and Word", run("cluster", path, "--out", path.with_name("report.docx"))
    yield "classify", run("classify", path, "--label", "Code")


def browser(path: Path) -> Steps:
    with dashboard() as page:

        def until_new_picture(action: Callable[[], object]) -> None:
            points = "document.querySelector('.st-key-simplex_0 .js-plotly-plot')?.data?.[1].x"
            page.evaluate(f"window.before = JSON.stringify({points})")
            action()
            page.wait_for_function(f"{points} && JSON.stringify({points}) !== window.before")

        def move(slider: str) -> Callable[[], None]:
            settle(page)
            return lambda: until_new_picture(lambda: page.get_by_role("slider", name=slider).press("ArrowRight"))

        def download() -> None:
            with page.expect_download():
                page.get_by_role("button", name="Word report").click()

        page.wait_for_timeout(5000)  # as long as choosing a file takes
        yield "Upload to picture", lambda: until_new_picture(lambda: page.set_input_files("input[type=file]", path))
        yield "Then the verdict", page.get_by_text("overlap when").first.wait_for
        for slider in ("(S)", "(λ)", "(K)"):
            yield f"Move {slider[1]}", move(slider)
        page.get_by_role("link", name="Export").click()
        settle(page)
        yield "Word report", download


def write(source: Labelled, rows: pd.DataFrame, path: Path) -> None:
    known = source.table[source.about["label"]].sample(len(rows), replace=True, random_state=0).to_numpy()
    table = rows.assign(Known=known, Code=pd.Series(known[:50]))
    table.to_csv(path, index=False)
    table.to_excel(path.with_suffix(".xlsx"), index=False)


def main() -> None:
    sources = {source.name: source for source in labelled_surveys()}
    long, wide = sources[LONG], sources[WIDE]
    cases = [(long, 170), (long, 170), (long, 2_000), (long, 100_000), (wide, len(wide.table))]  # the first warms up
    seconds: dict[str, dict[tuple[str, str], float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for source, size in cases:
            rows, path = resampled(source, size, seed=0), Path(folder, "answers.csv")
            write(source, rows, path)
            for interface in (library, command_line, browser):
                for name, step in interface(path):
                    start = time.perf_counter()
                    step()
                    column = seconds.setdefault(f"{size} x {rows.shape[1]}", {})
                    column[interface.__name__, name] = time.perf_counter() - start
                    print(size, name, file=sys.stderr)
    print(pd.DataFrame(seconds).round(2).to_string())


if __name__ == "__main__":
    main()
