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
from surveymix.themes.records import SIGNS, tone_name
from surveymix.themes.verdicts import verdicts_in
from surveymix.wording import cited, listed, quoted, sentences, width, with_count

BARE_HEADER = 10  # a sole open question whose name is no wider, such as "text", needs no heading
SIDES: tuple[Literal["praise", "complaint"], ...] = "praise", "complaint"
NOTABLE = 0.1  # of the writers; with that, a theme of under five is still reported
MOST_THEMES, MOST_OF_MANY = 12, 7  # in a table, and in each of more than two; the others are named under it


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
    most = MOST_THEMES if len(results.comments) <= 2 else MOST_OF_MANY
    topics = [one for one in comments.topics if one.counts[""] >= min(FEW, NOTABLE * comments.base)] or comments.topics
    most += len(topics) == most + 1
    shown, others = topics[:most], topics[most:]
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
            Cell(
                topic.name,
                examples,
                is_bold=True,
            ),
            Cell(bar=tuple(Segment(people / shown[0].counts[""], colour=ink) for people, ink in parts if people)),
            Cell(count.with_percent(f"{count.count:,}")),
            Cell(f"{praise:,}"),
            Cell(f"{complaint:,}"),
        ]
        rows.append(tuple(cells[: len(columns)]))
    notes = []
    if others:
        counted = (with_count(topic.name, topic.counts[""]) for topic in others)
        notes.append(_("Smaller themes: {themes}.", themes=listed(counted)))
    if comments.themeless:
        notes.append(
            _(
                "Answers that fit no theme: {count:,}.",
                count=comments.themeless,
            )
        )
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
    # The minority's tone is more often misread, so its quote must give a verdict in so many words.
    if first and is_divided and (second := quote(fewer)) and verdicts_in([second], SIGNS[fewer])[0]:
        voices = {more: first, fewer: second}
        return sentences(
            _("{question}: {option}", question=tone_name(tone), option=quoted(voices[tone])) for tone in SIDES
        )
    return quoted(first) if first else ""
