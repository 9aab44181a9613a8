"""What is hidden in a text, and what is not. All names and sentences are model-written."""

import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix import Masking, Source, SurveyError, masked, read_survey
from surveymix.language import catalogue
from surveymix.privacy.gate import gate_of
from surveymix.privacy.spans import MASK

DEVELOPMENT = Path(__file__).parents[2] / "benchmarks" / "identifiers" / "development.json"
CLASS_LIST = [
    "José Ñúñez",
    "Will O'Hara",
    "山田太郎",
    "林 さくら",
    "原 あい",
    "森健一",
    "佐々木 リン",
    "Anonymous",
    "Li Chu",
    "Ann Low",
]


def shown(*answers, **choices):
    masking = Masking(choices.get("hide", ()), choices.get("release", ()))
    return list(map(gate_of(read_survey(pd.DataFrame({"Q": answers}), {"Q": "text"}), masking).text, answers))


@pytest.fixture(scope="module")
def gate():
    people = pd.DataFrame({"氏名": CLASS_LIST, "Login": [f"kx{n}q" for n in range(10)], "Q": list("ab" * 5)})
    survey = read_survey(people, {"Login": "ignore"})
    return gate_of(survey, Masking(("Professor Ada Brightwater", "渡辺花子", "Lab 7")))


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("Write to ", "a.b+c@mail.example.ac.jp", "."),
        ("連絡は", "ｔａｒｏ＠ｅｘａｍｐｌｅ．ｊｐ", "まで"),
        ("See ", "linkedin.com/in/amara-osei", ", please"),
        ("Follow ", "@noor.draws", "."),
        ("Call ", "+1 (555) 010-4477", " today"),
        ("電話は", "０９０－１２３４－５６７８", "です"),
        ("I am ", "s1234567", ", hello"),
        ("It is ", "20192020", ""),
        ("My student number is ", "2019-2020", ""),
        ("学籍番号は", "1234", "です"),
        ("ask ", "KX3Q", " about it"),
        ("I sat with ", "jose NUNEZ", " all term"),
        ("", "Will", " will help"),
        ("", "Priya", " never came"),
        ("Prof. ", "J. van den Bosch", " talks fast"),
        ("dr ", "o'sullivan", " is kind"),
        ("Prof ", "Long", " took long"),
        ("", "山田", "さんと組んだ"),
        ("", "山田　太郎", "です"),
        ("", "太郎", "に聞いた"),
        ("", "林", "が手伝った"),
        ("", "あい", "ちゃんと"),
        ("", "リン", "と一緒"),
        ("担当の", "髙橋", " 先生"),
        ("", "王", "さん"),
        ("", "김민수", " 교수님"),
        ("Dr ", "brightwater", "'s slides"),
        ("", "渡辺", "の話"),
        ("in ", "lab 7", "."),
        ("ASK ", "CHINWENDU OKWUOSA", " ABOUT IT"),
        ("", "Walker", " never replied"),
        ("Thanks to ", "M.K.", " for this"),
        ("Dr ", "K", " is kind"),
        ("", "T", "先生が怖い"),
        ("", "みゆき", "が手伝ってくれた"),
        ("", "西", "の説明が長い"),
        ("3年", "岡本", "です"),
        ("その2", "岡本", "の資料"),
        ("I was born on ", "9 May 2001", "."),
    ],
)
def test_what_identifies_someone_is_masked(gate, before, secret, after):
    assert gate.text(before + secret + after) == before + MASK + after


@pytest.mark.parametrize(
    "text",
    [
        "CS-6250 and MATH135 in 2018-2019, due 2019-04-01, took 3.14159265 hours; rate 1 2 3 4 5 6 7",
        "An anonymous form will do, professor. It cost $1,250,000 or 150000円, and I ran 10000m.",
        "We used Python and Java on Piazza in Georgia, read Kant, and proved Bayes' theorem.",
        "Will you recommend it? Mark the best one. Hope it helps. Low turnout in May.",
        "Great prof. Explains well, and MS Teams worked.",
        "27 of 1,145 (19%); fell from 3.9 in “2016-1” (n = 45); p = 0.000123; 100000-199999",
        "CS-6300_2016.csv, cs101_20230720, 2027-01-02 15:13, #0072B2",
        "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "原因があいまいで、プリントと森林の話が難しい",
        "担当の先生、皆さん、店員さん、看護師さん、たくさん、多様な様子、お客様、やさしい先生がちゃんと教える",
        "わかりにくい先生、聞きとりにくい先生、いい先生。東の空と森の中、星がきれい。非常勤講師が丁寧に教えてくれた",
        "Price was high. Long lectures. Young people like it. MY GP SAID THE EXAM WAS LONG. The TA helped.",
        "福井県から金沢駅へ行き、フーリエ変換を学んだ",
        "1週あたりの授業時間。3日目は雨で、味は今一歩。松島や雄島の景色",
        "Overreliance on slides. Underrepresentation of poets.",
    ],
)
def test_ordinary_text_is_left_alone(gate, text):
    assert gate.text(text) == text


@given(st.binary(min_size=32, max_size=32))
def test_no_digest_is_damaged(gate, digest):
    assert gate.text(f"SHA-256: {digest.hex()}") == f"SHA-256: {digest.hex()}"


def test_the_products_own_messages_pass_unchanged_though_a_student_is_called_chu_or_low(gate):
    messages = [text for pair in catalogue("ja").items() for text in pair if len(text) > 20]
    assert [text for text in messages if gate.text(f"{text} 1") != f"{text} 1"] == []


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"aZé 1.-@/'山さんア・\n\0𠮷İß", "Dr ", "先生", "van ", "Ann", "友達の"]), max_size=25)
)
def test_any_text_is_masked_without_error_and_only_loses_characters(gate, pieces):
    text = "".join(pieces)
    rest = iter(text)
    assert all(letter in rest for letter in gate.text(text).replace(MASK, ""))


def test_the_development_set_stays_hidden():
    left, total = [], 0
    for kinds in json.loads(DEVELOPMENT.read_text("utf-8")).values():
        for kind in kinds.values():
            sentences, values = kind["sentences"], kind["values"]
            texts = shown(*(sentences[n % len(sentences)].format(value) for n, value in enumerate(values)))
            left += [value for value, text in zip(values, texts, strict=True) if value in text]
            total += len(values)
    assert len(left) <= 0.03 * total, left


def test_a_name_that_one_answer_gives_away_is_hidden_in_the_others():
    assert shown("Dr Quenla was late.", "quenla's slides", "Quenla-style", "勅使河原先生", "勅使河原の話")[1:] == [
        f"{MASK}'s slides",
        f"{MASK}-style",
        f"{MASK}先生",
        f"{MASK}の話",
    ]


def test_a_name_that_is_also_a_word_is_no_key_word_but_stays_in_the_products_sentences():
    gate = gate_of(read_survey(pd.DataFrame({"Q": ["Dr Best was late.", "Ask Dr Best."]}), {"Q": "text"}))
    assert gate.hides("best") and gate.text("It was rated best of all.") == "It was rated best of all."


def test_a_name_is_hidden_in_an_option_that_many_chose():
    options = ["Tuesdays with Priya", "Okafor's section", "山田のグループ", "Final Mark", "Online"]
    gate = gate_of(read_survey(pd.DataFrame({"Q": options * 6}), {"Q": "choice"}))
    assert gate.labels(options) == (f"Tuesdays with {MASK}", f"{MASK}'s section", f"{MASK}のグループ", *options[3:])


def test_the_surveys_own_use_tells_a_tool_from_a_person():
    tool, _, person = shown("Zorvik crashed twice.", "We handed in on Zorvik.", "Tavrin came twice.")
    assert (tool, person) == ("Zorvik crashed twice.", f"{MASK} came twice.")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("jugyou_anketo.csv", "jugyou_anketo.csv"),
        ("Niigata-kekka.csv", "Niigata-kekka.csv"),
        ("thermod.csv", "thermod.csv"),
        ("jugyo_tadokoro.csv", "jugyo_xxx.csv"),
        ("Dr Niigata.csv", "Dr xxx.csv"),
        ("quenla.csv", "xxx.csv"),
    ],
)
def test_a_files_name_keeps_the_surveys_own_words_and_loses_peoples(name, expected):
    table = pd.DataFrame({"新潟県での授業の感想": ["More thermodynamics.", "田所先生がよかった。"]})
    survey = read_survey(Source(name, table.to_csv(index=False).encode()), dict.fromkeys(table, "text"))
    assert gate_of(survey).file_name(name) == expected


def test_a_release_shows_that_name_and_no_other():
    answers = "Dr Racket froze.", "Dr Ada Okafor and Ben Okafor met.", "山田太郎先生と山田さんと佐藤さん"
    assert shown(*answers, release=["Dr Racket", "ada okafor", "山田太郎先生"], hide=["froze"]) == [
        f"Dr Racket {MASK}.",
        f"Dr Ada Okafor and {MASK} met.",
        f"山田太郎先生と山田さんと{MASK}さん",
    ]


def test_a_release_shows_no_shorter_name_inside_it():
    answers = "小林先生と林先生", "大久保さんと久保さん", "Dr Okafor-Lund and Dr Lund"
    assert shown(*answers, release=["小林", "大久保", "Okafor-Lund"]) == [
        f"小林先生と{MASK}先生",
        f"大久保さんと{MASK}さん",
        f"Dr Okafor-Lund and Dr {MASK}",
    ]


def test_a_short_name_that_the_user_hides_stays_in_other_words():
    texts = shown("光の班は観光と光景の話", "リンはプリント", hide=["光", "リン"])
    assert texts == [f"{MASK}の班は観光と光景の話", f"{MASK}はプリント"]


def test_a_course_keeps_its_name_and_a_teacher_keeps_hers_in_her_own_report():
    table = pd.DataFrame(
        {"Course": ["鈴木ゼミ", "Law"] * 6, "Tutor": ["Dr Okafor", "Dr Lindgren"] * 6, "Q": [1, 2, 3] * 4}
    )
    survey, text = (
        read_survey(table, {"Course": "profile", "Tutor": "ignore"}),
        "鈴木ゼミ, 鈴木さん, Dr Okafor, Dr Lindgren",
    )
    assert gate_of(survey).text(text) == f"鈴木ゼミ, {MASK}さん, Dr {MASK}, Dr {MASK}"
    assert gate_of(survey.where({"Tutor": "Dr Okafor"})).text(text) == f"鈴木ゼミ, {MASK}さん, Dr Okafor, Dr {MASK}"


def test_names_are_known_under_a_filter_that_leaves_their_rows_out():
    table = pd.DataFrame({"Course": ["A", "B"], "Q": ["Dr Quenla was late.", "ask quenla"]})
    survey = read_survey(table, {"Course": "profile", "Q": "text"})
    assert masked(survey.where({"Course": "B"}))["Q"].tolist() == [f"ask {MASK}"]


def test_each_entry_has_its_count_and_a_sentence():
    survey = read_survey(pd.DataFrame({"Q": ["Ask Priya.", "thanks priya", "Call 555-010-4477"]}), {"Q": "text"})
    name, number = gate_of(survey).entries
    assert (name.text.lower(), name.kind, name.count, number.sentence) == ("priya", "name", 2, "Call 555-010-4477")
    assert "riya" not in repr(name)


def test_labels_that_are_masked_alike_stay_apart(gate):
    assert gate.through({"Priya": ("Dr Abara", "Dr Berg", "Labs"), "Tobias": ()}) == {
        f"{MASK} 1": (f"Dr {MASK} 1", f"Dr {MASK} 2", "Labs"),
        f"{MASK} 2": (),
    }


def test_wrong_arguments_are_refused():
    with pytest.raises(SurveyError):
        masked(pd.DataFrame({"Q": ["a"]}))
    with pytest.raises(SurveyError, match="list of strings"):
        Masking(hidden=[1])


def test_an_era_or_a_word_after_a_year_is_no_name():
    answers = ["平成が終わり、客が増えた。", "例年のピークにより忙しい。", "令和の時代に期待する。"]
    assert shown(*answers, "2年の権藤が騒いでいた。") == [*answers, f"2年の{MASK}が騒いでいた。"]
