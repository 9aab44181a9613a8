"""A whole faculty in one run: how often a course is flagged, and the time and memory that its reports take.

Usage: faculty.py flags, or faculty.py FOLDER COURSES SIZE [whole | per | faculty]. The comments are real ones from the
surveys in FOLDER, and "none" gives none. Run each kind in a process of its own, so that none finds another's work done.
"""

import resource
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

import surveymix
from surveymix.faculty.standing import flags_of
from surveymix.study.faculty import faculty_of
from surveymix.study.study import Study

OVERALL, DRAWS = "Overall satisfaction (1-5)", 100


def ratings(rng: np.random.Generator, course: np.ndarray, means: np.ndarray) -> pd.DataFrame:
    """Return ten ratings that go together, each with a standard deviation of about one before rounding."""
    mood = means + 0.7 * rng.normal(size=len(course))
    titles = [*(f"Aspect {letter} of the teaching was good (1-5)" for letter in "ABCDEFGHI"), OVERALL]
    scores = {title: (mood + 0.7 * rng.normal(size=len(course))).round().clip(1, 5).astype(int) for title in titles}
    names = {"Course": [f"C{one:03}" for one in course], "Department": [f"School {one % 10}" for one in course]}
    return pd.DataFrame(names | scores)


def flags() -> None:
    rng = np.random.default_rng(1)
    for fall in 0.8, 1.0:
        false, found = [], []
        for _draw in range(DRAWS):
            course = np.repeat(np.arange(301), [25, *rng.choice([5, 8, 12, 25, 60, 120], 300)])
            survey = surveymix.read_survey(ratings(rng, course, 4.0 - fall * (course == 0)))
            flagged = flags_of(faculty_of(Study.of(survey)), OVERALL)
            found.append(any(one.name == "C000" and not flag.is_good for one, flag in flagged.items()))
            false.append(len(flagged) - found[-1])
        print(
            f"{np.mean(false):.2f} of 300 equal courses flagged; one of 25 that is {fall} lower: {np.mean(found):.0%}"
        )


def speed(folder: str, n_courses: int, size: int, kind: str) -> None:
    rng, course = np.random.default_rng(0), np.repeat(np.arange(n_courses), size)
    table = ratings(rng, course, rng.normal(4, 0.35, n_courses)[course])
    for title, column in [("What was done well?", -6), ("What could be improved?", -5)] * (folder != "none"):
        real = pd.read_csv(Path(folder) / "waterloo_course_evals" / "survey.csv", dtype=str, keep_default_na=False)
        # The ending makes every answer a text of its own, so that none is encoded for free.
        answers = rng.choice(real.iloc[:, column].str.rstrip(".!"), len(table))
        table[title] = [answer and f"{answer} in {one}" for answer, one in zip(answers, course, strict=True)]
    started, cpu = time.perf_counter(), time.process_time()
    survey = surveymix.read_survey(table)
    if kind == "faculty":
        surveymix.faculty_report(survey).export(".zip")
    else:
        surveymix.report(survey, per="Course").export(".zip" if kind == "per" else ".docx")
    wall, cpu, peak = time.perf_counter() - started, time.process_time() - cpu, resource.getrusage(resource.RUSAGE_SELF)
    print(f"{kind}, {n_courses} courses of {size}: {wall:.0f} s, {cpu:.1f} s of CPU, {peak.ru_maxrss / 2**20:.2f} GB")


if __name__ == "__main__":
    flags() if sys.argv[1] == "flags" else speed(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
