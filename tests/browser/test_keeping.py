"""Work outlasts the browser and the program, and only its owner sees it."""

import os
import re
import socket
import subprocess
import sys

import pandas as pd
from playwright.sync_api import expect

from browsing import download, go, running, settle, upload
from example_surveys import EXAMPLES
from surveymix.study.store import Store
from surveymix.text.sentence_model import has_model
from surveymix_dashboard.users import User

SMALL = EXAMPLES["classroom"].path


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_study_is_shared_between_tabs_and_outlasts_a_kill(page, new_page, tmp_path):
    with running(tmp_path, SMALL) as server:
        page.goto(server.address)
        two_tabs_and_a_second_start_share_one_study(page, new_page(), tmp_path / "home")
    a_stopped_server_says_so(page)
    with running(tmp_path) as server:
        one_click_goes_on_where_the_user_was(page, server.address)
        (other_account := new_page(locale="ja-JP")).goto(page.url)
        expect(other_account.get_by_text("サンプルでも試せます")).to_be_visible()
        assert SMALL.name not in other_account.content()


def two_tabs_and_a_second_start_share_one_study(first, second, home):
    expect(first.locator(".study-title")).to_have_text(SMALL.name)
    command = [sys.executable, "-m", "surveymix_dashboard", "--no-browser", SMALL]
    printed = subprocess.check_output(command, env=os.environ | {"SURVEYMIX_HOME": str(home)})
    second.goto(re.search(rb"http://[!-~]+", printed)[0].decode())
    expect(second.locator(".study-title")).to_have_text(SMALL.name)
    assert second.url == first.url
    for page in (first, second):
        go(page, "Clusters")
    for page, number, name in ((first, 1, "Night owls"), (second, 2, "Early birds")):
        page.get_by_label(f"Name of cluster {number}", exact=True).fill(name)
    for page in (first, second):  # the second has not yet seen the first one's change
        page.keyboard.press("Enter")
    for page in (first, second):
        expect(page.locator(".cluster-list")).to_contain_text(re.compile("Night owls.*Early birds"))
    second.close()

    other_copy = User(Store(home)).find(first.url.partition("study=")[2])
    other_copy.decide(where={"True group": (other_copy.study.original.table["True group"][0],)})
    expect(first.locator(".study-filter")).to_contain_text("18 of 54")
    first.get_by_text("日本語").click()
    expect(first.locator(".st-key-undo button")).to_contain_text("元に戻す")


def a_stopped_server_says_so(page):
    expect(page.get_by_text("Are you connected to the internet?")).to_be_attached()
    expect(page.get_by_text("Are you connected to the internet?")).to_be_hidden()
    advice = "getComputedStyle(document.querySelector('[role=dialog] > div'), '::after').content"
    assert "もう一度" in page.evaluate(advice)


def one_click_goes_on_where_the_user_was(page, address):
    page.goto(address)
    for _ in range(2):
        page.goto(address.partition("/?")[0])
        expect(page.locator(".st-key-recent")).to_contain_text("54 件")
    page.get_by_role("button", name=SMALL.name).click()
    expect(page.locator(".study-filter")).to_contain_text("18")
    page.locator(".st-key-undo button").click()
    expect(page.locator(".study-filter")).not_to_contain_text("18")
    expect(page.locator(".cluster-list")).to_contain_text(re.compile("Night owls.*Early birds"))


def test_visitors_never_see_the_lecturers_file_and_leave_nothing_on_disk(new_page, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with running(tmp_path, SMALL, "--host", "127.0.0.1", TMPDIR=str(scratch)) as server:
        (lecturer := new_page()).goto(server.address)
        expect(lecturer.locator(".study-title")).to_have_text(SMALL.name)
        settle(lecturer)
        for _ in range(100):  # her own study's vectors are saved a moment after the page is done
            if any(tmp_path.rglob("vectors-*.npz")) or not has_model():
                break
            lecturer.wait_for_timeout(200)
        before, student = files_in(tmp_path), new_page()
        for copied in (server.address, lecturer.url):
            student.goto(copied)
            expect(student.get_by_text("You are a visitor")).to_be_visible()
            assert SMALL.name not in student.content()
        # An upload over 1 MB would be spooled to a file with no name, which shows only as a change to its folder.
        untouched = scratch.stat().st_mtime_ns
        large = pd.read_csv(SMALL, dtype=str).assign(Padding=" " * 30_000).to_csv(index=False).encode()
        upload(student, student.url, {"name": "mine.csv", "mimeType": "text/csv", "buffer": large})
        student.reload()
        expect(student.locator(".study-title")).to_have_text("mine.csv")
        assert (files_in(tmp_path), scratch.stat().st_mtime_ns) == (before, untouched)


def test_with_saving_off_and_no_network_it_works_and_writes_nothing(page, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "SURVEYMIX_MODEL": str(tmp_path / "m")}
        with running(tmp_path, "--no-save", "--get-model", TMPDIR=str(scratch), **offline) as server:
            upload(page, server.address, SMALL)
            untouched = scratch.stat().st_mtime_ns
            go(page, "Export")
            assert download(page.locator(".st-key-download_xlsx"), "", tmp_path / "saved").stat().st_size
            assert scratch.stat().st_mtime_ns == untouched
            page.get_by_role("button", name="Open another file").click()
            expect(page.get_by_text("Saving is off")).to_be_visible()
            expect(page.get_by_role("button", name=SMALL.name)).to_be_visible()
            expect(page.locator(".st-key-model")).to_contain_text(re.compile("could not be fetched.*refused"))
            page.get_by_role("button", name=SMALL.name).click()
            expect(page.locator(".st-key-toolbar")).to_be_visible()
            go(page, "Themes")
            expect(page.locator(".theme-row").first).to_be_visible()
            page.locator(".st-key-fetch button").click()
            expect(page.locator(".st-key-model")).to_contain_text("Fetching the sentence model")
    assert not (tmp_path / "home").exists()
