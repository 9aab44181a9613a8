"""Seconds for each feature through the library, the command line and the dashboard, on small and large surveys."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from analysis_speed import resampled
from surveys import labelled_surveys

import surveymix
from browsing import command, dashboard, settle

CASES = [("omscs_course_reviews", 170), ("waterloo_course_evals", 170), ("ja_fukui_tourism", 100_000)]
Steps = Iterator[tuple[str, Callable[[], object]]]


def library(path: Path) -> Steps:
    yield "Read", lambda: surveymix.read_survey(path)
    survey = surveymix.read_survey(path, {"Known": "profile", "Code": "ignore"})
    yield "Cluster, with the verdict", lambda: surveymix.cluster(survey).verdict
    yield "Themes", lambda: surveymix.find_themes(survey)
    yield "Compare", lambda: surveymix.compare(survey, "Known")
    yield "Mask", lambda: surveymix.masked(survey)
    yield "Classify", lambda: surveymix.classify(survey, "Code")
    yield "Search", lambda: surveymix.search(survey, " ".join(survey.table.iloc[0]))
    report = surveymix.report(survey)
    for suffix in (".docx", ".xlsx", ".surveymix"):
        yield f"Save {suffix}", partial(report.save, path.with_name("saved" + suffix))
    yield "Reopen the project", lambda: surveymix.open_project(path.with_name("saved.surveymix"))


def command_line(path: Path) -> Steps:
    yield "themes", partial(command, "themes", path)
    yield "report", partial(command, "report", path, "--out", path.with_name("report.docx"))


def browser(path: Path) -> Steps:
    with dashboard() as page:

        def until_idle(action: Callable[[], object]) -> Callable[[], None]:
            def step() -> None:
                page.evaluate("window.ran = false")
                action()
                page.wait_for_function("""() => {
                    const idle = document.querySelector('[data-test-script-state=notRunning]');
                    return (window.ran ||= !idle) && idle;
                }""")

            settle(page)
            return step

        def ratings() -> None:
            page.set_input_files("input[type=file]", path)
            page.locator(".st-key-part_ratings > *").first.wait_for()

        def download() -> None:
            with page.expect_download():
                page.get_by_role("button", name="Word report").click()

        page.wait_for_timeout(5000)  # as long as choosing a file takes
        yield "Upload to ratings", ratings
        yield "Then the whole Summary", page.locator("[data-test-script-state=notRunning]").wait_for
        yield "Word report", download
        for name in ("Themes", "Compare", "Clusters"):
            yield f"Open {name}", until_idle(page.get_by_role("link", name=name).first.click)
        for slider in ("(S)", "(λ)"):
            yield f"Move {slider[1]}", until_idle(partial(page.get_by_role("slider", name=slider).press, "ArrowRight"))


def main() -> None:
    sources = {source.name: source for source in labelled_surveys()}
    seconds: dict[str, dict[tuple[str, str], float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, size in CASES:  # the first warms the library up
            source, path = sources[name], Path(folder, "answers.csv")
            is_sample = size <= len(source.table)
            rows = source.table.sample(size, random_state=1) if is_sample else resampled(source, size, seed=1)
            known = source.table[source.about["label"]].sample(size, replace=True, random_state=0).to_numpy()
            rows = rows.drop(columns=source.about["label"], errors="ignore").reset_index(drop=True)
            rows.assign(Known=known, Code=pd.Series(known[:50])).to_csv(path, index=False)
            for interface in (library, command_line, browser):
                for feature, step in interface(path):
                    start = time.perf_counter()
                    step()
                    taken = time.perf_counter() - start
                    seconds.setdefault(f"{name} {size}", {})[interface.__name__, feature] = taken
                    print(name, size, feature, f"{taken:.2f}", file=sys.stderr)
    print(pd.DataFrame(seconds).round(2).to_string())


if __name__ == "__main__":
    main()
