"""The themes of the written answers, the requests, and the appendix that lists every comment."""

from collections.abc import Iterator
from typing import Literal

from surveymix.charts.theme import BAD, GOOD, MIDDLE
from surveymix.comparison.measures import Tone
from surveymix.facts.counts import Count
from surveymix.facts.own_words import examples_in, mostly_unplaced
from surveymix.facts.records import Requests
from surveymix.facts.themes import FEWEST_VOICES, main_tone, people_disagree, point_of, requests_in, tabled_themes
from surveymix.language import _
from surveymix.narrative.themes import people, said_of
from surveymix.privacy.concerns import listed_concerns
from surveymix.reports.document import Block, Cell, Column, Heading, Segment, Table, Text
from surveymix.study.reporting import Results
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme
from surveymix.wording import cited, listed, quoted, sentences

MOST_REQUESTS = 20
SURE = 0.1  # a clause's margin, below which its theme is marked as doubtful
SUBJECT_ROW = "#eef0f3"


def themes_section(results: Results) -> Iterator[Block]:
    if not (pools := [pool for pool in results.themes if pool.base]):
        return
    yield Heading(_("What they wrote"))
    note = _(
        "A program sorted the sentences into themes, so a count that nobody has checked is an estimate, marked"
        " “about”. Counts are of people, and a person can raise several themes. Quotes are as typed."
    )
    yield Text(note, "note", keeps_with_next=True)
    used = [quote.text for point in results.points for quote in point.quotes]  # so that the tables add to page 1
    listed_already: list[str] = []
    for pool in pools:
        yield from _questions(results, pool, 3)
        if grouped := tabled_themes(pool, {point.theme.id for point in results.points}):
            yield _table(results, pool, grouped, used)
        if (not grouped or mostly_unplaced(pool)) and results.sharing.are_enough(pool.base):
            (examples,) = results.sharing.facts([examples_in(pool, are_unplaced=bool(grouped))], used)
            listed_already += [quote.text for quote in examples.quotes]
            lead = _("Some that fit no theme:") if grouped else _("No common theme was found. Some of the answers:")
            yield from _quotes(examples, lead)
    for requests in results.sharing.facts(requests_in(pools, MOST_REQUESTS), listed_already):
        if requests.quotes:
            yield Heading(_("Requests, in their words"), 3)
            are_all = len(requests.quotes) == requests.said["sentence"].nunique()
            yield from _quotes(requests, "" if are_all else _("These are some of the requests."))


def _quotes(fact: Requests, lead: str) -> Iterator[Block]:
    if fact.quotes and lead:
        yield Text(lead, "note", keeps_with_next=True)
    yield from (Text(quoted(quote.text), "bullet") for quote in fact.quotes)


def comments_section(results: Results) -> Iterator[Block]:
    """Yield the appendix. Within a theme it is in alphabetical order, which tells nothing of who wrote what."""
    if not (pools := [pool for pool in results.themes if pool.base]):
        return
    yield Heading(_("Appendix: every comment, by theme"))
    notes = [_("Answers are split into sentences. Names and contact details are replaced by [***].")]
    if not all(theme.is_checked for pool in pools for theme in pool.themes):
        notes.append(_("A program sorted them, so some stand under the wrong theme. (?) marks the least sure."))
    # The report may go to the person complained of, so this reads the same whether or not there are any.
    notes.append(_("Confidential sentences, if there are any, are left out."))
    if n_abusive := int((listed_concerns(results.survey, results.study.decisions.masking)["kind"] == "abuse").sum()):
        notes.append(
            _("Sentences left out because an automatic check found them possibly abusive: {count:,}.", count=n_abusive)
        )
    yield Text(sentences(notes), "note", keeps_with_next=True)
    for pool in pools:
        yield from _questions(results, pool, 2)
        for theme in (*sorted(pool.themes, key=lambda one: -one.count), pool.unplaced):
            yield from _comments(results, pool, theme)


def _comments(results: Results, pool: Themes, theme: Theme) -> Iterator[Block]:
    """Yield one theme's part of the appendix. An estimate of one or two would say less than the sentences do."""
    margins = pool.margins[theme.id][theme.sentence_ids] if theme.id and not theme.is_checked else SURE
    said = pool.sentences.iloc[theme.sentence_ids].assign(margin=margins).groupby("sentence")
    found = said.agg(times=("response", "nunique"), margin=("margin", "max"))
    if rows := [row for row in found.itertuples(name=None) if results.sharing.may_quote(row[0])]:
        count = _(" ({text})", text=_("people: {count}", count=people(theme, theme.count)))
        has_count = theme.id and (theme.is_checked or theme.count >= FEWEST_VOICES)
        yield Heading((theme.name or _("In no theme")) + (count if has_count else ""), 3)
        for text, times, margin in rows:
            yield Text(text + f" (×{times:,})" * (times > 1) + " (?)" * (margin < SURE), "comment")


def _questions(results: Results, pool: Themes, level: Literal[2, 3]) -> Iterator[Block]:
    names = [question.name for question in results.survey.questions if question.title in pool.questions]
    notes = [_("{count:,} wrote an answer.", count=pool.base)]
    if pool.declined.count:
        notes.append(_("Another {count:,} wrote only “No” or the like.", count=pool.declined.count))
    if len(names) > 1:
        notes.insert(0, _("These questions were read together: {questions}.", questions=listed(map(cited, names))))
    if len(results.themes) > 1:
        yield Heading(_("{count} questions together", count=len(names)) if names[1:] else names[0], level)
    yield Text(sentences(notes), "note", keeps_with_next=True)


def _table(results: Results, pool: Themes, grouped: dict[str, list[Theme]], used: list[str]) -> Table:
    """Return the themes under their subjects, each with its count and a quote."""
    shown, rows = [theme for themes in grouped.values() for theme in themes], []
    most = max(theme.count for theme in shown)
    for subject, themes in grouped.items():
        if any(grouped):
            rows.append(
                (Cell(subject or _("Other themes"), is_bold=True, colour=SUBJECT_ROW), *[Cell(colour=SUBJECT_ROW)] * 2)
            )
        for theme in themes:
            parts = (theme.praise, GOOD), (theme.count - theme.praise - theme.complaint, MIDDLE), (theme.complaint, BAD)
            bar = tuple(Segment(count / most, colour=ink) for count, ink in parts if count)
            count = Count(theme.count, pool.base).with_percent(people(theme, theme.count))
            tones = theme.describe_tones() if (theme.praise or theme.complaint) and not theme.polarity else ""
            rows.append(
                (
                    Cell(theme.name, _examples(results, pool, theme, used), is_bold=True),
                    Cell(bar=bar),
                    Cell(count, tones),
                )
            )
    notes = []
    if n_others := sum(bool(theme.count) for theme in pool.themes) - len(shown):
        notes.append(_("Smaller themes, not shown: {count:,}.", count=n_others))
    if pool.without_theme:
        notes.append(_("Answers that fit no theme: {count:,}.", count=pool.without_theme))
    columns = Column(Cell(_("Theme, and an example")), 64), Column(Cell(), 16), Column(Cell(_("People")), 20, "right")
    kinds = (_("Praise"), GOOD), (_("Neither"), MIDDLE), (_("Complaint"), BAD)
    legend = tuple(Segment(0, name, colour=ink) for name, ink in kinds if pool.judges)
    return Table(columns, tuple(rows), legend, sentences(notes))


def _examples(results: Results, pool: Themes, theme: Theme, used: list[str]) -> str:
    """Return a quote from the side that most took, or from both if people disagree. They are added to `used`."""
    tones: tuple[Tone, ...] = ("praise", "complaint") if people_disagree(theme) else (main_tone(theme),)
    points = results.sharing.facts((point_of(pool, theme, tone) for tone in tones), used)
    quotes = [quote.text for point in points for quote in point.quotes]
    used += quotes
    return "\n".join(filter(None, [said_of(theme), *map(quoted, quotes)]))
