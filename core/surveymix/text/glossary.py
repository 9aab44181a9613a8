"""The words of a survey: what each is called, where it stands, and which of them a typed word means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import scipy.sparse as sp

from surveymix.text.languages import listed_languages
from surveymix.text.spans import NOT, Spans, find_spans, folded
from surveymix.text.spelling import commonest_spellings
from surveymix.text.stream import Text, read_text
from surveymix.text.tokens import cut_column
from surveymix.text.words import Kind, Word


@dataclass(frozen=True, eq=False)
class Glossary:
    """Every counted word, even one that a single respondent used."""

    text: Text
    spans: Spans
    names: tuple[str, ...]  # sorted
    name_of_key: np.ndarray  # Spans.keys, as places in `names`; -1 for a word that is dropped or never counted
    unmatched: tuple[str, ...] = ()  # the entries of the word lists that stand for no word of the answers

    @cached_property
    def name_of_span(self) -> np.ndarray:
        return self.name_of_key[self.spans.key]

    @cached_property
    def counts(self) -> list[sp.csr_array]:
        """For each column, responses x names."""
        kept = self.name_of_span >= 0
        cells = self.text.answer_at(self.spans.first[kept]), self.name_of_span[kept]
        shape = len(self.text.ends), len(self.names)
        by_answer = sp.csr_array((np.ones(kept.sum(), np.float32), cells), shape=shape)
        return [by_answer[answers] for answers in self.text.answer_of_row]

    @cached_property
    def total(self) -> sp.csr_array:
        """Responses x names, over all the columns."""
        return sum(self.counts[1:], self.counts[0])

    def names_in(self, typed: str) -> list[int]:
        """Return the words of a typed text, with repeats, as places in `names`."""
        if (name := self.by_spelling.get(typed.strip())) is not None:
            return [name]
        text = _read_typed([typed], self.text)
        present = {word.key for word in text.words}
        compounds = {parts for key in present for parts, _name in self._compounds.get(key, ()) if present >= set(parts)}
        spans = find_spans(text, map(list, compounds))
        keys = (folded(spans.keys[key]) for key in spans.key)
        return [self.by_key[key] for key in keys if key in self.by_key]

    def related_to(self, typed: str) -> tuple[set[int], set[int]]:
        """Return the compounds and the negations that hold a typed word: 機械学習 for 学習, "not clear" for "clear"."""
        spans = find_spans(_read_typed([typed], self.text), [])
        sought = {spans.keys[key] for key in spans.key}
        compounds = {name for key in sought for _parts, name in self._compounds.get(key, ()) if name >= 0}
        named = zip(self.spans.keys, self.name_of_key.tolist(), strict=True)
        negated = ((key.removeprefix(NOT), name) for key, name in named if name >= 0 and key.startswith(NOT))
        return compounds, {name for key, name in negated if sought.intersection([key, *key.split()])}

    def parts(self) -> sp.csr_array:
        """Names x names: 1 where the second is a part of the first. A negated word has no parts."""
        links = {
            (name, self.by_key.get(part, -1)) for part, holders in self._compounds.items() for _parts, name in holders
        }
        cells = np.array([link for link in links if min(link) >= 0 and link[0] != link[1]], np.int32).reshape(-1, 2)
        return sp.csr_array((np.ones(len(cells), np.float32), tuple(cells.T)), shape=(len(self.names),) * 2)

    @cached_property
    def by_spelling(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    @cached_property
    def by_key(self) -> dict[str, int]:
        named = zip(self.spans.keys, self.name_of_key.tolist(), strict=True)
        return {folded(key): name for key, name in named if name >= 0}

    @cached_property
    def _compounds(self) -> dict[str, list[tuple[tuple[str, ...], int]]]:
        """For a key, the parts and the name of each compound that it is in. One met only negated has no name."""
        holders = defaultdict(list)
        for key in np.unique(self.spans.key).tolist():
            parts = tuple(self.spans.keys[key].removeprefix(NOT).split())
            for part in parts if len(parts) > 1 else ():
                holders[part].append((parts, self.by_key.get("".join(parts), -1)))
        return holders


def compile_glossary(text: Text, phrases: Sequence[str]) -> Glossary:
    idioms = [idiom.split() for idiom in listed_languages()["ja"].idioms]
    keys = [[word.key for word in words] for words in _words_of(list(phrases), text)]
    spans = find_spans(text, idioms + keys)
    glossary = _glossary(text, spans, commonest_spellings(text, spans))
    found = [{whole, NOT + whole} & glossary.by_key.keys() for whole in map("".join, keys)]
    return replace(glossary, unmatched=tuple(phrase for phrase, uses in zip(phrases, found, strict=True) if not uses))


def revise(glossary: Glossary, drop: Iterable[str], synonyms: Iterable[tuple[str, ...]]) -> Glossary:
    """Return the glossary without the dropped words, and with synonyms under their first word, in any spelling."""
    groups = [*synonyms, ("", *drop)]
    typed = [word for group in groups for word in group if word]
    if not typed:
        return glossary
    names = [*glossary.names, ""]  # the last is for -1
    meant = {
        entry: names[glossary.by_spelling.get(entry, _name_of(words, glossary))]
        for entry, words in zip(typed, _words_of(typed, glossary.text), strict=True)
    }
    renamed = dict(zip(names, names, strict=True))
    unmatched, labels = list(glossary.unmatched), set[str]()
    for group in groups:  # one that shares a word with an earlier group takes in the whole of it
        absent = [word for word in group if word and not meant[word] and word not in labels]
        if group[0] and len(absent) < len(group):  # a group's first word may be a new name for the others
            labels.add(group[0])
        unmatched += [word for word in absent if word not in labels]
        members = {renamed[name] for word in group if (name := meant.get(word))} | set(group)
        renamed |= {name: group[0] for name, now in renamed.items() if now and now in members}
    revised = _glossary(glossary.text, glossary.spans, [renamed[names[name]] for name in glossary.name_of_key])
    return replace(revised, unmatched=tuple(dict.fromkeys(unmatched)))


def _name_of(words: list[Word], glossary: Glossary) -> int:
    """Return the place in `names` of the word, phrase or negation that these tokens make, or -1."""
    name = glossary.by_key.get("".join(word.key for word in words), -1)
    if name < 0 and any(word.kind >= Kind.NEGATES_NEXT for word in words):
        return glossary.by_key.get(NOT + "".join(word.key for word in words if word.kind < Kind.STOP), -1)
    return name


def _glossary(text: Text, spans: Spans, name_by_key: list[str]) -> Glossary:
    names = sorted(set(name_by_key) - {""})
    place = {name: number for number, name in enumerate(names)}
    return Glossary(text, spans, tuple(names), np.array([place.get(name, -1) for name in name_by_key], np.int32))


def _read_typed(typed: list[str], like: Text) -> Text:
    chinese = any(column.chinese for column in like.columns)
    return read_text([cut_column(pa.array(typed, pa.large_string()), chinese)], like.language)


def _words_of(typed: list[str], like: Text) -> list[list[Word]]:
    if not typed:
        return []
    text = _read_typed(typed, like)
    answers = np.split(text.ids, text.ends + 1)
    return [[text.words[word] for word in answers[answer][:-1]] for answer in text.answer_of_row[0]]
