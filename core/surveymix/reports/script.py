"""The Python script that repeats a study."""

from dataclasses import fields, replace
from hashlib import sha256
from pprint import pformat

import msgspec

from surveymix.faculty.choices import FacultyChoices
from surveymix.language import _, current_language
from surveymix.reading.survey import Source
from surveymix.study.clusters import installed_versions
from surveymix.study.decisions import Decisions
from surveymix.study.migration import VERSION
from surveymix.study.reporting import Results
from surveymix.study.study import Study, corrections_in
from surveymix.text.sentence_model import has_model

SCRIPT = """\
# {advice}
#   {pins}{model}
from hashlib import sha256
from pathlib import Path

import surveymix
from surveymix import Source

files = [
{files}
]
digests = [
{digests}
]
for file, digest in zip(files, digests):
    if sha256(file.content).hexdigest() != digest:
        raise SystemExit(file.name + ": " + {changed!r})

decisions = {decisions}

report = surveymix.report(surveymix.read_survey(files), decisions=decisions)
report.save("report.html", language={language!r})
survey = report.survey
"""
CLUSTER = """
result = report.clusters()
print(result.verdict)
print(result.to_frame().groupby(["cluster", "name"]).size())
"""
CLASSIFY = """
categories = report.categories()
categories.save("categories.xlsx", language={language!r})
"""


def python_script(results: Results) -> str:
    """Everything that the user wrote goes in through `repr`, so none of it can become code."""
    study, clusters = results.study, results.clusters
    script = SCRIPT.format(
        advice=_("Run this in the folder that holds the survey. For the same numbers again, install these versions:"),
        pins=repr(" ".join(f"{package}=={version}" for package, version in installed_versions().items()))[1:-1],
        model="\n#   surveymix get-model" if has_model() else "",
        files=_lines([_source(source) for source in study.survey.sources]),
        digests=_lines([repr(sha256(source.content).hexdigest()) for source in study.survey.sources]),
        changed=_("This is not the file that was analysed: its SHA-256 differs."),
        decisions=pformat(_plain_decisions(study), width=110, sort_dicts=False),
        language=current_language.get(),
    )
    if study.decisions.labelling.within(study.survey.rows).can_classify:
        script += CLASSIFY.format(language=current_language.get())
    return script + (CLUSTER if clusters else "")


def _plain_decisions(study: Study) -> dict[str, object]:
    """Those that differ from the defaults, with what was decided while the survey was read."""
    survey = study.survey
    decisions = replace(
        study.decisions,
        roles=dict(survey.roles),
        corrections=corrections_in(survey),
        where=survey.filter.conditions if survey.filter else {},
        faculty=FacultyChoices(),
        edits_aside={},
        set_aside={},
        header_rows={},
    )
    if saved := study.standing_clusters:
        n_clusters = saved.clustering.n_clusters
        decisions = replace(decisions, clustering=replace(decisions.clustering, n_clusters=n_clusters))
    made = {field.name: getattr(decisions, field.name) for field in fields(decisions)}
    changed = {name: value for name, value in made.items() if value != getattr(Decisions(), name)}
    return {"version": VERSION} | msgspec.to_builtins(changed, enc_hook=lambda number: number.item())


def _source(source: Source) -> str:
    settings = {field.name: getattr(source, field.name) for field in fields(source)[2:]}
    extra = "".join(f", {name}={value!r}" for name, value in settings.items() if value)
    return f"Source({source.name!r}, Path({source.name!r}).read_bytes(){extra})"


def _lines(items: list[str]) -> str:
    return "\n".join(f"    {item}," for item in items)
