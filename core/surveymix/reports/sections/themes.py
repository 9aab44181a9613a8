"""The themes of the written answers, and the appendix that lists every comment."""

from collections.abc import Iterator
from typing import Literal

from surveymix.charts.theme import BAD, GOOD, MIDDLE
from surveymix.language import _
from surveymix.narrative.comments import COUNTED
from surveymix.narrative.topics import Comments, Tone, Topic, repeats
from surveymix.privacy.small_groups import FEW
from surveymix.reports.document import Block, Cell, Column, Heading, Segment, Table, Text
from surveymix.study.reporting import Results
from surveymix.themes.records import tone_name
from surveymix.wording import cited, listed, quoted, sentences, width

BARE_HEADER = 10  # a sole open question whose name is no wider, such as "text", needs no heading
SIDES: tuple[Literal["praise", "complaint"], ...] = "praise", "complaint"
NOTABLE = 0.15  # of the writers; with that, a theme of under five is still reported
RARE = 0.025  # and with less than this, no theme is


def themes_section(results: Results) -> Iterator[Block]:
    if not results.comments:
        return
    yield Heading(_("What they wrote"))
    note = _(
        "A program sorted the sentences into themes. Counts are of people, and a person can raise several themes."
        " Those counted as neither praise nor complaint were neutral or of two minds. Quotes are as typed."
    )
    own = _(
        "The themes were found in these responses alone, so a report on all groups may name and count them otherwise."
    )
    yield Text(sentences([note, own if results.whole else ""]), "note", keeps_with_next=True)
    for comments in results.comments:
        yield from _question(results, comments, 3)
        if comments.topics:
            yield _table(results, comments)


def comments_section(results: Results) -> Iterator[Block]:
    """Within a theme the sentences are in alphabetical order, which tells nothing of who wrote what."""
    if not results.comments:
        return
    yield Heading(_("Appendix: every comment, by theme"))
    note = _("Answers are split into sentences. Names and contact details are replaced by [***].")
    yield Text(note, "note", keeps_with_next=True)
    for comments in results.comments:
        yield from _question(results, comments, 2)
        for topic in (*comments.topics, comments.unplaced):
            if len(topic.sentences):
                name = _("In no theme") if topic is comments.unplaced else topic.name
                yield Heading(name + _(" ({text})", text=_("people: {count:,}", count=topic.counts[""])), 3)
                for text, times in sorted(
                    topic.sentences.drop_duplicates(["response", "sentence"])["sentence"].value_counts().items()
                ):
                    yield Text(f"{text} (×{times:,})" if times > 1 else str(text), "comment")


def _question(results: Results, comments: Comments, level: Literal[2, 3]) -> Iterator[Block]:
    declined = _("Another {count:,} wrote only “No” or the like.", count=comments.declined) if comments.declined else ""
    wrote = sentences([_("{count:,} wrote an answer.", count=comments.base), declined])
    if len(comments.names) == 1:
        if len(results.comments) > 1 or width(comments.names[0]) > BARE_HEADER:
            yield Heading(comments.names[0], level)
        yield Text(wrote, "note", keeps_with_next=bool(comments.topics))
    else:
        together = _("These questions were read together: {questions}.", questions=listed(map(cited, comments.names)))
        yield Text(sentences([together, wrote]), "note", keeps_with_next=bool(comments.topics))


def _table(results: Results, comments: Comments) -> Table:
    """A theme is named only beside its counts and a quote, since a name such as "Race" can mislead alone."""
    least = max(min(FEW, NOTABLE * comments.base), RARE * comments.base)
    told = {finding.evidence for part in COUNTED for finding in results.findings(part)}
    shown = [one for one in comments.topics if one.counts[""] >= least or one in told] or comments.topics
    columns = [Column(Cell(_("Theme, and an example")), 50), Column(Cell(), 16), Column(Cell(_("People")), 13, "right")]
    if comments.judges:
        columns += [Column(Cell(_("Praise")), 8, "right"), Column(Cell(_("Complaint")), 10, "right")]
    # The first page's quotes are passed over, so that the table adds to them.
    rows, used = [], [finding.quote for part in COUNTED for finding in results.findings(part)]
    for topic in shown:
        count, examples = topic.count(), _examples(results, topic, comments.judges, used)
        praise, complaint = (topic.counts["praise"], topic.counts["complaint"]) if comments.judges else (0, 0)
        parts = (praise, GOOD), (count.count - praise - complaint, MIDDLE), (complaint, BAD)
        cells = [
            Cell(topic.name, examples, is_bold=True),
            Cell(bar=tuple(Segment(people / shown[0].counts[""], colour=ink) for people, ink in parts if people)),
            Cell(count.with_percent(f"{count.count:,}")),
            Cell(f"{praise:,}"),
            Cell(f"{complaint:,}"),
        ]
        rows.append(tuple(cells[: len(columns)]))
    notes = []
    if n_others := len(comments.topics) - len(shown):
        notes.append(_("Smaller themes, not shown: {count:,}.", count=n_others))
    if comments.themeless:
        notes.append(_("Answers that fit no theme: {count:,}.", count=comments.themeless))
    legend = (
        Segment(0, _("Praise"), colour=GOOD),
        Segment(0, _("Neither"), colour=MIDDLE),
        Segment(0, _("Complaint"), colour=BAD),
    )
    return Table(tuple(columns), tuple(rows), legend if comments.judges else (), sentences(notes))


def _examples(results: Results, topic: Topic, judges: bool, used: list[str]) -> str:
    """A quote from the side that most took, and from the other if many took that too. They are added to `used`."""

    def quote(tone: Tone) -> str:
        used.append(results.quoter.quote(topic, tone, used)[0] or results.quoter.quote(topic, tone)[0])
        return "" if repeats(used[-1], topic.name) else used[-1]

    more, fewer = sorted(SIDES, key=topic.counts.__getitem__, reverse=True)
    if not judges or 3 * topic.counts[more] < topic.counts[""]:
        return quoted(first) if (first := quote("")) else ""
    first = quote(more)
    is_divided = topic.counts[fewer] >= max(FEW, topic.counts[more] / 4)
    if first and is_divided and (second := quote(fewer)):
        voices = {more: first, fewer: second}
        return "\n".join(
            _("{question}: {option}", question=tone_name(tone), option=quoted(voices[tone])) for tone in SIDES
        )
    return quoted(first) if first else ""
