"""What people wrote: a fact for each theme, the few that lead, and their requests."""

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest

import numpy as np
import pandas as pd

from surveymix.comparison.findings import stable_key
from surveymix.comparison.measures import Tone
from surveymix.facts.counts import Count
from surveymix.facts.records import Part, Point, Requests
from surveymix.text.quotes import NEEDS_CONTEXT
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme

PART_OF: dict[Tone, Part] = {"praise": "praise", "complaint": "complaints", "": "topics"}
FEWEST_VOICES = 3  # what two people say is no headline, and no disagreement
DISAGREEMENT = 0.25  # the smaller side's size beside the larger's, from which people disagree
LEAST_OF_THE_TOP = 0.2  # a theme with fewer voices than this, beside the first of its list, is no headline
LEAST_HEADLINED = 0.02  # of the writers
LEAST_TABLED = 0.03  # of the writers. Smaller themes are only counted, as a few misread sentences can make one
MOST_PRAISE, MOST_COMPLAINTS, MOST_REQUESTS, MOST_TOPICS = 3, 4, 3, 6  # lines of the first page
MOST_ASIDE, LEAST_ASIDE = 2, 0.1  # beside praise or complaints: how many neutral themes, and their least share


def theme_facts(pools: Sequence[Themes]) -> dict[Part, Sequence[Point | Requests]]:
    """Return the first page's parts on the written answers. Where complaints are few, more requests are given."""
    praise, complaints = (
        leading_points(pools, "praise", MOST_PRAISE),
        leading_points(pools, "complaint", MOST_COMPLAINTS),
    )
    most, least = (MOST_ASIDE, LEAST_ASIDE) if praise or complaints else (MOST_TOPICS, 0)
    topics = leading_points(pools, "", most, least)
    room = MOST_REQUESTS + max(MOST_REQUESTS - len(complaints), 0)
    requests = requests_in(pools, room, {point.theme.id for point in (*praise, *complaints, *topics)})
    return {"praise": praise, "complaints": complaints, "topics": topics, "requests": requests}


def point_of(pool: Themes, theme: Theme, tone: Tone = "") -> Point:
    """Return the count of those who raised a theme in this tone."""
    counts = {"": theme.count, "praise": theme.praise, "complaint": theme.complaint}
    opposite = theme.praise + theme.complaint - counts[tone] if tone and people_disagree(theme) else 0
    return Point(stable_key(PART_OF[tone], theme.id), pool, theme, tone, Count(counts[tone], pool.base), opposite)


def people_disagree(theme: Theme) -> bool:
    """Return whether a topic, such as "Workload", has both its admirers and its critics."""
    fewer, more = sorted([theme.praise, theme.complaint])
    return fewer >= max(FEWEST_VOICES, DISAGREEMENT * more)


def checked_ids(pools: Sequence[Themes]) -> set[str]:
    """Return the ids of the themes whose counts the user has checked."""
    return {theme.id for pool in pools for theme in pool.themes if theme.is_checked}


def main_tone(theme: Theme) -> Tone:
    """Return the tone of the larger side, or "" if most who raised the theme took no side."""
    if 2 * (theme.praise + theme.complaint) <= theme.count:
        return ""
    return "praise" if theme.praise > theme.complaint else "complaint"


def leading_points(pools: Sequence[Themes], tone: Tone, most: int, least_share: float = 0) -> list[Point]:
    """Return the themes that the most people raised in this tone. The tone "" gives those that take no side."""
    points = [
        point_of(pool, theme, tone)
        for pool in pools
        for theme in pool.themes
        if main_tone(theme) == tone or (tone and people_disagree(theme))
    ]
    points = [one for one in points if one.count.share >= max(least_share, LEAST_HEADLINED)]
    points.sort(key=lambda one: -one.count.count)
    least = max([FEWEST_VOICES, *(LEAST_OF_THE_TOP * one.count.count for one in points[:1])])
    leading: list[Point] = []
    for point in (one for one in points if one.count.count >= least):
        # One remark is one headline: a point that mostly rests on a larger one's sentences is left to the tables.
        told = [row for one in leading if one.pool is point.pool for row in one.theme.sentence_ids]
        if len(leading) < most and np.isin(point.theme.sentence_ids, told).mean() <= 0.5:
            leading.append(point)
    return leading


def tabled_themes(pool: Themes, told: Collection[str] = ()) -> dict[str, list[Theme]]:
    """Return the themes that a report lists, by subject and commonest first. `told` are the ids of those on page 1."""
    grouped: dict[str, list[Theme]] = {}
    least = 2 if pool.is_small else max(FEWEST_VOICES, LEAST_TABLED * pool.base)
    themes = sorted(pool.themes, key=lambda one: -one.count)
    # Among contented people every complaint is rare, and the commonest must still be seen.
    complaints = [one for one in themes if main_tone(one) == "complaint" and one.count >= FEWEST_VOICES]
    for theme in themes:
        if theme.count >= least or theme.id in told or theme in complaints[:MOST_COMPLAINTS]:
            grouped.setdefault(theme.subject, []).append(theme)
    return dict(sorted(grouped.items(), key=lambda pair: not pair[0]))


def requests_in(pools: Sequence[Themes], most: int, told: Collection[str] = ()) -> list[Requests]:
    """Return the sentences that ask for something and stand alone, less those on the themes whose ids are in `told`.

    Themes take turns, those with the most requests first. Requests that fit no theme are shown nowhere else, so they
    get every other place if their question asked what to change, and otherwise the last places.
    """
    tables = []
    for pool in (one for one in pools if one.judges):
        tones, is_invited = pool.sentences["tone"], pool.sentences["question"].map(pool.purposes) == "complaint"
        is_request = pool.sentences["is_request"] & (tones != "praise")
        if pool.is_small and is_request.sum() < most:  # few points reach a headline, so its complaints would go unseen
            is_request |= is_invited & (tones == "complaint")
        is_open = is_request.to_numpy(bool, copy=True)
        is_open[is_open] = [not NEEDS_CONTEXT.search(text) for text in pool.sentences["sentence"][is_open]]
        for theme in (one for one in pool.themes if one.id in told):
            is_open[theme.sentence_ids] = False
        asked = [one.sentence_ids[is_open[one.sentence_ids]] for one in pool.themes]
        placed = _in_turn(sorted(asked, key=len, reverse=True))
        unplaced = pool.unplaced.sentence_ids[is_open[pool.unplaced.sentence_ids]]
        is_early = is_invited.to_numpy()[unplaced]
        rows = [*_in_turn([placed, unplaced[is_early]]), *unplaced[~is_early]]
        tables += [pool.sentences.iloc[rows].reset_index(drop=True)] if rows else []
    return [Requests(stable_key("requests"), pd.concat(tables).sort_index(kind="stable"), most)] if tables else []


def _in_turn(lists: Sequence[Iterable[int]]) -> list[int]:
    """Return the first row of each list, then the second of each, and so on, without repeats."""
    return list(dict.fromkeys(row for turn in zip_longest(*lists) for row in turn if row is not None))
