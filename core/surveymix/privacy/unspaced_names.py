"""People's names in Japanese, and in Chinese and Korean as far as an honorific or a column gives them away."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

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
    has_name_reading,
    listed,
    names,
    tagged,
    things,
)

LEAST_MARKED = 0.2  # of the uses of a word that UniDic does not take for a name
LONGEST = 12  # characters of a name

STRETCH = re.compile(rf"[{UNSPACED}](?:[^\n。!?]{{0,500}}[{UNSPACED}、])?")  # bounded for MeCab's sake
KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
HONORIFIC = re.compile(f"{any_of('free_honorifics')}|({any_of('bound_honorifics')})")
PERSON_BEFORE = re.compile(any_of("japanese_person_before"))
PERSON_AFTER = re.compile(any_of("japanese_person_after"))
PLACE_AFTER = re.compile(any_of("japanese_place_after"))
KANJI_END = re.compile(rf"(?:[{KANJI}][ヶケノツ](?=[{KANJI}])|[{KANJI}])+\Z")
KATAKANA_END = re.compile(rf"[{KATAKANA}]+(?:[・=][{KATAKANA}]+)*\Z")
HIRAGANA_END = re.compile(rf"[{HIRAGANA}][{HIRAGANA}ー]*\Z")
CHINESE = re.compile(rf"{any_of('chinese_surnames')}[{KANJI}]{{0,2}}?(?={any_of('chinese_honorifics')})")
KOREAN = re.compile(
    rf"(?<![{HANGUL}]){any_of('korean_surnames')}(?:[{HANGUL}]{{2}})?(?<![은는을를의한던고운])"
    rf"(?= ?{any_of('korean_honorifics')})"
)
PERSON_MARK = re.compile(
    "|".join(
        pattern
        for pattern in (
            HONORIFIC.pattern,
            PERSON_BEFORE.pattern,
            PERSON_AFTER.pattern,
            any_of("chinese_honorifics"),
            any_of("korean_honorifics"),
        )
    )
)
CLAUSE = re.compile(r"[^\n。、,!?]+")
GRAMMAR = {"助詞", "助動詞", "補助記号", "空白"}
TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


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
        self._form_options = "\n".join(form_options)
        self._known: set[str] = set()
        self._initials: set[str] = set()
        self._readings: dict[str, bool] = {}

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
                    elif self._has_reading(halves[0]) and (len(halves[0]) > 1 or self._has_reading(halves[1])):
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
        found = Counter(text[span.start : span.stop] for text in clauses for span in self._marked(text))
        for name, count in found.items():
            # One doubtful use must not hide a common word all over the survey.
            is_sure = tagged(name + "が")[0].is_person or count >= LEAST_MARKED * uses(name)
            if is_sure and name not in things() and name not in self._places:
                self.add(name)

    def spans(self, text: str) -> Iterator[Span]:
        yield from self._marked(text)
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

    def _has_reading(self, word: str) -> bool:
        if word not in self._readings:
            self._readings[word] = has_name_reading(word) or has_name_reading(word.translate(TO_KATAKANA))
        return self._readings[word]

    def _marked(self, text: str) -> Iterator[Span]:
        """The names that an honorific or a phrase such as 友達の gives away."""
        yield from (Span(*match.span()) for match in KOREAN.finditer(text))
        if self._is_chinese and not KANA.search(text):
            yield from (Span(*match.span()) for match in CHINESE.finditer(text))
            return
        for match in HONORIFIC.finditer(text):
            stop = match.start() - (text[: match.start()].endswith(" "))
            if length := self._name_length(text[max(stop - LONGEST - 8, 0) : stop], match):
                yield Span(self._with_family_name(text, stop - length), stop)
        for match in PERSON_AFTER.finditer(text):
            before = text[max(match.start() - LONGEST, 0) : match.start()]
            if (
                (tokens := tagged(before + "さん")[:-1])
                and tokens[-1].stop == len(before)
                and not before[: tokens[-1].start][-1:].isdigit()
                and self._may_be_name(tokens[-1])
            ):
                yield Span(self._with_family_name(text, match.start() - len(tokens[-1].text)), match.start())
        for match in PERSON_BEFORE.finditer(text):
            tokens = tagged(text[match.end() : match.end() + LONGEST])
            name = list(takewhile(lambda token: token.part not in GRAMMAR and not HONORIFIC.match(token.text), tokens))
            if (
                name
                and not text.startswith(("な", "さ"), match.end() + name[-1].stop)
                and self._may_be_name(name[0])
                and all(token.is_person or len(token.text) == 1 for token in name[1:])
            ):
                yield Span(match.end() + name[0].start, match.end() + name[-1].stop)

    def _may_be_name(self, token: Token) -> bool:
        word = token.text
        if word in listed("japanese_roles") or word in things() or not SCRIPT_RUN.fullmatch(word):
            return False
        is_proper = token.group == "固有名詞" and (token.kind != "地名" or self._has_reading(word))
        return is_proper or (not token.part and len(word) < 7)

    def _name_length(self, before: str, honorific: re.Match[str]) -> int:
        """How many of the characters before an honorific are a name; 0 in 店員さん, たくさん or 担当の先生."""
        following = honorific.string[honorific.start() : honorific.end() + 2]
        is_bound = bool(honorific[1]) and not following.startswith("ちゃんと")
        if re.match("教員|助手|医師|講師|監督|コーチ|店長|主任|[部課係]長", following) and not any(
            token.is_person for token in tagged(before + following)[-4:]
        ):
            return 0
        if run := KATAKANA_END.search(before):
            word = unicodedata.normalize("NFC", run[0])
            if (KANA.match(following) and following[0] >= "ァ") or word in listed("japanese_roles") or word in things():
                return 0
            tokens = tagged(word)
            is_common = all(token.group == "普通名詞" and len(token.text) > 1 for token in tokens)
            return len(run[0]) if len(word) > 1 and (not is_common or self._has_reading(word)) else 0
        if run := KANJI_END.search(before):
            return self._kanji_name_length(run[0], following, honorific[0])
        if run := HIRAGANA_END.search(before):
            return self._kana_name_length(before, len(run[0]), following, is_bound)
        return 0

    def _kanji_name_length(self, run: str, following: str, honorific: str) -> int:
        in_place = tagged(run + following)
        is_cut = any(token.start == len(run) and token.stop <= len(run + honorific) for token in in_place)
        if not is_cut and not KANA.match(honorific) and not any(token.is_person for token in in_place):
            return 0  # 多様, 様子, 氏名
        name: list[Token] = []
        for token in reversed([token for token in tagged(run + "さん") if token.stop <= len(run)]):
            is_common = token.group == "普通名詞" and len(token.text) > 1 and not _has_rare_kanji(token.text)
            if is_common and (name or not self._has_reading(token.text)):
                if name and len(name[-1].text) == 1 and not any(part.is_person for part in name):
                    return 0  # 看護師さん
                break
            name.append(token)
        word = run[name[-1].start :] if name else ""
        if not word or word in listed("japanese_roles"):
            return 0
        if name[0].is_person or _has_rare_kanji(word):
            return len(word)
        if word[-1] in listed("japanese_role_endings") or name[0].text in listed("japanese_roles"):
            return 0
        return len(word) if len(word) > 1 or self._has_reading(word) else 0

    def _kana_name_length(self, before: str, most: int, following: str, is_bound: bool) -> int:
        tokens = tagged(before + following)
        earlier = [token for token in tokens if token.stop <= len(before)]
        last = earlier[-1] if earlier and earlier[-1].stop == len(before) else None
        if last and last.is_person and last.text not in listed("japanese_roles"):
            return len(last.text)
        if any(before.endswith(role) for role in listed("japanese_roles") if len(role) > 1 and KANA.match(role)):
            return 0
        is_modifier = last is not None and last.part not in {"名詞", "感動詞", "記号", "接尾辞", ""}
        if is_modifier and not is_bound and most < 3:
            return 0  # この先生
        if last and is_modifier and (len(last.text) > 2 or (last.part in GRAMMAR | {"動詞"} and following[0] != "く")):
            return 0  # やさしい先生, 困っている様
        for length in range(min(most, 6), 1, -1):
            head, word = before[:-length], before[-length:]
            starts_word = not head or not re.match(f"[{KANJI}{HIRAGANA}]", head[-1]) or head[-1] in "のがはにとをもで"
            if (starts_word or (is_bound and self._has_reading(head[-2:]))) and self._has_reading(word):
                return length if is_bound or length > 2 or not is_modifier else 0
        if is_bound and following[0] in "くち" and last and last.part not in GRAMMAR | {"動詞"}:
            nickname = re.search(r"[^のがはにとをもで]{2,4}\Z", before[-most:])
            return len(nickname[0]) if nickname else 0
        return 0

    def _with_family_name(self, text: str, start: int) -> int:
        """Where the name begins, if a family name stands before what was found."""
        stop = start - text[:start].endswith(" ")
        before = text[max(stop - LONGEST, 0) : stop]
        tokens = tagged(before + "さん")[:-1] if before and SCRIPT_RUN.match(before[-1]) else []
        if tokens and tokens[-1].is_person and tokens[-1].stop == len(before):
            return stop - len(tokens[-1].text)
        return start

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
            return _has_rare_kanji(token.text) or self._has_reading(token.text)
        if following and following[0].start > token.stop and self._has_reading(token.text):  # a space follows
            is_surname = token.group == "固有名詞" or token.text in listed("chinese_surnames")
            return is_surname and (self._has_reading(following[0].text) or len(following[0].text) == 1)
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
        return is_after_surname and (not token.part or self._has_reading(token.text))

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
        if previous and previous.part in {"名詞", "接頭辞", ""} and previous.kind != "副詞可能":
            return False
        if first.detail == "一般" and last is first and not (following and following.text in "がとにはのも"):
            return False  # foreign names are as often brands
        if re.fullmatch(f"[{HIRAGANA}]+", name):
            return len(name) > 2 and following is not None
        return len(name) > 1 or (first.detail == "姓" and following is not None and following.text in "がはとにも")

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


def _has_rare_kanji(word: str) -> bool:
    """Kanji beyond the first level of JIS are seldom used but in names."""
    kanji = re.findall(f"[{KANJI}]", word.replace("々", ""))
    return any(not b"\x88\x9f" <= letter.encode("cp932", "ignore") <= b"\x98\x72" for letter in kanji)


def _with_katakana(text: str, start: int, stop: int) -> tuple[int, int]:
    """A foreign name runs on over its dots, as in ジョン・スミス."""
    if not re.match(f"[{KATAKANA}]", text[start]):
        return start, stop
    earlier = re.search(rf"(?:[{KATAKANA}]+[・=])+\Z", text[:start])
    later = re.match(rf"(?:[・=][{KATAKANA}]+)+", text[stop:])
    return earlier.start() if earlier else start, stop + (later.end() if later else 0)
