"""The sentences that could speak for a cluster: by its sure members, on its own points and in its own tone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.facts.records import Feature, Keyword, Quote
from surveymix.features.records import OpenQuestion
from surveymix.reading.survey import Survey
from surveymix.text.quotes import QuoteKey
from surveymix.text.sentences import split_sentences
from surveymix.themes.records import Themes

SHORTLIST = 24  # answers
ON_POINT, OFF_TONE = 5, 0.25  # factors on an answer's score


@dataclass(frozen=True, eq=False, repr=False)
class Writers:
    """A survey's written answers, with their themes if those are at hand."""

    survey: Survey
    questions: Sequence[OpenQuestion]
    pools: Sequence[Themes]

    def typical(
        self,
        membership: np.ndarray,
        weights: np.ndarray,
        points: Sequence[Feature],
        words: Sequence[Keyword],
        sign: int,
    ) -> tuple[Quote, ...]:
        """Return one sentence for each of the most typical members, the best first.

        `membership` is 0 outside the cluster, `weights` are of the terms, and `sign` is the cluster's leaning.
        """
        on_point, fitness, scored = self._on_point(points), membership.astype(float), []
        for pool in self.pools if sign else ():
            fitness[(pool.praise.sum(axis=1) - pool.complaint.sum(axis=1)).to_numpy() * sign < 0] *= OFF_TONE
        for one in self.questions:
            rows, title = np.flatnonzero(one.answered & (fitness > 0)), one.question.title
            used = (one.counts[rows] > 0).astype(np.float32)
            lengths = np.diff(used.indptr)  # neither a bare word nor an essay should win
            scores = (used @ weights + 0.01) * np.minimum(lengths + 1, 5) / (lengths + 4) * fitness[rows]
            scores *= np.where([(row, title) in on_point for row in rows.tolist()], ON_POINT, 1)
            scored += [(-scores[at], int(rows[at]), title) for at in np.argsort(-scores, kind="stable")[:SHORTLIST]]
        best = {row: (row, title) for _score, row, title in sorted(scored, reverse=True)}
        people = dict.fromkeys(row for _score, row, _title in sorted(scored))
        return self.quotes([best[row] for row in people][:SHORTLIST], points, words)

    def quotes(
        self, keys: Sequence[QuoteKey], points: Sequence[Feature], words: Sequence[Keyword]
    ) -> tuple[Quote, ...]:
        """Return from each of some answers the sentence that makes one of the points, or else has most key words."""
        questions, found = {one.question.title: one.question for one in self.questions}, []
        on_point = self._on_point(points) if keys else {}
        for row, title in (key for key in keys if key[1] in questions):
            said = split_sentences("\n".join(self.survey.table[column].iat[row] for column in questions[title].columns))
            said.sort(key=lambda text: -sum(one.word.casefold() in text.casefold() for one in words))
            found += [Quote(row, title, questions[title].name, on_point.get((row, title), text)) for text in said[:1]]
        return tuple(found)

    def _on_point(self, points: Sequence[Feature]) -> dict[QuoteKey, str]:
        """Return the answers that make one of the points, each with the sentence that does."""
        tones = {one.option_id: one.subject.tone for one in points}
        found: dict[QuoteKey, str] = {}
        for pool, theme in ((own, one) for own in self.pools for one in own.themes if one.id in tones):
            said = pool.sentences_of(theme)
            said = said[said["tone"] == tones[theme.id]] if tones[theme.id] else said
            found = (
                dict(zip(zip(said["response"], said["question"], strict=True), said["sentence"], strict=True)) | found
            )
        return found
