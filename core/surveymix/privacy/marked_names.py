"""Japanese, Chinese and Korean names that an honorific, or a phrase such as 友達の, gives away."""

import re
import unicodedata
from collections.abc import Iterator

from surveymix.privacy.spans import Span
from surveymix.reading.columns.lexicon import (
    HANGUL,
    HIRAGANA,
    KANJI,
    KATAKANA,
    SCRIPT_RUN,
    Token,
    any_of,
    has_name_reading,
    listed,
    tagged,
    things,
)

LONGEST = 12  # characters of a name

KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
HONORIFIC = re.compile(f"{any_of('free_honorifics')}|({any_of('bound_honorifics')})")
PERSON_BEFORE = re.compile(any_of("japanese_person_before"))
PERSON_AFTER = re.compile(any_of("japanese_person_after"))
POST = re.compile("教員|助手|医師|講師|監督|コーチ|店長|主任|[部課係]長")
INTRODUCTION = re.compile(
    rf"(?<![^の、。 はも])(?:{any_of('short_surnames')}|{any_of('seldom_surnames')})(?=です|でした|と[申い言])"
)
BARE_INTRODUCTION = re.compile(f"(?<![^。、 ])[{KANJI}]{{2,4}}(?=です)")
NAME = re.compile(f"[{KANJI}ヶノ]+(?:[{HIRAGANA}]{{2,3}})?|[{KATAKANA}]+|[{HIRAGANA}]{{3,4}}")
NAME_END = re.compile(r"[がはのにとをもへ]|で[すし]|\W|$")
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
GRAMMAR = {"助詞", "助動詞", "補助記号", "空白"}
OTHER_KANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
OTHER_KANA |= {katakana: hiragana for hiragana, katakana in OTHER_KANA.items()}


class MarkedNames:
    """`is_chinese` says how to read text that has no kana in it."""

    def __init__(self, is_chinese: bool) -> None:
        self._is_chinese = is_chinese
        self._readings: dict[str, bool] = {}

    def has_reading(self, word: str) -> bool:
        """Whether UniDic has the word as a name, in either kind of kana."""
        if word not in self._readings:
            self._readings[word] = any(map(has_name_reading, {word, word.translate(OTHER_KANA)}))
        return self._readings[word]

    def spans(self, text: str) -> Iterator[Span]:
        yield from (Span(*match.span()) for match in KOREAN.finditer(text))
        if self._is_chinese and not KANA.search(text):
            yield from (Span(*match.span()) for match in CHINESE.finditer(text))
            return
        for match in HONORIFIC.finditer(text):
            stop = match.start() - (text[: match.start()].endswith(" "))
            if length := self._name_length(text[max(stop - LONGEST - 8, 0) : stop], match):
                yield Span(self._with_family_name(text, stop - length), stop)
        yield from (Span(*match.span()) for match in INTRODUCTION.finditer(text))
        for match in BARE_INTRODUCTION.finditer(text):
            if match[0] not in things() and [token.detail for token in tagged(match[0] + "さん")[:-1]] == ["姓"]:
                yield Span(*match.span())
        for match in PERSON_AFTER.finditer(text):
            yield from self._name_ending(text, match.start())
        for match in PERSON_BEFORE.finditer(text):
            yield from self._name_starting(text, match.end())

    def _name_ending(self, text: str, stop: int) -> Iterator[Span]:
        before = text[max(stop - LONGEST, 0) : stop]
        tokens = tagged(before + "さん")[:-1]
        if tokens and tokens[-1].stop == len(before) and self._may_be_name(last := tokens[-1]):
            is_counter = before[: last.start][-1:].isdigit()
            if not is_counter and (len(last.text) > 1 or last.text in listed("short_surnames")):
                yield Span(self._with_family_name(text, stop - len(last.text)), stop)

    def _name_starting(self, text: str, start: int) -> Iterator[Span]:
        """The longest stretch before a particle that would read as a name if さん followed it."""
        for stop in range(min(start + LONGEST, len(text)), start, -1):
            word = text[start:stop]
            if NAME_END.match(text, stop) and NAME.fullmatch(word) and word[-1] not in listed("japanese_place_after"):
                tokens = tagged(word + "さん")[:-1]
                is_tagged = tokens and self._may_be_name(tokens[0]) and tokens[-1].stop == len(word) > 1
                is_whole = all(
                    token.is_person or (len(token.text) == 1 and not KANA.match(token.text)) for token in tokens[1:]
                )
                if (is_tagged and is_whole) or self._is_odd_name(word):
                    yield Span(start, stop)
                    return

    def _is_odd_name(self, word: str) -> bool:
        """A name that MeCab takes for something else: one kanji, or katakana that it cuts up."""
        if KATAKANA_END.match(word) and word not in things():
            tokens = tagged(word)
            is_word = len(tokens) == 1 and tokens[0].group == "普通名詞"
            return not is_word and (
                self.has_reading(word) or (len(word) < 6 and min(len(token.text) for token in tokens) < 3)
            )
        return word in listed("short_surnames")

    def _may_be_name(self, token: Token) -> bool:
        word = token.text
        is_thing = word in things() and (token.detail != "姓" or word in listed("famous"))  # 山口 is a prefecture too
        if word in listed("japanese_roles") or is_thing or not SCRIPT_RUN.fullmatch(word):
            return False
        if word in listed("short_surnames"):
            return True
        is_proper = token.group == "固有名詞" and (token.kind != "地名" or self.has_reading(word))
        return is_proper or (not token.part and len(word) < 7)

    def _name_length(self, before: str, honorific: re.Match[str]) -> int:
        """How many of the characters before an honorific are a name; 0 in 店員さん, たくさん or 担当の先生."""
        following = honorific.string[honorific.start() : honorific.end() + 2]
        is_bound = bool(honorific[1]) and not following.startswith("ちゃんと")
        if POST.match(following) and not any(token.is_person for token in tagged(before + following)[-4:]):
            return 0  # 非常勤講師
        if run := KATAKANA_END.search(before):
            word = unicodedata.normalize("NFC", run[0])
            if (KANA.match(following) and following[0] >= "ァ") or word in listed("japanese_roles") or word in things():
                return 0
            tokens = tagged(word)
            is_common = all(token.group == "普通名詞" and len(token.text) > 1 for token in tokens)
            return len(run[0]) if len(word) > 1 and (not is_common or self.has_reading(word)) else 0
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
            is_common = token.group == "普通名詞" and len(token.text) > 1 and not has_rare_kanji(token.text)
            if is_common and (name or not self.has_reading(token.text)):
                if name and len(name[-1].text) == 1 and not any(part.is_person for part in name):
                    return 0  # 看護師さん
                break
            name.append(token)
        word = run[name[-1].start :] if name else ""
        if not word or word in listed("japanese_roles"):
            return 0
        if name[0].is_person or has_rare_kanji(word):
            return len(word)
        if word[-1] in listed("japanese_role_endings") or name[0].text in listed("japanese_roles"):
            return 0
        return len(word) if len(word) > 1 or self.has_reading(word) else 0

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
        is_whole_clause = re.search(rf"(?:^|[^{KANJI}{HIRAGANA}]|の)([{HIRAGANA}]{{3,5}})\Z", before)
        if is_whole_clause and last and last.text != is_whole_clause[1] and self.has_reading(is_whole_clause[1]):
            return len(is_whole_clause[1])
        is_suffix = is_bound and following.startswith(("さん", "くん", "ちゃん", "氏"))
        if last and is_modifier and not is_suffix and (len(last.text) > 2 or last.part in GRAMMAR | {"動詞"}):
            return 0  # やさしい先生, 困っている様
        for length in range(min(most, 6), 1, -1):
            head, word = before[:-length], before[-length:]
            starts_word = not head or not re.match(f"[{KANJI}{HIRAGANA}]", head[-1]) or head[-1] in "のがはにとをもで"
            if (starts_word or (is_bound and self.has_reading(head[-2:]))) and self.has_reading(word):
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
        if tokens and tokens[-1].is_person and tokens[-1].detail != "名" and tokens[-1].stop == len(before):
            return stop - len(tokens[-1].text)
        return start


def has_rare_kanji(word: str) -> bool:
    """Kanji beyond the first level of JIS are seldom used but in names."""
    kanji = re.findall(f"[{KANJI}]", word.replace("々", ""))
    return any(not b"\x88\x9f" <= letter.encode("cp932", "ignore") <= b"\x98\x72" for letter in kanji)
