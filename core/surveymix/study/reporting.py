"""From a study to what its report says. The Summary page and every export read the same findings."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.findings import Difference
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import Measure, survey_measures
from surveymix.comparison.periods import WORDS, word
from surveymix.comparison.significance import predictability
from surveymix.comparison.sources import column_grouping, time_column
from surveymix.errors import SurveyError
from surveymix.narrative.clusters.records import Card
from surveymix.narrative.comments import comment_findings, with_quotes
from surveymix.narrative.edits import PARTS, Part, ReportEdits
from surveymix.narrative.findings import Finding, edited
from surveymix.narrative.headlines import cluster_findings, difference_findings
from surveymix.narrative.ratings import rating_findings
from surveymix.narrative.topics import Comments, Quoter, comments_of
from surveymix.privacy.gate import Gate, gate_of
from surveymix.privacy.small_groups import FEW, check_filter
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.read import file_question
from surveymix.reading.survey import Survey
from surveymix.study.comparing import changes_of, column_of, comparison_of, overall_of, pairs_of
from surveymix.study.study import Study
from surveymix.study.themes import themes_in
from surveymix.themes.records import Themes
from surveymix.wording import quoted

if TYPE_CHECKING:
    from surveymix.study.clusters import Clusters

FOLLOWS = 0.8  # Goodman and Kruskal's λ, from which clusters are just the groups over again
APART = 0.5  # the gap between shares that makes a weak cluster worth describing
MOST_LINES = 7  # for the ratings and one list of themes: the fewer ratings stand out, the more themes are given


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """All that a report draws on, each part computed when it is first read.

    Background groups follow the rule on small groups, and text is as typed: it has yet to pass the gate.
    """

    study: Study
    progress: Progress = unwatched

    @property
    def survey(self) -> Survey:
        return self.study.survey

    @property
    def edits(self) -> ReportEdits:
        return self.study.decisions.report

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
    def measures(self) -> list[Measure]:
        """The fixed-choice and profile questions, less any whose answers are people."""
        withheld = {question.title for question in self.survey.questions if self.gate.withholds(question)}
        return [one for one in survey_measures(self.survey, shareable=True) if one.subject.title not in withheld]

    @cached_property
    def totals(self) -> list[Tally]:
        """For each question that anyone answered, and that is not `withheld`."""
        return [one for one in self._answered if one not in self.withheld]

    @cached_property
    def withheld(self) -> list[Tally]:
        """Under a filter, the questions that under five answered, here or, by subtraction, in another group."""
        if not self.survey.filter or not self.is_shareable:
            return []
        hidden = set()
        if groups := self.against_the_rest:
            own = groups.names.index(self._group_name)
            hidden = {one.subject.title for one in groups.tallies if not one.bases[own]}
        return [one for one in self._answered if one.bases[0] < FEW or one.subject.title in hidden]

    @cached_property
    def _answered(self) -> list[Tally]:
        everyone = Grouping.everyone(len(self.survey))
        return [counted for counted in (tally(everyone, measure) for measure in self.measures) if counted.bases[0]]

    @cached_property
    def overall(self) -> str | None:
        return overall_of(self.study)

    @cached_property
    def asked_before(self) -> set[str]:
        """In a survey with a before and an after, the questions of the first. They cannot say how it went."""
        if not (pairs := pairs_of(self.study)):
            return set()
        marked = re.compile(word(WORDS["stages"]["before"]), re.IGNORECASE)
        titles = {question.title for question in self.survey.questions if marked.search(question.title)}
        return (titles | {before for before, _after in pairs}) - {after for _before, after in pairs}

    @cached_property
    def group(self) -> tuple[str, tuple[str, ...]] | None:
        """The column and its values, if the filter ends by picking a group such as one course."""
        conditions = self.survey.filter.conditions if self.survey.filter else {}
        roles = {question.title: question.role for question in self.survey.questions}
        return next((pair for pair in list(conditions.items())[-1:] if roles[pair[0]] in {"profile", "choice"}), None)

    @cached_property
    def whole(self) -> "Results | None":
        """The results of all the groups that this report's is one of."""
        if self.group is None or self.survey.filter is None:
            return None
        wider = dict(list(self.survey.filter.conditions.items())[:-1])
        study = replace(self.study, original=self.study.original.whole).decide(where=wider)
        results = Results(study, self.progress)
        return results if results.is_shareable and len(results.survey) > len(self.survey) else None

    @cached_property
    def whole_totals(self) -> Mapping[str, Tally]:
        return {one.subject.title: one for one in self.whole.totals} if self.whole else {}

    @cached_property
    def themes(self) -> list[Themes]:
        withheld = {question.title for question in self.survey.questions if self.gate.withholds(question)}
        found = themes_in(self.study, part(self.progress, 0, 2))
        return [themes for themes in found if withheld.isdisjoint(themes.questions)]

    @cached_property
    def comments(self) -> list[Comments]:
        return [comments_of(self.survey, themes) for themes in self.themes if themes.base]

    @cached_property
    def quoter(self) -> Quoter:
        names = {question.title: question.name for question in self.survey.questions if question.role == "text"}
        return Quoter(self.gate.text, self.edits.unquoted, names)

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
    def clusters(self) -> "Clusters | None":
        """None for a survey that cannot be clustered."""
        from surveymix.study.clusters import clusters_of  # slow to import, and the ratings must not wait for it

        try:
            found = clusters_of(self.study, part(self.progress, 2, 4))
            found.assessment(part(self.progress, 3, 4))
        except SurveyError:
            return None
        return found

    @cached_property
    def has_kinds(self) -> bool:
        """Whether the clusters are kinds of respondent, and not just cuts through one crowd."""
        if self.clusters is None or self.clusters.clustering.n_clusters < 2:
            return False
        assessment = self.clusters.assessment()
        return assessment.verdict != "none" and not assessment.is_scale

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
    def describes_clusters(self) -> bool:
        """Clusters that are no news are described only if the user has asked for them, by setting S or naming one."""
        if self.clusters is None:
            return False
        is_asked_for = self.study.decisions.clustering.n_clusters or self.clusters.presentation.names
        return bool(is_asked_for or (self.has_kinds and not self.followed_by_clusters and not self._are_faint))

    @property
    def _are_faint(self) -> bool:
        """Whether the clusters overlap, and no answer sets one well apart, or one is marked most by its blanks."""
        if self.clusters is None or self.clusters.assessment().verdict == "clear":
            return False
        traits = [trait for card in self.cards for trait in (*card.answers, *card.themes)]
        is_by_blanks = any(trait.kind == "skipped" for card in self.cards for trait in card.answers[:1])
        return is_by_blanks or all(trait.members.share - trait.others.share < APART for trait in traits)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        if self.clusters is None:
            return ()
        return self.clusters.shareable_cards() if self.is_shareable else self.clusters.cards()

    @property
    def parts(self) -> list[Part]:
        """The first page's parts in order. Whoever loads several files asks first how they differ."""
        has_files = file_question(self.survey) is not None
        return sorted(PARTS, key=lambda name: not (has_files and name == "differences"))

    def findings(self, name: Part) -> list[Finding]:
        """One part of the first page, with the user's edits."""
        return edited(name, self.found(name), self.edits)

    def found(self, name: Part) -> list[Finding]:
        """One part of the first page as Surveymix words it, with the findings that it keeps in reserve."""
        match name:
            case "ratings":
                totals = [one for one in self.totals if one.subject.title not in self.asked_before]
                clear = self.against_the_rest.clear if self.against_the_rest else ()
                differing = {one.subject.title for one in clear if not one.is_slight}
                return rating_findings(totals, self.overall, self.whole_totals, differing)
            case "differences":
                ratings = (one for one in self.found("ratings") if one.is_notable and self.whole)
                told = {one.subject[0] for one in ratings if any(name.startswith("whole") for name in one.numbers)}
                complaints = {one.label for one in self.found("complaints") if one.is_notable}
                found = difference_findings(self.comparisons, self.overall, self.against_the_rest, told, complaints)
                return with_quotes(found, self.comments, self.quoter, complaints)
            case "clusters":
                return list(cluster_findings(self.cards)) if self.has_kinds and self.describes_clusters else []
        n_ratings = sum(one.is_notable for one in self.found("ratings"))
        most = min(max(MOST_LINES - n_ratings, 3), 4)
        comments = [one for one in self.comments if not self.asked_before.issuperset(one.questions)]
        return list(comment_findings(name, comments, self.quoter, most, self.edits.rewordings))

    def notices(self) -> list[str]:
        """A line for each of the user's rewordings whose numbers have moved."""
        parts = {own.part for own in self.edits.rewordings.values()}
        reworded = (one for name in PARTS if name in parts for one in self.findings(name))
        return [f"{quoted(one.text)} {one.notice}" for one in reworded if one.notice]

    @property
    def _group_name(self) -> str:
        """As comparisons show it, however the filter spelt it. Empty if the filter takes several groups."""
        names = column_grouping(self.survey, self.group[0]).names if self.group else ()
        return self.gate.text(names[0]) if len(names) == 1 else ""

    def _compared(self, study: Study, themes: Literal["own", False] = "own") -> Comparison | None:
        with suppress(SurveyError):  # fewer than two groups, or too many
            found = comparison_of(study, themes=themes, shareable=self.is_shareable, progress=part(self.progress, 0, 2))
            return found if len(found.names) > 1 else None
        return None

    @cached_property
    def against_the_rest(self) -> Comparison | None:
        """The whole's comparison, cut to what it says of this group. Themes stay out: this report has its own."""
        if self.whole is None or self.group is None:
            return None
        found = self._compared(comparing_by(self.whole.study, self.group[0]), themes=False)
        if found is None or (name := self._group_name) not in found.names:
            return None

        def own(differences: tuple[Difference, ...]) -> tuple[Difference, ...]:
            return tuple(one for one in differences if name in (one.group.name, one.other.name))

        return replace(found, clear=own(found.clear), possible=own(found.possible), untested=())


def comparing_by(study: Study, column: str) -> Study:
    """The study with its groups taken from this column."""
    return study.decide(compare=replace(study.decisions.compare, by=column, source="question"))
