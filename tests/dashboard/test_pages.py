"""The pages, driven from the entry script with no browser."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import surveymix
import surveymix_dashboard
from example_surveys import EXAMPLES
from surveymix.models.em import EM
from surveymix.reading.columns.roles import with_roles
from surveymix.study.findings import Labelling

ENTRY = Path(surveymix_dashboard.__file__).with_name("app.py")
SMALL = EXAMPLES["classroom"]
PAGES = ("data", "clusters", "check", "classify", "export")


class Visit:
    """Every step fails the test if it leaves a traceback on the page."""

    def __init__(self):
        self.app = AppTest.from_file(ENTRY, default_timeout=120)
        self.run()

    @property
    def work(self):
        return self.app.session_state.workspace

    @property
    def errors(self):
        return " ".join(error.value.replace("\\", "") for error in self.app.error)

    @property
    def names(self):
        return [box.value for box in self.app.text_input if box.key.startswith("name_")]

    def run(self):
        assert not self.app.run().exception
        return self

    def go(self, page):
        self.app.switch_page(f"views/{page}.py")
        return self.run()

    def upload(self, **files):
        self.go("data").app.file_uploader[0].set_value([(name, data, "text/csv") for name, data in files.items()])
        return self.run()

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if label in widget.label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def tab(self, label):
        self.app.session_state[f"{self.page_key}:{self.app.tabs[0].label}"] = label
        return self.run()

    @property
    def page_key(self):
        return {"Columns": "data", "Cluster by cluster": "clusters"}.get(self.app.tabs[0].label, "check")

    def sliders(self):
        return [self.widget("slider", symbol).value for symbol in ("(S)", "(K)")]


@pytest.fixture
def visit():
    visit = Visit()
    visit.app.button("example_classroom").click()
    return visit.run().go("clusters")


@pytest.fixture
def em_runs(monkeypatch):
    runs, advance = [], EM.advance
    monkeypatch.setattr(EM, "advance", lambda *args, **options: runs.append(1) or advance(*args, **options))
    return runs


def test_one_click_gives_the_clusters_of_the_library(visit):
    expected = surveymix.cluster(surveymix.read_survey(SMALL.path, SMALL.roles))
    assert np.array_equal(visit.work.roster.seen[0].clustering.labels, expected.labels)
    assert visit.names == [card.name for card in expected.cards()]
    assert any(expected.assessment.headline in alert.value for alert in [*visit.app.success, *visit.app.warning])


@pytest.mark.parametrize(("language", "known"), [("en", SMALL.known_column), ("ja", None)])
def test_every_page_opens(visit, language, known):
    visit.work.language, visit.work.known_column = language, known
    for page in PAGES:
        title = visit.go(page).app.title[0].value
        assert title.isascii() == (language == "en")
        assert not visit.errors


def test_every_tab_has_content(visit):
    for page in ("data", "clusters", "check"):
        for place, label in enumerate([tab.label for tab in visit.go(page).app.tabs]):
            assert visit.tab(label).app.tabs[place].children
            assert not visit.errors


def test_nothing_is_fitted_twice(visit, em_runs, monkeypatch):
    visit.run().go("export").go("data").go("clusters")
    assert not em_runs
    verdict = surveymix.evaluation.records.Assessment("weak", False, (1.0,) * 16, 0.0)
    monkeypatch.setattr("surveymix_dashboard.results.assess", lambda *arguments: verdict)
    assert len(visit.set("slider", "(S)", 2).names) == 2
    assert len(visit.set("slider", "(S)", 4).names) == 4
    assert not em_runs
    features = visit.work.caches["surveymix.features.build.build_features"]
    visit.set("slider", "(λ)", 0.8)
    assert em_runs
    assert len(features) == 1


def test_k_follows_s_until_moved_and_s_never_passes_it(visit):
    assert visit.set("slider", "(S)", 5).sliders() == [5, surveymix.analysis.default_states(5)]
    assert visit.set("slider", "(K)", 4).sliders() == [4, 4]
    assert visit.set("slider", "(S)", 2).sliders() == [2, 4]
    assert visit.set("slider", "(S)", 5).go("data").go("export").sliders() == [5, 5]


def test_sliders_at_their_ends(visit):
    for label, value in [("(λ)", 0.0), ("(λ)", 1.0), ("(S)", 16), ("(K)", 2), ("(K)", 32)]:
        assert visit.set("slider", label, value).names or "No real groups" in visit.errors


def test_a_typed_name_comes_back_with_its_group(visit):
    visit.set("slider", "(S)", 3).set("text_input", "cluster 2", "Night owls")
    visit.set("radio", "Baseline", "kmeans").set("slider", "(S)", 16)
    assert "Night owls" not in visit.names
    assert "Night owls" in visit.set("radio", "Method", "consensus").set("slider", "(S)", 3).names


def test_coates_shows_what_it_kept(visit):
    table = visit.set("radio", "Baseline", "coates").tab("Options kept and dropped").app.dataframe[0].value
    assert "Kept" in set(table["Outcome"])


@pytest.mark.parametrize("name", ["empty.csv", "scan.xlsx", "old.surveymix"])
def test_a_refused_file_keeps_the_open_survey(visit, name):
    survey = visit.work.survey
    visit.upload(**{name: b"" if name == "empty.csv" else b"%PDF-1.7\n\x00\x01"})
    assert len(visit.app.error) == 1
    assert visit.work.survey is survey
    assert visit.go("clusters").names


def test_opening_another_file_leaves_a_way_back(visit):
    visit.set("text_input", "cluster 1", "Night owls").upload(**{"new.csv": EXAMPLES["classroom_ja"].path.read_bytes()})
    assert "Night owls" not in visit.go("clusters").names
    visit.go("data").widget("button", "Go back to").click()
    assert "Night owls" in visit.run().names


def test_a_wrong_header_row_is_corrected_beside_the_preview(visit):
    rows = len(visit.work.survey)
    visit.go("data").tab("Sheet, encoding and header").set("number_input", "Row with the questions", 3)
    assert len(visit.work.survey) == rows - 2


def test_another_encoding_keeps_chosen_roles_and_names(visit):
    visit.set("text_input", "cluster 1", "Night owls")
    visit.go("data").tab("Sheet, encoding and header").set("selectbox", "Encoding", "cp1252")
    assert visit.work.survey.sources[0].encoding == "cp1252"
    assert visit.work.survey.roles[SMALL.known_column] == "profile"
    assert "Night owls" in visit.go("clusters").names


def test_ignoring_every_column_is_explained(visit):
    visit.work.survey = with_roles(visit.work.survey, dict.fromkeys(visit.work.survey.roles, "ignore"))
    assert not visit.go("data").errors
    for page in ("clusters", "check", "export"):
        assert "nothing to cluster" in visit.go(page).errors


def test_identical_rows_have_no_groups():
    visit = Visit().upload(**{"same.csv": b"Pace,Comment\n" + b"Too fast,The lectures were far too fast for me\n" * 30})
    for page in ("clusters", "check", "export"):
        assert visit.go(page).errors


def test_with_no_real_groups_the_class_comes_first_and_nothing_boasts():
    answers = np.random.default_rng(0).choice(["red", "green", "blue"], (80, 6))
    noise = pd.DataFrame(
        answers, columns=[f"Colour of {thing}" for thing in ("hat", "car", "bag", "pen", "cup", "door")]
    )
    visit = Visit().upload(**{"noise.csv": noise.to_csv(index=False).encode()}).go("clusters")
    assert [heading.value for heading in visit.app.subheader] == ["The class as a whole"]
    assert not visit.names
    assert visit.widget("slider", "(λ)").disabled  # there is no text to weigh
    visit.app.session_state.reference = True
    assert visit.run().names
    assert not visit.go("check").app.get("plotly_chart")
    assert visit.widget("metric", "above chance")


def test_gaps_in_the_numbers_close_with_one_click_and_names_stay(visit):
    visit.set("slider", "(S)", 3).set("text_input", "cluster 2", "Night owls")
    roster, names = visit.work.roster, visit.names
    assert not [button for button in visit.app.button if button.key == "renumber"]
    gapped = replace(roster.seen[0], numbers=tuple(2 * number for number in roster.seen[0].numbers))
    visit.work.roster = replace(roster, seen=(gapped,))
    visit.run().app.button("renumber").click()
    assert visit.run().names == names
    assert visit.work.roster.seen[0].numbers == roster.seen[0].numbers


def test_the_same_file_again_goes_on_with_its_work():
    first, other = SMALL.path.read_bytes(), EXAMPLES["classroom_ja"].path.read_bytes()
    visit = Visit().upload(**{"a.csv": first}).go("clusters").set("text_input", "cluster 1", "Night owls")
    visit.go("export").set("text_input", "words to mask", "Smith, Jones").upload(**{"b.csv": other})
    assert not visit.work.masked
    assert "Night owls" in visit.upload(**{"a (1).csv": first}).go("clusters").names
    assert visit.work.masked == ("Smith", "Jones")


def test_a_role_is_changed_beside_its_question(visit):
    question = next(one for one in visit.work.survey.questions if one.role == "choice")
    visit.go("data").app.selectbox(f"role_{question.title}:en").set_value("ignore")
    assert visit.run().work.survey.roles[question.columns[0]] == "ignore"
    written = next(one for one in visit.work.survey.questions if one.role == "text")
    visit.app.selectbox(f"role_{written.title}:en").set_value("number")
    assert visit.run().errors
    assert visit.app.selectbox(f"role_{written.title}:en").value == "text"


def test_the_error_stands_beside_its_baseline(visit):
    visit.set("slider", "(S)", 2).go("check")
    lumped = 1 - visit.work.survey.table[SMALL.known_column].value_counts(normalize=True).max()
    assert any(f"everyone would give {lumped:.1%}" in text.value for text in visit.app.markdown)
    assert any("known groups is 3" in note.value for note in visit.app.info)
    clusterings, classifiers = (table.value for table in visit.tab("Methods compared").app.table)
    assert clusterings.loc["One cluster for everyone", "Error"] == f"{lumped:.1%}"
    assert "ARI" not in classifiers


def test_a_dropped_word_goes_at_once(visit):
    word = surveymix.features.build.build_features(visit.work.survey).terms[0]
    assert any(f">{word} <" in html.proto.body for html in visit.go("data").tab("Words").app.get("html"))
    visit.set("text_input", "Leave these words out", f"{word}、")
    assert visit.work.words.drop == (word,)
    assert not any(f">{word} <" in html.proto.body for html in visit.tab("Words").app.get("html"))


def test_search_finds_answers_or_says_why_not(visit):
    visit.set("text_input", "Search", "qqqq")
    assert "No answer uses" in visit.errors
    features = surveymix.features.build.build_features(visit.work.survey)
    visit.set("text_input", "Search", features.terms[0]).widget("button", "More like this").click()
    assert any("Most like response" in text.value for text in visit.run().app.markdown)


def test_a_project_reopens_to_the_same_screen_without_a_fit(visit):
    visit.set("slider", "(S)", 4).set("slider", "(λ)", 0.7).set("text_input", "cluster 3", "Night owls")
    work = visit.go("classify").set("radio", "Method", "lsi").go("clusters").work
    result = surveymix.cluster(work.survey, 4, choice_weight=0.7)
    again = Visit().upload(**{"term.surveymix": work.present(result).export(".surveymix")}).go("clusters")
    assert (again.names, again.sliders(), again.work.choice_weight) == (visit.names, visit.sliders(), 0.7)
    assert again.work.labelling.method == "lsi"
    assert "surveymix.models.clustering.fit" not in again.work.caches


def test_typed_labels_classify_the_rest(visit):
    visit.go("classify").work.labelling = Labelling(descriptions={"A": "", "B": ""})
    for category in "ABA":
        next(button for button in visit.run().app.button if button.label == category).click()
    labelling = visit.run().work.labelling
    assert list(labelling.labels.values()) == ["A", "B", "A"]
    assert set(labelling.at_random) == set(list(labelling.labels)[:2])  # the third was picked for being hard
    assert visit.app.get("plotly_chart")


def test_a_column_with_one_category_is_explained():
    table = pd.read_csv(SMALL.path, dtype=str).assign(Code=lambda table: np.where(table.index < 3, "A", ""))
    content = io.BytesIO()
    table.to_csv(content, index=False)
    visit = Visit().upload(**{"coded.csv": content.getvalue()}).go("classify").set("selectbox", "partly filled", "Code")
    assert "only category" in visit.errors


def test_a_drop_down_that_loads_late_starts_from_the_present_role(visit):
    visit.go("data")
    for question in visit.work.survey.questions:
        box = visit.app.selectbox(f"role_{question.title}:en")
        assert box.proto.default == box.index
    assert len({box.index for box in visit.app.selectbox}) > 2
