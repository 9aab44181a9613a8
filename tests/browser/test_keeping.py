"""Work outlasts the browser and the program, and only its owner sees it."""

import socket

import pandas as pd
from playwright.sync_api import expect

from browsing import go, running, settle, upload
from example_surveys import EXAMPLES

SMALL = EXAMPLES["classroom"].path


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_after_a_kill_one_click_goes_on_where_the_user_was(new_page, tmp_path):
    with running(tmp_path) as first:
        upload(page := new_page(), first.address, SMALL)
        go(page, "Clusters")
        page.get_by_label("Name of cluster 1", exact=True).fill("Night owls")
        page.keyboard.press("Enter")
        expect(page.locator(".st-key-undo button")).to_be_enabled()
    with running(tmp_path) as second:
        plain = second.address.partition("/?")[0]
        (page := new_page()).goto(second.address)
        for _ in range(9):
            page.goto(plain)
            expect(page.locator(".st-key-recent")).to_contain_text("54 responses")
        page.get_by_role("button", name=SMALL.name).click()
        expect(page.get_by_label("Name of cluster 1", exact=True)).to_have_value("Night owls")

        (other_account := new_page(locale="ja-JP")).goto(page.url)
        expect(other_account.get_by_text("サンプルでも試せます")).to_be_visible()
        assert SMALL.name not in other_account.content()


def test_visitors_never_see_the_lecturers_file_and_leave_nothing_on_disk(new_page, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with running(tmp_path, SMALL, "--host", "127.0.0.1", TMPDIR=str(scratch)) as server:
        (lecturer := new_page()).goto(server.address)
        expect(lecturer.locator(".study-title")).to_have_text(SMALL.name)
        settle(lecturer)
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


def test_it_starts_all_the_same_when_the_model_cannot_be_fetched(page, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "SURVEYMIX_MODEL": str(tmp_path / "m")}
        with running(tmp_path, "--get-model", **offline) as server:
            page.goto(server.address)
            expect(page.get_by_text("Or try an example")).to_be_visible()
    assert files_in(tmp_path / "m") == []


def test_with_saving_off_nothing_is_written(page, tmp_path):
    with running(tmp_path, "--no-save") as server:
        upload(page, server.address, SMALL)
        page.get_by_role("button", name="Open another file").click()
        expect(page.get_by_text("Saving is off")).to_be_visible()
        expect(page.get_by_role("button", name=SMALL.name)).to_be_visible()
    assert files_in(tmp_path) == []
