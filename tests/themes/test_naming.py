"""Names, and the quotes that stand under them. The answers are model-written."""

import pytest

from commenting import SAID, survey_of, theme_of
from surveymix import find_themes

OTHERS = [*SAID["room"], *SAID["slides"]]


def theme_among_others(sentences, *title):
    themes = find_themes(survey_of([*sentences, *OTHERS], *title), codebook={"Room": SAID["room"]}, n_themes=3)
    return theme_of(themes, sentences[0])


def test_a_request_is_named_by_what_is_asked_for(model):
    wishes = [
        "More guidance for essays.",
        "Give more hints about the essays.",
        "We need more help with the essays.",
        "More advice on essays would be welcome.",
        "I wanted more examples of good essays.",
    ]
    assert theme_among_others(wishes).name == "More guidance for essays"


def test_a_name_has_no_subject_that_only_a_few_speak_of(model):
    subjects = ["Proofs", "Quizzes", "Labs", "Readings", "Puzzles"]
    assert theme_among_others([f"{subject} are too hard." for subject in subjects]).name == "Too hard"


def test_a_theme_with_no_subject_keeps_the_nouns_that_it_is_said_of(model):
    subjects = ["Proofs", "The proofs", "Quizzes", "Labs", "Readings", "Puzzles"]
    theme = theme_among_others([f"{subject} are too hard." for subject in subjects])
    assert theme.name == "Too hard" and theme.subjects[0] == "proofs"


def test_the_first_quote_says_what_the_name_says(either_way):
    subjects = ["The final exam was", "Every question in the exam was", "The weekly essays were", "All our essays were"]
    hard = [f"{subject} much too hard." for subject in subjects]
    for subject in ("exam", "essays"):
        themes = find_themes(survey_of([*hard, *OTHERS]), codebook={f"Hard {subject}": hard})
        assert subject in theme_of(themes, hard[0]).quotes[0]


def test_the_second_quote_does_not_repeat_the_first(either_way):
    said = ["The textbook is dull and dated.", "the textbook is dated and dull", "A dull textbook, from another age."]
    theme = theme_of(find_themes(survey_of([*said, *OTHERS]), codebook={"Textbook": said}), said[0])
    assert len(theme.quotes) == 2 and said[2] in theme.quotes


def test_a_lone_dissenter_is_counted_but_not_quoted(model):
    said = ["The slides were excellent.", *SAID["slides"]]
    theme = theme_of(find_themes(survey_of([*said, *SAID["room"]], "Comments"), codebook={"Slides": said}), said[0])
    assert theme.praise == 1
    assert [tone for tone, _ in theme.voices] == ["complaint", "complaint"]


@pytest.mark.parametrize(
    ("sentences", "name"),
    [
        (
            ["Confusing lectures.", "The lectures were vague.", "Lectures could be clearer.", "Unclear lectures."],
            "Unclear lectures",
        ),
        (
            ["Confusing lectures.", "Lectures began at dawn.", "Record the lectures.", "Lectures clash with labs."],
            "Lectures",
        ),
        (
            ["The essays are too hard.", "Essays were difficult.", "Tough essays.", "Make the essays easier."],
            "Essays too hard",
        ),
        (["More examples.", "Give more examples.", "I need more worked examples.", "Few examples."], "More examples"),
        (
            ["説明が分かりにくい。", "説明が曖昧でした。", "説明がわかりづらいです。", "説明が不明確。"],
            "説明が分かりにくい",
        ),
    ],
)
def test_a_name_gives_a_verdict_only_if_most_of_those_counted_do(either_way, sentences, name):
    assert theme_among_others(sentences).name == name


def test_a_lone_kanji_is_no_name(either_way):
    said = [f"{floor}階の{thing}。" for floor in (2, 3, 4) for thing in ("廊下が暗い", "廊下が汚い")]
    assert "階" not in theme_among_others(said).name


def test_words_for_one_subject_make_one_theme(either_way):
    said = [
        f"The {who} {did}." for who in ("professor", "instructor", "teacher") for did in ("mumbled", "was rude", "left")
    ]
    themes = find_themes(survey_of([*said, *OTHERS] * 2), n_themes=8)
    assert {themes.sentences.theme[themes.sentences.text == text].iloc[0] for text in said} == {
        theme_of(themes, said[0]).name
    }


def test_a_quote_is_plain_in_its_tone_and_stands_alone(model):
    plain = "The textbook was dull and badly written."
    said = [
        "The textbook was dull, but the course was a delight from start to end.",
        "That textbook was dull in the same way, as well.",
        "Why was the textbook so very dull and long?",
        "The textbook is used in weeks three to nine. Everything was dreadful. I hated it all.",
        plain,
    ]
    themes = find_themes(survey_of([*said, *OTHERS], "Comments"), codebook={"Textbook": "textbook"})
    assert theme_of(themes, plain).quotes[0] == plain
