"""What is read from wording alone: sentences, and a question's purpose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commenting import survey_of
from surveymix import find_themes
from surveymix.text.sentences import split_clauses, split_sentences


@pytest.mark.parametrize(
    ("answer", "sentences"),
    [
        ("Too fast. more examples please", ["Too fast.", "more examples please"]),
        ("Dr. Lee uses examples, e.g. maps.Thanks!", ["Dr. Lee uses examples, e.g. maps.", "Thanks!"]),
        ("It took 2.5 hours... and then more", ["It took 2.5 hours... and then more"]),
        ("- slides\r\n- labs\n1. exams", ["slides", "labs", "exams"]),
        ("楽しかった！「難しい。」と思った。課題が多い", ["楽しかった！", "「難しい。」と思った。", "課題が多い"]),
        ("Some labs (e. g. the third) ran late.", ["Some labs (e. g. the third) ran late."]),
        ("1)部屋が狭い。2)朝が早い。", ["部屋が狭い。", "朝が早い。"]),
        ("鍵が重い2)部屋が寒い", ["鍵が重い", "部屋が寒い"]),
        (" ... ", []),
    ],
)
def test_sentences(answer, sentences):
    assert split_sentences(answer) == sentences


def test_a_sentence_parts_at_a_contrast_only_if_both_halves_stand_alone():
    assert split_clauses("The labs were fun, but the exam was long") == ["The labs were fun", "but the exam was long"]
    assert split_clauses("説明は丁寧でしたが、課題が多すぎました") == ["説明は丁寧でしたが", "課題が多すぎました"]
    assert split_clauses("Hard but fair") == ["Hard but fair"]


@given(st.text("ab A.!?\n;,。が、た-", max_size=60))
def test_no_letter_is_lost(answer):
    clauses = [clause for sentence in split_sentences(answer) for clause in split_clauses(sentence)]
    assert list(filter(str.isalpha, "".join(clauses))) == list(filter(str.isalpha, answer))


@pytest.mark.parametrize(
    ("title", "purpose"),
    [
        ("What could be better?", "complaint"),
        ("What did you like least?", "complaint"),
        ("What did you not like?", "complaint"),
        ("改善してほしい点", "complaint"),
        ("What did you like most?", "praise"),
        ("What went well?", "praise"),
        ("この授業の良かった点", "praise"),
        ("Strengths and weaknesses", "either"),
        ("良かった点・悪かった点", "either"),
        ("Is there anything you would like to add?", "either"),
        ("How has your writing improved?", "either"),
        ("What should we stop doing?", "complaint"),
        ("ご意見・ご感想", "either"),
        ("この授業のおすすめしたい点", "praise"),
        ("図書館に求めるもの", "either"),
    ],
)
def test_purposes(model, title, purpose):
    assert find_themes(survey_of(["Great labs.", "Awful slides."], title)).purposes == {title: purpose}
