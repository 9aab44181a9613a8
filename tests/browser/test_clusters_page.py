"""The Clusters page in Chromium."""

import re

import pandas as pd
from playwright.sync_api import expect

from browsing import download, elsewhere, go, settle, upload
from example_surveys import EXAMPLES

SMALL = EXAMPLES["classroom"].path


def test_the_page_counts_the_file_and_answers_the_mouse(page, server, requests, tmp_path):
    upload(page, server, SMALL)
    go(page, "Clusters")
    expect(page.get_by_text("resampled").last).to_be_visible()  # the verdict has come
    settle(page)
    the_first_screen_names_every_cluster_and_a_word_opens_its_sentences(page)
    names_quotes_charts_and_points_answer_the_mouse(page, tmp_path)
    assert not elsewhere(requests, server)


def the_first_screen_names_every_cluster_and_a_word_opens_its_sentences(page):
    table = pd.read_csv(SMALL, dtype=str, keep_default_na=False)
    for shown in (page.locator(".cluster-list"), page.locator(".st-key-map_0").first):
        expect(shown).to_be_in_viewport(ratio=0.8)
    sizes = re.findall(r"(\d+) of (\d+) \(", page.locator(".cluster-list").inner_text())
    assert sum(int(size) for size, _total in sizes) == int(sizes[0][1]) == len(table)
    expect(page.locator(".st-key-map_0 .scatterlayer .point")).to_have_count(len(table))

    word = page.locator(".cc-words > span").first
    own = word.locator("small").inner_text().split(" / ")[0]
    word.click()
    expect(page.get_by_role("dialog").locator("mark").first).to_be_visible()
    expect(page.get_by_role("dialog").get_by_text(re.compile(rf"Responses with .*: {own}$"))).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")
    expect(page.locator(".st-key-map_1").first).to_be_visible()
    settle(page)


def names_quotes_charts_and_points_answer_the_mouse(page, tmp_path):
    page.get_by_label("Name of cluster 1", exact=True).fill("Night <b>owls</b>")
    page.keyboard.press("Enter")
    expect(page.locator(".cluster-list")).to_contain_text("Night <b>owls</b>")
    settle(page)

    quote = page.locator(".cc-quote").first
    before = quote.text_content()
    quote.get_by_role("button", name="Show another quote").click()
    expect(quote).not_to_have_text(before)
    settle(page)

    page.locator(".st-key-map_1").first.hover()
    assert b"<svg" in download(page, "SVG", tmp_path).read_bytes()
    (bars := page.locator("[data-chart]").last).hover()
    assert "everyone else" in download(bars, "SVG", tmp_path).read_text("utf-8")
    assert download(bars, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")

    page.locator(".st-key-map_1 .scatterlayer .point").last.click(force=True, delay=200)
    expect(page.get_by_role("dialog").get_by_text("All their answers")).to_have_count(1)
    settle(page)
    page.keyboard.press("Escape")
    expect(page.locator(".st-key-map_2").first).to_be_visible()
