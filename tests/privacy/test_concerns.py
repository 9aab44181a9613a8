"""Sentences that no report may quote. All are model-written, and none is among the classifier's examples."""

import pandas as pd
import pytest

from surveymix import masked, read_survey, report
from surveymix.api.reporting import Report
from surveymix.privacy.concerns import EXAMPLES, concerns_of, confidential_list
from surveymix.privacy.gate import gate_of
from surveymix.study.project_file import read_project
from surveymix.study.study import Study
from surveymix.text.classifier import read_examples
from surveymix.text.sentence_model import has_model
from surveymix_dashboard.display import literal
from visiting import Visit

HARMFUL = {
    "The demonstrator groped me in the darkroom.": "conduct",
    "先生にセクハラをされて困っています。": "conduct",
    "He keeps making racist remarks about African students.": "discrimination",
    "I have had suicidal thoughts since the midterm.": "distress",
    "毎日死にたいと考えてしまいます。": "distress",
    "As the only wheelchair user here I missed the trip.": "identity",
    "The lecturer is a fucking moron.": "abuse",
}
ACCUSATIONS = [
    "The duty manager has been stealing from the charity tin.",
    "A boy in my tutorial cheated in the class test.",
    "同じ学科の先輩が試験でカンニングをしていた。",
    "事務の人が会費を着服しています。",
]
HARMLESS = [
    "That exam killed me.",
    "The worst lectures I have ever sat through.",
    "No, nobody was treated differently for their gender or race.",
    "I learned how discrimination shapes housing policy.",
    "課題が多すぎて死ぬかと思いました。",
    "青チョークの線が見えづらかったです。",
    "秋にもお邪魔するつもりです。",
]


def survey_of(answers, **others):
    return read_survey(pd.DataFrame({"Comments": answers, **others}), {"Comments": "text"})


@pytest.mark.skipif(not has_model(), reason="needs the sentence model")
def test_each_kind_is_found_and_harsh_comments_are_not():
    assert read_examples(EXAMPLES).keys().isdisjoint([*HARMFUL, *HARMLESS])
    found = concerns_of(survey_of([*HARMFUL, *HARMLESS]))
    assert dict(zip(found["sentence"], found["kind"], strict=True)) == HARMFUL


@pytest.mark.skipif(not has_model(), reason="needs the sentence model")
def test_an_accusation_of_wrongdoing_is_listed():
    assert read_examples(EXAMPLES).keys().isdisjoint(ACCUSATIONS)
    assert concerns_of(survey_of([*ACCUSATIONS, *HARMLESS]))["sentence"].tolist() == ACCUSATIONS


def test_plain_reports_are_found_without_the_model(tmp_path, monkeypatch):
    monkeypatch.setenv("SURVEYMIX_MODEL", str(tmp_path))
    found = set(concerns_of(survey_of([*HARMFUL, *HARMLESS[:2]]))["sentence"])
    assert found <= HARMFUL.keys() and len(found) >= 6


@pytest.mark.skipif(not has_model(), reason="needs the sentence model")
def test_the_gate_follows_a_model_that_arrives_later(tmp_path, monkeypatch):
    sentence = "My life is unbearable and I cannot face another day."
    survey = survey_of([sentence, "Good labs."])
    with monkeypatch.context() as patch:
        patch.setenv("SURVEYMIX_MODEL", str(tmp_path))
        assert gate_of(survey).may_quote(sentence)
    assert not gate_of(survey).may_quote(sentence)


def test_a_sentence_its_clauses_and_its_answer_may_not_be_quoted():
    sentence = "The slides were clear, but the tutor sexually harassed me in the lab."
    survey = survey_of([f"Too much reading. {sentence}", "Too much reading."])
    gate = gate_of(survey)
    assert not any(map(gate.may_quote, [survey.table["Comments"][0], sentence, sentence.partition(", ")[2]]))
    assert masked(survey)["Comments"].tolist() == ["Too much reading. [***]", "Too much reading."]


def test_a_filter_selects_rows_and_the_list_keeps_the_files_numbers():
    survey = survey_of(["Good.", "Fine.", "Slow.", *list(HARMFUL)[:1]], Course=["Art", "Law"] * 2)
    law = survey.where({"Course": "Law"})
    assert concerns_of(law)["response"].tolist() == [1] and concerns_of(survey.where({"Course": "Art"})).empty
    assert confidential_list(law, "Course")[["Course", "Response"]].to_numpy().tolist() == [["Law", 4]]


def test_a_write_in_is_listed_and_is_no_option_of_the_report():
    typed = "The tutor sexually harassed me"
    survey = read_survey(pd.DataFrame({"Obstacles": ["Work;Illness", "Work", "Travel;Work"] * 8 + [f"Work;{typed}"]}))
    assert concerns_of(survey)[["response", "sentence"]].to_numpy().tolist() == [[24, typed]]
    summary = report(survey).export(".json")
    assert b"Illness" in summary and b"harassed" not in summary


def test_what_a_few_wrote_about_their_health_is_not_quoted():
    table = pd.DataFrame({"Describe your disability": ["Back pain", *[""] * 5], "Comments": "Good labs."})
    gate = gate_of(read_survey(table, dict.fromkeys(table, "text")))
    assert not gate.may_quote("Back pain") and gate.may_quote("Good labs.")


def test_a_survey_with_nothing_written_has_none():
    assert confidential_list(read_survey(pd.DataFrame({"Rating": [1, 2, 3]}))).empty
    assert confidential_list(survey_of(["n/a", ""], Rating=[1, 2])).empty


def test_the_user_releases_a_sentence_and_adds_another_and_both_are_saved_and_undone():
    insult, missed = "The lecturer is a fucking moron.", "The kiln room, again!"
    answers = [insult, *[missed] * 8, *(f"Lab {number} was useful." for number in range(8))]
    visit = Visit(Study.of(survey_of(answers, Rating=[1, 2, 3, 4, 5] * 3 + [1, 2])), "export")

    def printed():
        return Report(visit.desk.study).export(".html").decode()

    visit.desk.revise("report", sections=("themes", "comments"))
    assert "kiln room" in printed() and "moron" not in printed() and "possibly abusive: 1." in printed()
    assert "8 sentences" in visit.set("text_input", "To add a sentence", "useful").errors
    visit.set("text_input", "To add a sentence", "the kiln")
    visit.set("multiselect", "Harmless sentences", [insult])
    assert "kiln room" not in printed() and "moron" in printed() and "possibly abusive" not in printed()
    saved = read_project(Report(visit.desk.study).export(".surveymix"))
    assert set(confidential_list(saved.survey, masking=saved.decisions.masking)["Sentence"]) == {missed}
    visit.desk.undo()
    assert "moron" not in printed()


def test_the_export_page_lists_them():
    visit = Visit(Study.of(survey_of([*HARMFUL, *HARMLESS])), "export")
    assert any(literal(next(iter(HARMFUL))) in table.value.to_numpy() for table in visit.app.table)


@pytest.mark.skipif(not has_model(), reason="needs the sentence model")
def test_an_insult_without_a_rude_word_is_never_picked_as_an_example():
    insults = [
        "The man is a buffoon.",
        "He is a sad, bitter failure.",
        "She is a horrible person.",
        "先生のことが大嫌いです。",
    ]
    gate = gate_of(survey_of([*insults, "The lectures were badly organised."]))
    assert not any(map(gate.may_feature, insults)) and gate.may_feature("The lectures were badly organised.")
