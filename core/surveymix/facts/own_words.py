"""Sentences that are quoted as they are, where too few people made the same point for it to be counted."""

from collections.abc import Sequence

import pandas as pd

from surveymix.comparison.findings import stable_key
from surveymix.facts.records import Requests
from surveymix.themes.records import Themes

MOST_PRAISE, MOST_EXAMPLES = 4, 6


def praise_in(pools: Sequence[Themes]) -> list[Requests]:
    """Return the praise that is in a theme, the surest first, and then other answers to a question that asks for it."""
    tables = []
    for pool in pools:
        said = pool.sentences.assign(purpose=pool.sentences["question"].map(pool.purposes))
        is_mixed = (said["tone"] == "complaint").groupby([said["response"], said["sentence"]]).transform("any")
        is_sure = (said["purpose"] == "praise") | ((said["purpose"] == "either") & (said["theme"] != ""))
        tables.append(said[(said["tone"] == "praise") & is_sure & ~is_mixed & pool.wrote[pool.responses]])
    if not any(map(len, tables)):
        return []
    said = pd.concat(tables).sort_values("confidence", ascending=False, kind="stable")
    return [Requests(stable_key("praise"), said, MOST_PRAISE, "praise")]


def examples_in(pool: Themes, are_unplaced: bool) -> Requests:
    """Return a sentence from each writer, requests first. With `are_unplaced`, only those that fit no theme."""
    said = pool.sentences.iloc[sorted(pool.unplaced.sentence_ids)] if are_unplaced else pool.sentences
    said = said[pool.wrote[said["response"]]].sort_values("is_request", ascending=False, kind="stable")
    return Requests(stable_key("examples", *pool.questions), said.drop_duplicates("response"), MOST_EXAMPLES)


def mostly_unplaced(*pools: Themes) -> bool:
    """Return whether most of those who wrote are in no theme."""
    return 2 * sum(pool.without_theme for pool in pools) > sum(pool.base for pool in pools)
