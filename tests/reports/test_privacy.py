import json
from dataclasses import replace

import pandas as pd
import pytest

from surveymix import Presentation, WordLists, read_survey
from surveymix.privacy.masking import MASK, Masker
from surveymix.reading.survey import Source

HANDED_OUT = [".html", ".docx", ".json"]


@pytest.fixture(scope="module")
def mask():
    names = ["José Ñúñez", "Will O'Hara", "山田太郎", "林 さくら", "原 あい", "森健一", "佐々木 リン", "Anonymous"]
    people = pd.DataFrame({"氏名": names, "Login": [f"kx{n}q" for n in range(8)], "Q": list("abababab")})
    survey = read_survey(Source("a.csv", people.to_csv(index=False).encode()), {"Login": "ignore"})
    return Masker(survey, ("Professor Ada Brightwater", "渡辺花子", "Lab 7"))


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("Write to ", "a.b+c@mail.example.ac.jp", "."),
        ("連絡は", "ｔａｒｏ＠ｅｘａｍｐｌｅ．ｊｐ", "まで"),
        ("Call ", "+1 (555) 010-4477", " today"),
        ("電話は", "０９０－１２３４－５６７８", "です"),
        ("", "03(1234)5678", ""),
        ("I am ", "s1234567", ", hello"),
        ("私は", "21A1234", "です"),
        ("It is ", "20871234", ""),
        ("学籍番号は", "1234", "です"),
        ("ask ", "KX3Q", " about it"),
        ("I sat with ", "jose NUNEZ", " all term"),
        ("", "Will", " will help"),
        ("", "山田", "さんと組んだ"),
        ("友人の", "山田太郎", "が"),
        ("", "山田　太郎", "です"),
        ("", "太郎", "に聞いた"),
        ("", "林", "が手伝った"),
        ("", "森", "くんと話した"),
        ("", "あい", "ちゃんと"),
        ("", "リン", "と一緒"),
        ("Dr ", "brightwater", "'s slides"),
        ("", "渡辺", "先生"),
        ("in ", "lab 7", "."),
    ],
)
def test_what_identifies_someone_is_masked(mask, before, secret, after):
    assert mask(before + secret + after) == before + MASK + after


@pytest.mark.parametrize(
    "text",
    [
        "CS-6250 and MATH135 in 2018-2019, due 2019-04-01, took 3.14159265 hours; rate 1 2 3 4 5 6 7",
        "An anonymous form will do, professor. It cost $1,250,000 or 150000円.",
        "原因があいまいで、プリントと森林の話が難しい",
    ],
)
def test_ordinary_text_is_left_alone(mask, text):
    assert mask(text) == text


@pytest.mark.parametrize("suffix", HANDED_OUT)
def test_nothing_private_is_handed_out(table, make, text_of, suffix):
    table.loc[24:, "Name"] = [f"{first} Williams" for first in table.loc[24:, "Name"].str.split().str[0]]
    table.loc[:23, "Best part"] = "Bruno Ravel and Williams helped: zed.yarrow@uni.example, 090-1234-5678, s7654321."
    table.loc[24:39, "What should be improved?"] = "Marlowe mumbles."
    table.loc[3, "Grading"] = "ask Chidi"
    result = make(table, words=WordLists(drop=("Gita",)))
    result = replace(result, presentation=Presentation(masked=("marlowe",)), known_column="Seat")
    text = text_of(result.export(suffix)).lower()
    assert "mumbles" in text and MASK in text
    for secret in "bruno ravel william chidi gita yarrow uni.example 1234-5678 7654321 marlowe seat".split():  # noqa: SIM905
        assert secret not in text


def test_the_summary_for_scripts_does_not_say_who_wrote_a_quote(result):
    clusters = json.loads(result.export(".json"))["clusters"]
    assert {key for card in clusters for quote in card["quotes"] for key in quote} == {"question", "text"}
    assert '"row"' not in json.dumps(clusters)


@pytest.mark.parametrize("suffix", HANDED_OUT)
def test_the_profile_of_a_cluster_under_five_cannot_be_found_even_by_subtraction(table, make, text_of, suffix):
    labels = [0] * 24 + [1] * 12 + [2] * 4 + [-1]
    table.loc[36:39, "Faculty"] = "Divinity"
    assert "Divinity" not in text_of(make(table, labels).export(suffix))
    labels[35] = 2
    assert "Divinity" in text_of(make(table, labels).export(suffix))


def test_everyone_else_on_a_card_leaves_out_a_small_cluster(table, make):
    table.loc[36:39, "Faculty"] = "Engineering"
    first, _second, small = make(table, [0] * 24 + [1] * 12 + [2] * 4 + [-1]).cards()
    assert first.profile[0].others == 1 / 12
    assert not small.profile


def test_one_word_to_mask_needs_no_tuple(result):
    assert b"compiler" not in replace(result, presentation=Presentation(masked="compiler")).export(".html")


def test_a_name_with_a_title_is_masked_wherever_it_turns_up(table, make):
    table.loc[:3, "Best part"] = [
        "Dr.Okafor's jokes, and Prof Long. I like Tunde Okafor.",
        "A long, long term. Great prof. Explains well, and he explains twice.",
        "ゼミの権藤先生と鈴木准教授、林君、皆川さん、多田さん",
        "担当の先生、皆さん、店員さん、たくさん、多様",
    ]
    mask = Masker(make(table).survey)
    for name in ["okafor", "Tunde", "権藤", "鈴木"]:
        assert mask(f"{name}?") == f"{MASK}?"
    assert mask("Prof Long took long") == f"Prof {MASK} took long"
    for ordinary in [table.at[1, "Best part"], table.at[3, "Best part"], "the prof is in the 森林"]:
        assert mask(ordinary) == ordinary


@pytest.mark.parametrize("rare", [{30: "Law"}, {26: "Law", 27: "Law", 28: "Law", 29: "Music", 30: "Music"}])
def test_a_rare_profile_option_is_never_counted_apart_by_cluster(table, make, rare):
    table.loc[list(rare), "Faculty"] = list(rare.values())
    summary = json.loads(make(table).export(".json"))
    (cross,) = summary["crosses"]
    assert [sum(column) for column in zip(*cross["counts"], strict=True)] == cross["answered"] == [24, 16]
    (pooled,) = [counts for option, counts in zip(cross["options"], cross["counts"], strict=True) if "Law" in option]
    assert sum(pooled) > len(rare) and all(pooled)
    assert "“Letters”" not in {trait["answer"] for card in summary["clusters"] for trait in card["profile"]}


def test_a_rare_band_of_a_profile_joins_its_neighbour(table, make):
    table["Faculty"] = ["18-29"] * 6 + ["30-44", "45-59"] * 16 + ["60-74"] * 2 + [""]
    (cross,) = json.loads(make(table).export(".json"))["crosses"]
    assert cross["options"] == ["18-29", "30-44", "45-59 + 60-74"]


@pytest.mark.parametrize("suffix", HANDED_OUT)
def test_a_masked_word_leaves_the_questions_and_the_files_name_too(table, make, text_of, suffix):
    result = make(table, name="Okafor-2026.csv")
    assert "grading" in text_of(result.export(suffix)).lower()
    text = text_of(replace(result, presentation=Presentation(masked=("Okafor", "grading", "improved"))).export(suffix))
    assert not any(word in text.lower() for word in ("okafor", "grading", "improved"))
    assert f"What should be {MASK}?" in text
