"""How long a user waits, beside an earlier release: the median of three, with the two taking turns.

python benchmarks/waiting.py FOLDER EARLIER_PYTHON

EARLIER_PYTHON is the interpreter of an environment that has release 0.1.0.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from analysis_speed import resampled
from surveys import labelled_surveys

from browsing import command, dashboard

SURVEYS = ("waterloo_course_evals", "ja_fukui_tourism")
VERDICTS = "text=/Clear groups|Weak groups|One scale, cut|No real groups/"
CHOOSING_MS = 5000  # as long as choosing a file takes


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def first_screen(python: str) -> float:
    with dashboard(python=python) as page:
        page.locator("input[type=file]").wait_for(state="attached")
        return time.perf_counter() - page.started


def upload_to_verdict(path: Path, python: str) -> float:
    with dashboard(python=python) as page:
        page.locator("input[type=file]").wait_for(state="attached")
        page.wait_for_timeout(CHOOSING_MS)
        return timed(lambda: (page.set_input_files("input[type=file]", path), page.locator(VERDICTS).first.wait_for()))


def command_time(name: str, path: Path, python: str) -> float:
    return timed(partial(command, name, path, python=python))


def main() -> None:
    waits: dict[str, Callable[[str], float]] = {"Command to first screen": first_screen}
    with tempfile.TemporaryDirectory() as folder:
        for source in (source for source in labelled_surveys() if source.name in SURVEYS):
            paths = {size: Path(folder, f"{source.name}-{size}.csv") for size in (200, 10_000, 100_000)}
            for size, path in paths.items():
                rows = source.table.sample(size, random_state=1) if size == 200 else resampled(source, size, seed=1)
                rows.to_csv(path, index=False)
            waits[f"Upload to verdict, {paths[200].stem}"] = partial(upload_to_verdict, paths[200])
            for name, size in [("columns", 200), ("cluster", 10_000), ("cluster", 100_000)]:
                waits[f"{name}, {paths[size].stem}"] = partial(command_time, name, paths[size])
        for name, wait in waits.items():
            now, earlier = map(median, zip(*((wait(sys.executable), wait(sys.argv[2])) for _ in range(3)), strict=True))
            print(f"{name}: {now:.2f} s against {earlier:.2f} s, {now / earlier:.2f} of it", flush=True)


if __name__ == "__main__":
    main()
