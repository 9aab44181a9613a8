"""The one gate between a survey and everything that is handed out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal, TypeVar, get_origin

from surveymix.cache import stage
from surveymix.language import Message
from surveymix.privacy.choices import Masking
from surveymix.privacy.chosen_words import HiddenWords, ReleasedWords
from surveymix.privacy.concerns import concerns_of
from surveymix.privacy.finder import finder_of
from surveymix.privacy.own_wording import is_own_wording
from surveymix.privacy.small_groups import FEW
from surveymix.privacy.spans import MASK, Kind, Span, blanked, merged
from surveymix.reading.answers import Answers, tidy
from surveymix.reading.columns.lexicon import SCRIPT_RUN, key, narrow
from surveymix.reading.columns.people import verdict_on
from surveymix.reading.survey import Question, Survey
from surveymix.text.sentences import split_clauses, split_sentences

T = TypeVar("T")

DIGEST = re.compile(r"[a-f\d]{32,}")
AROUND = 60  # characters on each side of an entry in its sentence
USES_CHECKED = 10  # answers in which a Japanese key word is looked up


class Verbatim(str):
    """Text with nothing of the survey's or the user's in it, such as a reference. The gate leaves it as it is."""


@dataclass(frozen=True)
class Entry:
    """Something that is hidden, for the user to review."""

    text: str = field(repr=False)  # as it is most often written
    kind: Kind
    count: int  # of the distinct answers, options and titles that have it
    sentence: str = field(repr=False)  # one of those, cut to the part around it


class Gate:
    """Hides people's names, contact details and personal numbers in whatever is made from one survey.

    Parameters
    ----------
    survey : Survey
        Names are learnt from all its responses, whatever its filter.
    masking : Masking
        What the user hides as well, and what she releases.
    """

    def __init__(self, survey: Survey, masking: Masking) -> None:
        self._whole = whole = survey.whole
        self._finder = finder_of(whole)
        self._hidden, self._released = HiddenWords(masking.hidden), ReleasedWords(masking.released)
        self._groups = _groups_of_people(whole)
        self._titles = [
            text for question in whole.questions if question.role != "ignore" for text in _wording(question)
        ]
        self._files = [source.name for source in whole.sources]

    def __repr__(self) -> str:
        return "<Gate>"

    def text(self, text: str) -> str:
        """Mask one text. Do so before cutting it short, since half a name is not recognised."""
        spans = self._spans(text)
        return blanked(text, spans) if spans else text

    def may_quote(self, text: str) -> bool:
        """Return False if a clause, sentence or answer, as typed, is or holds a confidential or abusive sentence."""
        withheld = self._withheld
        return not withheld or (text not in withheld and withheld.isdisjoint(split_sentences(text)))

    def quote(self, answer: str) -> str:
        """Mask a whole answer, and hide each of its sentences that may not be quoted."""
        if not self.may_quote(answer):
            answer = " ".join(MASK if one in self._withheld else one for one in split_sentences(answer))
        return self.text(answer)

    def hides(self, word: str) -> bool:
        """Whether a key word is, or holds, something hidden. It may be in lower case, and has no sentence around it."""
        if self._spans(word):
            return True
        if any(self._finder.is_mostly_name(part) and not self._released.covers(part) for part in word.split()):
            return True
        if not SCRIPT_RUN.fullmatch(word):
            return False
        uses = list(islice((answer for answer in self._finder.answers if word in answer), USES_CHECKED))
        return 2 * sum(word not in self.text(answer) for answer in uses) > len(uses)

    def withholds(self, question: Question) -> bool:
        """Whether a question's answers are people. Even masked, its counts would rank them."""
        named = [verdict_on(option) in {"certain", "likely"} and self.hides(option) for _, option in question.options]
        return question.role != "profile" and (question.holds_names or 2 * sum(named) > len(named))

    def file_name(self, name: str) -> str:
        """Mask the name of a download, with characters that every system allows."""
        return self.text(name).replace(MASK, "xxx")

    def labels(self, labels: Iterable[str]) -> tuple[str, ...]:
        """Mask a set of labels, and number those that would otherwise become the same."""
        labels = list(labels)
        masked = {label: self.text(label) for label in labels}
        sharing, seen = Counter(masked.values()), Counter[str]()
        for label, shown in masked.items():
            if sharing[shown] > 1:
                seen[shown] += 1
                masked[label] = f"{shown} {seen[shown]}"
        return tuple(masked[label] for label in labels)

    def through(self, record: T) -> T:
        """Copy a tree of dataclasses, tuples, lists and dicts, with every string masked.

        The strings of one tuple, and the keys of one dict, stay distinct. A Literal field is left as it is.
        """
        return self._through(record)

    @property
    def n_answers(self) -> int:
        """The distinct written answers, all of which `entries` has to read."""
        return len(self._finder.answers)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """All that is hidden in the answers, options, titles and file names, the commonest first."""
        spellings: dict[str, Counter[str]] = {}
        examples: dict[str, tuple[Kind, str]] = {}
        for text in dict.fromkeys([*self._finder.answers, *self._finder.options, *self._titles, *self._files]):
            for found, span in {text[span.start : span.stop]: span for span in self._spans(text)}.items():
                folded = key(narrow(found))
                spellings.setdefault(folded, Counter())[found] += 1
                if folded not in examples or len(examples[folded][1]) < AROUND:
                    examples[folded] = span.kind, _around(text, span)
        entries = (
            Entry(counts.most_common(1)[0][0], examples[folded][0], counts.total(), examples[folded][1])
            for folded, counts in spellings.items()
        )
        return tuple(sorted(entries, key=lambda entry: (-entry.count, entry.text)))

    @cached_property
    def _withheld(self) -> frozenset[str]:
        sentences = concerns_of(self._whole)["sentence"]
        return frozenset(part for sentence in sentences for part in (sentence, *split_clauses(sentence)))

    def _spans(self, text: str) -> list[Span]:
        if isinstance(text, Verbatim):
            return []
        spans = [span for span in self._finder.spans(text) if not self._is_shown(text, span)]
        if added := list(self._hidden.spans(text)):
            spans = merged(text, spans + added)
        for digest in DIGEST.finditer(text) if spans else ():
            spans = [span for span in spans if span.start < digest.start() or span.stop > digest.end()]
        return spans

    def _is_shown(self, text: str, span: Span) -> bool:
        if self._released.covers(text[span.start : span.stop]) or is_own_wording(text, span):
            return True
        return any(start <= span.start and span.stop <= stop for start, stop in self._group_places(text))

    def _group_places(self, text: str) -> Iterator[tuple[int, int]]:
        return (match.span() for match in self._groups.finditer(text)) if self._groups else iter(())

    def _through(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, Message):
            return Message(value.template, **self._through(value.values))
        if is_dataclass(value) and not isinstance(value, type):
            masked = copy(value)
            for stale in getattr(masked, "__dict__", {}).keys() - {part.name for part in fields(value)}:
                del vars(masked)[stale]  # a cached property or stage, computed from the text as typed
            for part in fields(value):
                if get_origin(part.type) is not Literal:
                    object.__setattr__(masked, part.name, self._through(getattr(value, part.name)))
            return masked
        if isinstance(value, Mapping):
            return dict(zip(self._through(list(value)), map(self._through, value.values()), strict=True))
        if isinstance(value, tuple | list | set | frozenset):
            is_labels = all(isinstance(item, str) for item in value) and not hasattr(value, "_make")
            items = self.labels(value) if is_labels else map(self._through, value)
            return getattr(type(value), "_make", type(value))(items)
        return value


def gate_of(survey: Survey, masking: Masking | None = None) -> Gate:
    """The survey's gate. It is the same under every filter."""
    return _gate(survey.whole, masking or Masking())


@stage(2)
def _gate(whole: Survey, masking: Masking) -> Gate:
    return Gate(whole, masking)


def _wording(question: Question) -> tuple[str, ...]:
    return (question.name,) if question.title.startswith(question.name.rstrip("…")) else (question.title, question.name)


def _groups_of_people(survey: Survey) -> re.Pattern[str] | None:
    """The labels that five or more share in a column of people that the user made a profile, such as instructors."""
    labels = {
        tidy(cell)
        for question in survey.questions
        if question.holds_names and question.role == "profile"
        for cell, count in Answers.of(survey.table[question.columns[0]]).counts.items()
        if count >= FEW
    }
    return re.compile("|".join(map(re.escape, sorted(labels, key=len, reverse=True)))) if labels else None


def _around(text: str, span: Span) -> str:
    """The span with some of the text on each side, cut between words where there are spaces."""
    before, after = text[: span.start], text[span.stop :]
    if len(before) > AROUND:
        before = "…" + before[-AROUND:].split(" ", 1)[-1]
    if len(after) > AROUND:
        after = after[:AROUND].rsplit(" ", 1)[0] + "…"
    return tidy(before + text[span.start : span.stop] + after)
