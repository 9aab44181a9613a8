"""The Classroom page, as a lecturer and a student use it."""

from html import escape
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from browsing import go, settle, upload
from example_surveys import EXAMPLES

MARKUP = "<img src=x onerror=alert(1)>"
PRIVATE = "between you and me"
CENTRES = "points => points.map(point => point.getBoundingClientRect()).map(box => [box.x, box.y])"
CUT_OFF = "names => names.filter(name => name.scrollWidth > name.clientWidth + 1).map(name => name.textContent)"
# The parts of the slide whose content is cut off, or reaches over the part below.
SPILLING = """stage => [...stage.children, ...stage.querySelectorAll(
    ".corners, .formula, .formulas, .sums td, .counts th")]
    .filter(part => part.scrollHeight > part.clientHeight + 6 || part.scrollWidth > part.clientWidth + 1)
    .map(part => part.dataset.part || part.className || part.tagName)"""


def part(page, name):
    return page.locator(f"[data-part={name}]")


def centres(page):
    return page.locator(".point").evaluate_all(CENTRES)


def open_lesson(page, server, query=""):
    page.goto(f"{server}/classroom?{query}")
    expect(part(page, "title")).not_to_be_empty()


def downloaded(page, button, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_the_points_move_in_the_browser_alone(page, server):
    page.emulate_media(reduced_motion="reduce")
    open_lesson(page, server, "scene=run")
    page.context.set_offline(True)
    middle = centres(page)
    assert len(set(map(tuple, middle))) == 1

    part(page, "play").click()
    page.wait_for_function("bar => bar.value > 2", arg=part(page, "scrubber").element_handle())
    page.keyboard.press("Space")
    expect(part(page, "play")).to_have_attribute("aria-pressed", "false")
    paused = centres(page)
    page.keyboard.press("ArrowRight")
    assert centres(page) != paused
    page.keyboard.press("ArrowLeft")
    assert centres(page) == paused

    part(page, "scrubber").press("End")
    expect(part(page, "frame")).to_have_text("Step 4096")
    moves = [abs(x - middle[0][0]) + abs(y - middle[0][1]) for x, y in centres(page)]
    assert sorted(moves)[len(moves) // 2] > 80


def test_the_points_glide(page, server):
    open_lesson(page, server, "scene=run")
    gliding = part(page, "forward").evaluate(
        "button => (button.click(), button.getRootNode().querySelector('.point').getAnimations().length)"
    )
    assert gliding == 1


def test_the_m_step_opens_at_the_step_that_the_e_step_reached(page, server):
    open_lesson(page, server, "scene=expectation")
    part(page, "forward").click()
    page.keyboard.press("PageDown")
    expect(part(page, "title")).to_contain_text("M-step")
    expect(part(page, "frame")).to_have_text("Step 2")


def test_colours_stand_for_the_states_or_the_true_groups_but_never_both(page, server):
    open_lesson(page, server, "scene=starts&K=2")
    corner_marks = page.locator(".pair .column > svg g:not(.point) > path, .pair .badge .icon").filter(visible=True)
    expect(corner_marks).to_have_count(8)
    part(page, "reveal").click()
    expect(part(page, "legend")).to_contain_text("Builders")
    expect(corner_marks).to_have_count(0)


@pytest.mark.parametrize(("locale", "n_states"), [("en-GB", 2), ("ja-JP", 3), ("en-GB", 6)])
def test_every_scene_fits_a_projector(page, new_page, server, locale, n_states):
    page = page if locale == "en-GB" else new_page(locale=locale)
    page.emulate_media(reduced_motion="reduce")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    open_lesson(page, server, f"K={n_states}")
    part(page, "present").click()
    stage = page.locator(".screen:fullscreen .stage")
    assert stage.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}

    titles = set()
    for _scene in range(12):
        titles.add(part(page, "title").inner_text())
        assert stage.evaluate(SPILLING) == [], part(page, "title").inner_text()
        page.keyboard.press("PageDown")
    assert len(titles) == 12
    assert errors == []


def test_the_link_brings_a_student_to_the_same_picture(page, new_page, server):
    page.emulate_media(reduced_motion="reduce")
    lecturer, student = page, new_page(reduced_motion="reduce")
    open_lesson(lecturer, server, "example=classroom_ja&K=4&lambda=0.3&seed=7&tab=abc123")
    part(lecturer, "menu").select_option("6. The true groups")
    lecturer.get_by_role("button", name="Link for students").click()
    link = lecturer.locator("code", has_text="scene=truth").inner_text()
    assert parse_qs(urlsplit(link).query).keys() == {"example", "K", "lambda", "beta", "seed", "scene"}

    student.goto(link)
    expect(part(student, "title")).to_have_text("Was it right?")
    assert part(student, "figure").inner_html() == part(lecturer, "figure").inner_html()


def test_a_broken_link_opens_the_usual_lesson(page, server):
    open_lesson(page, server, "example=gone&K=99&lambda=much&beta=0&seed=-1&scene=lost")
    expect(part(page, "title")).to_have_text("Who answered alike?")


def test_the_exported_file_plays_offline_and_saves_the_strip(page, server, requests, tmp_path):
    open_lesson(page, server)
    file = downloaded(page, "Download the animation", tmp_path / "lesson.html")
    page.goto(file.as_uri())
    requests.clear()
    page.reload()
    part(page, "menu").select_option("12. Summary")
    figure = ElementTree.parse(downloaded(page, "Save as SVG", tmp_path / "strip.svg"))
    assert {"Step 1", "Step 4", "Step 1024"} <= set(figure.getroot().itertext())
    assert downloaded(page, "Save as PNG", tmp_path / "strip.png").read_bytes().startswith(b"\x89PNG")
    assert [address for address in requests if not address.startswith("data:")] == [file.as_uri()]


def test_an_upload_is_shown_only_on_request_masked_as_text_and_is_not_exported(page, server, tmp_path):
    table = pd.read_csv(EXAMPLES["classroom"].path, keep_default_na=False)
    ticked, written = table.columns[1:-2], table.columns[-2:]
    table[ticked] = f"{escape(MARKUP)} " + table[ticked].astype(str)  # a real tag would be dropped on reading
    table[written] = f"{PRIVATE}, Dr Okafor: " + table[written]
    table.to_csv(tmp_path / "upload.csv", index=False)
    upload(page, server, tmp_path / "upload.csv")
    go(page, "Classroom")
    answers = page.locator(".answers")
    expect(answers).to_be_visible()
    assert PRIVATE not in answers.inner_text()

    page.get_by_text("Use my own survey").click()
    expect(answers).to_contain_text(f"{PRIVATE}, Dr [***]")
    expect(answers).to_contain_text(MARKUP)
    expect(page.get_by_role("button", name="Link for students")).to_have_count(0)
    exported = downloaded(page, "Download the animation", tmp_path / "lesson.html")
    assert PRIVATE not in exported.read_text(encoding="utf-8")

    page.reload()
    expect(answers).to_be_visible()
    assert PRIVATE not in answers.inner_text()

    page.goto(exported.as_uri())
    part(page, "scrubber").press("End")
    expect(part(page, "figure")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_six_long_names_of_true_groups_can_be_read_and_told_apart(page, server, tmp_path):
    names = [
        "Department of Mechanical and Aerospace Engineering (day)",
        "Department of Mechanical and Aerospace Engineering (evening)",
        "Graduate School of International Cultural Studies",
        "Environmental Science and Policy",
        "Comparative Literature and Linguistics",
        "工学部情報システム工学科知能情報コース夜間主",
    ]
    table = pd.read_csv(EXAMPLES["classroom"].path, keep_default_na=False).iloc[:, 1:]
    table.assign(Department=[names[row % 6] for row in table.index]).to_csv(tmp_path / "upload.csv", index=False)
    page.emulate_media(reduced_motion="reduce")
    upload(page, server, tmp_path / "upload.csv")
    go(page, "Classroom")
    page.get_by_text("Use my own survey").click()
    page.get_by_label("Column with the true groups").click()
    page.get_by_role("option", name="Department").click()
    settle(page)
    part(page, "menu").select_option("6. The true groups")
    for words in ["(day)", "(evening)", "Graduate School of International…", names[4]]:
        expect(part(page, "legend")).to_contain_text(words)
    assert page.locator(".group > span").evaluate_all(CUT_OFF) == []
    assert page.locator(".stage").evaluate(SPILLING) == []
