import numpy as np
import pandas as pd
import pytest

from commenting import QUESTION, SAID, STRAY, comments, survey_of, theme_of
from surveymix import SurveyError, find_themes, read_survey
from surveymix.text.sentence_model import SentenceModel
from surveymix.themes import embedding

JAPANESE = {
    "homework": ["宿題が多すぎる。", "毎週の宿題が大変でした。", "宿題を減らしてほしい。", "宿題の量が多い。"],
    "room": ["教室が汚い。", "教室の椅子が壊れていた。", "教室が暗かったです。", "教室に窓がない。"],
}


def test_planted_topics_are_found_and_named(either_way, survey, truth):
    themes = find_themes(survey, QUESTION, n_themes=5)
    for planted, word in {"homework": "work", "room": "classroom", "slides": "slides"}.items():
        theme = theme_of(themes, SAID[planted][0])
        assert word in theme.name.lower()
        assert (themes.mentions[theme.name] == truth[planted]).mean() > (0.9 if themes.with_model else 0.85)


def test_counts_are_of_the_people_behind_the_sentences(either_way, survey, truth):
    themes = find_themes(survey)
    assert [theme.count for theme in themes.themes] == sorted(themes.mentions.sum(), reverse=True)
    for theme in themes.themes:
        own = themes.sentences_of(theme)
        assert (theme.count, theme.base) == (own.response.nunique(), (truth[QUESTION] != "").sum())
        assert (
            theme.complaint == themes.complaint[theme.name].sum() == own[own.leaning == "complaint"].response.nunique()
        )
        assert all(
            sentence in truth[QUESTION][response] for response, sentence in own[["response", "sentence"]].to_numpy()
        )
    assert STRAY in themes.sentences_of(themes.unplaced).text.tolist()
    assert "homework" not in repr(themes).lower() + repr(themes.themes).lower()


def test_row_order_changes_nothing(either_way, truth):
    order = np.random.default_rng(1).permutation(len(truth))
    first, second = find_themes(survey_of(truth[QUESTION])), find_themes(survey_of(truth[QUESTION][order]))
    pd.testing.assert_frame_equal(first.to_frame(), second.to_frame())
    pd.testing.assert_frame_equal(first.mentions.iloc[order].reset_index(drop=True), second.mentions)


def test_the_number_of_themes_is_an_upper_limit(model, survey):
    assert [len(find_themes(survey, n_themes=number).themes) for number in (1, 3)] == [1, 3]
    assert 4 <= len(find_themes(survey, n_themes=12).themes) <= 12


def test_english_and_japanese_share_a_point(model):
    answers = [sentence for name in JAPANESE for sentence in (*JAPANESE[name], *SAID[name])] + SAID["slides"]
    themes = find_themes(survey_of(answers * 2))
    for name, sentences in JAPANESE.items():
        assert theme_of(themes, sentences[0]) is theme_of(themes, SAID[name][0])


def test_japanese_answers_get_japanese_names(model):
    themes = find_themes(survey_of([*JAPANESE["homework"], *JAPANESE["room"]] * 3))
    assert theme_of(themes, JAPANESE["homework"][0]).name == "課題が多く、時間がかかりすぎる"
    assert not any(theme.name.isascii() for theme in themes.themes)


def test_a_general_box_has_praise_and_complaints(model):
    answers = [
        "The tutorials were a joy, but the textbook was useless.",
        "字が汚くて読めない。",
        "とても楽しい実習でした。",
    ]
    tones = find_themes(survey_of(answers, "Comments")).sentences.tone
    assert tones.tolist() == ["praise", "complaint", "complaint", "praise"]


def test_a_topic_has_people_on_both_sides(model):
    praise = ["The slides were excellent.", "Beautiful, clear slides.", "I loved the slides.", "Really helpful slides."]
    answers = [*praise, *SAID["slides"], *SAID["room"], *SAID["homework"]]
    theme = theme_of(find_themes(survey_of(answers * 2, "Comments"), n_themes=3), praise[0])
    assert (theme.name, theme.polarity, theme.praise) == ("Slides", "", 8) and theme.complaint >= 10


def test_nothing_is_in_no_base_and_a_bare_noun_takes_the_tone_that_was_asked_for(either_way):
    themes = find_themes(survey_of(["Nothing.", "n/a", "", "The labs"]))
    assert themes.sentences.tone.tolist() == ["praise", "neutral", "complaint"]
    assert (themes.base, themes.declined.count) == (1, 2)
    assert find_themes(survey_of(["The labs", "Nothing."]), purpose="praise").sentences.tone.tolist() == [
        "praise",
        "complaint",
    ]


def test_a_small_class_gets_every_sentence_and_no_percentage(either_way):
    themes = find_themes(survey_of([*SAID["homework"][:5], *SAID["room"][:4], STRAY, "Thanks!", "Bring a dog."]))
    listed = np.concatenate([theme.sentence_ids for theme in (*themes.themes, themes.unplaced)])
    assert set(listed) == set(range(12))
    assert themes.themes[0].describe_count() == f"{themes.themes[0].count} of 12"


@pytest.mark.parametrize(
    "answers",
    [[""] * 3, ["n/a"] * 3, ["Hi", "", ""], ["Good"] * 30, ["👍", "123", "the"], ["a b " * 3_000, "作业太多", "x"]],
)
def test_odd_answers_are_counted(either_way, answers):
    themes = find_themes(survey_of(answers), codebook={"Workload": "homework"})
    assert themes.mentions.shape[0] == len(answers)
    assert find_themes(survey_of(answers), n_themes=20).base == themes.base


def test_no_sentence_is_encoded_twice(model, monkeypatch):
    find_themes(survey_of(SAID["room"]))  # the example sentences are encoded once for the machine
    encoded, encode = [], SentenceModel.encode
    monkeypatch.setattr(
        SentenceModel, "encode", lambda self, texts, *rest: encoded.extend(texts) or encode(self, texts, *rest)
    )
    survey = survey_of(comments(30)[QUESTION])
    codebook = find_themes(survey).codebook
    find_themes(survey, n_themes=3)
    find_themes(survey.where({"Class": "Class A"}), codebook=codebook)
    assert len(encoded) == len(set(encoded)) > 0


def test_beyond_the_sample_everyone_is_still_counted(either_way, monkeypatch):
    monkeypatch.setattr(embedding, "SAMPLE", 150)
    truth = comments(600, shares={"homework": 0.6, "room": 0.3, "slides": 0.15})
    answers = [answer.replace(".", f" ({row}).") for row, answer in enumerate(truth[QUESTION])]
    themes = find_themes(survey_of(answers), codebook={name: SAID[name] for name in ("homework", "room", "slides")})
    for name in ("homework", "room", "slides"):
        assert (themes.mentions[name] == truth[name]).mean() > 0.9


def test_several_questions_are_read_together_and_a_person_counts_once(model):
    table = pd.DataFrame({"Best": ["Great slides."] * 4 + [""] * 2, "Worst": SAID["slides"], "Other": SAID["room"]})
    themes = find_themes(read_survey(table, roles=dict.fromkeys(table, "text")), codebook={"Slides": "slides"})
    assert (themes.themes[0].count, len(themes.themes[0].sentence_ids)) == (6, 10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"question": "Class"}, "not an open question"),
        ({"question": 3}, "not an open question"),
        ({"n_themes": 0}, "whole number"),
        ({"n_themes": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"purpose": "rants"}, "asks for one of"),
        ({"codebook": {"Pace": [1]}}, "some examples"),
        ({"codebook": ["Pace"]}, "cannot be read"),
        ({"codebook": __file__}, "not a codebook"),
    ],
)
def test_wrong_arguments_are_explained(survey, arguments, cause):
    with pytest.raises(SurveyError, match=cause):
        find_themes(survey, **arguments)


def test_a_description_or_a_piece_of_advice_is_no_complaint(model):
    review = (
        "The mark comes from three essays and an oral exam. We met twice a week. Begin the reading in good time."
        " The second essay was marked unfairly. The field trip was wonderful."
    )
    tones = find_themes(survey_of([review, ""], "Comments")).sentences.tone.tolist()
    assert tones[:2] == ["neutral"] * 2 and tones[2] != "complaint" and tones[3:] == ["complaint", "praise"]


def test_a_request_is_a_complaint_however_politely_put(model):
    said = [
        "確率の単元は進度が速かったです。",
        "試験の範囲がわかりにくかったです。",
        "More worked examples would be great.",
    ]
    assert set(find_themes(survey_of(said)).sentences.tone) == {"complaint"}
