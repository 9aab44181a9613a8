"""The Word and HTML reports."""

import json
import re
from hashlib import sha256
from io import BytesIO

import docx
import lxml.html
import numpy as np
import pandas as pd
import pytest

from drawing import SAID, random_table
from surveymix import SurveyError, find_themes, read_survey
from surveymix.api.reporting import report
from surveymix.narrative.edits import SECTIONS
from surveymix.reports.document import Cell, Column, Document, Heading, Line, Lines, Segment, Table
from surveymix.reports.sections.themes import themes_section
from surveymix.reports.word import write_docx
from surveymix.study.reporting import Results
from surveymix.study.study import Study

MARKUP = "<script>alert(1)</script>"
NASTY = "1<2 ![x](y) $a$ {x} {{7*7}} & =1+1"
STRAYS = [
    "My cat turned eleven in March.",
    "The bus from the station takes ten minutes.",
    "I grew up near the sea.",
    "There is a bakery across the road.",
    "It snowed on the first day.",
    "Green is the colour of the doors.",
    "Our football team plays on Sundays.",
    "Next year I move to another town.",
]
# The order that ECMA-376 gives the children of these elements; Word refuses a file that breaks it.
ORDERS = {
    "pPr": "pStyle keepNext keepLines pageBreakBefore numPr pBdr tabs spacing ind contextualSpacing jc outlineLvl rPr",
    "tblPr": "tblStyle tblW jc tblInd tblBorders tblLayout tblCellMar tblLook",
    "tcPr": "tcW gridSpan shd vAlign",
    "tblCellMar": "top left bottom right",
}


@pytest.fixture(scope="module")
def full(survey):
    return report(survey, sections=SECTIONS, actions=["Cut one assignment"])


def word(made, language="en"):
    return docx.Document(BytesIO(made.export(".docx", language)))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_word_and_html_carry_the_same_text_and_charts(survey, text_of, language):
    full = report(survey, sections=[name for name in SECTIONS if name != "words"])  # Word sets a map's words as text
    texts = ["".join(text_of(full.export(suffix, language)).split()) for suffix in (".docx", ".html")]
    assert texts[0] == texts[1]
    page = lxml.html.fromstring(full.export(".html", language).decode())
    assert len(word(full, language).inline_shapes) == len(page.xpath("//svg")) > 3


def test_nothing_of_a_survey_without_names_is_masked(full, text_of):
    for language in ("en", "ja"):
        assert text_of(full.export(".html", language)).count("[***]") == 2  # the two notes that explain the mask


def test_html_is_one_file_that_runs_and_fetches_nothing(full):
    content = full.export(".html")
    assert not lxml.html.fromstring(content).xpath("//script | //link | //img | //iframe | //*[@src or @href]")
    assert not re.search(rb"url\(|@import|https?:", content)
    _doctype, comment, rest = content.split(b"\n", 2)
    assert sha256(rest).hexdigest().encode() in comment


def test_word_is_well_formed_a4_with_a_japanese_font(full):
    document = word(full, "ja")
    page, body = document.sections[0], document.element.body
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert document.styles["Normal"].element.xpath("w:rPr/w:rFonts/@w:eastAsia") == ["Yu Gothic"]
    for parent, order in ORDERS.items():
        for element in body.xpath(f"//w:{parent}"):
            places = [order.split().index(child.tag.partition("}")[2]) for child in element]
            assert places == sorted(set(places))
    assert not body.xpath("//w:tc[not(*[last()][self::w:p])] | //w:cantSplit[@w:val] | //w:tbl[not(w:tr)]")
    assert len(ids := body.xpath("//wp:docPr/@id")) == len(set(ids))
    assert set(body.xpath("//w:pStyle/@w:val")) <= {style.style_id for style in document.styles}


def test_the_japanese_report_is_a_committee_paper(full, text_of):
    text = text_of(full.export(".docx", "ja"))
    assert text.startswith("アンケート結果報告") and "改善を求められた点" in text
    assert not re.findall(r".{0,20}(?:です|ます|ました|ません|でした|ください)[。が]", text)


def test_the_appendix_lists_every_comment_and_only_on_request(full, table, survey, text_of):
    appendix = text_of(full.export(".docx")).partition("Appendix")[2]
    for title, subjects in SAID.items():
        for sentence in sum(subjects, []):  # noqa: RUF017
            assert f"{sentence} (×{table[title].str.contains(sentence).sum()})" in appendix
    assert "Appendix" not in text_of(report(survey).export(".docx"))


def test_the_appendix_gives_estimates_as_estimates(full, text_of):
    appendix = text_of(full.export(".docx")).partition("Appendix")[2]
    assert "some stand under the wrong theme" in appendix
    assert re.search(r"\(people: about \d+\)", appendix) and not re.search(r"\(people: \d", appendix)


@pytest.mark.parametrize("with_a_theme", [False, True])
def test_answers_that_fit_no_theme_are_quoted_and_page_one_says_so(read_table, text_of, with_a_theme):
    answers = STRAYS + SAID["What should be improved?"][0] * 2 * with_a_theme
    survey = read_table(pd.DataFrame({"Any comments on the course?": answers}), {"Any comments on the course?": "text"})
    page, _heading, section = text_of(report(survey, sections=["themes"]).export(".docx")).partition(
        "What they wrote\n"
    )
    assert sum(answer in section for answer in STRAYS) >= 5
    assert page.count("Most comments fit no theme") == with_a_theme


def test_a_small_class_hears_its_praise_beside_its_requests(read):
    liked, disliked = ([subject[0] for subject in subjects] + [""] * 3 for subjects in SAID.values())
    table = pd.DataFrame(dict(zip(SAID, (liked, disliked[::-1]), strict=True)))
    lines = report(read(table)).findings().groupby("part")["text"].agg(set)
    assert lines["praise"] == {f"“{text}”" for text in liked if text} and lines["requests"]


def test_many_levels_are_labelled_and_not_left_to_a_legend(read_table, text_of):
    bands, scores = [f"{low}-{low + 9} hours" for low in range(0, 90, 10)], [*map(str, range(11)), *"8899999"]
    table = pd.DataFrame({"Time spent": bands * 2, "Food (0-10)": scores, "Rooms (0-10)": scores[::-1]})
    made = report(read_table(pd.concat([table] * 2), dict.fromkeys(table, "rating")), sections=["answers"])
    text = text_of(made.export(".docx"))
    assert "■" not in text.partition("question by question")[2] and "80-89 hours\n4\n11%" in text
    assert "8\n9\n10\nAnswered" in text and "17\n33\n6\n36" in text


def test_the_methods_cover_themes_comparisons_and_clusters(full, survey, text_of):
    methods = text_of(full.export(".html")).rpartition("Methods")[2]
    for fact in ["A program sorted", "Holm", "Hirasawa", sha256(survey.sources[0].content).hexdigest()]:
        assert fact in methods


def test_rare_answers_share_a_row_that_counts_their_people(read_table, text_of):
    common = [f"Sport {letter}" for letter in "ABCDEFGHIJKL"] * 5 + ["Chess", "Darts"] * 2
    table = pd.DataFrame({"Sport": common + [f"Game {a}{b}" for a in "ABCD" for b in "abcdefg"]})
    text = text_of(report(read_table(table, {"Sport": "choice"}), sections=["answers"]).export(".docx"))
    assert "Any other answer\n32\n35%" in text and "rare answers" not in text


@pytest.mark.parametrize("suffix", [".docx", ".html"])
def test_what_users_wrote_stays_text(read, text_of, suffix):
    table = random_table(1, 40).assign(**{f"header {NASTY}": [f"option {NASTY}\x01", "plain"] * 20})
    made = report(
        read(table, **{f"header {NASTY}": "choice"}), title=f"title {NASTY}", actions=[f"action {NASTY}", MARKUP]
    )
    text = text_of(made.export(suffix))
    assert all(f"{place} {NASTY}" in text for place in ["header", "option", "title", "action"]) and MARKUP in text


def test_no_name_is_handed_out(read, text_of):
    table = random_table(2, 60).rename(columns={"The lectures were clear": "Dr Okafor's lectures were clear"})
    table["What should be improved?"] = "Dr Okafor set too much homework. Write to zed@uni.example about the room."
    made = report(read(table), title="For Dr Okafor", sections=SECTIONS)
    for text in [text_of(made.export(".docx")), made.export(".html").decode(), made.export(".json").decode()]:
        assert "too much homework" in text and "okafor" not in text.lower() and "uni.example" not in text
    assert "Okafor" not in word(made).core_properties.title


@pytest.mark.parametrize(
    ("size", "columns"),
    [
        (12, slice(None)),
        (3, slice(None)),
        (2, slice(None)),
        (40, ["What should be improved?"]),
        (40, ["Overall satisfaction"]),
        (40, ["Course", "Where do you study?"]),
    ],
    ids=["a class of 12", "three people", "two people", "text only", "one rating", "no ratings"],
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_any_survey_gets_its_report(read, text_of, size, columns, language):
    made = report(read(random_table(3, 40).loc[: size - 1, columns]), sections=SECTIONS)
    exports = {suffix: made.export(suffix, language) for suffix in (".docx", ".html", ".json", ".xlsx", ".py")}
    assert not re.search(r"\b(nan|None|inf)\b(?! of)", text_of(exports[".docx"]))
    assert json.loads(exports[".json"], parse_constant=pytest.fail)["responses"]["read"] == len(made.survey)


def test_a_filter_that_gives_away_a_few_is_refused(read):
    table = random_table(4, 40)
    table.loc[:2, "Course"] = "Zoology"
    for suffix in (".docx", ".html", ".json"):
        with pytest.raises(SurveyError, match="fewer than five"):
            report(read(table).where({"Course": "Zoology"})).export(suffix)


def test_no_bar_is_so_thin_that_libreoffice_would_draw_it_at_full_width():
    rows = tuple((Cell("Few"), Cell(bar=(Segment(share / 1000, colour="#808080"),))) for share in range(1, 60))
    table = Table((Column(Cell(), 9), Column(Cell(), 1)), rows)
    body = docx.Document(BytesIO(write_docx(Document("Bars", "", "en", (table,), ())))).element.body
    twips = [int(width) for width in body.xpath("//w:tc//w:gridCol/@w:w")]
    assert twips and min(twips) > 23


def test_the_top_of_a_scale_has_nothing_higher(read_table, text_of):
    levels = ["Not often enough", "Often enough", "Most of the time", "Always"]
    answers = [*levels[:3] * 8, *["Always"] * 6, *levels[:3] * 2, *["Always"] * 24]
    table = pd.DataFrame({"Course": ["Art"] * 30 + ["Biology"] * 30, "Was help available?": answers})
    text = text_of(report(read_table(table, {"Course": "profile"})).export(".docx"))
    assert "answered “Always” to “Was help available?”" in text and "or higher" not in text


def test_a_gap_between_the_two_large_groups_is_told_once(read_table, text_of):
    table = pd.DataFrame(
        {
            "Gender": ["Female"] * 100 + ["Male"] * 100 + ["Non-binary"] * 6,
            "Overall satisfaction": [3, 4, 5, 5] * 25 + [2, 3, 3, 4] * 25 + [3, 4] * 3,
            "The labs were useful": [2, 3, 3, 4] * 25 + [3, 4, 5, 5] * 25 + [3, 4] * 3,
        }
    )
    text = text_of(report(read_table(table, {"Gender": "profile"}), sections=[]).export(".docx"))
    assert text.count("on “The labs were useful”") == 1


@pytest.mark.parametrize("others", [2, 5])
def test_a_small_course_that_does_badly_is_named_beside_a_very_large_one(read_table, text_of, others):
    table = pd.DataFrame(
        {
            "Course": ["Art"] * 300 + ["Biology"] * 120 + ["Drama"] * 4 * others,
            "The labs were useful": [3, 4, 5, 5] * 75 + [1, 2, 2, 3] * 30 + [3, 4, 4, 5] * others,
        }
    )
    text = text_of(report(read_table(table, {"Course": "profile"}), sections=[]).export(".docx"))
    assert "“Biology” is lower on “The labs were useful”" in text


def test_a_group_with_no_figure_has_an_empty_place_in_a_chart(read_table, text_of):
    scores = np.resize(list("12345"), 90).astype(object)
    scores[60:] = ""
    table = pd.DataFrame({"Course": np.repeat(["Art", "Biology", "Drama"], 30), "Overall satisfaction": scores})
    text = text_of(report(read_table(table, {"Course": "profile"}), sections=["comparisons"]).export(".docx"))
    assert "Drama\n–" in text


def test_a_closing_box_keeps_with_the_lines_before_it_and_a_row_without_a_bar_takes_its_room():
    columns = tuple(Column(Cell(name), 1) for name in ("Question", "", "n"))
    rows = (Cell("Labs"), Cell(bar=(Segment(1, colour="#000000"),)), Cell("9")), (Cell("Place"), Cell(), Cell("9"))
    page = Table(columns, rows), Lines((Line("9", "", "Said."),)), Table((Column(Cell(), 1),), ((Cell("Reply"),),))
    ratings, lines, box = docx.Document(BytesIO(write_docx(Document("", "", "en", page, ())))).tables
    assert [row.cells[0].grid_span for row in ratings.rows] == [1, 1, 2]
    assert all(one.cell(0, 0).paragraphs[0].paragraph_format.keep_with_next for one in (lines, box))


@pytest.mark.parametrize(("header", "least_mm"), [("2017-2", 12), ("当該科目", 16)])
def test_a_short_header_is_not_broken(header, least_mm):
    table = Table((Column(Cell("Question"), 100), Column(Cell(header), 4)), ((Cell("Labs"), Cell("4.0")),))
    (drawn,) = docx.Document(BytesIO(write_docx(Document("", "", "en", (table,), ())))).tables
    assert drawn.columns[1].width.mm > least_mm


def test_comparisons_call_the_counts_of_themes_estimates(full, read, table, text_of):
    note, written = "counts are estimates, unless", [one.title for one in full.survey.questions if one.role == "text"]
    assert note in text_of(full.export(".html"))
    assert note not in text_of(report(read(table.drop(columns=written))).export(".html"))


def test_questions_that_are_read_together_do_not_stand_under_another_questions_heading(read, table, survey):
    hopes = np.resize(["I hope to learn some statistics for my thesis.", "I want to learn to draw maps."], len(table))
    asked = "What do you hope to learn?"
    results = Results(Study(read(table.assign(**{asked: hopes}), **{asked: "text"})))
    headings = [one.text for one in themes_section(results) if isinstance(one, Heading)]
    assert [len(pool.questions) for pool in results.themes] == [2, 1]
    assert headings[1:3] == ["2 questions together", asked]


def test_the_commonest_complaint_is_listed_however_rare():
    answers = ["The explanations were clear."] * 300 + ["Too much homework."] * 4
    survey = read_survey(pd.DataFrame({"Comments": answers}), roles={"Comments": "text"})
    (complaint,) = (theme for theme in find_themes(survey).themes if theme.tone == "complaint")
    assert complaint.name in report(survey, sections=["themes"]).export(".html").decode()
