"""From a study to what its report says. The Summary page and every export read the same findings."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from surveymix.cache import stage
from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.findings import Difference
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import predictability
from surveymix.comparison.sources import column_grouping, time_column
from surveymix.errors import SurveyError
from surveymix.facts.clusters import are_faint
from surveymix.facts.counts import Answers
from surveymix.facts.differences import difference_facts, gap_of
from surveymix.facts.doubts import true_either_way
from surveymix.facts.own_words import praise_in
from surveymix.facts.ratings import fact_of, rating_facts
from surveymix.facts.records import Cluster, Fact, Part, Point, Rating
from surveymix.facts.sharing import Sharing
from surveymix.facts.themes import PART_OF, point_of, theme_facts
from surveymix.narrative.clusters.cards import cluster_finding
from surveymix.narrative.clusters.records import Card
from surveymix.narrative.edits import PARTS, ReportEdits, filter_key
from surveymix.narrative.findings import Finding, edited
from surveymix.narrative.headlines import findings_of
from surveymix.privacy.gate import Gate, gate_of
from surveymix.privacy.small_groups import check_filter
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.doubts import without_repeats
from surveymix.reading.read import file_question
from surveymix.reading.survey import Survey
from surveymix.study.cards import description_of
from surveymix.study.clusters import Clusters, clusters_of
from surveymix.study.comparing import (
    asked_before,
    changes_of,
    column_of,
    comparing_by,
    comparison_of,
    measures_of,
    overall_of,
)
from surveymix.study.study import Study
from surveymix.study.themes import themes_in
from surveymix.themes.records import Themes
from surveymix.wording import quoted

FOLLOWS = 0.8  # Goodman and Kruskal's λ, from which clusters are just the groups over again


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """All that a report draws on, each part computed when it is first read.

    Its facts have been through the privacy pass. Text is as typed: names are masked when the document passes the gate.
    """

    study: Study
    progress: Progress = unwatched

    @property
    def survey(self) -> Survey:
        return self.study.survey

    @property
    def conditions(self) -> Mapping[str, tuple[str, ...]]:
        """The filter's values, by question."""
        return self.survey.filter.conditions if self.survey.filter else {}

    def under(self, conditions: Mapping[str, tuple[str, ...]]) -> "Results":
        """Return the results under another filter."""
        return Results(replace(self.study, original=self.study.original.whole).decide(where=conditions), self.progress)

    @cached_property
    def edits(self) -> ReportEdits:
        """The user's changes, of which rewordings and actions are those that were written for this very report."""
        return self.study.decisions.report.under(filter_key(self.conditions))

    @property
    def gate(self) -> Gate:
        return gate_of(self.survey, self.study.decisions.masking)

    @cached_property
    def is_shareable(self) -> bool:
        """False under a filter that would give away a small group. The user may still look at it herself."""
        try:
            check_filter(self.survey)
        except SurveyError:
            return False
        return True

    @cached_property
    def sharing(self) -> Sharing:
        return Sharing(self.survey, self.gate, self.edits.unquoted, is_private=not self.is_shareable)

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        """The fixed-choice and profile questions, less any whose answers are people."""
        return measures_of(self.study, themes=False, shareable=True)

    @cached_property
    def answered(self) -> list[Tally]:
        """The totals of each question that anyone answered, before the privacy pass."""
        everyone = Grouping.everyone(len(self.survey))
        return [counted for counted in (tally(everyone, measure) for measure in self.measures) if counted.bases[0]]

    @cached_property
    def totals(self) -> list[Tally]:
        """Those of the totals that may be shown."""
        return self.sharing.totals(self.answered, self.against_the_rest, self._group_name)

    @cached_property
    def overall(self) -> str | None:
        return overall_of(self.study)

    @cached_property
    def group(self) -> tuple[str, tuple[str, ...]] | None:
        """The column and its values, if the filter ends by picking a group such as one course."""
        groupings = {one.title for one in self.survey.questions if one.role in {"profile", "choice"}}
        return next((pair for pair in list(self.conditions.items())[-1:] if pair[0] in groupings), None)

    @cached_property
    def whole(self) -> "Results | None":
        """The results of all the groups that this report's is one of."""
        if self.group is None:
            return None
        results = self.under(dict(list(self.conditions.items())[:-1]))
        return results if results.is_shareable and len(results.survey) > len(self.survey) else None

    @cached_property
    def whole_totals(self) -> Mapping[str, Tally]:
        return {one.subject.title: one for one in self.whole.totals} if self.whole else {}

    @cached_property
    def themes(self) -> list[Themes]:
        """One for each pool of open questions, counted among this report's responses."""
        pools = themes_in(self.study, part(self.progress, 0, 2))
        return [pool for pool in pools if self.sharing.may_count(*pool.questions)]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """This group against the others, the chosen groups, the periods, and before against after."""
        found = [self.against_the_rest]
        columns = dict.fromkeys([column_of(self.study), time_column(self.survey)])
        if self.study.decisions.compare.source == "theme":
            found.append(self._compared(self.study))
        found += [self._compared(comparing_by(self.study, column)) for column in columns if column]
        found.append(changes_of(self.study, shareable=self.is_shareable))
        return [comparison for comparison in found if comparison]

    @cached_property
    def clusters(self) -> Clusters | None:
        """None for a survey that cannot be clustered."""
        try:
            found = clusters_of(self.study, part(self.progress, 2, 4))
            found.assess(part(self.progress, 3, 4))
        except SurveyError:
            return None
        return found

    @property
    def has_kinds(self) -> bool:
        return self.clusters is not None and self.clusters.are_kinds

    @cached_property
    def followed_by_clusters(self) -> str:
        """The name of a profile question, such as the course, from which nearly everyone's cluster can be told."""
        if self.clusters is None:
            return ""
        labels = self.clusters.labels
        clusters = Grouping.from_labels("", [""] * self.clusters.clustering.n_clusters, labels)
        profiles = (one for one in self.measures if one.subject.background and one.subject.kind == "choice")
        return next(
            (one.subject.name for one in profiles if predictability(tally(clusters, one).counts) >= FOLLOWS), ""
        )

    @property
    def are_by_blanks(self) -> bool:
        return any(one.is_by_blanks for one in self._cluster_facts)

    @property
    def describes_clusters(self) -> bool:
        """Clusters that are no news are described only if the user has asked for them, by setting S or naming one."""
        if self.clusters is None:
            return False
        is_asked_for = self.study.decisions.clustering.n_clusters or self.clusters.presentation.names
        if is_asked_for or not self.has_kinds or self.followed_by_clusters or self.are_by_blanks:
            return bool(is_asked_for)
        return self.clusters.assessment.verdict == "clear" or not are_faint(self._cluster_facts)

    @cached_property
    def _cluster_facts(self) -> list[Cluster]:
        return description_of(self.study, self.clusters.clustering, self.is_shareable).facts if self.clusters else []

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.clusters.cards(shareable=self.is_shareable) if self.clusters else ()

    @property
    def parts(self) -> list[Part]:
        """The first page's parts in order. Whoever loads several files asks first how they differ."""
        has_files = file_question(self.survey) is not None
        return sorted(PARTS, key=lambda name: not (has_files and name == "differences"))

    def findings(self, name: Part) -> list[Finding]:
        """Return one part of the first page, with the user's edits."""
        return edited(name, self.found(name), self.edits)

    def found(self, name: Part) -> list[Finding]:
        """Return one part of the first page as Surveymix words it."""
        if name == "clusters":
            cards = self.cards if self.has_kinds and self.describes_clusters and not self._without_repeats else ()
            return [cluster_finding(self._cluster_facts[card.cluster], card) for card in cards]
        return list(findings_of(self.facts(name)))

    @stage(len(PARTS))
    def facts(self, name: Part) -> list[Fact]:
        """Return the notable facts of one part, and any other that the user has reworded, past the privacy pass."""
        notable, other = self._notable(name), self._without_repeats
        facts = {fact.id: fact for fact in (true_either_way(notable, other._notable(name)) if other else notable)}
        if missing := self.edits.rewordings.keys() - facts.keys():
            facts |= {fact.id: fact for fact in self._all(name) if fact.id in missing}
        used = [one.text for point in self.points for one in point.quotes] if name == "requests" else []
        return self.sharing.facts(facts.values(), used)

    @property
    def points(self) -> list[Point]:
        """The themes that the first page gives."""
        return [fact for name in PART_OF.values() for fact in self.facts(name) if isinstance(fact, Point)]

    @cached_property
    def _without_repeats(self) -> "Results | None":
        """The results with one row from each address, until the user has said whether the others count."""
        survey = without_repeats(self.survey)
        return Results(replace(self.study, original=survey).decide(where={}), self.progress) if survey else None

    def _notable(self, name: Part) -> Sequence[Fact]:
        if name == "ratings":
            return rating_facts(self._asked, self.overall)
        if name == "differences":
            ratings = [fact for fact in self.facts("ratings") if isinstance(fact, Rating)]
            told = {fact.answers.subject.title for fact in ratings if fact.answers.whole}
            return difference_facts(
                self.comparisons, self.overall, self.against_the_rest, told, self._asked, self.themes
            )
        return self._written[name]

    @cached_property
    def _written(self) -> Mapping[Part, Sequence[Fact]]:
        before = asked_before(self.study)
        pools = [pool for pool in self.themes if not before.issuperset(pool.questions)]
        facts = theme_facts(pools)
        # One voice is enough for a request, so without this a small class would hear only its critics.
        return {**facts, "praise": facts["praise"] or praise_in(pools)}

    def _all(self, name: Part) -> Iterator[Fact]:
        if name == "ratings":
            yield from (fact_of(answers) for answers in self._asked)
        for comparison in self.comparisons if name == "differences" else ():
            yield from (gap_of(comparison, one, self.themes) for one in (*comparison.clear, *comparison.possible))
        for tone in (tone for tone, own in PART_OF.items() if own == name):
            points = (point_of(pool, theme, tone) for pool in self.themes for theme in pool.themes)
            yield from (point for point in points if point.count.count)

    @cached_property
    def _asked(self) -> list[Answers]:
        """The questions that can say how it went."""
        clear = self.against_the_rest.clear if self.against_the_rest else ()
        differing = {one.subject.title for one in clear if not one.is_slight}
        questions, before = {one.title: one for one in self.survey.questions}, asked_before(self.study)
        return [
            Answers(questions[title], one, self.whole_totals.get(title), title in differing)
            for one in self.totals
            if not one.subject.is_profile
            and (title := one.subject.title) not in before
            and self.sharing.are_enough(one.bases[0])
        ]

    def notices(self) -> list[str]:
        """Return a line for each of the user's rewordings whose numbers have moved."""
        parts = {own.part for own in self.edits.rewordings.values()}
        reworded = (one for name in PARTS if name in parts for one in self.findings(name))
        return [f"{quoted(one.text)} {one.notice}" for one in reworded if one.notice]

    @property
    def _group_name(self) -> str:
        """As comparisons show it, however the filter spelt it. Empty if the filter takes several groups."""
        names = column_grouping(self.survey, self.group[0]).names if self.group else ()
        return self.gate.text(names[0]) if len(names) == 1 else ""

    def _compared(self, study: Study, **options: bool) -> Comparison | None:
        with suppress(SurveyError):  # fewer than two groups, or too many
            found = comparison_of(study, shareable=self.is_shareable, progress=part(self.progress, 0, 2), **options)
            return found if len(found.names) > 1 else None
        return None

    @cached_property
    def against_the_rest(self) -> Comparison | None:
        """The whole's comparison, cut to what it says of this group. Themes stay out, for speed."""
        if self.whole is None or self.group is None:
            return None
        found = self._compared(comparing_by(self.whole.study, self.group[0]), themes=False, pairwise=False)
        if found is None or (name := self._group_name) not in found.names:
            return None

        def own(differences: tuple[Difference, ...]) -> tuple[Difference, ...]:
            return tuple(one for one in differences if name in (one.group.name, one.other.name))

        return replace(found, clear=own(found.clear), possible=own(found.possible), untested=())


def with_edits(study: Study, edits: ReportEdits) -> Study:
    """Return the study with a changed copy of `Results.edits`, which then holds for its present filter alone."""
    return study.decide(report=study.decisions.report.updated(filter_key(Results(study).conditions), edits))
