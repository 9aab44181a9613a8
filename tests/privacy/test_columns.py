"""Columns of people are found by their answers. All names are model-written."""

import pandas as pd
import pytest

from surveymix import masked, read_survey

PEOPLE = {
    "given names": "Priya|Tobias|Kwame|Laura|Dmitri",
    "surnames": "Patel|Nguyen|Kowalski|Okafor",
    "titled": "Dr Long|Prof. Strange",
    "last name first": "Garcia, Maria|Okafor, Tunde|Baker, Emily",
    "lower case": "maria garcia|john smith|emily chen",
    "lists": "Maria Garcia; Tunde Okafor|Emily Chen and Tom Baker|Priya Nair",
    "with phones": "Zuleica Tavares 21 90000-0101|Anselmo|Maria Souza - (21) 90000-0202|João Lima",
    "russian": "Иван Петров|Мария Смирнова|Ольга Иванова",
    "japanese surnames": "田中|佐藤|鈴木|林",
    "japanese with honorifics": "山田先生|髙橋先生|林先生",
    "kana": "ヤマダ タロウ|サトウ ハナコ|スズキ イチロウ",
    "korean": "김민수|이서연|박지훈",
    "chinese": "王伟|李娜|张敏|刘洋",
}
OTHERS = {
    "colours": "White|Black|Brown|Green",
    "months": "April|May|June|August",
    "countries": "Jordan|Georgia|Chad|France",
    "cities": "London|Paris|Sydney|Boston",
    "towns": "Austin, TX|Charlotte, NC|Eugene, OR|Santiago, Chile",
    "arabic remarks": "شرح جميل جدا|عمل حسن|درس مفيد|وقت طويل",
    "tools": "Python|Java|Julia|Ruby|Matlab",
    "subjects": "Data Science|Art History|Civil Engineering",
    "halls": "Smith Hall|Baker Library|Jones Building",
    "spanish": "Bueno|Malo|Regular|Excelente",
    "portuguese": "Manhã|Tarde|Noite",
    "german": "Mann|Frau|Divers",
    "prefectures": "福井|石川|山口|千葉|宮崎",
    "japanese words": "森林|高原|金融|文学",
    "chinese words": "高兴|马上|方便|程度",
    "BMI": "|".join(str(weight / 1.71**2) for weight in range(55, 85, 2)),
}


def question(answers, header="Q7", repeats=6):
    cells = answers.split("|") * repeats
    return read_survey(pd.DataFrame({"Rating": [1, 2] * (len(cells) // 2), header: cells})).questions[1]


@pytest.mark.parametrize("kind", PEOPLE)
def test_people_are_left_out_under_any_header(kind):
    found = question(PEOPLE[kind])
    assert (found.role, found.holds_names) == ("ignore", True)


@pytest.mark.parametrize("kind", OTHERS)
def test_other_answers_stay(kind):
    assert question(OTHERS[kind]).role != "ignore"


@pytest.mark.parametrize(
    ("header", "answers"),
    [("Home_Zip_Code", "32198|28000|44418"), ("Q7", "SW1A 1AA|M1 2AB|LS2 9JT"), ("Q7", "02139|10027|94305")],
)
def test_postcodes_are_left_out(header, answers):
    assert "postcode" in str(question(answers, header).reason)


def test_a_time_of_day_is_an_answer():
    assert question("6:30:00 AM|7:00:00 AM|7:30:00 AM", "Wake-up time").role != "ignore"


def test_names_in_a_column_ignored_by_hand_are_hidden_elsewhere():
    table = pd.DataFrame({"Buddy": ["Zorvik", "Quenla", "no idea", "see above"], "Q": ["on zorvik again"] * 4})
    assert masked(read_survey(table, {"Buddy": "choice", "Q": "text"}))["Q"][0] == "on zorvik again"
    assert masked(read_survey(table, {"Buddy": "ignore", "Q": "text"}))["Q"][0] == "on [***] again"
