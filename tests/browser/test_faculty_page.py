"""The Faculty page in a real browser."""

from zipfile import ZipFile

import pandas as pd
from playwright.sync_api import expect

from browsing import download, go, upload
from example_surveys import EXAMPLES


def test_a_course_list_gives_response_rates_and_a_report_for_each_department(page, server, tmp_path):
    example = EXAMPLES["faculty_en"]
    table = pd.read_csv(example.path).iloc[:, :8]
    table.to_csv(tmp_path / "answers.csv", index=False)
    upload(page, server, tmp_path / "answers.csv")
    go(page, "Faculty")
    page.get_by_role("button", name="Course list").click()
    page.locator("input[type=file]").last.set_input_files(example.course_list)
    answered = ((table.Course == "Databases") & (table.Term == "Fall 2025")).sum()
    expect(page.get_by_text(f"Responses: {answered} of 45 enrolled")).to_be_visible()
    saved = download(page, "Sheets to send to each teacher (Fall 2025)", tmp_path)
    assert "Fall 2025" in saved.name and "Departments/Physics.docx" in ZipFile(saved).namelist()
