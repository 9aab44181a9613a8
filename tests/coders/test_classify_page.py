from surveymix.study.decisions import Labelling
from surveymix.study.study import Study
from surveymix_dashboard.parts import downloads
from visiting import Visit


def test_a_category_keeps_its_comma_and_a_label_can_be_taken_back(survey):
    visit = Visit(Study(survey), "classify").set("text_area", "categories", "Good, but slow\nBad")
    assert list(visit.desk.decisions.labelling.descriptions) == ["Good, but slow", "Bad"]
    assert list(visit.click("Bad").desk.decisions.labelling.labels.values()) == ["Bad"]
    assert not visit.click("Back").desk.decisions.labelling.labels


def test_back_undoes_skips_and_labels_in_turn(survey):
    def shown():
        return next(one.value for one in visit.app.caption if one.value.startswith("Response"))

    visit, seen = Visit(Study(survey), "classify").set("text_area", "categories", "Good\nBad"), []
    for key in ("Skip", "Bad", "Skip", "Skip"):
        seen.append(shown())
        visit.click(key)
    assert len(set(seen)) == 4
    for before in reversed(seen):
        visit.click("Back")
        assert shown() == before


def test_under_a_filter_a_response_has_one_number_and_the_file_says_whose_rows_it_has(survey, monkeypatch):
    names = []
    monkeypatch.setattr(downloads, "button", lambda key, label, write: names.append(write()[0]))
    study = Study(survey).decide(
        where={"Class": ("Class B",)}, labelling=Labelling(labels={1: "One", 3: "Two", 5: "One"})
    )
    visit = Visit(study, "classify")
    caption = next(one.value for one in visit.app.caption if one.value.startswith("Response"))
    row = list(visit.click("Two").desk.decisions.labelling.labels)[-1]
    assert caption.startswith(f"Response {row + 1} ") and all("Class B" in name for name in names) and names
