from commenting import SAID, STRAY, survey_of
from surveymix.study.study import Study
from visiting import Visit


def test_a_small_class_shows_every_sentence_without_a_click(either_way):
    answers = [*SAID["homework"], *SAID["room"][:4], STRAY]
    shown = " ".join(element.proto.body for element in Visit(Study(survey_of(answers)), "themes").app.get("html"))
    assert all(answer in shown for answer in answers)
    assert "of 12<" in shown


def test_the_slider_and_the_buttons_change_the_study(model, survey):
    visit = Visit(Study(survey), "themes").set("slider", "n_themes", 3).click("Read and edit").click("Delete")
    (codebook,) = visit.desk.decisions.themes.codebooks
    assert [theme.deleted for theme in codebook.themes].count(True) == 1 and len(codebook.themes) == 3
    assert not visit.click("Discard my changes").desk.decisions.themes.codebooks
