"""How long a user waits, beside an earlier release: the median of three runs, with the two taking turns.

python benchmarks/waiting.py FOLDER EARLIER_PYTHON

EARLIER_PYTHON is the interpreter of an environment that has the release before this one.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from surveys import labelled_surveys

from browsing import command, dashboard

REPORTS = {"philosophy_seminar_evals": 195, "omscs_course_reviews": 1_300, "ja_fukui_tourism": 500}  # responses at most


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def first_screen(python: str) -> float:
    with dashboard(python=python) as page:
        page.locator("input[type=file]").wait_for(state="attached")
        return time.perf_counter() - page.started


def report_time(path: Path, python: str) -> float:
    return timed(partial(command, "report", path, "--out", path.with_suffix(".docx"), python=python))


def main() -> None:
    waits: dict[str, Callable[[str], float]] = {"Command to first screen": first_screen}
    with tempfile.TemporaryDirectory() as folder:
        for source in (source for source in labelled_surveys() if source.name in REPORTS):
            rows, path = (
                source.table.sample(frac=1, random_state=1)[: REPORTS[source.name]],
                Path(folder, f"{source.name}.csv"),
            )
            rows.to_csv(path, index=False)
            waits[f"Word report, {source.name}, {len(rows)} responses"] = partial(report_time, path)
        for name, wait in waits.items():
            now, earlier = map(median, zip(*((wait(sys.executable), wait(sys.argv[2])) for _ in range(3)), strict=True))
            print(f"{name}: {now:.2f} s against {earlier:.2f} s, {now / earlier:.2f} of it", flush=True)


if __name__ == "__main__":
    main()
