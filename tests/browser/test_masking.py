"""The list of what will be hidden, on the Export page."""

from playwright.sync_api import expect

from browsing import download, go, settle, upload
from drawing import random_table


def test_a_name_is_released_and_a_word_is_added_before_the_download(page, server, tmp_path):
    table = random_table(0, 60)
    table.loc[:29, "What did you like best?"] = "Dr Racket and Priya made the labs zesty."
    table.to_csv(tmp_path / "answers.csv", index=False)
    upload(page, server, tmp_path / "answers.csv")
    go(page, "Export")
    review = page.locator(".st-key-masking")
    expect(review).to_contain_text("Dr Racket and Priya made the labs zesty.")

    page.get_by_text("Appendix").click()
    settle(page)
    review.locator("label", has_text="Racket").click()
    settle(page)
    review.get_by_role("textbox").fill("zesty")
    review.get_by_role("textbox").press("Enter")
    expect(review.get_by_role("checkbox", name="zesty")).to_be_disabled()
    settle(page)
    report = download(page.locator("body"), "Web page report", tmp_path).read_text("utf-8")
    assert "Dr Racket and [***] made the labs [***]." in report and "Priya" not in report
