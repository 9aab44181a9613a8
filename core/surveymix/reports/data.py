"""The exports for further work: the working spreadsheet, the assignments and the summary for scripts."""

import json
from dataclasses import asdict

import numpy as np
import pandas as pd

from surveymix.comparison.records import Card
from surveymix.evaluation.verdict import ABOVE_CHANCE
from surveymix.language import _, current_language
from surveymix.reading.answers import told_apart
from surveymix.reports.report import Report, build_report
from surveymix.reports.sheets import csv_bytes, xlsx_bytes
from surveymix.study.clusters import Clusters


def write_csv(result: Clusters) -> bytes:
    """Its headers are the same in every language, for scripts."""
    table = result.to_frame()
    table.insert(0, "response", table.index + 1)
    return csv_bytes(table)


def write_json(result: Clusters) -> bytes:
    report = build_report(result)
    assessment, methods = report.assessment, asdict(report.methods)
    summary = {
        "language": current_language.get(),
        "verdict": assessment.verdict,
        "is_scale": bool(assessment.is_scale),
        "evidence": assessment.evidence,
        "evidence_needed": ABOVE_CHANCE,
        "explanation": assessment.explanation,
        "settings": methods.pop("settings"),
        "responses": asdict(report.overview.account),
        "highlights": list(map(asdict, report.highlights)),
        "wishes": {question: list(map(asdict, wishes)) for question, wishes in report.wishes.items()},
        "clusters": [_public(card) for card in report.cards],
        "questions": [asdict(totals) for totals in report.overview.questions],
        "comparison": asdict(report.comparison),
        "crosses": [asdict(cross) for cross in report.crosses],
        "known": report.agreement and asdict(report.agreement),
        "methods": methods,
    }
    return json.dumps(summary, ensure_ascii=False, indent=1, default=np.generic.item).encode(errors="replace")


def write_xlsx(result: Clusters) -> bytes:
    report = build_report(result)
    added = result.to_frame()
    headers = [_("Cluster"), _("Cluster name"), _("Membership"), _("Unsure")]
    headers += [_("Membership in cluster {number}", number=card.number) for card in report.cards]
    responses = pd.concat([result.survey.table, added], axis=1)
    responses.columns = told_apart([*result.survey.table.columns, *headers])
    sheets = {
        _("Responses"): responses,
        _("Clusters"): _clusters(report),
        _("Marking choices"): _contrasts(report),
        _("Marking words"): _keywords(report),
        _("Comparison"): _comparison(report),
        _("Profiles"): _crosses(report),
        _("Totals"): _totals(report),
        _("Methods"): pd.DataFrame({_("Methods"): _notes(report)}),
    }
    return xlsx_bytes({title: table.round(4) for title, table in sheets.items() if len(table)})


def _public(card: Card) -> dict[str, object]:
    """Without the quotes' rows, which would tell who wrote them."""
    fields = {name: value for name, value in asdict(card).items() if name != "candidates"}
    return fields | {"quotes": [{"question": quote.question, "text": quote.text} for quote in card.quotes]}


def _clusters(report: Report) -> pd.DataFrame:
    verdict = report.assessment.headline
    return pd.DataFrame(
        [(c.number, c.name, verdict, c.size, c.share, c.stability, c.unsure, c.summary) for c in report.cards],
        columns=[
            *(_("Cluster"), _("Cluster name"), _("Verdict"), _("Respondents"), _("Share")),
            *(_("Stability"), _("Unsure"), _("Description")),
        ],
    )


def _contrasts(report: Report) -> pd.DataFrame:
    return pd.DataFrame(
        [(card.number, c.question, c.answer, c.share, c.others) for card in report.cards for c in card.contrasts],
        columns=[_("Cluster"), _("Question"), _("Answer"), _("This cluster"), _("Everyone else")],
    )


def _keywords(report: Report) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (card.number, wording.question, keyword.word, keyword.count, keyword.others, keyword.keyness)
            for card in report.cards
            for wording in card.wordings
            for keyword in wording.keywords
        ],
        columns=[_("Cluster"), _("Question"), _("Word"), _("This cluster"), _("Everyone else"), _("Keyness (G²)")],
    )


def _comparison(report: Report) -> pd.DataFrame:
    clusters = [_("Cluster {number}", number=number) for number in report.comparison.numbers]
    return pd.DataFrame(
        [(row.question, row.measure, *row.values, row.effect) for row in report.comparison.rows],
        columns=[_("Question"), _("Measure"), *clusters, _("Effect (η)")],
    )


def _crosses(report: Report) -> pd.DataFrame:
    return pd.DataFrame(
        {
            _("Question"): cross.question,
            _("Answer"): option,
            **{_("Cluster {number}", number=n): count for n, count in zip(cross.numbers, counts, strict=True)},
            _("Test"): cross.evidence,
        }
        for cross in report.crosses
        for option, counts in zip(cross.options, cross.counts, strict=True)
    )


def _totals(report: Report) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (t.question, t.answered, t.mean, t.scored or None, b.label, b.count, b.share)
            for t in report.overview.questions
            for b in t.bars
        ],
        columns=[_("Question"), _("Answered"), _("Mean"), _("In the mean"), _("Answer"), _("Respondents"), _("Share")],
    )


def _notes(report: Report) -> list[str]:
    notes = [report.assessment.headline, report.assessment.explanation, report.accounting, report.agreement]
    return [str(note) for note in (*notes, report.methods.paragraph, *report.methods.references) if note]
