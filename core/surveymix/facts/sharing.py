"""The privacy pass: from facts to facts that may be handed out.

The rule of five and the choice of what may be quoted are applied to a report here and nowhere else. Names are masked
later, in one go with the user's own words, when the finished document passes the gate.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar, cast

import numpy as np
import pandas as pd

from surveymix.comparison.counting import Tally
from surveymix.comparison.groups import Comparison
from surveymix.facts.records import (
    AllGood,
    Cluster,
    Fact,
    Feature,
    Gap,
    NetScore,
    Point,
    Quote,
    Ranking,
    Rating,
    Requests,
)
from surveymix.privacy.gate import Gate
from surveymix.privacy.small_groups import FEW, is_small
from surveymix.reading.survey import Survey
from surveymix.text.quotes import choose_quotes

F = TypeVar("F", bound=Fact)
MOST_CLUSTER_QUOTES, MOST_KEYWORDS = 9, 8


@dataclass(frozen=True, repr=False)
class Sharing:
    """The rules for one report. Without a gate, as for a large file's cards on screen, anything may be quoted."""

    survey: Survey
    gate: Gate | None
    unquoted: Collection[str] = ()  # sentences that the user has passed over
    is_private: bool = False  # for the user's own screen, where small groups may be seen

    def facts(self, facts: Iterable[F], used: Iterable[str] = ()) -> list[F]:
        """Return the facts that may be told, with their quotes. No sentence is quoted twice, nor one of the `used`."""
        told, quoted = [], {*self.unquoted, *used}
        for fact in facts:
            if (shared := self._fact(fact, quoted)) is not None:
                told.append(cast(F, shared))
                quoted |= {one.text for one in getattr(shared, "quotes", ())}
        return told

    def totals(self, totals: Iterable[Tally], groups: Comparison | None, own: str) -> list[Tally]:
        """Return the totals that may be shown: under a filter, none that fewer than five people gave.

        `groups` compares the report's `own` group with the others. What it hides of that group would, by subtraction,
        give away a few people in another.
        """
        if not self.survey.filter or self.is_private:
            return list(totals)
        hidden = (
            {one.subject.title for one in groups.tallies if not one.bases[groups.names.index(own)]} if groups else ()
        )
        return [one for one in totals if self.are_enough(one.bases[0]) and one.subject.title not in hidden]

    def are_enough(self, *sizes: int) -> bool:
        """Return whether groups of these sizes may each be described."""
        return self.is_private or min(sizes) >= FEW

    def may_count(self, *titles: str) -> bool:
        """Return False for a question whose answers are people."""
        return self._people.isdisjoint(titles)

    @cached_property
    def _people(self) -> set[str]:
        return {question.title for question in self.survey.questions if self.gate and self.gate.withholds(question)}

    def may_quote(self, sentence: str) -> bool:
        return self.gate is None or self.gate.may_quote(sentence)

    def _fact(self, fact: Fact, quoted: Collection[str]) -> Fact | None:
        match fact:
            case Point():
                said = fact.said.loc[[not fact.theme.is_named_after(text) for text in fact.said["sentence"]]]
                fact, sizes = replace(fact, quotes=self._quotes(said, 1, quoted)), [fact.count.base]
            case Requests():
                return replace(fact, quotes=self._quotes(fact.said, fact.most, quoted))
            case Cluster():
                return self._cluster(fact, quoted)
            case Rating() | NetScore():
                sizes = [fact.answers.base]
            case AllGood(ratings=several) | Ranking(items=several):
                sizes = [one.base for one in several]
            case Gap():
                sizes = [fact.difference.group.base, fact.difference.other.base]
            case _:
                return fact
        return fact if self.are_enough(*sizes) else None

    def _cluster(self, fact: Cluster, quoted: Collection[str]) -> Cluster:
        """Of a cluster of under five, or one that leaves under five outside it, only the size is told."""
        size = fact.size
        if not self.are_enough(size.count, size.base - size.count or FEW):
            return Cluster(fact.id, fact.index, size, fact.unsure, is_withheld=True)
        by_text = {one.text: one for one in reversed(fact.quotes)}
        chosen = self._choose([one.text for one in fact.quotes], MOST_CLUSTER_QUOTES, quoted)
        return replace(
            fact,
            profile=tuple(one for one in fact.profile if self.is_private or _has_no_small_count(one)),
            mostly=fact.mostly if fact.mostly and self.are_enough(fact.mostly.members.count) else None,
            words=tuple(one for one in fact.words if not (self.gate and self.gate.hides(one.word)))[:MOST_KEYWORDS],
            quotes=tuple(by_text[text] for text in chosen),
        )

    def _quotes(self, said: pd.DataFrame, most: int, quoted: Collection[str]) -> tuple[Quote, ...]:
        texts, names = said["sentence"].tolist(), {one.title: one.name for one in self.survey.questions}
        rows = (said.iloc[texts.index(text)] for text in self._choose(texts, most, quoted))
        return tuple(Quote(row["response"], row["question"], names[row["question"]], row["sentence"]) for row in rows)

    def _choose(self, texts: Sequence[str], most: int, quoted: Collection[str]) -> list[str]:
        unused = (text for text in texts if text not in quoted)
        return (
            choose_quotes(unused, most, self.gate.may_feature, self.gate.text)
            if self.gate
            else choose_quotes(unused, most)
        )


def _has_no_small_count(feature: Feature) -> bool:
    """Return whether neither side's count, nor what it leaves of its base, is of one to four people."""
    counted, span = feature.tally, feature.span
    is_hidden = counted.hidden[feature.cluster, span].any() or counted.everyone.hidden[0, span].any()
    counts = [count for side in (feature.members, feature.others) for count in (side.count, side.base - side.count)]
    return not is_hidden and not is_small(np.array(counts)).any()
