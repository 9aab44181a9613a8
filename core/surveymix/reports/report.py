"""From a study's results to the document that is handed out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from surveymix.language import current_language
from surveymix.narrative.edits import Section
from surveymix.privacy.small_groups import check_filter
from surveymix.reports.document import Block, Document, Heading
from surveymix.reports.sections.answers import answers_section, respondents_section
from surveymix.reports.sections.clusters import clusters_section
from surveymix.reports.sections.comparisons import comparisons_section
from surveymix.reports.sections.methods import methods_section
from surveymix.reports.sections.summary import default_title, first_page, open_doubts, subtitle
from surveymix.reports.sections.themes import comments_section, themes_section
from surveymix.reports.sections.words import words_section
from surveymix.study.reporting import Results

SECTION_WRITERS: Mapping[Section, Callable[[Results], Iterator[Block]]] = {
    "answers": answers_section,
    "themes": themes_section,
    "words": lambda results: words_section(results.study),
    "comparisons": comparisons_section,
    "clusters": clusters_section,
    "respondents": respondents_section,
    "methods": methods_section,
    "comments": comments_section,
}


def build_document(results: Results) -> Document:
    """Return the report in the current language, past the gate. A filter that gives away a small group is refused."""
    check_filter(results.survey)
    sections: list[tuple[Block, ...]] = []
    for name in results.edits.shown:
        if blocks := list(SECTION_WRITERS[name](results)):
            if name != "comments" and isinstance(heading := blocks[0], Heading):
                blocks[0] = replace(heading, mark=str(len(sections) + 1))
            sections.append(tuple(blocks))
    title, page = results.edits.title.strip() or default_title(results), (*open_doubts(results), *first_page(results))
    return results.gate.through(Document(title, subtitle(results), current_language.get(), page, tuple(sections)))
