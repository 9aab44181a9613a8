"""The Words page, and the word lists and the file's preview on the Data page."""

import pytest
from playwright.sync_api import expect

from browsing import go, settle, upload

LONG = "How satisfied were you with the pace of the lectures in the second half of the term?"


@pytest.fixture
def data_page(page, server, tmp_path):
    answers = (
        f"The {'labs' if n < 105 else 'notes'} helped in week {n}. More {'labs' if n < 40 else 'time'}."
        + " Add a diagram." * (n >= 105)
        for n in range(130)
    )
    rows = (f"{n % 5 + 1},{answer}" for n, answer in enumerate(answers))
    (tmp_path / "a.csv").write_text("\n".join([f"{LONG},Comments", *rows]), "utf-8")
    upload(page, server, tmp_path / "a.csv")
    go(page, "Data")
    return page


def test_a_word_and_a_search_list_every_response(data_page):
    page, drawer = data_page, data_page.get_by_role("dialog")
    go(page, "Words")
    box = page.get_by_role("textbox", name="Search the answers")
    box.fill("lab")
    box.press("Enter")
    expect(drawer).to_contain_text("Responses that match “lab”: 105")
    page.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    settle(page)
    expect(box).to_have_value("lab")
    page.get_by_role("button", name="Search").first.click()
    expect(drawer).to_contain_text("105")
    page.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    settle(page)

    table = page.get_by_test_id("stDataFrame")
    expect(table.locator("td").first).to_have_text("week")
    table.click(position={"x": 30, "y": 50})  # the first word
    expect(drawer).to_contain_text(": 130")
    drawer.get_by_role("button", name="Next").click()
    expect(drawer.get_by_text("Response 11", exact=True)).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    settle(page)

    page.locator(".textpoint", has_text="diagram").click(force=True, delay=100)
    expect(drawer).to_contain_text("Responses with “diagram”: 25")
    drawer.get_by_role("button", name="3").click()
    expect(drawer.locator(".response")).to_have_count(5)
    expect(drawer).to_contain_text("Response 130")


def test_an_idle_entry_is_pointed_out_and_the_preview_shows_whole_questions(data_page):
    page = data_page
    page.get_by_role("tab", name="Words").click()
    page.get_by_role("textbox", name="Leave these words out").fill("time, lbas")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="match no word")).to_contain_text("nothing: “lbas”.")
    page.get_by_role("tab", name="Sheet, encoding").click()
    question = page.locator(".sheet-preview .questions td").first
    expect(question).to_have_text(LONG)
    assert question.evaluate("cell => cell.scrollWidth <= cell.clientWidth + 1")


def test_an_encoding_in_doubt_brings_up_the_picker(page, server, tmp_path):
    rows = (f"{n % 5 + 1},{n % 3 + 1}" for n in range(400))
    (tmp_path / "a.csv").write_bytes("\n".join(["Año,Q2", *rows]).encode("cp1252"))
    upload(page, server, tmp_path / "a.csv")
    expect(page.get_by_text("Can you read the questions below?")).to_be_visible()
    page.get_by_role("combobox", name="Encoding").click()
    page.get_by_role("option", name="Western European").click()
    expect(page.get_by_text("Can you read the questions below?")).to_be_hidden()
    go(page, "Data")
    expect(page.get_by_role("combobox", name="Año")).to_be_visible()
