"""From a grouping and measures to tallies and ranked differences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.findings import Difference, Side, by_size, leading, repeat_key, stable_key
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure, Subject
from surveymix.comparison.mix import Strata, explained
from surveymix.comparison.periods import says_time
from surveymix.comparison.sharing import guarded, pooled
from surveymix.comparison.significance import ALPHA, detectable, holm
from surveymix.comparison.testing import Tests, run_tests
from surveymix.privacy.gate import Gate

# Each family's part of the 5% risk of a false finding. Means are few and are what a survey is mostly run for;
# with equal weights, hundreds of options and themes would drown them.
FAMILY_WEIGHTS = {"means": 0.6, "options": 0.175, "themes": 0.175, "background": 0.05}
# A difference that fails the correction is still shown if it has at most this p-value and at least this effect.
WORTH_A_LOOK = ((0.05, 0.3), (0.1, 0.5))


@dataclass(frozen=True)
class Sensitivity:
    """The gap that the middle one of a question's tests would find four times in five."""

    subject: Subject
    gap: float


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Groups by questions. It holds no response, so it may go into a report once it has passed the gate."""

    title: str  # of the grouping
    name: str  # what to call it
    names: tuple[str, ...]
    sizes: tuple[int, ...]
    periods: int  # how many of the groups, from the first, are periods in order
    tallies: tuple[Tally, ...]
    clear: tuple[Difference, ...]  # survive the correction for all the tests; largest first
    possible: tuple[Difference, ...]  # may be chance; the nearest to surviving first
    untested: tuple[Difference, ...]  # on the questions that formed the groups; largest first
    n_tests: int
    limits: tuple[Sensitivity, ...]  # for each question that was tested
    nominal: bool = False  # the groups have no order of their own
    is_personal: bool = False  # as in the grouping
    withheld: bool = False  # the rule on small groups pooled or left out something

    @property
    def sensitivity(self) -> list[Sensitivity]:
        """The middle limit of the ratings, or else of the numbers, and the middle one of the shares."""
        kinds: dict[str, list[Sensitivity]] = {"rating": [], "number": [], "share": []}
        for one in sorted((one for one in self.limits if not one.subject.background), key=lambda one: one.gap):
            kinds[one.subject.kind if one.subject.has_mean else "share"].append(one)
        return [kind[len(kind) // 2] for kind in (kinds["rating"] or kinds["number"], kinds["share"]) if kind]

    def change_in(self, subject: Subject, option: str) -> Difference | None:
        """Return one question's trend over the periods if it has one, or else its latest change."""
        found = (one for one in self.differences_on(subject) if subject.is_scored or one.option == option)
        changes = (one for one in found if one.contrast in {"trend", "change"})
        return min(changes, key=lambda one: (one.certainty != "clear", one.contrast != "trend"), default=None)

    def tally_of(self, subject: Subject) -> Tally:
        return next(one for one in self.tallies if one.subject == subject)

    def differences_on(self, subject: Subject) -> list[Difference]:
        """Return the clear, the untested and then the possible differences on one question."""
        found = (*self.clear, *self.untested, *self.possible)
        return [one for one in found if one.subject.title == subject.title and one.subject.tone == subject.tone]

    def lead(self, most: int = 5) -> list[Difference]:
        """Return the few clear differences that matter most, by size, without repeats."""
        return leading(self._dated(self.clear) or self.clear, most)

    def lead_possible(self, most: int = 3) -> list[Difference]:
        """Return the likeliest differences that may be chance, by size, less any that repeats a clear one."""
        told = {repeat_key(one) for one in self.clear}
        new = [one for one in self._dated(self.possible) if repeat_key(one) not in told]
        # A survey has few ratings and many themes, so the likeliest rating always gets a place.
        rating = [one for one in new if one.subject.is_scored and not one.subject.background][:1]
        return by_size(leading(rating + new, most))

    def _dated(self, differences: Iterable[Difference]) -> list[Difference]:
        """Return the differences, less those of groups with no date when the other groups are periods."""
        return [one for one in differences if one.index < self.periods or not self.periods]


def compare_groups(
    grouping: Grouping, measures: Iterable[Measure], *, shareable: bool = False, themes_elsewhere: bool = False
) -> Comparison:
    """Count every measure in every group, and find what differs.

    Parameters
    ----------
    grouping : Grouping
        `Grouping.everyone(n)` gives totals and no tests.
    measures : iterable of Measure
        Those made from a question that formed the groups are counted and never tested.
    shareable : bool
        Apply the rule on small groups, for anything that leaves the user's own screen. Take the grouping and
        the measures with `shareable=True` too, and pass the result through `masked_comparison`.
    themes_elsewhere : bool
        Keep back the themes' part of the risk, so that whatever is clear here is also clear when they are tested.
    """
    tallies = []
    measures = list(measures)
    profiles = [one for one in measures if one.subject.background and one.subject.kind != "multi"]
    tested: list[Tests] = []
    circular: list[Tests] = []
    if shareable:
        grouping = pooled(grouping)
    for measure in measures:
        counted = tally(grouping, measure)
        tallies.append(guarded(measure, counted) if shareable else counted)
        if not _restates_groups(counted) and (tests := run_tests(grouping, measure, tallies[-1])):
            (circular if measure.sources & grouping.formed_from else tested).append(tests)

    measure_of, strata = {measure.subject: measure for measure in measures}, Strata(grouping, profiles)
    by_group = lru_cache(lambda subject, option: strata.by_group(_values(measure_of[subject], option)))

    def look_into(difference: Difference, sides: np.ndarray) -> Difference:
        subject = difference.subject
        if subject.kind == "number" and not subject.background:
            members = sides[:, :-1] @ grouping.members + sides[:, -1:] * grouping.covered > 0
            own, other = (float(np.nanmedian(_values(measure_of[subject], "")[rows])) for rows in members)
            difference = replace(difference, medians=(own, other))
        if subject.background or not profiles:
            return difference
        return explained(difference, *strata.on_sides(by_group(subject, difference.option), sides))

    return corrected(grouping, tallies, tested, circular, look_into, themes_elsewhere)


def corrected(
    grouping: Grouping,
    tallies: Sequence[Tally],
    tested: Sequence[Tests],
    circular: Sequence[Tests] = (),
    look_into: Callable[[Difference, np.ndarray], Difference] = lambda difference, _sides: difference,
    themes_elsewhere: bool = False,
) -> Comparison:
    """Correct all the tests together, and rank their differences. The `circular` ones are only described."""
    weights, found = _weights(tested, themes_elsewhere), []
    for tests, weight, adjusted in zip(tested, weights, _adjusted(tested, weights), strict=True):
        for at, crude in _differences(grouping, tests, adjusted):
            one = look_into(crude, tests.design.sides[:, at[0]])
            if one.within:
                one = replace(one, adjusted_p=min(one.p_value / weight[at], 1))
            found.append((one.p_value / weight[at], one))
    found.sort(key=lambda pair: (pair[0], pair[1].key))
    return Comparison(
        title=grouping.title,
        name=grouping.name or grouping.title,
        names=grouping.names,
        sizes=tuple(grouping.sizes.tolist()),
        periods=grouping.periods,
        tallies=tuple(tallies),
        clear=tuple(by_size(one for _, one in found if one.certainty == "clear")),
        possible=tuple(one for _, one in found if one.certainty == "possible"),
        untested=tuple(by_size(one for tests in circular for _at, one in _differences(grouping, tests, None))),
        n_tests=sum(int(tests.made.sum()) for tests in tested),
        limits=tuple(_limit(tests, weight) for tests, weight in zip(tested, weights, strict=True) if tests.made.any()),
        nominal=grouping.nominal,
        is_personal=grouping.is_personal,
        withheld=grouping.is_pooled or any(counted.hidden.any() for counted in tallies),
    )


def masked_comparison(comparison: Comparison, gate: Gate) -> Comparison:
    """Pass the gate. Two groups or options that are masked alike keep the numbers that tell them apart."""
    name_of = dict(zip(comparison.names, gate.labels(comparison.names), strict=True))
    options_of = {
        counted.subject: dict(zip(counted.options, gate.labels(counted.options), strict=True))
        for counted in comparison.tallies
    }

    def relabelled(differences: Iterable[Difference]) -> tuple[Difference, ...]:
        return tuple(
            replace(
                one,
                option=options_of[one.subject].get(one.option, one.option),
                group=replace(one.group, name=name_of.get(one.group.name, one.group.name)),
                other=replace(one.other, name=name_of.get(one.other.name, one.other.name)),
            )
            for one in differences
        )

    clear, possible, untested = map(relabelled, (comparison.clear, comparison.possible, comparison.untested))
    return gate.through(replace(comparison, clear=clear, possible=possible, untested=untested))


def _restates_groups(counted: Tally) -> bool:
    """Return whether a profile question follows from the groups, as the teacher does from the course."""
    if not counted.subject.background and not (counted.subject.kind == "choice" and says_time(counted.subject.title)):
        return False
    used = counted.counts > 0
    return bool(used.sum(axis=0).max(initial=0) < 2 or used.sum(axis=1).max(initial=0) < 2)


def _family(subject: Subject) -> str:
    if subject.background:
        return "background"
    if subject.is_scored:
        return "means"
    return "themes" if subject.kind == "theme" else "options"


def _weights(tested: Sequence[Tests], themes_elsewhere: bool) -> list[np.ndarray]:
    """Return each test's weight. They add up to one at most, and do not depend on the differences."""
    families = [_family(tests.tally.subject) for tests in tested]
    within = [np.where(tests.made, tests.design.weights, 0) for tests in tested]
    sums = dict.fromkeys(FAMILY_WEIGHTS, 0.0)
    for family, weights in zip(families, within, strict=True):
        sums[family] += weights.sum()
    total = sum(FAMILY_WEIGHTS[family] for family in sums if sums[family] or (themes_elsewhere and family == "themes"))
    return [
        weights * FAMILY_WEIGHTS[family] / (total * sums[family] or 1)
        for family, weights in zip(families, within, strict=True)
    ]


def _adjusted(tested: Sequence[Tests], weights: Sequence[np.ndarray]) -> list[np.ndarray]:
    if not tested:
        return []
    sizes = [tests.p_values.size for tests in tested]
    p_values = np.concatenate([tests.p_values.ravel() for tests in tested])
    made = np.isfinite(p_values)
    used = np.concatenate([weight.ravel() for weight in weights])[made]
    # The weight that was kept back goes to a test that never passes.
    p_values[made] = holm(np.append(p_values[made], 1), np.append(used, max(1 - used.sum(), 1e-12)))[:-1]
    parts = np.split(p_values, np.cumsum(sizes)[:-1])
    return [part.reshape(tests.p_values.shape) for part, tests in zip(parts, tested, strict=True)]


def _differences(grouping: Grouping, tests: Tests, adjusted: np.ndarray | None) -> Iterator[tuple[tuple, Difference]]:
    """Yield the differences worth showing, with their places in the arrays. Without `adjusted`, they are untested."""
    subject, design, title = tests.tally.subject, tests.design, grouping.title
    is_of_conditions = design.contrasts.count("pair") > 1
    shown = np.any([(tests.p_values <= p) & (np.abs(tests.effects) >= size) for p, size in WORTH_A_LOOK], axis=0)
    if adjusted is not None:
        shown |= adjusted <= ALPHA
    for row, column in np.argwhere(shown).tolist():
        at = row, column
        contrast, names = design.contrasts[row], design.names[row]
        sides = []
        for name, base, value in zip(names, tests.bases[:, row, 0], tests.values[:, row, column], strict=True):
            sides.append(Side(name, round(base), float(value), None if subject.has_mean else round(value * base)))
        option_id = "" if subject.is_scored else tests.tally.option_ids[column]
        about = [] if grouping.id else names if is_of_conditions else [""] if contrast == "trend" else names[:1]
        key = stable_key(grouping.id or title, subject.title, subject.tone, option_id, contrast, *about)
        difference = Difference(
            key=stable_key(contrast, subject.title, subject.name) if contrast == "paired" else key,
            by=grouping.name or title,
            subject=subject,
            option=tests.options[column],
            contrast=contrast,
            index=int(design.groups[row]),
            group=sides[0],
            other=sides[1],
            interval=(float(tests.intervals[0][at]), float(tests.intervals[1][at])),
            effect=float(tests.effects[at]),
            p_value=np.nan if adjusted is None else float(tests.p_values[at]),
            adjusted_p=np.nan if adjusted is None else float(adjusted[at]),
            option_id=option_id,
            is_of_conditions=is_of_conditions,
        )
        yield at, difference


def _values(measure: Measure, option: str) -> np.ndarray:
    """Return each response's score, or whether it chose an option (on a scale, or a higher one). NaN is no answer."""
    if measure.values is not None and (measure.subject.has_mean or not option):
        return measure.values
    first = measure.options.index(option)
    chosen = measure.chosen[:, first : None if measure.subject.is_scored else first + 1].sum(axis=1)
    return np.where(measure.base, chosen, np.nan)


def _limit(tests: Tests, weights: np.ndarray) -> Sensitivity:
    gaps = detectable(tests.errors[tests.made], ALPHA * weights[tests.made])
    return Sensitivity(tests.tally.subject, float(np.median(gaps)))
