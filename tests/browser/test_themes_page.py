"""The Themes page in a real browser."""

import json
import re

from playwright.sync_api import expect

from browsing import download, elsewhere, go, settle, upload
from commenting import QUESTION, SAID, STRAY, comments, need_model

HOSTILE = "The slides link to ![x](http://example.invalid/x.png) <img src=http://example.invalid/y.png>."


def write_answers(folder):
    truth = comments()
    truth.loc[len(truth)] = [False, False, True, False, False, f"{HOSTILE} {STRAY}"]
    answers = [answer and f"{answer} ({row})" for row, answer in enumerate(truth[QUESTION])]
    truth[[]].assign(**{"Overall": [1 + row % 5 for row in truth.index], QUESTION: answers}).to_csv(
        folder / "a.csv", index=False
    )
    return truth


def row_of(page, text):
    return page.locator(".theme-row", has=page.locator(".theme-name", has_text=text)).first


def close_dialog(page):
    settle(page)
    page.get_by_role("dialog").get_by_role("button", name="Close", exact=True).click()
    settle(page)


def test_reading_checking_editing_and_keeping_themes(page, server, requests, tmp_path):
    need_model()
    truth = write_answers(tmp_path)
    base, slow = (truth[QUESTION] != "").sum(), truth["slow"].sum()
    upload(page, server, tmp_path / "a.csv")
    go(page, "Themes")
    dialog = page.get_by_role("dialog")

    row_of(page, "slow").locator(".theme-name button").click()
    page.get_by_label("Theme's name").fill("Dawdling *")
    page.keyboard.press("Enter")
    settle(page)
    dialog.get_by_role("button", name="Check the count").click()
    for count in range(base):
        expect(dialog).to_contain_text(f"Your answers: {count}")
        settle(page)
        if "has settled" in dialog.inner_text():
            break
        page.keyboard.press("y" if any(text in dialog.inner_text() for text in SAID["slow"]) else "n")
    expect(dialog.get_by_role("button", name="Yes")).to_have_count(0)
    dialog.get_by_role("button", name="Finish").click()
    expect(dialog).to_have_count(0)
    expect(row_of(page, "Dawdling *").locator(".theme-count")).to_have_text(re.compile(f"^{slow} of {base}"))

    page.get_by_role("button", name="Fits no theme").click()
    settle(page)
    dialog.get_by_text(STRAY).click()
    page.get_by_role("combobox", name="Move the ticked").fill("Dawdling")
    page.get_by_role("option", name="Dawdling").click()
    page.get_by_role("button", name="Move", exact=True).click()
    close_dialog(page)
    page.reload()
    expect(row_of(page, "Dawdling").locator(".theme-count")).to_contain_text(f"{slow + 1} of {base}")

    page.get_by_text("Add a theme").click()
    page.get_by_label("Its name").fill("Links")
    page.get_by_label("A few words").fill("link, slides")
    page.get_by_role("button", name="Add the theme").click()
    expect(dialog).to_contain_text("example.invalid")
    close_dialog(page)

    page.get_by_text("Save these themes").click()
    codebook = download(page.locator(".st-key-download_codebook"), "Codebook", tmp_path)
    assert {"Dawdling *", "Links"} <= {theme.get("name") for theme in json.loads(codebook.read_bytes())["themes"]}
    page.get_by_role("button", name="Discard my changes").click()
    expect(row_of(page, "Dawdling")).to_have_count(0)
    page.locator("[class*=st-key-codebook_] input[type=file]").set_input_files(codebook)
    expect(row_of(page, "Dawdling")).to_be_visible()
    assert not elsewhere(requests, server)
