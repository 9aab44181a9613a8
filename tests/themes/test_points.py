"""Teaching points mean the same everywhere, and the answers' own points are statements in their words."""

import numpy as np
import pandas as pd
import pytest

from commenting import QUESTION, SAID, comments, survey_of, theme_of
from surveymix import find_themes, read_survey
from surveymix.text import classifier
from surveymix.text.classifier import REQUEST, read_examples
from surveymix.text.ngrams import ngrams
from surveymix.themes.teaching import EXAMPLES, points, subjects

HOTEL = {
    "parking": [
        "Parking is a problem.",
        "Parking was hard to find.",
        "Not enough parking.",
        "The parking is too small.",
    ],
    "breakfast": ["Breakfast was delicious.", "A delicious breakfast.", "We loved the breakfast.", "Great breakfast!"],
}


def test_every_point_has_a_subject_names_and_examples_in_both_languages():
    for language in ("en", "ja"):
        labels = [
            label
            for own in read_examples([one for one in EXAMPLES if one.name[:2] == language]).values()
            for label in own
        ]
        counts = pd.Series(labels).value_counts()
        assert set(counts.index) - set(points()) == {"praise", "complaint", "neutral", "nothing", "elsewhere", REQUEST}
        assert counts[list(points())].min() >= 20
        assert len({point.name[language] for point in points().values()}) == len(points())
    assert {point.subject for point in points().values()} == set(subjects())


def test_two_texts_share_as_many_ngrams_as_a_slow_count_says():
    def slowly(text):
        text = f" {text.casefold()} "
        grams = {text[at : at + size] for at in range(len(text)) for size in range(1, 6)}
        return {gram for gram in grams if 2 <= sum(1 + (ord(letter) >= 0x2E80) for letter in gram) <= 6}

    texts = ["Too fast", "", "too FAST for me", "進度が速い", "速い pace"]
    table = ngrams(texts)
    assert (table @ table.T).toarray().tolist() == [[len(slowly(a) & slowly(b)) for b in texts] for a in texts]


def test_opposites_are_not_added_up(model, survey, truth):
    themes = find_themes(survey, QUESTION)
    fast, slow = themes.theme("too-fast"), themes.theme("too-slow")
    assert (fast.name, fast.subject, fast.polarity) == ("The pace is too fast", "Pace and level", "complaint")
    assert themes.complaint[slow.name].tolist() == truth["slow"].tolist()
    assert themes.complaint[fast.name].tolist() == truth["fast"].tolist()
    assert set(fast.quotes) <= set(SAID["fast"]) and set(slow.quotes) <= set(SAID["slow"])


@pytest.mark.parametrize(
    ("said", "point"),
    [
        ("Could we get a few hints for the weekly homework?", "more-guidance"),
        ("Please draw more diagrams.", "more-visuals"),
        ("Tell us more about what will be on the exam.", "exam-guidance"),
        ("The lectures have no bearing on the assignments.", "unprepared"),
        ("The assignments ought to be harder.", "too-easy"),
        ("書き写す前にスライドが変わってしまう。", "note-taking"),
        ("授業が終了時刻を過ぎることが多い。", "unpunctual"),
        ("More cake, please.", None),
        ("Make sure you begin the second project early.", None),
        ("自分の予習が足りませんでした。", None),
    ],
)
def test_a_clause_makes_its_own_point_and_not_a_neighbour(model, said, point):
    themes = find_themes(survey_of([said, *SAID["room"]]))
    made = [one.id for one in themes.themes if one.subject and themes.mentions[one.name][0]]
    assert made == ([point] if point else [])


def test_a_clauses_point_does_not_depend_on_who_else_answered(either_way):
    said = [sentence for sentences in SAID.values() for sentence in sentences]

    def points_of(answers):
        themes = find_themes(survey_of(answers))
        return {(text, one.id) for one in themes.themes if one.subject for text in themes.sentences_of(one).text}

    assert points_of(said[::3]) == {pair for pair in points_of(said * 2) if pair[0] in said[::3]} != set()


def test_a_filter_only_selects_rows(model):
    survey = survey_of(comments(60)[QUESTION])
    whole, part = find_themes(survey), find_themes(survey.where({"Class": "Class B"}))
    pd.testing.assert_frame_equal(part.mentions, whole.mentions[1::2].reset_index(drop=True), check_like=True)


def test_a_person_counts_once_across_the_questions_that_judge_teaching(model):
    table = pd.DataFrame({QUESTION: SAID["homework"][:4], "Any other comments?": SAID["homework"][2:6]})
    themes = find_themes(read_survey(table, roles=dict.fromkeys(table, "text")))
    assert (len(themes.codings), themes.theme("workload").count, len(themes.theme("workload").sentence_ids)) == (
        1,
        4,
        8,
    )


@pytest.mark.parametrize(
    "said",
    [
        "The helpers were quick to spot my mistakes.",
        "I was never lost.",
        "Honestly I can't come up with anything.",
        "There's not much that needs changing.",
        "宿題は重すぎなかったです。",
        "スライドは見にくくなかった。",
    ],
)
def test_no_complaint_is_invented(model, said):
    themes = find_themes(survey_of([said, *SAID["room"]]))
    assert themes.sentences.tone[0] != "complaint" and not themes.complaint.iloc[0].any()


def test_a_question_that_judges_nothing_has_no_tone(model):
    said = ["The air resistance is too strong.", "Because of air resistance.", "Air resistance slows it down."]
    themes = find_themes(survey_of(said * 4, "Explain why the feather falls more slowly than the coin."))
    assert not themes.judges and set(themes.sentences.tone) == {"neutral"}
    assert "air resistance" in themes.themes[0].name.lower()


def test_another_kind_of_survey_gets_statements_in_its_own_words(model):
    others = ["The lift was broken.", "Lovely sea view.", "Reception was friendly.", "The bed was too soft."]
    themes = find_themes(survey_of([*HOTEL["parking"], *HOTEL["breakfast"], *others], "How was your stay?"))
    assert not any(theme.subject for theme in themes.themes)
    for (topic, said), tone in zip(HOTEL.items(), ("complaint", "praise"), strict=True):
        theme = theme_of(themes, said[0])
        assert theme.name in [one[:-1] for one in said] and (theme.polarity, theme.count) == (tone, 4), topic
        assert not theme.quotes[0].startswith(theme.name)


def test_a_point_says_what_it_was_said_of(model):
    said = ["Spend more time on eigenvectors.", "Eigenvectors needed more explanation.", "More time on eigenvectors."]
    themes = find_themes(survey_of([*said * 2, *SAID["room"]]))
    assert themes.theme("more-explanation").said_of == {"eigenvectors": 6}


def test_requests_are_marked(model):
    themes = find_themes(survey_of(["Please put a water cooler in the lab.", "The lab was cold.", "Great labs."]))
    assert np.flatnonzero(themes.sentences.is_request).tolist() == [0]


def test_where_any_tone_may_come_a_bare_noun_heads_no_statement(model):
    nouns = ["The breakfast", "The breakfast.", "the breakfast", "The breakfast!"]
    themes = find_themes(survey_of([*HOTEL["parking"], *HOTEL["breakfast"], *nouns], "How was your stay?"))
    assert theme_of(themes, HOTEL["breakfast"][0]).name in [one[:-1] for one in HOTEL["breakfast"]]


@pytest.mark.parametrize("said", ["Cracking jokes", "Clear explanations", "Helpful comments"])
def test_a_few_words_are_no_praise_where_faults_were_asked_for(model, said):
    themes = find_themes(
        survey_of([said] * 4 + SAID["room"], "What should I start or stop doing?"), purpose="complaint"
    )
    assert not themes.praise.to_numpy().any()


def test_the_kind_word_before_a_but_is_no_complaint(model):
    said = ["説明は分かりやすいけど、教室がとても寒いです。", "課題が多すぎます。"]
    themes = find_themes(survey_of(said), purpose="complaint")
    assert (themes.sentences.tone == "complaint").tolist() == [False, True, True]


def test_a_plain_statement_takes_those_who_said_it_in_other_words(model):
    said = ["The food is cold.", "Cold food.", "Food was always cold.", "My dinner arrived cold."]
    said += ["Soup came out cold.", "Cold eggs at breakfast."]
    others = ["The lift was broken.", "Noisy at night.", "Reception was rude.", "The bed was hard.", "No towels."]
    others += ["The pool was shut.", "The wifi kept dropping.", "The carpet was stained.", "The TV did not work."]
    themes = find_themes(survey_of([*said, *others, *HOTEL["parking"]], "What was wrong with your stay?"))
    assert theme_of(themes, said[0]).leanings[0].tolist() == list(range(len(said)))


def test_learning_in_blocks_comes_close_to_the_exact_solution(monkeypatch):
    examples = dict(list(read_examples(EXAMPLES).items())[::15])
    exact = classifier.learn(examples, None).scores(SAID["room"], None)
    monkeypatch.setattr(classifier, "BLOCK", 200)
    assert classifier.learn(examples, None).scores(SAID["room"], None) == pytest.approx(exact, abs=0.005)
