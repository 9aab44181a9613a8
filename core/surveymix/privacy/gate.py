"""The one gate between a survey and everything that is handed out."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal, TypeVar, get_origin

from surveymix.cache import stage
from surveymix.language import Message
from surveymix.privacy.choices import Masking
from surveymix.privacy.chosen_words import HiddenWords, is_released
from surveymix.privacy.concerns import borderline_sentences, listed_concerns, write_in_concerns
from surveymix.privacy.finder import Finder, finder_of
from surveymix.privacy.own_wording import is_own_wording
from surveymix.privacy.small_groups import FEW
from surveymix.privacy.spans import MASK, Kind, Span, blanked, merged
from surveymix.reading.answers import Answers, fold, tidy
from surveymix.reading.columns.lexicon import SCRIPT_RUN, key, narrow
from surveymix.reading.columns.people import name_likelihood
from surveymix.reading.survey import Question, Survey
from surveymix.text.sentence_model import has_model
from surveymix.text.sentences import split_clauses, split_sentences

T = TypeVar("T")

DIGEST = re.compile(r"[a-f\d]{32,}")
AROUND = 60  # characters on each side of an entry in its sentence
PHONE_LENGTH = 10  # digits. A shorter number in a label is the code of a course or a term, such as 202610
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
    own_labels : tuple of str
        The teachers whose own report this is. They are shown by name, as courses always are.
    """

    def __init__(self, survey: Survey, masking: Masking, own_labels: tuple[str, ...] = ()) -> None:
        self._whole = survey.whole
        self._hidden, self._released = HiddenWords(masking.hidden), masking.released
        self._masking, self._own_labels, self._has_model = masking, own_labels, has_model()
        added = set(masking.confidential) - set(masking.harmless)
        self._added = {_bare(part) for sentence in added for part in (sentence, *split_clauses(sentence))}

    def text(self, text: str) -> str:
        """Mask one text. Do so before cutting it short, since half a name is not recognised."""
        spans = self._spans(text)
        return blanked(text, spans) if spans else text

    def may_quote(self, text: str) -> bool:
        """Return False if a clause, sentence or answer, as typed, is or holds a confidential or abusive sentence."""
        withheld = _withheld(self._whole, self._masking, self._has_model)
        return not withheld or (text not in withheld and withheld.isdisjoint(split_sentences(text)))

    def may_feature(self, sentence: str) -> bool:
        """Return whether a sentence may be picked to speak for others. Passing over a harmless one costs little."""
        return self.may_quote(sentence) and sentence not in borderline_sentences(self._whole, self._has_model)

    def quote(self, answer: str) -> str:
        """Mask a whole answer, and hide each of its sentences that may not be quoted."""
        if not self.may_quote(answer):
            answer = " ".join(one if self.may_quote(one) else MASK for one in split_sentences(answer))
        return self.text(answer)

    def hides(self, word: str) -> bool:
        """Return whether a key word, which has no sentence around it and may be in lower case, holds a hidden name."""
        if self._spans(word):
            return True
        if any(self._finder.is_mostly_name(part) and not is_released(part, self._released) for part in word.split()):
            return True
        if not SCRIPT_RUN.fullmatch(word):
            return False
        uses = list(islice((answer for answer in self._finder.answers if word in answer), USES_CHECKED))
        return 2 * sum(word not in self.text(answer) for answer in uses) > len(uses)

    def withholds(self, question: Question) -> bool:
        """Return whether a question's answers are people. Even masked, its counts would rank them."""
        named = [
            name_likelihood(option) in {"certain", "likely"} and self.hides(option) for _, option in question.options
        ]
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

    @property
    def n_answers(self) -> int:
        """The distinct written answers, all of which `entries` has to read."""
        return len(self._finder.answers)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """All that is hidden in the answers, options, titles and file names, the commonest first."""
        spellings: dict[str, Counter[str]] = {}
        examples: dict[str, tuple[Kind, str]] = {}
        titles = (text for one in self._whole.questions if one.role != "ignore" for text in _wording(one))
        files = (source.name for source in self._whole.sources)
        for text in dict.fromkeys([*self._finder.answers, *self._finder.options, *titles, *files]):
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
    def _finder(self) -> Finder:
        return finder_of(self._whole)

    @cached_property
    def _write_ins(self) -> set[str]:
        """The confidential write-ins, which would otherwise be printed as options."""
        return set(write_in_concerns(self._whole, self._has_model)["sentence"]) - set(self._masking.harmless)

    def _spans(self, text: str) -> list[Span]:
        if isinstance(text, Verbatim):
            return []
        if self._added and _bare(text) in self._added:  # a theme may be named after it
            return [Span(0, len(text), "added")]
        spans = [span for span in self._finder.spans(text) if not self._is_shown(text, span)]
        typed_in = (match for one in self._write_ins if one in text for match in re.finditer(re.escape(one), text))
        if added := [*self._hidden.spans(text), *(Span(*match.span(), "added") for match in typed_in)]:
            spans = merged(text, spans + added)
        for digest in DIGEST.finditer(text) if spans else ():
            spans = [span for span in spans if span.start < digest.start() or span.stop > digest.end()]
        return spans

    def _is_shown(self, text: str, span: Span) -> bool:
        found = text[span.start : span.stop]
        if is_released(found, self._released) or is_own_wording(text, span):
            return True
        labels = (*self._own_labels, *_group_labels(self._whole))
        places = (match for label in labels if found in label for match in re.finditer(re.escape(label), text))
        is_contact = span.kind == "contact" or sum(map(str.isdigit, found)) >= PHONE_LENGTH
        return not is_contact and any(match.start() <= span.start and span.stop <= match.end() for match in places)

    def through(self, value: T) -> T:
        """Copy a tree of dataclasses, tuples, lists and dicts, with every string masked.

        The strings of one tuple, and the keys of one dict, stay distinct. A Literal field is left as it is.
        """
        return self._through(value)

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
    """Return the survey's gate. Under a filter that picks a teacher, it shows that teacher's name."""
    conditions = survey.filter.conditions if survey.filter and len(survey) >= FEW else {}
    people = (one for one in survey.questions if one.holds_names and one.title in conditions)
    own = tuple(label for one in people for label in _shared_labels(survey, one))
    return _gate(survey.whole, masking or Masking(), own, has_model())


@stage(4)
def _gate(whole: Survey, masking: Masking, own_labels: tuple[str, ...], _has_model: bool) -> Gate:
    """Return a cached gate. The model is part of the key, since it may arrive while a study is open."""
    return Gate(whole, masking, own_labels)


@stage(4)
def _withheld(whole: Survey, masking: Masking, _has_model: bool) -> frozenset[str]:
    """Return the confidential sentences, and those of any personal question that only the few concerned answered."""
    sentences = listed_concerns(whole, masking)["sentence"].tolist()
    for question in whole.questions:
        answers = whole.table[question.columns[0]]
        if question.role == "text" and question.is_personal and (answers != "").mean() < 0.5:
            sentences += [one for answer in answers.unique() for one in split_sentences(answer)]
    return frozenset(part for sentence in sentences for part in (sentence, *split_clauses(sentence)))


def _bare(text: str) -> str:
    return fold(text).strip(' -,.;:!"、。')


def _wording(question: Question) -> tuple[str, ...]:
    return (question.name,) if question.title.startswith(question.name.rstrip("…")) else (question.title, question.name)


@stage()
def _group_labels(whole: Survey) -> tuple[str, ...]:
    """Return the labels of the profile columns, such as 鈴木ゼミ. A bare name counts only in a column of people."""
    profiles = (one for one in whole.questions if one.role == "profile" and not one.is_personal)
    labels = ((one, label) for one in profiles for label in _shared_labels(whole, one))
    return tuple(
        label for one, label in labels if one.holds_names or name_likelihood(label) not in {"certain", "likely"}
    )


def _shared_labels(survey: Survey, question: Question) -> list[str]:
    """Return the answers that five or more gave. A rarer one may be a student's own name."""
    return [tidy(cell) for cell, count in Answers.of(survey.table[question.columns[0]]).counts.items() if count >= FEW]


def _around(text: str, span: Span) -> str:
    """The span with some of the text on each side, cut between words where there are spaces."""
    before, after = text[: span.start], text[span.stop :]
    if len(before) > AROUND:
        before = "…" + before[-AROUND:].split(" ", 1)[-1]
    if len(after) > AROUND:
        after = after[:AROUND].rsplit(" ", 1)[0] + "…"
    return tidy(before + text[span.start : span.stop] + after)
