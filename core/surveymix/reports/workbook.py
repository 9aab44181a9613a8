"""The working spreadsheet: every response beside its cluster and its themes, and then the summaries."""

import pandas as pd

from surveymix.language import _
from surveymix.narrative.difference_tables import tallies_frame
from surveymix.reading.answers import told_apart
from surveymix.reports.comparison_file import for_readers
from surveymix.reports.sections.clusters import against_known, verdict
from surveymix.reports.sections.methods import paragraphs, references
from surveymix.reports.sections.summary import heading, responses
from surveymix.reports.sheets import xlsx_bytes
from surveymix.reports.themes_file import theme_row
from surveymix.study.reporting import Results
from surveymix.study.themes import questions_named, theme_columns


def write_xlsx(results: Results) -> bytes:
    """Return the workbook. It holds the answers as typed, so it passes no gate."""
    sheets = {
        _("Responses"): _responses(results),
        _("Summary"): _summary(results),
        _("Themes"): _themes(results),
        _("Clusters"): _clusters(results),
        _("What sets them apart"): _traits(results),
        _("Comparison"): _comparisons(results),
        _("Totals"): _totals(results),
        _("Methods"): _methods(results),
    }
    return xlsx_bytes({title: table.round(4) for title, table in sheets.items()})


def _responses(results: Results) -> pd.DataFrame:
    survey, tables = results.survey, [results.survey.table]
    headers = list(survey.table.columns)
    if results.clusters:
        tables.append(results.clusters.to_frame().astype({"unsure": "Int8"}))
        headers += [_("Cluster"), _("Cluster name"), _("Membership"), _("Unsure")]
        headers += [_("Membership in cluster {number}", number=number) for number in sorted(results.clusters.numbers)]
    tables.append(theme_columns(survey, results.themes))
    headers += list(tables[-1].columns)
    return pd.concat(tables, axis=1).set_axis(told_apart(headers), axis=1)


def _summary(results: Results) -> pd.DataFrame:
    rows = [(_("Responses"), "", responses(results), "")]
    for part in results.parts:
        rows += [(heading(results, part), one.label, one.text, one.quote) for one in results.findings(part)]
    rows += [(_("Planned actions"), "", action, "") for action in results.edits.actions]
    return pd.DataFrame(rows, columns=[_("Part"), _("Heading"), _("Finding"), _("Example")])


def _themes(results: Results) -> pd.DataFrame:
    raised = ((pool, one) for pool in results.themes for one in pool.themes if one.count)
    return pd.DataFrame(theme_row(one, questions_named(results.survey, pool), one.name) for pool, one in raised)


def _clusters(results: Results) -> pd.DataFrame:
    headline = results.clusters.assessment.headline if results.clusters else ""
    return pd.DataFrame(
        [(c.number, c.name, headline, c.size, c.share, c.stability, c.unsure, c.summary) for c in results.cards],
        columns=[
            *(_("Cluster"), _("Cluster name"), _("Verdict"), _("Respondents"), _("Share")),
            *(_("Stability"), _("Unsure"), _("Description")),
        ],
    )


def _traits(results: Results) -> pd.DataFrame:
    rows = []
    for card in results.cards:
        traits = (trait for _heading, own in card.sections for trait in own)
        rows += [(card.number, one.question, one.label, one.members.share, one.others.share) for one in traits]
        rows += [(card.number, _("Word"), one.word, one.members.share, one.others.share) for one in card.words]
    return pd.DataFrame(rows, columns=[_("Cluster"), _("Question"), _("Answer"), _("This cluster"), _("Everyone else")])


def _comparisons(results: Results) -> pd.DataFrame:
    return for_readers(pd.concat(map(tallies_frame, results.comparisons))) if results.comparisons else pd.DataFrame()


def _totals(results: Results) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (one.subject.title, one.bases[0], one.means[0] if one.subject.has_mean else None, option, count, share)
            for one in results.totals
            for option, count, share in zip(one.options, one.counts[0], one.shares[0], strict=True)
        ],
        columns=[_("Question"), _("Answered"), _("Mean"), _("Answer"), _("Respondents"), _("Share")],
    )


def _methods(results: Results) -> pd.DataFrame:
    clusters = results.clusters
    checks = [verdict(clusters), against_known(clusters)] if clusters else []
    notes = [*checks, *paragraphs(results).values(), *references(results)]
    return pd.DataFrame({_("Methods"): list(filter(None, notes))})
