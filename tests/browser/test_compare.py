"""The Compare page in a real browser, with its numbers recounted from the files."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from browsing import download, go, settle, upload

TERMS = ["Fall 2022", "Spring 2023", "Fall 2023"]


@pytest.fixture(scope="module")
def table():
    """Chemistry is rated worst, and is falling."""
    rng = np.random.default_rng(0)
    course, term = rng.choice(["Algebra", "Biology", "Chemistry"], 270), rng.integers(3, size=270)
    means = {"Overall": 4 - (course == "Chemistry") * (0.3 + 0.8 * term), "Skill (pre)": 2.5, "Skill (post)": 3.5}
    ratings = {title: rng.normal(mean, 0.8, 270).round().clip(1, 5).astype(int) for title, mean in means.items()}
    return pd.DataFrame({"Course": course, "Term": np.array(TERMS)[term], **ratings})


def drawn(image):
    """The ends of each interval in a chart's picture, and the centre of each dot."""
    svg = ElementTree.fromstring(b64decode(image.get_attribute("src").partition(",")[2]).strip())
    intervals, dots = (
        [np.array(re.findall(r"([\d.]+) ([\d.]+)", one.get("d")), float) for one in svg.findall(path)]
        for path in ("{*}path[@stroke-width='0.6']", "{*}g/{*}path")
    )
    return intervals, [corners.mean(axis=0) for corners in dots]


def test_which_course_is_worst_and_whether_it_is_getting_better(page, server, table, tmp_path):
    table.to_csv(tmp_path / "answers.csv", index=False)
    upload(page, server, tmp_path / "answers.csv")
    go(page, "Compare")
    own = table[table.Course == "Chemistry"]
    expect(
        page.get_by_text(f"the lowest is “Chemistry” ({own.Overall.mean():.2f} of 5, n = {len(own)})")
    ).to_be_visible()
    closer = page.locator(".st-key-one_group")
    expect(closer.get_by_text("“Overall” has fallen over time").first).to_be_visible()
    means = own.groupby("Term").Overall.mean()[TERMS]
    expect(closer.locator(".rp-labels > span")).to_contain_text(TERMS)
    expect(closer.locator(".rp-labels small")).to_contain_text([f"{mean:.1f}" for mean in means])
    heights = [dot[1] for dot in drawn(closer.locator("figure img"))[1]]
    assert len(heights) == 3 and heights == sorted(set(heights))
    for chart, along in ("td img", 0), ("figure img", 1):
        intervals, dots = drawn(page.locator(chart).first)
        assert min(intervals[0][:, along]) < dots[0][along] < max(intervals[0][:, along])

    sheets = pd.read_excel(download(page.locator("body"), "Tables for Excel", tmp_path), None, engine="openpyxl")
    assert "Chemistry" in set(sheets["Clear differences"]["Group"])

    page.get_by_role("tab", name="Before and after").click()
    expect(page.get_by_text(f"“Skill” rose from {table['Skill (pre)'].mean():.1f} of 5 before")).to_be_visible()
    page.get_by_text("Correct the pairs").click()
    page.get_by_role("button", name="Remove").click()
    settle(page)
    expect(page.get_by_text("No two questions read as a before and an after")).to_be_visible()


def test_two_files_show_what_changed(page, server, table, tmp_path):
    own = table[table.Course == "Chemistry"]
    for term in (TERMS[0], TERMS[2]):
        own[own.Term == term].iloc[:, 2:].to_csv(tmp_path / f"{term}.csv", index=False)
    upload(page, server, tmp_path / "Fall 2023.csv", tmp_path / "Fall 2022.csv")
    fall = f"“Overall” fell from {own.Overall[own.Term == TERMS[0]].mean():.1f} of 5 in “Fall 2022"
    expect(page.get_by_text(fall).first).to_be_visible()
