"""A teacher's whole visit, in Chromium."""

import re
from urllib.parse import urlsplit

import docx
import pandas as pd
from playwright.sync_api import expect

from example_surveys import EXAMPLES

SMALL = EXAMPLES["classroom"].path
TITLES = {
    "Data": "read right",
    "Clusters": "Who answered",
    "Check": "defend",
    "Classify": "Label a few",
    "Export": "with you",
}
HOSTILE = "<script>document.title='broken'</script> ![x](http://127.0.0.1:9/y) $a$ =1+1 <b>b</b> :red[r] a->b"


def upload(page, server, *files):
    page.goto(server)
    page.locator("input[type=file]").set_input_files(files)
    expect(page.get_by_text("resampled").first).to_be_visible()  # the verdict has come
    settle(page)


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def go(page, name):
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=TITLES[name])).to_be_visible()
    settle(page)


def rename(page, name):
    page.get_by_label("Name of cluster 1", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-simplex_0").first).to_contain_text(name[:8])
    settle(page)


def download(within, button, folder):
    with within.locator(":scope").page.expect_download() as started:
        within.get_by_role("button", name=button).first.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def elsewhere(requests, server):
    places = [urlsplit(url) for url in requests]
    return [
        url for url in places if url.scheme not in {"file", "data", "blob"} and url.netloc != urlsplit(server).netloc
    ]


def test_from_upload_to_report_with_no_outside_request(page, server, requests, tmp_path):
    upload(page, server, SMALL)
    rename(page, "Night owls")

    quote = page.locator(".sm-quote").first
    before = quote.text_content()
    quote.get_by_role("button", name="Show another quote").click()
    expect(quote).not_to_have_text(before)

    page.locator(".st-key-simplex_0").first.hover()
    assert b"<svg" in download(page, "SVG", tmp_path).read_bytes()
    assert download(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")
    (bars := page.locator("[data-chart]").last).hover()
    assert "everyone else" in download(bars, "SVG", tmp_path).read_text("utf-8")
    assert download(bars, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")

    page.locator(".st-key-simplex_0 .scatterlayer .point").last.click(force=True, delay=200)
    expect(page.get_by_role("dialog").get_by_text("All their answers")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".st-key-simplex_1")).to_be_visible()

    page.locator(".sm-words > span").first.click()
    expect(page.get_by_role("dialog").locator("mark").first).to_be_visible()
    page.keyboard.press("Escape")

    for name in ("Data", "Check", "Classify", "Export"):
        go(page, name)
    assert "Night owls" in docx.Document(download(page, "Word report", tmp_path)).element.xml
    page.goto(download(page, "Web page report", tmp_path).as_uri())
    expect(page.get_by_text("Night owls").first).to_be_visible()
    assert not elsewhere(requests, server)


def test_hostile_text_stays_text(page, server, requests, tmp_path):
    table = pd.read_csv(SMALL, dtype=str, keep_default_na=False)
    longest = table.map(len).sum().idxmax()
    table[longest] = HOSTILE + " " + table[longest]
    table = table.rename(columns=lambda header: f"{HOSTILE} {header}" if header != "Response ID" else header)
    name = "![x](y) $a$ <b>b.csv"
    upload(page, server, {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()})
    rename(page, HOSTILE)

    def shows(text):
        expect(page.get_by_text(text).first).to_be_visible()
        settle(page)
        assert not page.locator('img[alt="x"], .katex, a[href*="127.0.0.1:9"], b:text-is("b")').count()
        assert page.title() != "broken"

    shows(name)
    page.get_by_role("button", name="Read them").first.click()
    expect(page.get_by_role("dialog").get_by_text(HOSTILE).first).to_be_visible()
    shows(HOSTILE)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Check").click()
    expect(page.locator(".st-key-stability").first).to_contain_text("<script>")
    page.get_by_role("link", name="Data").click()
    page.get_by_role("tab", name="The class as a whole").click()
    shows(HOSTILE)
    page.get_by_role("link", name="Classify").click()
    page.get_by_role("textbox", name="Categories").fill(f"{HOSTILE}, Plain")
    page.keyboard.press("Enter")
    button = page.locator("[class*=st-key-label_] button", has_text="<script>").first
    assert button.inner_text().replace("\u2060", "") == HOSTILE
    shows("Skip")
    assert not elsewhere(requests, server)


def test_a_reload_keeps_the_work_and_nobody_else_reaches_it(page, new_page, server):
    upload(page, server, SMALL)
    rename(page, "Night owls")

    second_tab = page.context.new_page()
    upload(second_tab, server, EXAMPLES["classroom_ja"].path)
    second_tab.close()
    page.reload()
    expect(page.get_by_label("Name of cluster 1", exact=True)).to_have_value("Night owls")

    stranger = new_page(locale="ja-JP")
    stranger.goto(page.url)
    expect(stranger.get_by_text("サンプルでも試せます")).to_be_visible()
    assert SMALL.name not in stranger.content()


def test_every_setting_shows_its_value_after_any_number_of_page_changes(page, server):
    upload(page, server, SMALL)
    rename(page, "Night owls")
    page.get_by_text("One PLSI run").click()
    page.get_by_text("More settings").click()
    page.get_by_label("Seed", exact=True).fill("7")
    page.get_by_role("slider", name="(λ)").press("ArrowRight")
    settle(page)
    go(page, "Check")
    page.get_by_role("combobox", name="true groups").fill(EXAMPLES["classroom"].known_column)
    page.get_by_role("option").first.click()
    expect(page.get_by_text("Clustering error").first).to_be_visible()
    go(page, "Export")
    page.get_by_role("textbox", name="words to mask").fill("Smith")  # and no Enter
    go(page, "Data")
    page.get_by_role("tab", name="Words").click()
    page.get_by_role("textbox", name="Leave these words out").fill("qqq")

    own = {
        "Clusters": ("textbox", "Name of cluster 1", "Night owls"),
        "Check": ("combobox", "true groups", EXAMPLES["classroom"].known_column),
        "Export": ("textbox", "words to mask", "Smith"),
    }
    for name in ["Clusters", "Export", "Check", "Clusters", "Check", "Export"]:
        go(page, name)
        for symbol, value in [("(S)", "3"), ("(λ)", "0.55"), ("(K)", "8")]:
            expect(page.get_by_role("slider", name=symbol)).to_have_value(value, timeout=5000)
        expect(page.get_by_role("radio", name="One PLSI run")).to_be_checked()
        expect(page.get_by_role("radio", name="English")).to_be_checked()
        expect(page.get_by_label("Seed", exact=True)).to_have_value("7")
        role, label, value = own[name]
        expect(page.get_by_role(role, name=label)).to_have_value(value)
    go(page, "Data")
    page.get_by_role("tab", name="Words").click()
    expect(page.get_by_role("textbox", name="Leave these words out")).to_have_value("qqq")


def test_the_sliders_keep_untouched_values_through_hasty_page_changes(page, server):
    upload(page, server, SMALL)
    for names in (["Export"], ["Check"], ["Clusters", "Data", "Export", "Clusters"], ["Check", "Export"]):
        for name in names[:-1]:
            page.get_by_role("link", name=name).click()
        go(page, names[-1])
        assert [slider.input_value() for slider in page.get_by_role("slider").all()[:3]] == ["3", "0.5", "8"]
        expect(page.get_by_role("radio", name="Consensus")).to_be_checked()


def test_a_word_typed_just_before_the_download_is_masked(page, server, tmp_path):
    upload(page, server, SMALL)
    word = max(re.findall(r"\w+", page.locator(".sm-quote > span").first.inner_text()), key=len)
    go(page, "Export")
    assert word in docx.Document(download(page, "Word report", tmp_path)).element.body.xml
    box = page.get_by_role("textbox", name="words to mask")
    expect(box).to_be_in_viewport()
    box.fill(f"Smith,{word} ")
    assert word not in docx.Document(download(page, "Word report", tmp_path)).element.body.xml


def test_the_first_screen_names_every_cluster(page, server):
    upload(page, server, SMALL)
    summaries = page.locator(".glance > p")
    expect(summaries).to_have_count(3)
    for shown in (summaries.last, page.locator(".st-key-simplex_0").first, page.locator(".st-key-em-run").first):
        expect(shown).to_be_in_viewport(ratio=0.8)


def test_another_file_can_be_opened_in_the_middle_of_a_fit(page, server):
    large = pd.read_csv(EXAMPLES["course_en"].path, dtype=str).sample(5000, replace=True, random_state=0)
    page.goto(server)
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": large.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", name=TITLES["Clusters"])).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "running")
    page.get_by_role("link", name="Data").click()
    page.get_by_role("button", name="Open another file").click()
    page.locator("input[type=file]").set_input_files(SMALL)
    expect(page.get_by_text(f"{SMALL.name} · 54 responses")).to_be_visible()
    expect(page.get_by_text("resampled").first).to_be_visible()
    settle(page)
    assert sum(map(int, re.findall(r"n = (\d+)", page.locator(".glance").inner_text()))) == 54
    assert not page.get_by_test_id("stException").count()


def test_visitors_never_see_the_lecturers_file(page, new_page, serve):
    address = serve(SMALL, "--host", "127.0.0.1")
    page.goto(address)
    expect(page.get_by_text(SMALL.name)).to_be_visible()
    student = new_page()
    for copied in (address, page.url):
        student.goto(copied)
        expect(student.get_by_text("Or try an example")).to_be_visible()
        assert SMALL.name not in student.content()
