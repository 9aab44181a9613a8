"""A teacher's whole visit, in Chromium."""

import docx
import pandas as pd
from playwright.sync_api import expect

from browsing import download, elsewhere, go, settle, upload
from example_surveys import EXAMPLES

SMALL = EXAMPLES["classroom"].path
PAGES = ("Summary", "Themes", "Clusters", "Compare", "Data", "Export", "Check", "Classify")
HOSTILE = "<script>document.title='broken'</script> ![x](http://127.0.0.1:9/y) $a$ =1+1 <b>b</b> :red[r] a->b"
DROP = """([zone, name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name, { type: "text/csv" }));
  for (const type of ["dragenter", "dragover", "drop"])
    zone.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
}"""


def test_from_upload_to_report_with_no_outside_request(page, server, requests, tmp_path):
    upload(page, server, SMALL)
    go(page, "Clusters")
    page.get_by_label("Name of cluster 1", exact=True).fill("Night owls")
    page.keyboard.press("Enter")
    for name in PAGES:
        go(page, name)
        assert not page.get_by_text("Something went wrong").count()
    go(page, "Export")
    assert "Night owls" in docx.Document(download(page, "Word report", tmp_path)).element.xml
    page.goto(download(page, "Web page report", tmp_path).as_uri())
    expect(page.get_by_text("Night owls").first).to_be_visible()
    assert not elsewhere(requests, server)


def test_a_file_is_dragged_in_and_japanese_is_typed_through_an_input_method(new_page, server):
    page = new_page(locale="ja-JP")
    page.goto(server)
    zone = page.get_by_test_id("stFileUploaderDropzone").element_handle()
    page.evaluate(DROP, [zone, "授業アンケート.csv", EXAMPLES["classroom_ja"].path.read_text("utf-8")])
    expect(page.locator(".study-title")).to_have_text("授業アンケート.csv")
    page.get_by_role("link", name="クラスター").first.click()
    box = page.locator("[class*=st-key-name_1] input")
    expect(box).to_be_visible()
    settle(page)
    box.select_text()
    keyboard = page.context.new_cdp_session(page)
    for composing in ("よ", "よる", "よるがた", "夜型"):
        keyboard.send("Input.imeSetComposition", {"text": composing, "selectionStart": 1, "selectionEnd": 1})
    # The Enter that picks a candidate is not the Enter that applies the box.
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "夜型"})
    settle(page)
    expect(page.locator(".st-key-undo button")).to_be_disabled()
    keyboard.send("Input.imeSetComposition", {"text": "のひと", "selectionStart": 3, "selectionEnd": 3})
    keyboard.send("Input.insertText", {"text": "の人"})
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-undo button")).to_be_enabled()
    page.reload()
    expect(box).to_have_value("夜型の人")


def test_hostile_text_stays_text_on_every_page(page, server, requests):
    table = pd.read_csv(SMALL, dtype=str, keep_default_na=False)
    for column in (table.map(len).sum().idxmax(), "True group"):
        table[column] = HOSTILE + " " + table[column]
    table = table.rename(columns=lambda header: f"{HOSTILE} {header}" if header != "Response ID" else header)
    name = "![x](y) $a$ <b>b.csv"
    upload(page, server, {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()})

    def shows(text):
        expect(page.get_by_text(text).first).to_be_visible()
        settle(page)
        assert not page.locator('img[alt="x"], .katex, a[href*="127.0.0.1:9"], b:text-is("b")').count()
        assert page.title() != "broken"

    for link in PAGES:
        go(page, link)
        shows(name)
        # A screen reader gets a label as it was written, before Markdown has taken the backslashes out.
        assert not page.locator("[aria-label*='\\\\']").count(), link
    page.get_by_role("textbox", name="Categories").fill(f"{HOSTILE}\nPlain")
    page.keyboard.press("Tab")
    button = page.locator("[class*=st-key-label_] button", has_text="<script>").first
    assert button.locator("p").inner_text().replace("\u2060", "") == HOSTILE
    page.get_by_role("button", name="Filter").click()
    shows("Keep only those")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Open another file").click()
    shows("recent study")
    assert not elsewhere(requests, server)


def test_a_filter_is_chosen_with_the_mouse_and_holds_on_every_page(page, server):
    upload(page, server, SMALL)
    page.get_by_role("button", name="Filter").click()
    for count in (16, 34):
        settle(page)
        if not page.get_by_role("option").count():
            page.get_by_test_id("stMultiSelect").locator("input").click()
        page.get_by_role("option").last.click()
        expect(page.locator(".study-filter")).to_contain_text(f"{count} of 54")
    page.reload()
    go(page, "Export")
    expect(page.locator(".study-filter")).to_contain_text("34 of 54")


def test_another_file_can_be_opened_in_the_middle_of_a_fit(page, server):
    large = pd.read_csv(EXAMPLES["course_en"].path, dtype=str).sample(5000, replace=True, random_state=0)
    page.goto(server + "/clusters")
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": large.iloc[:, 1:].to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Open another file").click()
    page.locator("input[type=file]").set_input_files(SMALL)
    expect(page.locator(".study-filter")).to_have_text("54 responses")
    settle(page)
    assert not page.get_by_text("Something went wrong").count()
