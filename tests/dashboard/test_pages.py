"""What all the pages share: opening files, the sliders, undo, and Classify."""

import numpy as np
import pandas as pd
import pytest

import surveymix
from example_surveys import EXAMPLES
from surveymix.models.em import EM
from surveymix.reports.formats import WRITERS, export
from surveymix.study.clusters import clusters_of
from surveymix.study.decisions import Decisions, Labelling
from surveymix.study.store import Store
from surveymix_dashboard.opening import open_example
from surveymix_dashboard.pages import MAIN, MORE
from surveymix_dashboard.users import User
from visiting import Visit

SMALL = EXAMPLES["classroom"]
PAGES = [*MAIN, *MORE]


@pytest.fixture(scope="module")
def example():
    """A study is frozen, so the tests can share what was computed from it."""
    return open_example("classroom")


@pytest.fixture
def visit(example):
    visit = Visit()
    visit.app.session_state.study = visit.user.open(example, "classroom").key
    return visit.go("clusters")


@pytest.fixture
def em_runs(monkeypatch):
    runs, advance = [], EM.advance
    monkeypatch.setattr(EM, "advance", lambda *args, **options: runs.append(1) or advance(*args, **options))
    return runs


def names(visit):
    return clusters_of(visit.desk.study).names()


def sliders(visit):
    return [visit.widget("slider", symbol).value for symbol in ("(S)", "(K)")]


def test_one_click_gives_the_clusters_of_the_library():
    visit = Visit()
    visit.app.button("example_classroom").click()
    expected = surveymix.cluster(surveymix.read_survey(SMALL.path, SMALL.roles))
    assert np.array_equal(clusters_of(visit.run().desk.study).labels, expected.labels)


@pytest.mark.parametrize(("language", "known"), [("en", SMALL.known_column), ("ja", None)])
def test_every_page_opens_and_decides_nothing(visit, language, known):
    visit.user.language = language
    visit.desk.decide(known_column=known)
    before = visit.desk.study
    for page in PAGES:
        assert not visit.go(page).errors
    assert visit.desk.study is before


@pytest.mark.parametrize(
    "content",
    [b"Pace,Comment\n" + b"Too fast,The lectures were far too fast for me\n" * 30, b"Overall\n1\n2\n5\n"],
    ids=["identical rows", "three numbers"],
)
def test_no_page_breaks_on_a_survey_with_next_to_nothing_in_it(content):
    visit = Visit().upload(**{"little.csv": content})
    for page in PAGES:
        assert visit.go(page).desk.title == "little.csv"


def test_ignoring_every_column_is_explained(visit):
    visit.desk.adopt(visit.desk.study.with_roles(dict.fromkeys(visit.desk.study.original.roles, "ignore")))
    said = {page: visit.go(page).errors for page in PAGES}
    assert not said["data"]
    assert "nothing to cluster" in said["clusters"]


def test_nothing_is_fitted_twice(em_runs):
    visit = Visit("classroom", "clusters")
    em_runs.clear()
    features = visit.desk.study.features()
    visit.run().go("export").go("data").go("clusters")
    assert not em_runs
    visit.set("slider", "(λ)", 0.8)
    assert em_runs
    assert visit.desk.study.features() is features
    em_runs.clear()
    visit.click("Undo").click("Redo")
    assert not em_runs


def test_k_follows_s_until_moved_and_s_never_passes_it(visit):
    assert sliders(visit.set("slider", "(S)", 5)) == [5, 8]
    assert sliders(visit.set("slider", "(K)", 4)) == [4, 4]
    assert sliders(visit.set("slider", "(S)", 2)) == [2, 4]
    assert sliders(visit.set("slider", "(S)", 5).go("data").go("clusters")) == [5, 5]


def test_s_stays_suggested_while_other_sliders_move(visit):
    assert visit.set("slider", "(λ)", 0.8).desk.decisions.clustering.n_clusters is None


def test_sliders_at_their_ends(visit):
    for label, value in [("(λ)", 0.0), ("(λ)", 1.0), ("(S)", 16), ("(K)", 2), ("(K)", 32)]:
        assert visit.set("slider", label, value).widget("slider", label).value == value


def test_a_group_keeps_its_number_as_the_sliders_move(visit):
    def numbers():
        found = clusters_of(visit.desk.study)
        return np.take(found.numbers, found.labels)

    visit.set("slider", "(S)", 2)
    before = numbers()
    visit.set("slider", "(S)", 3).set("slider", "(λ)", 0.8).set("slider", "(λ)", 0.5).set("slider", "(S)", 2)
    assert np.array_equal(numbers(), before)


def test_undo_and_redo_step_through_decisions_and_the_widgets_follow(visit):
    opened = visit.desk.decisions
    visit.set("slider", "(S)", 4).set("text_input", "cluster 1", "Night owls")
    assert "Night owls" not in names(visit.click("Undo"))
    assert sliders(visit.click("Undo")) == [3, 8]
    assert (visit.desk.decisions, visit.widget("button", "Undo").disabled) == (opened, True)
    assert "Night owls" in names(visit.click("Redo").click("Redo"))
    assert visit.click("Start afresh").desk.decisions == Decisions()
    assert visit.click("Undo").widget("text_input", "cluster 1").value == "Night owls"


def test_a_filter_is_in_sight_and_one_that_leaves_nobody_is_refused(visit):
    table = visit.desk.study.original.table
    group, question = table["True group"][0], table.columns[2]
    visit.desk.decide(where={"True group": (group,)})
    for page in MAIN:
        assert any(
            f"{(table['True group'] == group).sum()} of 54" in html.proto.body
            for html in visit.go(page).app.get("html")
        )
    visit.desk.decide(where={"Response ID": (table["Response ID"][0],)})
    with pytest.raises(surveymix.SurveyError, match="No response meets"):
        visit.desk.decide(
            where={**visit.desk.decisions.where, question: (min({*table[question]} - {table[question][0]}),)}
        )
    assert len(visit.run().click("Show all").desk.study.survey) == 54


@pytest.mark.parametrize("name", ["empty.csv", "scan.xlsx", "old.surveymix"])
def test_a_refused_file_leaves_a_way_back(visit, name):
    study = visit.desk.study
    visit.upload(**{name: b"" if name == "empty.csv" else b"%PDF-1.7\n\x00\x01"})
    assert len(visit.app.error) == 1
    assert visit.click("Three kinds of learner").desk.study is study


def test_the_same_file_again_goes_on_with_its_work_even_after_a_restart(tmp_path):
    first, other = SMALL.path.read_bytes(), EXAMPLES["classroom_ja"].path.read_bytes()
    visit = Visit(user=User(Store(tmp_path))).upload(**{"a.csv": first})
    visit.go("clusters").set("text_input", "cluster 1", "Night owls").upload(**{"b.csv": other})
    assert "Night owls" not in names(visit)
    assert "Night owls" in names(Visit(user=User(Store(tmp_path))).upload(**{"a (1).csv": first}))


def test_a_download_is_what_its_tab_shows(example, monkeypatch):
    visit, written = Visit(example, "export"), []
    monkeypatch.setitem(WRITERS, ".docx", lambda results: written.append(results.study) or b"")
    shown = visit.desk.study
    visit.user.find(visit.desk.key).revise("report", title="From another tab")
    visit.app.button("press_docx").click()
    assert (visit.run().desk.study, written) == (shown, [shown])
    assert visit.run().desk.decisions.report.title == "From another tab"


def test_studies_are_forgotten_one_by_one_or_all_at_once(tmp_path):
    visit = Visit("classroom", user=User(Store(tmp_path)))
    key = visit.desk.key
    visit.upload(**{"b.csv": EXAMPLES["classroom_ja"].path.read_bytes()}).click("Open another file")
    assert any(tmp_path.name in caption.value.replace("\\", "") for caption in visit.app.caption)
    visit.app.button(f"forget_{key}").click().run()
    assert [entry.title for entry in Store(tmp_path).recent()] == ["b.csv"]
    visit.app.button("forget_None").click().run()
    assert not list(tmp_path.rglob("*.*"))


def test_a_project_reopens_to_the_same_screen(visit):
    visit.set("slider", "(S)", 4).set("slider", "(λ)", 0.7).set("text_input", "cluster 3", "Night owls")
    study = visit.go("classify").set("radio", "Method", "lsi").go("clusters").desk.study
    again = Visit().upload(**{"term.surveymix": export(study, ".surveymix")}).go("clusters")
    assert (names(again), sliders(again), again.widget("slider", "(λ)").value) == (names(visit), sliders(visit), 0.7)
    assert again.desk.decisions.labelling.method == "lsi"
    assert again.desk.study.standing_clusters


def test_typed_labels_classify_the_rest(visit):
    visit.desk.decide(labelling=Labelling(descriptions={"A": "", "B": ""}))
    visit.go("classify")
    for category in "ABA":
        next(button for button in visit.run().app.button if button.label == category).click()
    labelling = visit.run().desk.decisions.labelling
    assert list(labelling.labels.values()) == ["A", "B", "A"]
    assert set(labelling.at_random) == set(list(labelling.labels)[:2])  # the third was picked for being hard
    assert visit.app.get("plotly_chart")


def test_a_category_is_renamed_and_a_description_of_unknown_words_spoils_nothing(visit):
    visit.desk.decide(labelling=Labelling(labels={0: "Prase", 1: "Blame", 2: "Prase"}))
    visit.go("classify").set("text_input", "category_Prase", "Praise").set("text_input", "about_Blame", "qqqq")
    assert visit.desk.decisions.labelling.labels == {0: "Praise", 1: "Blame", 2: "Praise"}
    assert visit.app.get("plotly_chart")
    assert any("Blame" in warning.value for warning in visit.app.warning)


def test_a_column_with_one_category_is_explained():
    table = pd.read_csv(SMALL.path, dtype=str).assign(Code=lambda table: np.where(table.index < 3, "A", ""))
    visit = Visit().upload(**{"coded.csv": table.to_csv(index=False).encode()}).go("classify")
    assert "only category" in visit.set("selectbox", "partly filled", "Code").errors
