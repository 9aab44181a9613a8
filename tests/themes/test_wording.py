"""What is read from wording alone: sentences, a question's purpose, and opposite sides."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surveymix.text.sentences import split_clauses, split_sentences
from surveymix.themes.cues import WORTH_SIFTING, purpose_of, qualities, sides_taken
from surveymix.themes.learnt import TONE_EXAMPLES
from surveymix.themes.verdicts import has_no_subject, verdicts_in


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
        ("ご意見・ご感想", "either"),
        ("この授業のおすすめしたい点", "praise"),
        ("図書館に求めるもの", "either"),
    ],
)
def test_purposes(title, purpose):
    assert purpose_of(title) == purpose


@pytest.mark.parametrize(
    ("sentence", "quality", "side"),
    [
        ("Too fast", "speed", 1),
        ("A small room for so many", "size", -1),
        ("A small mistake costs marks", "size", 0),
        ("Please slow down", "speed", 1),
        ("Speak more slowly", "speed", 1),
        ("Don't go so fast", "speed", 1),
        ("It could be faster", "speed", -1),
        ("Not fast enough", "speed", -1),
        ("It was faster than I expected", "speed", 1),
        ("It was never too fast", "speed", 0),
        ("Make the exam easier", "difficulty", 1),
        ("It could be more challenging", "difficulty", -1),
        ("She works hard and is easy to understand", "difficulty", 0),
        ("Fewer readings", "amount", 1),
        ("More examples", "amount", -1),
        ("進むのが速すぎる", "speed", 1),
        ("もう少しゆっくり話してほしい", "speed", 1),
        ("もっと速く進めてほしい", "speed", -1),
        ("進度が遅い", "speed", -1),
        ("難しくなかった", "difficulty", 0),
        ("課題を減らしてほしい", "effort", 1),
        ("The assignments were far too long", "effort", 1),
        ("The videos were far too long", "effort", 0),
        ("Less homework", "effort", 1),
        ("課題の量を減らしていただきたいです", "effort", 1),
        ("Please post the slides sooner", "lateness", 1),
        ("Please return the essays sooner", "turnaround", 1),
        ("Marking took a month", "turnaround", 1),
        ("The marking was slow", "speed", 0),
        ("I lost marks for a late essay", "turnaround", 0),
        ("レポートをもっと早く返却してほしい", "turnaround", 1),
        ("返却されるまで1か月かかりました", "turnaround", 1),
        ("1限は朝が早くてつらい", "speed", 0),
        ("I plan to read more", "amount", 0),
        ("演習を増やしてください", "amount", -1),
        ("資料が多くて大変なので減らしてほしい", "amount", 1),
        ("声が小さくて聞こえないので改善してほしい", "size", -1),
    ],
)
def test_sides(sentence, quality, side):
    assert sides_taken([sentence])[0, qualities().index(quality)] == side


@pytest.mark.parametrize(
    ("sentence", "sign", "verdicts"),
    [
        ("Clear and interesting lectures", 1, {"clear", "interesting"}),
        ("The task was not very clear", -1, {"unclear"}),
        ("The task could be clearer", -1, {"unclear"}),
        ("It was never boring", -1, set()),
        ("A summary would be helpful", -1, set()),
        ("A summary would be helpful", 1, set()),
        ("Dull and rushed", -1, {"dull", "too fast"}),
        ("The office is hard to reach", -1, set()),
        ("The proofs are hard to do", -1, {"too hard"}),
        ("説明が分かりやすかった", 1, {"clear"}),
        ("分かりやすく説明してほしい", -1, {"unclear"}),
        ("あまり面白くなかった", -1, {"dull"}),
        ("役に立たなかった", -1, {"unhelpful"}),
        ("録画があると便利です", 1, set()),
    ],
)
def test_verdicts(sentence, sign, verdicts):
    assert {verdict.name("en") for verdict in verdicts_in([sentence], sign)[0]} == verdicts


def test_many_sentences_are_read_as_each_is_alone():
    examples = tomllib.loads(TONE_EXAMPLES.read_text("utf-8"))
    sentences = "".join(examples.values()).splitlines()
    assert len(sentences) > WORTH_SIFTING
    assert sides_taken(sentences).tolist() == [sides_taken([sentence])[0].tolist() for sentence in sentences]


def test_names_without_a_subject():
    assert all(map(has_no_subject, ["Too hard", "Difficulty", "Too much work", "速すぎる"]))
    assert not any(map(has_no_subject, ["Exams too hard", "Slow feedback", "返却・フィードバックが遅い", "Room"]))
