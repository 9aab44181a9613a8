"""Names, and the quotes that stand under them. The answers are model-written."""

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
