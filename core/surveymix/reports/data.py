"""The exports for scripts: the assignments as CSV, and the report's numbers as JSON."""

import json
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.findings import Difference
from surveymix.comparison.groups import Comparison
from surveymix.facts.themes import tabled_themes
from surveymix.features.build import account
from surveymix.language import _, current_language
from surveymix.narrative.clusters.records import Card
from surveymix.narrative.differences import sentence
from surveymix.narrative.findings import Finding
from surveymix.privacy.gate import Verbatim
from surveymix.privacy.small_groups import check_filter
from surveymix.reading.filtering import in_words
from surveymix.reports.sections.clusters import abridged, agreement
from surveymix.reports.sections.methods import description_of, paragraphs, references
from surveymix.reports.sections.summary import default_title
from surveymix.reports.sheets import csv_bytes
from surveymix.study.clusters import Clusters, installed_versions
from surveymix.study.reporting import Results
from surveymix.themes.records import Themes
from surveymix.wording import sentences

Plain = dict[str, Any]
# Keys whose values are Surveymix's own, and never the survey's.
FIXED = {"language", "verdict", "key", "part", "role", "kind", "tone", "certainty", "references", "sha256", "versions"}


def write_csv(clusters: Clusters) -> bytes:
    """Return each response's cluster. The headers are never translated, and `response` counts the file's rows."""
    survey, table = clusters.survey, clusters.to_frame()
    table.insert(0, "response", survey.rows + 1)
    return csv_bytes(table.assign(filter=in_words(survey.filter.conditions)) if survey.filter else table)


def write_json(results: Results) -> bytes:
    """Return the numbers and text of the sections that the Word report has, and no more."""
    survey, clusters, shown = results.survey, results.clusters, results.edits.sections
    check_filter(survey)
    summary = {
        "language": current_language.get(),
        **_verdict(clusters),
        "title": results.edits.title or default_title(results),
        "filter": [{"question": title, "values": values} for title, values in results.conditions.items()],
        "responses": asdict(account(results.study.features())),
        "responses_before_filter": len(survey.whole),
        "findings": [_finding(one) for part in results.parts for one in results.findings(part)],
        "actions": results.edits.actions,
        "questions": [
            _question(one)
            for one in results.totals
            if ("respondents" if one.subject.background else "answers") in shown
        ],
        "themes": [_themes(results, pool) for pool in results.themes if pool.base] if "themes" in shown else [],
        "comparisons": [_comparison(one) for one in results.comparisons] if "comparisons" in shown else [],
        "clusters": [_card(card, "clusters" in shown and results.describes_clusters) for card in results.cards],
        "known": agreement(clusters) if clusters else None,
        "methods": _methods(results),
    }
    masked = _masked(summary, results)
    return json.dumps(masked, ensure_ascii=False, indent=1, allow_nan=False).encode(errors="replace")


def _masked(value: Any, results: Results) -> Any:
    """Pass the values through the gate, and make them plain JSON. The keys are ours, and scripts rely on them."""
    if isinstance(value, dict):
        return {key: item if key in FIXED else _masked(item, results) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(item, results) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return _masked(value.tolist(), results)
    if isinstance(value, float) and not np.isfinite(value):
        return None
    return results.gate.through(value)


def _verdict(clusters: Clusters | None) -> Plain:
    if clusters is None:
        return dict.fromkeys(["verdict", "is_scale", "evidence", "explanation", "settings"])
    assessment = clusters.assessment
    return {
        "verdict": assessment.verdict,
        "is_scale": bool(assessment.is_scale),
        "evidence": assessment.evidence,
        "explanation": Verbatim(assessment.explanation),
        "settings": description_of(clusters).constants,
    }


def _finding(finding: Finding) -> Plain:
    plain = {name: getattr(finding, name) for name in ("key", "part", "label", "text", "subject", "quote")}
    return plain | {"numbers": dict(finding.numbers), "is_reworded": finding.original is not None}


def _question(counted: Tally) -> Plain:
    subject = counted.subject
    bars = zip(counted.options, counted.counts[0], counted.shares[0], strict=True)
    return {
        "question": subject.title,
        "role": "profile" if subject.background else subject.kind,
        "answered": counted.bases[0],
        "mean": counted.means[0] if subject.has_mean and not subject.background else None,
        "bars": [{"label": option, "count": count, "share": share} for option, count, share in bars if count],
    }


def _themes(results: Results, pool: Themes) -> Plain:
    fields = "name", "subject", "count", "praise", "complaint", "is_checked"
    grouped = tabled_themes(pool, {point.theme.id for point in results.points})
    themes = [{name: getattr(theme, name) for name in fields} for themes in grouped.values() for theme in themes]
    themes.sort(key=lambda theme: -theme["count"])
    return {"questions": pool.questions, "base": pool.base, "themes": themes, "unplaced": pool.unplaced.count}


def _comparison(comparison: Comparison) -> Plain:
    differences = [_difference(one) for one in (*comparison.clear, *comparison.possible)]
    return {"by": comparison.title, "groups": comparison.names, "sizes": comparison.sizes, "differences": differences}


def _difference(difference: Difference) -> Plain:
    numbers = {name: getattr(difference, name) for name in ("certainty", "interval", "effect", "p_value", "adjusted_p")}
    sides = {"group": asdict(difference.group), "other": asdict(difference.other)}
    return (
        {"question": difference.subject.title, "option": difference.option, "text": sentence(difference)}
        | sides
        | numbers
    )


def _card(card: Card, is_described: bool) -> Plain:
    """Return a card without the quotes' rows, which would tell who wrote them."""
    card = abridged(card)
    if not is_described:
        name = _("Cluster {number}", number=card.number)
        card = replace(
            card, name=name, suggested_name=name, summary="", answers=(), themes=(), profile=(), words=(), quotes=()
        )
    fields = {name: value for name, value in asdict(card).items() if name != "candidates"}
    return fields | {"share": card.share, "quotes": [{"question": one.source, "text": one.text} for one in card.quotes]}


def _methods(results: Results) -> Plain:
    gate, clusters = results.gate, results.clusters
    files = [
        {"name": gate.file_name(source.name), "sha256": sha256(source.content).hexdigest()}
        for source in results.survey.sources
    ]
    return {
        "paragraph": Verbatim(sentences(map(gate.text, paragraphs(results).values()))),
        "references": references(results),
        "word_lists": asdict(results.study.decisions.words),
        "files": files,
        "versions": dict(clusters.versions if clusters else installed_versions()),
    }
