"""People's names in Japanese, and in Chinese and Korean as far as an honorific or a column gives them away."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from surveymix.privacy.marked_names import (
    GRAMMAR,
    HONORIFIC,
    KANA,
    KANJI_END,
    KATAKANA_END,
    LONGEST,
    PERSON_MARK,
    MarkedNames,
    has_rare_kanji,
)
from surveymix.privacy.spans import Span
from surveymix.reading.columns.lexicon import (
    HANGUL,
    HIRAGANA,
    KANJI,
    KATAKANA,
    SCRIPT_RUN,
    UNSPACED,
    Token,
    any_of,
    listed,
    names,
    tagged,
    things,
)

LEAST_MARKED = 0.2  # of the uses of a word that UniDic does not take for a name


STRETCH = re.compile(rf"[{UNSPACED}](?:[^\n。!?]{{0,500}}[{UNSPACED}、])?")  # bounded for MeCab's sake
PLACE_AFTER = re.compile(any_of("japanese_place_after"))
CLAUSE = re.compile(r"[^\n。、,!?]+")


class UnspacedNames:
    """The names that a survey uses, and the means to find those and others in any text.

    Parameters
    ----------
    form_options : set of str
        The form's own options, which are no names on their own.
    is_chinese : bool
        How to read text that has no kana in it.
    """

    def __init__(self, form_options: set[str], is_chinese: bool) -> None:
        self._is_chinese = is_chinese
        self._places: set[str] = set()
        self._form_options = form_options
        self._known: set[str] = set()
        self._initials: set[str] = set()
        self._marked = MarkedNames(is_chinese)

    def add(self, name: str) -> None:
        """Note a name, and the family and given names in it."""
        for run in SCRIPT_RUN.findall(HONORIFIC.sub(" ", name) if len(name) > 2 else name):
            parts = {run}
            if len(run) > 2 and not KANA.match(run):
                # Nothing marks where the family name ends in 山田太郎, so any cut that leaves a name counts.
                is_japanese = not self._is_chinese and not re.match(f"[{HANGUL}]", run)
                for cut in range(1, len(run)):
                    halves = run[:cut], run[cut:]
                    if not is_japanese:
                        parts.update(half for half in halves if len(half) > 1)
                    elif self._marked.has_reading(halves[0]) and (
                        len(halves[0]) > 1 or self._marked.has_reading(halves[1])
                    ):
                        parts.update(halves if len(halves[1]) > 1 else halves[:1])
            parts -= listed("no_names")
            self._known |= parts
            self._initials.update(part[0] for part in parts)

    def learn(self, marked: Iterable[str], placed: Iterable[str], uses: Callable[[str], int]) -> None:
        """Learn from the answers with an honorific or another mark of a person, and those with a mark of a place.

        `uses` counts the answers that have a word.
        """
        for window in {
            text[max(at.start() - 6, 0) : at.start()] for text in placed for at in PLACE_AFTER.finditer(text)
        }:
            if run := KANJI_END.search(window) or KATAKANA_END.search(window):
                self._places.add(run[0])
        clauses = {clause for text in marked for clause in CLAUSE.findall(text) if PERSON_MARK.search(clause)}
        found = Counter(text[span.start : span.stop] for text in clauses for span in self._marked.spans(text))
        for name, count in found.items():
            # One doubtful use must not hide a common word all over the survey.
            is_sure = tagged(name + "が")[0].is_person or count >= LEAST_MARKED * uses(name)
            if is_sure and name not in things() and name not in self._places:
                self.add(name)

    def spans(self, text: str) -> Iterator[Span]:
        yield from self._marked.spans(text)
        for stretch in STRETCH.finditer(text):
            is_japanese = not self._is_chinese or KANA.search(stretch[0])
            tokens = tagged(stretch[0]) if is_japanese else []
            for start, stop in (*self._tagged_names(stretch[0], tokens), *self._known_names(stretch[0], tokens)):
                yield Span(stretch.start() + start, stretch.start() + stop)

    def known_spans(self, text: str) -> Iterator[Span]:
        """Only the names that were added."""
        for stretch in STRETCH.finditer(text):
            if not self._initials.isdisjoint(stretch[0]):
                for start, stop in self._known_names(stretch[0], tagged(stretch[0])):
                    yield Span(stretch.start() + start, stretch.start() + stop)

    def _tagged_names(self, text: str, tokens: list[Token]) -> Iterator[tuple[int, int]]:
        """The names that UniDic knows, unless they are part of a place's or a thing's name."""
        place = 0
        while place < len(tokens):
            first, end = tokens[place], place + 1
            if first.is_person or (first.part in {"名詞", ""} and self._is_family_name(tokens, place)):
                while end < len(tokens) and end - place < 5 and self._continues(tokens, place, end):
                    end += 1
                if self._stands_as_name(text, tokens, place, end):
                    yield _with_katakana(text, first.start, tokens[end - 1].stop)
            place = end

    def _is_family_name(self, tokens: list[Token], place: int) -> bool:
        """A word that is tagged otherwise, but is a common surname or stands before a given name."""
        token, following = tokens[place], tokens[place + 1 : place + 2]
        if following and following[0].is_person and following[0].detail == "名":
            return has_rare_kanji(token.text) or self._marked.has_reading(token.text)
        if following and following[0].start > token.stop and self._marked.has_reading(token.text):  # a space follows
            is_surname = token.group == "固有名詞" or token.text in listed("chinese_surnames")
            return is_surname and (self._marked.has_reading(following[0].text) or len(following[0].text) == 1)
        if not token.part:  # katakana that MeCab would rather not know
            return len(token.text) > 2 and self._marked.has_reading(token.text)
        is_modified = place > 0 and tokens[place - 1].text.endswith(("の", "な", "い", "た", "る"))
        if token.text in listed("short_surnames"):
            return not is_modified
        return len(token.text) > 1 and token.text in names().family and token.group == "固有名詞"

    def _continues(self, tokens: list[Token], place: int, end: int) -> bool:
        token, previous = tokens[end], tokens[end - 1]
        if HONORIFIC.match(token.text) or PLACE_AFTER.match(token.text) or not SCRIPT_RUN.fullmatch(token.text):
            return False
        if token.is_person:
            return True
        if token.part in GRAMMAR or token.text in listed("japanese_role_endings"):
            return False
        # A given name that the dictionary lacks falls into single kanji.
        is_fragment = len(token.text) == 1 and not KANA.match(token.text) and token.part != "動詞"
        if is_fragment:
            return tokens[place].detail != "一般" and token.stop - tokens[place].stop <= 4
        is_after_surname = end == place + 1 and (previous.detail == "姓" or token.start > previous.stop)
        return is_after_surname and (not token.part or self._marked.has_reading(token.text))

    def _stands_as_name(self, text: str, tokens: list[Token], place: int, end: int) -> bool:
        first, last = tokens[place], tokens[end - 1]
        name = text[first.start : last.stop]
        if PLACE_AFTER.match(text, last.stop) or name in things() or name in self._places:
            return False
        if name in listed("japanese_roles") or name in self._form_options:
            return False
        following = tokens[end] if end < len(tokens) and tokens[end].start == last.stop else None
        previous = tokens[place - 1] if place and tokens[place - 1].stop == first.start else None
        if end - place > 1 and (last.is_person or last.start > first.stop):
            return len(name) > 2 or not following or following.part in GRAMMAR
        if (
            following
            and following.part not in GRAMMAR
            and following.text not in {"たち", "達", "ら", "ゼミ", "研", "班"}
        ):
            return False
        if previous and previous.part in {"名詞", "接頭辞", ""} and previous.kind not in {"副詞可能", "形状詞可能"}:
            return False
        is_foreign = first.detail == "一般" or not first.part
        if is_foreign and last is first and not (following and following.text in {*"がとにはのも・", "です"}):
            return False  # foreign names are as often brands
        if re.fullmatch(f"[{HIRAGANA}]+", name):
            return len(name) > 2 and following is not None
        is_surname = first.detail == "姓" or name in listed("short_surnames")
        return len(name) > 1 or (is_surname and following is not None and following.text in "がはとにも")

    def _known_names(self, text: str, tokens: list[Token]) -> Iterator[tuple[int, int]]:
        if self._initials.isdisjoint(text):
            return
        edges = {edge for token in tokens for edge in (token.start, token.stop)}
        for start, initial in enumerate(text):
            if initial in self._initials:
                for stop in range(start + 1, min(start + LONGEST, len(text)) + 1):
                    if text[start:stop] in self._known and self._reads_as_name(text, start, stop, edges):
                        yield start, stop

    def _reads_as_name(self, text: str, start: int, stop: int, edges: set[int]) -> bool:
        """Short names are also pieces of everyday words: 原 of 原因, あい of あいまい, リン of プリント."""
        name, before, after = text[start:stop], text[start - 1 : start], text[stop : stop + 1]
        if HONORIFIC.match(text, stop) and not re.match(f"[{KANJI}]", before):
            return True
        if name in self._places or (name in things() and after):
            return False
        if re.match(f"[{KATAKANA}]", name):
            return not re.search(f"[{KATAKANA}]", before + after)
        if re.match(f"[{HANGUL}]", name):
            return not re.match(f"[{HANGUL}]", before) and len(name) > 1
        is_word = not edges or {start, stop} <= edges
        if len(name) == 1 or re.fullmatch(f"[{HIRAGANA}]{{2}}", name):
            return is_word and not re.match(f"[{KANJI}]", before) and bool(re.match(r"[がはのにとをも]|\W|$", after))
        return is_word or (len(name) > 2 and not KANA.match(name))


def _with_katakana(text: str, start: int, stop: int) -> tuple[int, int]:
    """A foreign name runs on over its dots, as in ジョン・スミス."""
    if not re.match(f"[{KATAKANA}]", text[start]):
        return start, stop
    earlier = re.search(rf"(?:[{KATAKANA}]+[・=])+\Z", text[:start])
    later = re.match(rf"(?:[・=][{KATAKANA}]+)+", text[stop:])
    return earlier.start() if earlier else start, stop + (later.end() if later else 0)
