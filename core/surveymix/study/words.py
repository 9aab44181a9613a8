"""From a study to its frequent words: who uses them, group by group, and which of them go together."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.sources import grouping_by
from surveymix.features.build import build_features
from surveymix.features.records import Features
from surveymix.privacy.gate import Gate, gate_of
from surveymix.privacy.small_groups import FEW, check_filter, shown_groups
from surveymix.retrieval.concordance import concordance, sentences_around
from surveymix.retrieval.cooccurrence import WordMap, strongest_links, word_map
from surveymix.study.study import Study
from surveymix.study.themes import titles_asked

MOST_WORDS, MOST_MAPPED, MOST_GROUPS = 150, 60, 12


@dataclass(frozen=True, eq=False, repr=False)
class FrequentWords:
    """The commonest words first. No hidden name is among them, and no confidential sentence is counted."""

    words: tuple[str, ...]
    uses: list[np.ndarray]  # for each column of answers, responses x words, bool
    wrote: np.ndarray  # responses, bool
    groups: Grouping  # of those who wrote, under masked names; it may have none
    least: int  # the people that a word needs
    features: Features  # of the whole survey, without its confidential sentences
    rows: np.ndarray  # the responses, among the whole survey's
    questions: tuple[str, ...]
    gate: Gate

    def __repr__(self) -> str:
        return f"<FrequentWords: {len(self.words):,} words, {len(self.groups.names):,} groups>"

    @cached_property
    def used(self) -> np.ndarray:
        """Responses x words, bool. A person counts once for a word."""
        return np.any(self.uses, axis=0)

    def largest_groups(self, most: int) -> Grouping:
        return self.groups.select(np.sort(np.argsort(-self.groups.sizes, kind="stable")[:most]))

    def to_frame(self) -> pd.DataFrame:
        """Return one row a word: the `people` who used it, their `share` of all who wrote, and each group's people."""
        people = self.used.sum(axis=0)
        totals = pd.DataFrame({"people": people, "share": people / max(self.wrote.sum(), 1)})
        by_group = pd.DataFrame((self.groups.members @ self.used).T.astype(int), columns=list(self.groups.names))
        return pd.concat([totals, by_group], axis="columns").set_axis(pd.Index(self.words, name="word"))

    def sentences(self, word: str) -> pd.DataFrame:
        """Return the masked sentences that hold a word, with their `response` (from 0) and `question`."""
        names = self.features.glossary.names_in(word) if self.features.glossary else []
        lines = [] if self.gate.hides(word) else concordance(self.features, names, self.rows)
        found = [
            (self.rows.searchsorted(one.row), self.gate.text(one.question), self.gate.quote(one.sentence))
            for one in lines
            if one.question in self.questions
        ]
        return pd.DataFrame(found, columns=["response", "question", "sentence"])

    def map(self, group: str | None = None) -> WordMap:
        """Return the map of the words that share answers, among everyone or within one of the `groups`."""
        rows = self.groups.rows(self.groups.names.index(group)) if group else np.flatnonzero(self.wrote)
        people = self.used[rows].sum(axis=0)
        mapped = np.argsort(-people, kind="stable")[: min(MOST_MAPPED, np.sum(people >= self.least))]
        answers = np.vstack([column[np.ix_(rows, mapped)] for column in self.uses]).astype(np.float32)
        links = strongest_links(answers.T @ answers, int(answers.any(axis=1).sum()), min(self.least, 3))
        return word_map([self.words[place] for place in mapped], people[mapped], len(mapped), links)

    def group_map(self) -> WordMap:
        """Return the map that links each of the largest groups to the words that its members use more than others."""
        groups = self.largest_groups(MOST_GROUPS)
        people = np.hstack([self.used, groups.members.T.toarray()], dtype=np.float32)[self.wrote]
        together, is_word = people.T @ people, np.arange(people.shape[1]) < len(self.words)
        together *= (is_word != is_word[:, None]) | np.eye(len(is_word), dtype=bool)
        links = strongest_links(together, len(people), self.least)
        return word_map([*self.words, *groups.names], np.diag(together).astype(int), len(self.words), links)


def words_of(study: Study, by: str | None, question: str | None = None, *, shareable: bool = True) -> FrequentWords:
    """Count the words of one open question, or of all. To be shared, a word and a group each need five people."""
    survey, least = study.survey, FEW if shareable else 2
    if shareable:
        check_filter(survey)
    gate = gate_of(survey, study.decisions.masking)
    withheld = {one.title for one in survey.questions if one.role == "text" and gate.withholds(one)}
    titles = tuple(title for title in titles_asked(survey, filter(None, [question])) if title not in withheld)
    features = _without_confidential(build_features(survey.whole, study.decisions.words), gate)
    assert features.glossary is not None
    names, nothing = features.glossary.names, sp.csr_array((len(survey), len(features.glossary.names)))
    columns = zip(features.glossary.counts, features.column_titles, strict=True)
    counts = [nothing, *(column[survey.rows] for column, title in columns if title in titles)]
    people = (sum(counts, nothing) > 0).sum(axis=0)
    ranked = np.argsort(-people, kind="stable")[: np.sum(people >= least)]
    shown = list(islice((place for place in ranked if not gate.hides(names[place])), MOST_WORDS))

    answered = (one.answered[survey.rows] for one in features.open if one.question.title in titles)
    wrote = np.any([np.zeros(len(survey), bool), *answered], axis=0)
    groups = grouping_by(survey, by, shareable=shareable) if by else Grouping.everyone(len(survey)).select([])
    groups = groups.among(np.flatnonzero(wrote))
    is_shown = groups.sizes >= (FEW if shareable else 1)
    if shareable and is_shown.any() and not groups.overlaps:
        is_shown &= np.isin(np.arange(len(is_shown)), np.flatnonzero(shown_groups([groups.labels[wrote]])[0]))
    groups = replace(groups, names=gate.labels(groups.names)).select(np.flatnonzero(is_shown))
    uses = [column[:, shown].toarray() > 0 for column in counts]
    words = tuple(names[place] for place in shown)
    return FrequentWords(words, uses, wrote, groups, least, features, survey.rows, titles, gate)


@stage()
def _without_confidential(features: Features, gate: Gate) -> Features:
    """Return the features with a glossary that lacks the words of the sentences that may not be quoted."""
    glossary = features.glossary
    assert glossary is not None
    answer_of_span, kept = glossary.text.answer_at(glossary.spans.first), np.ones(len(glossary.spans.key), bool)
    for number, answer in enumerate(one for column in glossary.text.columns for one in column.answers.to_pylist()):
        if not gate.may_quote(answer):
            own = np.flatnonzero(answer_of_span == number)
            kept[own] = [gate.may_quote(sentence) for sentence, _span in sentences_around(glossary, answer, own)]
    return replace(features, glossary=replace(glossary, spans=glossary.spans.keep(kept)))
