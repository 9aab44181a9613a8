"""How long the Compare page takes to answer a change, from the click to the finished page, on synthetic surveys.

The whole page is run, without a browser. Themes are found beforehand, as they are once for each survey.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import surveymix
from surveymix.study.study import Study
from surveymix.study.themes import themes_in

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from visiting import Visit

# Responses, courses, questions, and the seconds allowed.
CASES = [(170, 6, 20, 0.5), (2_000, 50, 100, 5), (100_000, 50, 100, 5)]
REMARKS = [
    f"The {thing} {verdict}."
    for thing in ("lectures were", "labs were", "exams were", "slides were", "readings were")
    for verdict in ("excellent", "very helpful", "too long", "confusing")
]


def synthetic(size: int, n_courses: int, n_questions: int) -> surveymix.Source:
    """Four ratings to every choice, with real differences between the courses, and one open question."""
    rng = np.random.default_rng(0)
    course, mood = rng.integers(n_courses, size=size), rng.normal(size=size)
    table = {
        "Course": [f"Course {number + 1}" for number in course],
        "Term": rng.choice([f"{season} {year}" for year in (2022, 2023, 2024) for season in ("Spring", "Fall")], size),
    }
    for number in range(n_questions):
        score = 3.6 + rng.normal(scale=0.3, size=n_courses)[course] + 0.5 * mood + rng.normal(scale=0.8, size=size)
        level = score.round().clip(1, 5).astype(int)
        if number % 5 == 4:
            table[f"Where did you study for part {number}?"] = np.array(["Home", "Library", "Lab", "Cafe", "Train"])[
                level - 1
            ]
        else:
            table[f"How good was part {number}?" if number else "Overall rating"] = level
    table["Comments"] = [" ".join(pair) for pair in rng.choice(REMARKS, (size, 2))]
    return surveymix.Source("synthetic.csv", pd.DataFrame(table).to_csv(index=False).encode())


def seconds(change: Callable[[], object]) -> tuple[float, float]:
    start = time.perf_counter(), time.process_time()
    change()
    return time.perf_counter() - start[0], time.process_time() - start[1]


def slowest(size: int, n_courses: int, n_questions: int) -> float:
    roles = {"Course": "profile", "Term": "profile", "Comments": "text"}
    study = Study.of(surveymix.read_survey(synthetic(size, n_courses, n_questions), roles))
    themes_in(study, whole=True)
    visit = Visit(study, "compare")

    def keep_low_ratings() -> None:
        visit.desk.decide(where={"Overall rating": ("<=3",)})
        visit.run()

    changes = {
        "by term": lambda: visit.set("selectbox", "compare_by", "question:Term"),
        "a filter": keep_low_ratings,
        "by course": lambda: visit.set("selectbox", "compare_by", "question:Course"),
        "another question": lambda: visit.set("selectbox", "compare_question", "How good was part 1?"),
        "another group": lambda: visit.set("selectbox", "compare_group", "Course 2"),
        "no filter": lambda: visit.click("Show all"),
        "the overall rating": lambda: visit.tab("What goes with the overall rating"),
    }
    print(f"{size:,} responses, {n_courses} courses, {n_questions} questions")
    times = {name: seconds(change) for name, change in changes.items()}
    for name, (wall, processor) in times.items():
        print(f"  {name:<20}{wall:6.2f} s  ({processor:.2f} s of processor time)")
    return max(wall for wall, _processor in times.values())


def main() -> int:
    too_slow = [slowest(*case) > allowed for *case, allowed in CASES]
    return int(any(too_slow))


if __name__ == "__main__":
    sys.exit(main())
