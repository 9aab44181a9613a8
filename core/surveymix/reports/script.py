"""The Python script that repeats an analysis."""

from pprint import pformat

from surveymix.features.records import WordLists
from surveymix.language import _, current_language
from surveymix.reading.survey import Source
from surveymix.summaries.findings import Findings

SCRIPT = """\
# {advice}
from dataclasses import replace
from pathlib import Path

import surveymix
from surveymix import Presentation, Source

files = [
{files}
]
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


def python_script(result: Findings) -> str:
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
    return SCRIPT.format(
        advice=_(
            "Run this in the folder that holds the survey. Surveymix {version!r} gives the same clusters again.",
            version=result.versions.get("surveymix"),
        ),
        files=_lines([_source(source) for source in result.survey.sources]),
        roles=_lines([f"{header!r}: {role!r}" for header, role in result.survey.roles.items()]),
        settings=_lines(["survey", *(f"{name}={value!r}" for name, value in arguments.items()), *words]),
        edits=_lines(
            ["result", f"presentation={pformat(presentation, width=100)}", f"known_column={result.known_column!r}"]
        ),
        language=current_language.get(),
    )


def _source(source: Source) -> str:
    corrections = {name: value for name, value in vars(source).items() if name not in {"name", "content"} and value}
    extra = "".join(f", {name}={value!r}" for name, value in corrections.items())
    return f"Source({source.name!r}, Path({source.name!r}).read_bytes(){extra})"


def _lines(items: list[str]) -> str:
    return "\n".join(f"    {item}," for item in items)
