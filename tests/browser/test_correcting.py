"""A teacher gives a paper survey that was typed as codes its labels, and puts an unknown scale in order."""

import re

import pandas as pd
from playwright.sync_api import expect

from browsing import go, settle, upload

TABLE = pd.DataFrame(
    {
        "Q1": [1, 1, 2, 2, 2, 3, 3, 9] * 3,
        "Q2": [1, 2, 3, 3] * 6,
        "Mood": ["Meh"] * 12 + ["Wow"] * 8 + ["Ugh"] * 4,
    }
)
FILE = {"name": "paper.csv", "mimeType": "text/csv", "buffer": TABLE.to_csv(index=False).encode()}


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")
    settle(page)


def test_labels_order_and_good_end(page, server):
    upload(page, server, FILE)
    go(page, "Data")
    expect(page.get_by_text("left out of means: 9 in “Q1”. Answers: 3.")).to_be_visible()
    editor = page.locator(".st-key-editor")

    page.get_by_role("button", name="Edit question").first.click()
    enter(page, "Short name", "Pace *")
    for code, label in enumerate(["Too slow", "About right", "Too fast"], start=1):
        enter(page, f"Label for \u2060{code}", label)
    expect(editor.locator(".rp")).to_contain_text("Pace * 21 of 24 answered · mean 2.0 of 3")
    expect(editor.locator(".rp tr").nth(1)).to_have_text(re.compile(r"^\s*About right\s*9\s*43%\s*$"))
    expect(editor.get_by_role("radio", name="The middle")).to_be_checked()
    editor.get_by_role("combobox").click()
    page.get_by_role("option", name="Q2").click()
    page.keyboard.press("Escape")
    settle(page)
    editor.get_by_role("button", name="Copy to these questions").click()
    expect(page.get_by_text("Too slow < About right < Too fast")).to_have_count(2)

    settle(page)
    page.get_by_role("combobox", name="Mood").scroll_into_view_if_needed()  # a scroll would close its list
    settle(page)
    page.get_by_role("combobox", name="Mood").click()
    page.get_by_role("option", name="Rating").click()
    expect(editor.get_by_text("No mean is shown until the scale is known")).to_be_visible()
    for _ in range(2):
        editor.get_by_role("button", name="Move \u2060Ugh up").click()
        settle(page)
    enter(page, "Add a level", "Best ever")
    editor.get_by_text("High scores").click()
    expect(page.get_by_text("Ugh < Meh < Wow · scored 1 to 4 · high is good")).to_be_visible()
    page.get_by_role("tab", name="The class as a whole").click()
    expect(page.locator(".totals")).to_contain_text("Mood 24 of 24 answered · mean 2.2 of 4")
