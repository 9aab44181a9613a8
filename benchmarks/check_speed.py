"""Seconds from a key to the next person on screen while a count is checked, in Chromium.

python benchmarks/check_speed.py SURVEY
"""

import sys
import time

import numpy as np

from browsing import dashboard

ANSWERS = 20


def main(survey: str) -> None:
    with dashboard() as page:
        page.locator("input[type=file]").set_input_files(survey)
        page.get_by_role("button", name="Check the count").first.click()
        page.get_by_role("button", name="Yes").wait_for()
        page.locator("[data-test-script-state=notRunning]").wait_for()
        seconds = []
        for count in range(1, ANSWERS + 1):
            page.wait_for_timeout(500)
            start = time.perf_counter()
            page.keyboard.press("yn"[count % 2])
            page.wait_for_function(
                f"/Your answers: {count}\\b/.test(document.querySelector('[role=dialog]').innerText)"
            )
            seconds.append(time.perf_counter() - start)
    print(f"An answer takes {np.median(seconds):.2f} s, and at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1])
