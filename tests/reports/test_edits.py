"""The user's own words, order and choices."""

import warnings
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from surveymix import SurveyError
from surveymix.api.reporting import report
from surveymix.language import speaking
from surveymix.narrative.edits import ReportEdits
from surveymix.narrative.findings import drop, move, relabel, reword
from surveymix.reading.columns.corrections import Correction
from surveymix.study.project_file import read_project
from surveymix.study.reporting import Results, with_edits
from surveymix.study.study import Study
from surveymix.study.themes import edited
from surveymix.themes.editing import rename

OWN = "Students were broadly content."


def ratings(study):
    return Results(study).findings("ratings")


def rescored(study):
    """With one answer to the overall rating no longer counted."""
    return study.decide(corrections={"Overall satisfaction": Correction(no_answer=("3",))})


@pytest.fixture
def study(survey):
    """With the overall rating reworded."""
    study = Study.of(survey)
    return study.decide(report=reword(ReportEdits(), ratings(study)[0], OWN))


def test_her_title_words_and_actions_are_in_the_report_and_a_dropped_line_is_not(survey, text_of):
    made = report(survey, title="Spring review", actions=["Cut one assignment"], sections=["themes"])
    first, second = made.findings().iloc[:2].itertuples()
    text = text_of(made.reword(first.Index, OWN).drop(second.Index).export(".docx"))
    assert text.startswith("Spring review") and OWN in text and "Planned actions\nCut one assignment" in text
    assert first.text not in text and second.text not in text
    assert "What they wrote" in text and "Methods" not in text


def test_her_words_outlive_settings_and_languages_without_a_false_alarm(study):
    study = study.decide(clustering=replace(study.decisions.clustering, n_clusters=4))
    with speaking("ja"):
        assert (ratings(study)[0].text, Results(study).notices()) == (OWN, [])
    reopened = read_project(report(study.survey, decisions={}).export(".surveymix"))
    assert ratings(reopened.decide(report=study.decisions.report))[0].text == OWN


def test_she_is_told_when_a_number_has_moved_until_she_answers(study):
    before, study = ratings(study)[0].original.text, rescored(study)
    (moved,) = [one for one in ratings(study) if one.original]
    assert moved.text == OWN and before in moved.notice and moved.original.text in moved.notice
    assert Results(study.decide(report=relabel(study.decisions.report, moved, "In short"))).notices()
    assert not Results(study.decide(report=reword(study.decisions.report, moved, OWN))).notices()
    assert not reword(study.decisions.report, moved, "").rewordings


def test_the_library_warns_of_a_moved_number(survey, study):
    made = replace(report(survey), study=study.decide(report=replace(study.decisions.report, sections=())))
    with warnings.catch_warnings(action="error", category=UserWarning):
        made.export(".html")
    with pytest.warns(UserWarning, match="have moved"):
        replace(made, study=rescored(made.study)).export(".html")


def test_her_words_stay_when_their_finding_goes(study):
    study = study.with_roles({"Overall satisfaction": "ignore"})
    (kept,) = [one for one in ratings(study) if one.text == OWN]
    assert "no longer appears" in kept.notice
    assert not Results(study.decide(report=reword(study.decisions.report, kept, OWN))).notices()
    assert not reword(study.decisions.report, kept, "").rewordings


def test_a_finding_moves_within_its_part(study):
    shown = ratings(study)
    moved = ratings(study.decide(report=move(study.decisions.report, shown, shown[0], 1)))
    assert [one.key for one in moved] == [one.key for one in (shown[1], shown[0], *shown[2:])]


@pytest.mark.parametrize("seed", range(4))
def test_rewordings_dropped_lines_and_actions_stay_with_the_report_that_they_were_written_for(survey, seed):
    chance, study = np.random.default_rng(seed), Study.of(survey)
    filters = [{}, {"Course": ("Algebra",)}, {"Course": ("Botany",)}, {"Course": ("Botany", "Algebra")}]
    untouched = [{one.key: one.text for one in ratings(study.decide(where=where))} for where in filters]
    lines, actions = [dict(page) for page in untouched], [()] * len(filters)
    for step in range(12):
        at = chance.integers(len(filters))
        study = study.decide(where=filters[at])
        shown, edits, change = ratings(study), Results(study).edits, chance.choice(["reword", "drop", "act"])
        if change == "act" or not shown:
            actions[at] += (f"Action {step}",)
            edits = replace(edits, actions=(*edits.actions, f"Action {step}"))
        elif change == "drop":
            edits = drop(edits, finding := chance.choice(shown))
            del lines[at][finding.key]
        else:
            edits = reword(edits, finding := chance.choice(shown), f"Words {step}")
            lines[at][finding.key] = f"Words {step}"
        study = with_edits(study, edits)
    study = study.decide(report=msgspec.json.decode(msgspec.json.encode(study.decisions.report), type=ReportEdits))
    for where, page, planned in zip(filters, lines, actions, strict=True):
        own = study.decide(where={title: values[::-1] for title, values in where.items()})
        assert ({one.key: one.text for one in ratings(own)}, Results(own).edits.actions) == (page, planned)


@pytest.mark.parametrize(("seed", "where"), [(0, {}), (1, {}), (2, {"Course": ("Botany",)})])
def test_a_rename_changes_only_the_label_and_a_dropped_line_stays_dropped(survey, seed, where):
    def page(study):
        results = Results(study)
        return [(one.key, one.numbers, one.quote) for part in results.parts for one in results.findings(part)]

    chance, study = np.random.default_rng(seed), Study.of(survey, where=where)
    for part in ("complaints", "differences"):
        study = with_edits(study, drop(Results(study).edits, Results(study).findings(part)[0]))
    before, (pool,) = page(study), Results(study).themes
    for at, theme in enumerate(pool.themes[:6]):
        name = chance.choice(["Active learning", "Too hard", "Botany", "良い", *theme.quotes]) + "!" * at
        study = edited(study, pool.questions, rename, theme.id, name)
    assert page(study) == before
    assert any(one.label.endswith("!") for one in Results(study).findings("praise"))


def test_a_sentence_that_she_passed_over_is_quoted_no_more(survey):
    quote = Results(Study.of(survey)).findings("complaints")[0].quote
    again = Results(Study.of(survey, report=ReportEdits(unquoted=(quote,)))).findings("complaints")
    assert again[0].quote and quote not in [one.quote for one in again]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sections": ["appendix"]}, "comments"),
        ({"actions": [1]}, "list of strings"),
        ({"title": 2025}, "string"),
        ({"per": "Corse"}, "Course"),
        ({"decisions": {"clustering": 3}}, "cannot be read"),
    ],
)
def test_a_wrong_argument_is_refused_with_its_remedy(survey, arguments, cause):
    with pytest.raises(SurveyError, match=cause):
        report(survey, **arguments)
