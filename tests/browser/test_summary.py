"""From an upload to a Word report in the user's own words."""

import docx
import pandas as pd
from playwright.sync_api import expect

from browsing import download, settle, upload
from drawing import random_table


def test_an_upload_lands_on_the_first_page_and_her_last_keystroke_reaches_the_report(page, server, tmp_path):
    table = random_table(0, 120)
    table.to_csv(path := tmp_path / "answers.csv", index=False)
    upload(page, server, path)
    mean = pd.to_numeric(table["Overall satisfaction"]).mean()
    expect(page.get_by_text(f"“Overall satisfaction” averaged {mean:.1f} of 5")).to_be_visible()

    page.locator(".st-key-part_complaints").get_by_role("button", name="Evidence").first.click()
    expect(page.get_by_role("button", name="Open this theme")).to_be_visible()

    page.get_by_text("Edit", exact=True).click()
    page.get_by_role("textbox", name="Title").fill("Spring review")
    page.get_by_role("textbox", name="Finding").first.fill("All was well.")
    settle(page)
    page.get_by_role("textbox", name="one action a line").fill("Hire a tutor")
    text = docx.Document(download(page, "Word report", tmp_path)).element.xpath("//w:t/text()")
    assert {"Spring review", "All was well.", "Hire a tutor"} <= set(text)
