"""What sets each cluster apart: its members' answers, points, background and words, and the grounds of its name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.findings import stable_key
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import compare_groups
from surveymix.comparison.measures import Measure, Subject, mask_measure
from surveymix.comparison.significance import ratio
from surveymix.facts.cluster_quotes import Writers
from surveymix.facts.counts import Count
from surveymix.facts.features import can_compare, find_features
from surveymix.facts.keywords import count_words
from surveymix.facts.records import Cluster, Feature
from surveymix.facts.themes import checked_ids
from surveymix.features.records import Features
from surveymix.models.records import Clustering
from surveymix.reading.survey import Survey

MOST_ANSWERS, MOST_THEMES, MOST_PROFILES = 5, 4, 2
MOST, MANY, SOME = 1 / 2, 1 / 4, 1 / 10  # shares of a cluster's members
MOSTLY, MOSTLY_GAP = 0.7, 0.3  # a cluster is mostly one group if it has this share of it, this far above the rest
CLEAR_LEANING = 0.06  # of a scale's length: a quarter of a point on a scale of 1 to 5
MOST_RATINGS = 0.75  # of the ratings must lean the same way
THEME_BONUS = 2  # few write of any one thing, so a theme's gap is small beside a rating's
WORTH_NAMING = 0.1  # the score of a name's second ground
APART = 0.5  # the gap between shares that makes overlapping clusters worth describing


def cluster_facts(
    clustering: Clustering, features: Features, measures: Sequence[Measure], writers: Writers, shareable: bool
) -> Iterator[Cluster]:
    """Yield each cluster's facts, from the fixed-choice questions, profile questions and themes in `measures`."""
    labels = clustering.labels
    grouping = Grouping.from_labels("", [str(cluster) for cluster in range(clustering.n_clusters)], labels)
    sizes = grouping.sizes
    wrote = np.any([np.zeros(features.size, bool), *(one.answered for one in features.open)], axis=0)
    fixed = [one for one in measures if not one.subject.background and one.subject.kind != "theme"]
    tallies = [tally(grouping, one) for one in fixed]
    answers = find_features("answer", tallies, sizes)
    themes = find_features("theme", [tally(grouping, one) for one in measures if one.subject.kind == "theme"], sizes)
    checked = checked_ids(writers.pools)
    themes = [[replace(one, is_estimate=one.option_id not in checked) for one in own] for own in themes]
    blanks = _blanks(writers.survey, grouping, fixed, wrote)
    vocabulary = count_words(features, grouping, wrote)

    # The clusters were not formed from the profile questions, so only on those can a difference be tested.
    background = [one for one in measures if one.subject.background]
    comparison = compare_groups(grouping, background, shareable=shareable)
    differing = {difference.subject for difference in comparison.clear}
    profiles = find_features("answer", [one for one in comparison.tallies if one.subject in differing], sizes)
    groups = find_features(
        "answer", [tally(grouping, one) for one in background if one.subject.kind == "choice"], sizes
    )

    for index, size in enumerate(sizes.tolist()):
        members = labels == index
        leaning, leaning_ratings = _leaning(tallies, index, size, int(sizes.sum()) - size)
        ranked = sorted([*answers[index], *blanks[index]], key=lambda one: -one.strength)
        grounds = _grounds([*ranked, *themes[index]], leaning)
        own_themes, words = _shown(themes[index], grounds, MOST_THEMES), vocabulary.keywords(index)
        membership = np.where(members, clustering.memberships[:, index], 0)
        yield Cluster(
            id=stable_key("cluster", str(index + 1)),
            index=index,
            size=Count(size, int(sizes.sum())),
            unsure=int(clustering.unsure[members].sum()),
            grounds=grounds,
            answers=_shown(ranked, grounds, MOST_ANSWERS),
            themes=own_themes,
            profile=_shown(profiles[index], (), MOST_PROFILES),
            mostly=next((one for one in groups[index] if one.reach >= MOSTLY and one.gap >= MOSTLY_GAP), None),
            leaning=leaning,
            leaning_ratings=leaning_ratings,
            is_by_blanks=_is_by_blanks(tallies, ranked, index, sizes),
            words=words,
            quotes=writers.typical(membership, vocabulary.weights(index), own_themes, words, leaning),
        )


def are_faint(clusters: Sequence[Cluster]) -> bool:
    """Return whether under two questions or themes set the clusters well apart. One says no more than its totals."""
    telling = (one for cluster in clusters for one in (*cluster.answers, *cluster.themes) if one.gap >= APART)
    return len({one.option_id if one.kind == "theme" else one.subject.title for one in telling}) < 2


def _is_by_blanks(tallies: Sequence[Tally], ranked: Sequence[Feature], cluster: int, sizes: np.ndarray) -> bool:
    """Return whether a blank marks a cluster most, or more questions set it apart by who answered than by how."""
    own, rest = sizes[cluster], sizes.sum() - sizes[cluster]
    gaps = [ratio(one.bases[cluster], own) - ratio(one.bases.sum() - one.bases[cluster], rest) for one in tallies]
    by_answers = {one.subject.title for one in ranked if one.kind == "answer" and one.gap >= APART}
    return any(one.kind == "skipped" for one in ranked[:1]) or sum(abs(gap) >= APART for gap in gaps) > len(by_answers)


def means_of(counted: Tally, cluster: int) -> tuple[float, float] | None:
    """Return a cluster's mean and everyone else's, where both exist."""
    base, n = counted.bases[cluster], counted.everyone.bases[0]
    if not counted.subject.has_mean or not 0 < base < n:
        return None
    mean = counted.means[cluster]
    return float(mean), float((counted.everyone.means[0] * n - mean * base) / (n - base))


def _leaning(tallies: Sequence[Tally], cluster: int, size: int, rest: int) -> tuple[int, Count | None]:
    """Return 1 or -1 if nearly all the ratings with a good end are clearly better or worse than the rest's."""
    gaps, judged = [], [one.bases for one in tallies if one.subject.has_good_end]
    bases = np.mean(judged or [np.zeros(cluster + 1)], axis=0)
    if bases[cluster] <= MOST * size or not can_compare(bases.sum() - bases[cluster], rest):
        return 0, None
    for counted in tallies:
        if (scale := counted.subject.scale) and (means := means_of(counted, cluster)):
            own, others = map(scale.merit, means)
            gaps += [] if own is None or others is None else [round(own - others, 9)]
    mean = fmean(gaps or [0])
    agreeing = Count(sum(gap * mean > 0 for gap in gaps), len(gaps))
    if len(gaps) < 2 or abs(mean) < CLEAR_LEANING or agreeing.share < MOST_RATINGS:
        return 0, None
    return 1 if mean > 0 else -1, agreeing


def _grounds(features: Sequence[Feature], leaning: int) -> tuple[Feature, ...]:
    """Return the one or two features that best tell a cluster from the others. Its leaning counts as one."""
    grounds: list[Feature] = []
    for one in sorted(features, key=_score, reverse=True):
        is_common = one.reach >= SOME if one.kind == "theme" else one.reach > (MANY if one.kind == "answer" else MOST)
        # Whoever likes one part of a course tends to like them all, so a second verdict adds next to nothing.
        is_new = not (one.subject.has_good_end and (leaning or any(other.subject.has_good_end for other in grounds)))
        is_new &= all(one.subject.title != other.subject.title or one.kind == "theme" for other in grounds)
        if is_common and is_new and (_score(one) >= WORTH_NAMING or not (grounds or leaning)):
            grounds.append(one)
    return tuple(grounds[: 2 - abs(leaning)])


def _score(feature: Feature) -> float:
    """Return how well a feature tells its cluster from the rest, and from the cluster that is most like it."""
    shares = np.nan_to_num(ratio(feature.counts, feature.tally.bases))
    nearest = shares[feature.cluster] - np.delete(shares, feature.cluster).max(initial=0)
    weight = {"theme": THEME_BONUS, "answer": 1}.get(feature.kind, 0.5)
    return round(weight * (feature.strength + max(nearest, 0)) / 2, 9)


def _blanks(survey: Survey, grouping: Grouping, fixed: Sequence[Measure], wrote: np.ndarray) -> list[list[Feature]]:
    """Return for each cluster whether it stands out for writing nothing, and the question that it skips most."""
    everyone, subject = np.ones(len(wrote), bool), Subject("", "", "theme")
    silence = mask_measure(subject, [""], ~wrote[:, None], everyone)
    blank = np.zeros((len(wrote), len(fixed)), bool)
    columns = {question.title: list(question.columns) for question in survey.questions}
    for place, one in enumerate(fixed):
        if not one.base.all():  # "Don't know" is outside the base too, and is no blank
            blank[:, place] = np.all([survey.table[column] == "" for column in columns[one.subject.title]], axis=0)
    skipping = mask_measure(subject, [one.subject.name for one in fixed], blank, everyone)
    silent = find_features("silent", [tally(grouping, silence)], grouping.sizes)
    skipped = find_features("skipped", [tally(grouping, skipping)], grouping.sizes)
    return [[*first, *second[:1]] for first, second in zip(silent, skipped, strict=True)]


def _shown(features: Sequence[Feature], grounds: Sequence[Feature], most: int) -> tuple[Feature, ...]:
    """Return the strongest features, always with the grounds of the name. One question's options do not fill a card."""
    seen, repeats = Counter[str](), {}
    for one in features:
        repeats[one] = seen[one.subject.title] // 2
        seen[one.subject.title] += 1
    kept = sorted(features, key=lambda one: (one not in grounds, repeats[one]))[:most]
    return tuple(one for one in features if one in kept)
