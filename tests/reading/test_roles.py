"""The role that each column gets, and the user's corrections."""

import itertools
import random

import pandas as pd
import pytest

from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.reading.columns.roles import with_roles
from surveymix.reading.question import ROLES
from surveymix.reading.read import read_survey

TWELVE = range(12)
SENTENCES = [
    f"The {thing} {verdict}{ending}"
    for thing, verdict, ending in itertools.product(
        ["labs", "slides", "weekly quizzes", "readings", "group projects", "lectures"],
        ["helped me", "took too long", "were fun", "felt rushed, and were hard to follow"],
        [".", " at first.", " in the second half of the term, I think.", " most weeks."],
    )
]
TOPICS = ["labs", "pace", "demos", "slides", "quizzes", "videos", "humour", "notes", "trips", "games", "talks"]
NAMES = {
    "english": [f"{a} {b}" for a in ("Emma", "David", "Priya") for b in ("Example", "Sample", "Placeholder")],
    "unfamiliar": [f"{a} {b}" for a in ("Zorvik", "Quenla", "Tavrin") for b in ("Oblenko", "Murrav", "Yestil")],
    "japanese": [f"{a}{b}" for a in ("山田", "佐藤　", "鈴木 ") for b in ("太郎", "花子", "一郎")],
    "chinese": [a + b for a in "王张刘" for b in ("小明", "小红", "三")],
    "every week": [f"{a} {b}" for a in ("Emma", "David", "Priya", "Tom") for b in ("Ay", "Bee", "Cee", "Dee")] * 10,
}
IDENTIFIERS = {
    "serial": [n + 101 for n in TWELVE],
    "student number": [f"26B{n * 37:05d}" for n in TWELVE],
    "long number": [20260113 + n * 977 for n in TWELVE],
    "padded": [f"{n * 7:03d}" for n in TWELVE],
    "uuid": [f"{n:08x}-12ab-4cde-8f01-23456789abcd" for n in TWELVE],
    "timestamp": [f"2026/04/01 {n}:07:50 PM GMT+9" for n in TWELVE],
    "japanese date": [f"2026年4月{n + 1}日" for n in TWELVE],
    "e-mail": [f"s{n}@example.edu" for n in TWELVE],
    "ip": [f"192.0.2.{n % 3}" for n in TWELVE],
    "phone": [f"090-0000-{n:04d}" for n in TWELVE],
    "street": [f"{n + 1} Example Street, Sampletown" for n in TWELVE],
    "japanese address": [f"東京都架空区見本町{n + 1}-2-3" for n in TWELVE],
    "coordinates": [f"35.{n}8124, 139.{n}6712" for n in TWELVE],
    "national id": [f"{10_000_019 + n * 7_654_321}T" for n in TWELVE],
    "login": [f"sample{n}" for n in TWELVE],
    "handle": [f"@sample_{letter}" for letter in "abcdefgh"],
    "class list": [f"{n % 3 + 1}組{n + 1}番" for n in TWELVE],
    "ip and place": [f"192.0.2.{n}(某地)" for n in TWELVE],
    "optional e-mail": ["no thanks"] * 9 + [f"s{n}@example.edu" for n in range(3)],
    "latitude": [f"35.{n}81241" for n in TWELVE],
}


@pytest.mark.parametrize("kind", [*IDENTIFIERS, *NAMES])
def test_identifiers_are_found_by_content(one_column, kind):
    question = one_column((IDENTIFIERS | NAMES)[kind]).questions[1]
    assert (question.role, question.holds_names) == ("ignore", kind in NAMES)


@pytest.mark.parametrize(
    "header",
    [
        "Name",
        "What is your full name?",
        "お名前（任意）",
        "Q1. 氏名を入力してください",
        "学籍番号と氏名",
        "氏名 / Name",
        "1、您的姓名：",
        "Nombre y apellidos",
        "Your initials",
    ],
)
def test_names_are_found_by_header(one_column, header):
    question = one_column(["aa", "bb", "cc"], header).questions[1]
    assert (question.role, question.holds_names) == ("ignore", True)


@pytest.mark.parametrize(
    ("header", "answers", "role"),
    [
        ("Email", ["Never", "Often", "Always"] * 4, "rating"),
        ("Phone", ["iPhone", "Android"] * 6, "choice"),
        ("Your instructor", NAMES["every week"], "ignore"),
        ("Name one thing you liked", [*TOPICS * 4, *map(str.title, TOPICS), "labs, pace", "pace, demos"], "text"),
        ("Why did you come?", [*TOPICS[:4], "labs, pace", "pace, demos", "labs, demos"] * 5, "multi"),
        ("今日のキーワード", [*"数量形式点線面角円比率和差積" * 8, *"商根解軸辺弧球"], "text"),
        ("Q", ["看书┋视频", "视频", "讨论┋看书", "视频┋讨论"], "multi"),
        ("Q", [f"{n},50 €" for n in range(250, 900, 40)], "number"),
        ("Course name", ["Algebra", "Biology"] * 6, "profile"),
        ("Q", [f"{a} {b}" for a in ("Machine", "Online", "Group") for b in ("Learning", "Work", "Design")], "text"),
        ("Q", [61, 75, 88, 92, 54, 70, 83, 99, 67, 78], "number"),
        ("Q", [66.6667, 73.3333, 83.3333, 86.6667, 93.3333], "number"),
        ("Q", [31000, 42000, 55500, 38000, 72000, 64000], "number"),
        ("Q", [f"{n}歳" for n in range(18, 70, 3)], "number"),
        ("Q", ["福井県", "石川県", "東京都", "京都府", "福井県", "千葉県", "山口県", "東京都"], "choice"),
        ("Q", ["Kyoto, Japan", "Osaka, Japan", "Lyon, France"] * 4, "choice"),
        ("Q", ["1. Law", "2. Medicine", "3. Arts"] * 4, "choice"),
        ("Q", ["カニ", "温泉", "そば", "恐竜", "海", "お寺", "景色", "地酒", "特になし", "なし", ""], "text"),
        ("感想", ["特になし"] * 8 + ["", "楽しかった"], "text"),
        ("Q", [""] * 2000 + SENTENCES[:20], "text"),
        ("Q", ["Yes"] * 12, "ignore"),
        ("Q", [""] * 12, "ignore"),
        ("Duration (in seconds)", [310, 95, 1200], "ignore"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value[-1]),
)
def test_look_alikes(one_column, header, answers, role):
    assert one_column(answers, header).roles[header] == role


@pytest.mark.parametrize("size", [15, 170, 20_000])
def test_roles_hold_at_any_size(one_column, size):
    draw = random.Random(0)
    columns = {
        "text": draw.choices(SENTENCES, k=size),
        "choice": draw.choices(["I came because a friend recommended it.", "It was required.", "Other"], k=size),
        "multi": [", ".join(sorted(draw.sample(["Labs", "Notes", "Videos", "Books"], 1 + n % 3))) for n in range(size)],
        "rating": draw.choices(range(1, 6), k=size),
        "number": [round(draw.gauss(20, 9), 1) for n in range(size)],
    }
    assert [one_column(answers).roles["Q"] for answers in columns.values()] == list(columns)


@pytest.mark.parametrize("role", ROLES)
def test_any_override_works_or_says_why_not(one_column, role):
    for answers in (SENTENCES, ["A;B", "B", "A"], [1, 2, 3], [n * 1.5 for n in range(50)], ["", ""], NAMES["english"]):
        try:
            survey = one_column(answers, role=role)
        except SurveyError as error:
            assert role in {"rating", "number"} and "Make it a choice" in str(error)
            continue
        assert survey.roles["Q"] == role
        coded = code_question(survey, survey.questions[1])
        assert coded.chosen.shape == (len(answers), len(set(coded.options)))


def test_a_spread_question_changes_as_a_whole_or_column_by_column(read_text):
    survey = read_text("Tools [Git],Tools [R],Tools [C]\n1,1,0\n0,1,1\n")
    assert set(with_roles(survey, {"tools": "profile"}).roles.values()) == {"profile"}
    parted = with_roles(survey, {"Tools [C]": "ignore"})
    assert [(question.title, question.role) for question in parted.questions] == [
        ("Tools", "multi"),
        ("Tools [C]", "ignore"),
    ]
    assert with_roles(survey, survey.roles).questions == survey.questions
    assert parted.table is survey.table


def test_a_handful_of_lists_are_lists_if_the_title_asks_for_all_that_apply():
    title = "Which did you use? (select all that apply)"
    table = pd.DataFrame({title: ["Slides, Videos", "Slides, Forum", "Slides, Textbook", "Slides, Videos"]})
    assert read_survey(table).roles[title] == "multi"
