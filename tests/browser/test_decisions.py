"""A decision changes only when the user changes it, however late the page's scripts come and however fast she is."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from browsing import click_link, download, go, settle, upload
from example_surveys import EXAMPLES
from surveymix.study.decisions import ClusterChoices
from surveymix.study.history import History
from surveymix.study.project_file import load_project
from surveymix.study.store import Store

SMALL = EXAMPLES["classroom"]
LATENCY_MS = 250


@pytest.fixture
def store(owner):
    return Store(owner[1])


@pytest.fixture
def saved(store):
    """Gives the decisions as they stand on disk."""
    return lambda: History(store.recent()[0].key, store).present().decisions


@pytest.fixture
def slow(page, owner, request):
    """A page on a study of its own, on which each widget's script arrives late."""
    table = pd.read_csv(SMALL.path, dtype=str, keep_default_na=False).assign(Test=request.node.name)
    for place, tool in enumerate("ABCD", start=2):
        table[f"Tools [{tool}]"] = (table.index % place == 0).astype(int)
    upload(page, owner[0], {"name": "a.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()})
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    speeds = {"offline": False, "latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", speeds)
    return page


def choose(page, label, option):
    (box := page.get_by_role("combobox", name=label).first).scroll_into_view_if_needed()
    settle(page)  # scrolling closes a list
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    page.wait_for_timeout(2 * LATENCY_MS)
    settle(page)


def test_a_known_column_outlasts_a_reload_and_a_hasty_click(slow, saved):
    go(slow, "Check")
    choose(slow, "true groups", SMALL.known_column)
    before = saved()
    slow.reload(wait_until="commit")
    slow.get_by_role("tab", name="Stability").click()
    expect(slow.get_by_role("combobox", name="true groups")).to_have_value(SMALL.known_column)
    go(slow, "Summary")
    assert (saved(), before.known_column) == (before, SMALL.known_column)


def test_a_name_typed_without_enter_is_kept_and_nothing_else_moves(slow, saved):
    go(slow, "Clusters")
    slow.get_by_label("Name of cluster 1", exact=True).fill("Night owls")
    for name in ("Export", "Check", "Clusters", "Data", "Export"):
        click_link(slow, name)
    go(slow, "Clusters")
    expect(slow.get_by_label("Name of cluster 1", exact=True)).to_have_value("Night owls")
    assert not slow.get_by_role("dialog").count()
    assert saved().clustering == ClusterChoices()


def test_each_setting_shows_its_value_after_hasty_page_changes(slow, saved):
    go(slow, "Clusters")
    slow.get_by_text("One PLSI run").click()
    slow.get_by_role("slider", name="(λ)").press("ArrowRight")
    expect(slow.locator(".st-key-undo button")).to_be_enabled()
    slow.wait_for_timeout(4 * LATENCY_MS)
    for names in (["Check"], ["Data", "Classify", "Clusters"], ["Check", "Export", "Check"]):
        for name in names[:-1]:
            click_link(slow, name)
        go(slow, names[-1])
        expect(slow.get_by_role("slider", name="(λ)")).to_have_value("0.55")
        expect(slow.get_by_role("radio", name="One PLSI run")).to_be_checked()
    assert saved().clustering == ClusterChoices(choice_weight=0.55, method="plsi")


def test_a_download_holds_the_label_that_was_given_a_moment_before(slow, tmp_path):
    go(slow, "Classify")
    slow.get_by_role("textbox", name="Categories").fill("Praise\nBlame")
    slow.keyboard.press("Tab")
    for count, category in enumerate(["Praise", "Blame", "Praise", "Blame"], start=1):
        (button := slow.locator("[class*=st-key-label_] button", has_text=category)).click()
        if count > 2:
            rows = pd.read_excel(download(slow, "Excel", tmp_path), engine="openpyxl")
            assert (rows["Labelled by"] == "user").sum() == count
        slow.wait_for_timeout(2 * LATENCY_MS)
        settle(slow)
        expect(button).to_be_visible()


def test_roles_outlast_the_header_row_and_the_encoding(slow, saved, store):
    go(slow, "Data")
    choose(slow, SMALL.known_column, "Ignored")
    before, studies = saved(), len(store.recent())
    slow.get_by_role("tab", name="Sheet, encoding").click()
    for step in ["Up", "Down"] * 4:
        slow.get_by_test_id(f"stNumberInputStep{step}").click()
        expect(slow.locator(".study-filter")).to_have_text(f"{53 if step == 'Up' else 54} responses")
    choose(slow, "Encoding", "Western European (Windows-1252)")
    assert list(saved().roles.values()) == list(before.roles.values()) == ["ignore"]
    assert (History(store.recent()[0].key, store).present().survey.roles[SMALL.known_column]) == "ignore"
    assert len(store.recent()) == studies


def test_a_tick_box_question_comes_back_whole(slow, store):
    go(slow, "Data")
    for role, count in [("Rating", 4), ("Several choices", 1)]:
        choose(slow, "Tools", role)
        survey = History(store.recent()[0].key, store).present().survey
        assert sum(question.title.startswith("Tools") for question in survey.questions) == count


def test_a_name_that_waits_for_its_group_is_in_the_project(slow, tmp_path):
    go(slow, "Clusters")
    slow.get_by_label("Name of cluster 1", exact=True).fill("Night owls")
    slow.get_by_role("slider", name="(S)").press("End")
    expect(slow.get_by_text("when their groups come back")).to_be_attached()
    click_link(slow, "Export")
    roster = load_project(download(slow, "Project file", tmp_path)).decisions.roster
    assert [group.name for group in roster.named] == ["Night owls"]
