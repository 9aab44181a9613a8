from collections import Counter

import pytest

from surveymix.reading.non_answers import is_non_answer
from surveymix.text.languages import find_language


@pytest.mark.parametrize(
    "answer",
    [
        *[
            "特になし",
            "特に無し",
            "なし",
            "とくになし",
            "特にないです。",
            "\u3000",
            "ﾅｼ",
            "今のところ特にありません",
            "なし なし",
            "－",
        ],
        *[
            "n/a",
            "N/A",
            "None.",
            "nothing",
            "-",
            "No comment",
            "Nothing in particular!",
            "I can't think of any right now",
        ],
        *["没有", "Keine Angabe", "rien", "Keine Anmerkungen", "Nada en particular"],
        *["No, thanks", "N/A - none", "no questions", "Nothing to improve", "特に質問はありません"],
    ],
)
def test_non_answers(answer):
    assert is_non_answer(answer)


@pytest.mark.parametrize(
    "answer", ["", "カニ", "labs", "R", "分からない", "時間がない", "no feedback", "Nothing worked", "なしが好き"]
)
def test_short_or_negative_answers_are_answers(answer):
    assert not is_non_answer(answer)


@pytest.mark.parametrize(
    "spellings",
    [
        ("綺麗", "きれい", "キレイ", "ｷﾚｲ"),
        ("ＷｉＦｉ", "wifi", "Wi-Fi", "WIFI"),
        ("コンピュータ", "コンピューター"),
        ("面白かった", "おもしろい", "面白さ"),
        ("お土産", "土産"),
        ("lectures", "Lecture", "the lecture's"),
        ("organised", "organizing"),
        ("TAs", "TA"),
        ("分からない", "わかりませんでした", "分からず"),
        ("失敗しなかった", "失敗なしで", "失敗無し", "失敗ナシ", "失敗せず", "失敗もなく"),
        ("recording", "recordings"),
        ("分かりにくい", "わかりづらかった"),
        ("not clear", "wasn’t very clear", "I don't think it was clear"),
    ],
)
def test_spellings_fold_into_one_word(words_of, spellings):
    first, *others = words_of(*spellings)
    assert len(first) == 1
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("プログラムを東京で勉強した", {"プログラム", "東京", "勉強"}),
        ("ゼミで感じたこと", {"ゼミ", "感じる"}),
        ("Pythonもmachine translationも楽しかった", {"Python", "machine", "translation", "楽しい"}),
        ("The research was good and interesting", {"research", "good", "interesting"}),
        ("I used R, C++ and IT in the 2nd week", {"used", "R", "C++", "IT", "week"}),
        ("Write to kim@example.org or see https://example.org/notes", {"Write", "see"}),
        ("说明很清楚，但是作业不容易", {"说明", "清楚", "作业", "不容易"}),
        ("分からなかった", {"分からない"}),
        ("理解できませんでした", {"理解できません"}),
        ("説明が分かりやすくない", {"説明", "分かりやすくない"}),
        ("時間がない", {"時間がない"}),
        ("準備が不十分", {"準備", "不十分"}),
        ("予習しなければならない", {"予習"}),
        ("予習しないといけない", {"予習"}),
        ("必要ではないでしょうか", {"必要"}),
        ("役に立たなかった", {"役に立たない"}),
        ("The slides were not clear", {"slides", "not clear"}),
        ("No feedback", {"No feedback"}),
        ("no it was good", {"good"}),
        ("Not only useful", {"useful"}),
        ("I hope not. Clear slides", {"hope", "Clear", "slides"}),
    ],
)
def test_words_are_shown_as_written(words_of, answer, expected):
    assert words_of(answer) == [expected]


@pytest.mark.parametrize(("plain", "negated"), [("分かる", "分からない"), ("clear", "not clear"), ("十分", "不十分")])
def test_a_negated_word_is_another_word(features_of, plain, negated):
    features = features_of([plain, negated])
    assert (features.words_with_parts @ features.words_with_parts.T)[0, 1] == 0


def test_negation_stops_at_the_end_of_an_answer(words_of):
    assert words_of("Absolutely not", "clear")[1] == {"clear"}


def test_the_commonest_spelling_is_shown(words_of):
    assert words_of("きれい", "綺麗だ", "きれいだ")[1] == {"きれい"}
    assert words_of("Slides", "Slides.", "the slides")[0] == {"slides"}


@pytest.mark.parametrize(
    ("compound", "answers"),
    [
        ("機械学習", ["機械学習が面白い", "機械学習を学びたい", "学習の時間"]),
        ("留学生", ["留学生と話した", "留学生が多い", "留学したい"]),
        ("office hours", ["office hours helped", "more office hours", "it took hours"]),
        ("机器学习", ["我喜欢机器学习", "机器学习很难", "学习很有趣"]),
    ],
)
def test_compounds_stay_whole(words_of, compound, answers):
    first, second, third = words_of(*answers)
    assert first & second == {compound}
    assert compound not in third


def test_a_compound_still_shares_its_parts_in_the_models(features_of):
    features = features_of(["機械学習", "機械学習です", "学習"])
    assert features.terms == ("学習", "機械学習")
    assert features.words.toarray().tolist() == [[0, 1], [0, 1], [1, 0]]
    assert features.words_with_parts.toarray().tolist() == [[1, 1], [1, 1], [1, 0]]


def test_chance_neighbours_stay_apart(words_of):
    answers = ["good examples", "good examples!", *["good", "examples"] * 8]
    assert words_of(*answers)[0] == {"good", "examples"}


def test_one_answer_cannot_make_a_compound(words_of):
    assert words_of("office hours, office hours, office hours") == [{"office", "hours"}]


@pytest.mark.parametrize(
    ("code", "answers", "shared"),
    [
        ("fr", ["Les exemples étaient très utiles", "Je ne comprends pas l'exemple du cours"], {"exemple"}),
        ("es", ["Los ejemplos fueron muy claros", "Un ejemplo más para el examen, por favor"], {"ejemplo"}),
        ("it", ["Gli esempi erano molto chiari", "Un esempio in più per il corso, ma non troppo veloce"], {"esempi"}),
    ],
)
def test_the_language_is_found_from_two_answers(features_of, words_of, code, answers, shared):
    assert features_of(answers).glossary.text.language.code == code
    first, second = words_of(*answers)
    assert first & second == shared


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("pl", "zajęcia były bardzo ciekawe ale wykład jest za długi i nie było przykładów"),
        ("tr", "ders çok güzeldi ama ödevler zor ve sınav için daha fazla zaman gerekli"),
        ("ru", "лекции были очень интересные но заданий слишком много и не хватает времени"),
        ("fi", "kurssi oli hyvin kiinnostava mutta tehtäviä oli liikaa ja aikaa vähän"),
        ("ko", "수업이 정말 재미있었지만 과제가 너무 많아서 시간이 부족했습니다"),
    ],
)
def test_languages_with_no_stop_list_are_told_apart(code, answer):
    assert find_language(Counter(answer.split())).code == code


def test_a_negator_may_follow_its_verb(words_of):
    assert words_of("Jeg forstår ikke", "Det er ikke klart, og undervisningen går for hurtigt")[0] == {"forstår ikke"}


def test_a_language_with_no_list_loses_its_common_short_words(features_of):
    topics = ["kuliah", "tugas", "dosen", "contoh", "ujian", "materi"]
    features = features_of([f"{topic} ini menarik dan sangat membantu, {topic} itu berguna" for topic in topics])
    assert not {"ini", "dan", "itu"} & {word for term in features.terms for word in term.split()}
    assert set(topics) <= set(features.terms)


def test_names_among_japanese_are_not_taken_for_a_language(features_of):
    answers = [
        f"{name}の使い方がよく分かりました" for name in ("kahoot", "moodle", "manaba", "numpy", "matplotlib", "slido")
    ]
    assert features_of(answers).glossary.text.language.code == "en"


def test_kanji_alone_is_japanese_among_japanese(words_of):
    assert words_of("観光目的", "温泉がよかった")[0] == {"観光", "目的"}


@pytest.mark.parametrize("filler", ["あ", "a", "温泉が好き。", "word ", "\x00", "😀", "1"])
def test_a_huge_answer_is_read_to_its_end(words_of, filler):
    assert "最後" in words_of(filler * (120_000 // len(filler)) + "、最後")[0]


def test_the_language_of_a_few_short_answers():
    words = "fue muy útil no clara me pareció difícil necesita tiempo debería tener ejemplos gustó mucho tutoría"
    assert find_language(Counter(words.split())).code == "es"
