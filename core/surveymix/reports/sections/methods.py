"""How the results came about."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from surveymix.evaluation.description import Description, describe_clustering
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.narrative.comparisons import method_text
from surveymix.privacy.gate import Verbatim
from surveymix.reports.document import Block, Heading, Text
from surveymix.reports.sections.summary import responses
from surveymix.study.clusters import Clusters, installed_versions
from surveymix.study.reporting import Results
from surveymix.study.review import describe_coders
from surveymix.study.themes import describe_method
from surveymix.wording import is_number, listed, quoted, sentences


def methods_section(results: Results) -> Iterator[Block]:
    """Yield the methods, kept on one page so that the report does not end on a stray line."""
    yield Heading(_("Methods"))
    said, cited = paragraphs(results), references(results)
    if clusters := _reported(results):  # the full account is for a paper, and is in the spreadsheet and the JSON
        said[_("Clusters")], cited = (
            Verbatim(description_of(clusters).brief),
            cited if results.describes_clusters else (),
        )
    blocks = [Text(text, "small_print", lead) for lead, text in said.items()]
    blocks += [Text(Verbatim(line), "reference") for line in (*cited, *_files(results))]
    yield from (replace(block, keeps_with_next=block is not blocks[-1]) for block in blocks)


def paragraphs(results: Results) -> dict[str, str]:
    """Return the methods by subject. Those that cite authors are `Verbatim`, or the gate would mask the names."""
    found = {
        _("Data"): _data(results),
        _("Themes"): Verbatim(
            sentences([describe_method(results.themes), describe_coders(results.study, results.themes)])
        ),
        _("Comparisons"): Verbatim(method_text(results.comparisons)),
        _("Clusters"): Verbatim(description_of(clusters).paragraph if (clusters := _reported(results)) else ""),
        _("Privacy"): _(
            "Names and contact details that the program recognised are replaced by [***], and background groups of"
            " fewer than five are joined with others or left out. So are larger ones from which such a group could be"
            " worked out."
        ),
    }
    return {lead: text for lead, text in found.items() if text}


def references(results: Results) -> tuple[str, ...]:
    return description_of(clusters).references if (clusters := _reported(results)) else ()


def description_of(clusters: Clusters) -> Description:
    return describe_clustering(
        clusters.features, clusters.settings, clusters.clustering, clusters.suggestion, clusters.assessment
    )


def _reported(results: Results) -> Clusters | None:
    """Return the clusters, unless the report says nothing of them."""
    return results.clusters if "clusters" in results.edits.sections or results.findings("clusters") else None


def _data(results: Results) -> str:
    said = [
        _("{text}.", text=responses(results)),
        _("Every share and mean is out of those who answered that question, less answers such as “Don't know”."),
    ]
    scales = [one.subject.scale for one in results.totals if one.subject.scale and one.subject.has_mean]
    if any(not is_number(level) for scale in scales for level in scale.levels):
        said.append(_("A worded scale is scored one point a step."))
    said += _word_lists(results.study.decisions.words)
    if any(own.text for own in results.edits.rewordings.values()):
        said.append(_("Some lines of the summary are in the author's own words."))
    return sentences(said)


def _word_lists(lists: WordLists) -> list[str]:
    groups = ["=".join(group) for group in lists.synonyms]
    said = [
        lists.drop and _("Words left out: {words}.", words=listed(map(quoted, lists.drop))),
        lists.phrases and _("Phrases kept together: {words}.", words=listed(map(quoted, lists.phrases))),
        groups and _("Words merged as synonyms: {words}.", words=listed(map(quoted, groups))),
    ]
    return [sentence for sentence in said if sentence]


def _files(results: Results) -> Iterator[str]:
    versions = clusters.versions if (clusters := _reported(results)) else installed_versions()
    yield _("Software: {versions}.", versions=", ".join(f"{name} {number}" for name, number in versions.items()))
    for source in results.survey.sources:
        name, digest = results.gate.file_name(source.name), sha256(source.content).hexdigest()
        yield _("Data file: {name} (SHA-256 {digest}).", name=name, digest=digest)
