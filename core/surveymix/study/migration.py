"""Bringing what earlier releases saved up to the present format. Each step works on plain JSON."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from surveymix.comparison.findings import stable_key
from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.narrative.clusters.presentation import Presentation
from surveymix.narrative.edits import filter_key
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.roles import find_questions, with_corrections, with_roles
from surveymix.reading.question import Question, Role
from surveymix.reading.survey import Survey
from surveymix.study import schema
from surveymix.study.decisions import Decisions
from surveymix.study.roster import Roster, packed
from surveymix.themes.migration import from_version_2

VERSION = 3
USUAL_STATES = 8  # K's default in version 1


def check_version(version: int) -> None:
    if version > VERSION:
        raise SurveyError(_("This project was saved by a newer Surveymix. Update Surveymix to open it."))


def upgraded(decisions: Mapping[str, Any], version: int) -> dict[str, Any]:
    """Return the JSON of some decisions in the present format. Projects, the store and scripts all come this way."""
    check_version(version)
    if version < 3 and "report" in decisions:
        decisions = {**decisions, "report": _report_of_version_2(decisions)}
    if version < 3 and "themes" in decisions:
        return {**decisions, "themes": from_version_2(decisions["themes"])}
    return dict(decisions)


def _report_of_version_2(decisions: Mapping[str, Any]) -> dict[str, Any]:
    """Key the findings on themes by id. The edits stood under every filter, so the saved filter keeps a copy."""
    keys = {
        stable_key(part, *theme): stable_key(part, stable_key(*theme))
        for book in decisions.get("themes", {}).get("codebooks", ())
        for theme in ((*sorted(book["questions"]), one["name"]) for one in book["themes"])
        for part in ("praise", "complaints", "topics")
    }
    old = decisions["report"]
    page = {name: [keys.get(key, key) for key in old.get(name, ())] for name in ("dropped", "order")}
    rewordings = {keys.get(key, key): words for key, words in old.get("rewordings", {}).items()}
    edits = {**page, "rewordings": rewordings, "actions": old.get("actions", [])}
    saved_under = filter_key(decisions.get("where", {}))
    return {**old, **edits, "by_filter": {saved_under: edits} if saved_under and any(edits.values()) else {}}


def decisions_from_script(decisions: Mapping[str, Any]) -> Decisions:
    """Read the `decisions` of an exported script. Those of version 2 do not say their version."""
    try:
        return msgspec.convert(upgraded(decisions, decisions.get("version", 2)), Decisions, str_keys=True)
    except SurveyError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise SurveyError(
            _("The decisions cannot be read ({reason}). Export the script again.", reason=error)
        ) from error


def with_questions_of_version_2(survey: Survey, document: dict[str, Any]) -> Survey:
    """Version 2 kept only each column's title, role and reason. The rest of each question is detected again."""
    columns = {column["header"]: column for column in document["columns"]}
    roles = {header: msgspec.convert(column["role"], Role) for header, column in columns.items()}
    survey = with_roles(replace(survey, questions=find_questions(survey.table, ())), roles, lenient=True)
    widths = Counter(column["title"] for column in columns.values())
    file_column = survey.table.columns[-1] if len(survey.sources) > 1 else None

    def as_saved(question: Question) -> Question:
        """Decisions name a question by its title, so that must not change with the reader."""
        first = columns[question.columns[0]]
        is_same = [columns[header]["title"] for header in question.columns] == [first["title"]] * widths[first["title"]]
        return replace(
            question,
            title=first["title"] if is_same else question.title,
            reason=schema.decode(Message, first["reason"]),
            holds_names=question.holds_names and file_column not in question.columns,
        )

    corrections = msgspec.convert(document["corrections"], dict[str, Correction])
    return with_corrections(
        replace(survey, questions=tuple(map(as_saved, survey.questions))), corrections, lenient=True
    )


def from_version_1(old: dict[str, Any], members: schema.Members) -> dict[str, Any]:
    """Return a project's document in version 2. Version 1 also held the coded answers, which are computed again."""
    survey, suggestion = old["survey"], old["suggestion"] or {}
    arrays = {name: member["$array"] for name, member in old["clustering"].items()}
    question_of = {header: question for question in survey["questions"] for header in question["columns"]}
    return {
        "format": "surveymix",
        "version": 2,
        "files": [
            source | {"member": source["content"]["$bytes"], "name": source["name"].encode(errors="replace").decode()}
            for source in survey["sources"]
        ],
        "columns": [
            {
                "header": header,
                "title": question_of[header]["title"],
                "role": question_of[header]["role"],
                "reason": dict(question_of[header]["reason"]["$message"]),
                "cells": cells,
                "codes": codes["$array"],
            }
            for header, cells, codes in survey["table"]["$table"]
        ],
        "corrections": {},
        "notes": [dict(note["$message"]) for note in survey["notes"]],
        "decisions": _decisions(old, members.read_array(arrays["labels"])),
        "clusters": {
            **arrays,
            **old["assessed"],
            "suggested": suggestion.get("n_clusters"),
            "separation": suggestion.get("separation", {}),
            "versions": old["versions"],
        },
    }


def _decisions(old: dict[str, Any], labels: np.ndarray) -> dict[str, Any]:
    presentation = msgspec.convert(old["presentation"], Presentation, str_keys=True)
    rows = np.arange(len(labels))
    if not -1 <= labels.min() <= labels.max() < len(old["assessed"]["stability"]):
        raise ValueError("a label has no cluster")
    clusters = packed(labels, rows)
    if len(set(presentation.numbering(len(clusters)))) != len(clusters):
        raise ValueError("each cluster needs a number of its own")
    n_clusters = None if old["suggestion"] else len(clusters)
    clustering = old["settings"] | {"n_clusters": n_clusters}
    if clustering["n_states"] == max(USUAL_STATES, n_clusters or 0):
        clustering["n_states"] = None
    return {
        "roles": {
            header: question["role"]
            for question in old["survey"]["questions"]
            if dict(question["reason"]["$message"])["en"] == "You chose this role."
            for header in question["columns"]
        },
        "words": old["features"]["word_lists"],
        "known_column": old["known_column"],
        "clustering": clustering,
        "roster": msgspec.to_builtins(Roster().adopt(clusters, rows, presentation)),
        "labelling": old["labelling"],
        "masking": {"hidden": presentation.masked},
    }
