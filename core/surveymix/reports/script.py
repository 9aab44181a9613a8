"""The Python script that repeats an analysis."""

from collections.abc import Mapping
from hashlib import sha256
from pprint import pformat

from surveymix.features.records import WordLists
from surveymix.language import _, current_language
from surveymix.reading.survey import Source
from surveymix.study.clusters import Clusters

SCRIPT = """\
# {advice}
#   {pins}
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import surveymix
from surveymix import Presentation, Source

files = [
{files}
]
digests = [
{digests}
]
for file, digest in zip(files, digests):
    if sha256(file.content).hexdigest() != digest:
        raise SystemExit(file.name + ": " + {changed!r})

roles = {{
{roles}
}}
survey = surveymix.read_survey(files, roles)

result = surveymix.cluster(
{settings}
)
result = replace(
{edits}
)

print(result.verdict, result.labels)
result.save("report.html", language={language!r})
"""
CLASSIFY = """
categories = surveymix.classify(
{arguments}
)
categories.save("categories.xlsx", language={language!r})
"""


def python_script(result: Clusters) -> str:
    """Everything that the user wrote goes in through `repr`, so none of it can become code."""
    settings, presentation = result.settings, result.presentation
    arguments = {
        "n_clusters": result.clustering.n_clusters,
        "n_states": int(settings.n_states),
        "choice_weight": float(settings.choice_weight),
        "method": settings.method,
        "seed": int(settings.seed),
    }
    words = [f"words=surveymix.{result.features.word_lists!r}"] * (result.features.word_lists != WordLists())
    pins = " ".join(f"{package}=={version}" for package, version in result.versions.items())
    script = SCRIPT.format(
        advice=_("Run this in the folder that holds the survey. For the same numbers again, install these versions:"),
        pins=repr(pins)[1:-1],
        digests=_lines([repr(sha256(source.content).hexdigest()) for source in result.survey.sources]),
        changed=_("This is not the file that was analysed: its SHA-256 differs."),
        files=_lines([_source(source) for source in result.survey.sources]),
        roles=_lines([f"{header!r}: {role!r}" for header, role in result.survey.roles.items()]),
        settings=_call(arguments, words),
        edits=_lines(
            [
                "result",
                f"presentation={pformat(presentation, width=100)}",
                f"known_column={result.study.known_column!r}",
            ]
        ),
        language=current_language.get(),
    )
    return script + _classifying(result, words)


def _classifying(result: Clusters, words: list[str]) -> str:
    """Nothing until there are two categories to tell apart."""
    labelling = result.study.decisions.labelling.within(result.survey.rows)
    if not labelling.can_classify:
        return ""
    arguments = {
        "label": labelling.column,
        "labels": {int(row): category for row, category in labelling.labels.items()},
        "at_random": tuple(map(int, labelling.at_random)),
        "descriptions": dict(labelling.descriptions),
        "method": labelling.method,
        "choice_weight": float(result.settings.choice_weight),
        "seed": int(result.settings.seed),
    }
    return CLASSIFY.format(arguments=_call(arguments, words), language=current_language.get())


def _call(arguments: Mapping[str, object], words: list[str]) -> str:
    return _lines(["survey", *(f"{name}={value!r}" for name, value in arguments.items()), *words])


def _source(source: Source) -> str:
    corrections = {name: value for name, value in vars(source).items() if name not in {"name", "content"} and value}
    extra = "".join(f", {name}={value!r}" for name, value in corrections.items())
    return f"Source({source.name!r}, Path({source.name!r}).read_bytes(){extra})"


def _lines(items: list[str]) -> str:
    return "\n".join(f"    {item}," for item in items)
