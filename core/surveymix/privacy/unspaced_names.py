"""People's names in Japanese, and in Chinese and Korean as far as an honorific or a column gives them away.

A stretch of Japanese gets points for what UniDic says of it and for the phrase around it. With enough it is a name.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from surveymix.privacy.spans import Span
from surveymix.reading.columns import lexicon
from surveymix.reading.columns.lexicon import HANGUL, SCRIPT_RUN, UNSPACED, Token, any_of, listed, tagged, things
from surveymix.reading.scripts import HIRAGANA, KANJI, KATAKANA, is_japanese

ENOUGH, NEVER = 4, -9
LONGEST = 14  # characters of a name
LEAST_MARKED = 0.2  # of the uses of a word that UniDic does not take for a name

# Bounded for MeCab's sake, and with a digit before it, without which 日目 of 2日目 is no counter.
STRETCH = re.compile(rf"\d?[{UNSPACED}](?:[^\n。!?]{{0,500}}[{UNSPACED}、])?")
HONORIFIC_WORDS = f"{any_of('free_honorifics')}|{any_of('bound_honorifics')}"
HONORIFIC = re.compile(f" ?(?!様[子々式]|氏名)({HONORIFIC_WORDS})")
POST = re.compile(f" ?{any_of('japanese_posts')}")
PERSON_BEFORE = re.compile(rf"{any_of('japanese_person_before')} ?\Z")
PERSON_AFTER = re.compile(f"{any_of('japanese_person_after')}|[がはも][^、。]{{0,10}}?{any_of('japanese_person_acts')}")
PERSON_MARK = re.compile(f"{HONORIFIC_WORDS}|{any_of('japanese_person_before')}|{any_of('japanese_person_after')}")
NAME_MARK = re.compile(f"(?={PERSON_MARK.pattern}|{PERSON_AFTER.pattern}|{any_of('short_surnames')}| )")
PLACE_AFTER = re.compile(any_of("japanese_place_after"))
NOUN_END = re.compile(rf"(?:[{KANJI}]+|[{KATAKANA}]+)\Z")
NAME_END = re.compile(rf"{HONORIFIC.pattern}|[がはのにとをもへや]|で[すし]|から|たち|達|ゼミ|研|班|\W|$")
_KANJI_NAME, _KANA_NAME = rf"[{KANJI}](?:[ヶケノツ]?[{KANJI}]){{0,5}}", rf"[{KATAKANA}]{{2,}}|[{HIRAGANA}]{{2,5}}"
NAME = re.compile(rf"(?:{_KANJI_NAME}|{_KANA_NAME})(?:[ ・=]?(?:{_KANJI_NAME}|{_KANA_NAME})){{0,2}}")
PARTICLE = re.compile("[がはのにとをもへでや]")
IN_HIRAGANA = re.compile(f"[{HIRAGANA}]")
INITIALS = re.compile(rf"(?<![A-Za-z\d])(?!TA|SA|AI|[A-Z]{{3}})(?:[A-Z][.・]?){{1,2}}(?={HONORIFIC.pattern})")
CHINESE = re.compile(rf"{any_of('chinese_surnames')}[{KANJI}]{{0,2}}?(?={any_of('chinese_honorifics')})")
KOREAN = re.compile(
    rf"(?<![{HANGUL}]){any_of('korean_surnames')}(?:[{HANGUL}]{{2}})?(?<![은는을를의한던고운])"
    rf"(?= ?{any_of('korean_honorifics')})"
)
OTHER_KANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
OTHER_KANA |= {katakana: hiragana for hiragana, katakana in OTHER_KANA.items()}


class UnspacedNames:
    """The names that a survey uses, and the means to find those and others in any text.

    Parameters
    ----------
    form_options : set of str
        The form's own options, which are no names on their own.
    is_chinese : bool
        How to read text that has no kana in it.
    """

    def __init__(self, form_options: Iterable[str] = (), is_chinese: bool = False) -> None:
        self._is_chinese = is_chinese
        self._non_names = set(form_options)
        self._known: dict[str, set[str]] = {}  # by first letter
        self._has_reading = cache(_has_reading)

    def add(self, name: str) -> None:
        """Note a name, and the family and given names in it."""
        for part in name_parts(name, self._is_chinese) - listed("no_names"):
            self._known.setdefault(part[0], set()).add(part)

    def learn(self, texts: Sequence[str]) -> None:
        """Learn the names that an honorific or a phrase gives away, and the places, such as 中野 of 中野駅."""
        joined = "\n".join(texts)
        before = {joined[max(mark.start() - 6, 0) : mark.start()] for mark in PLACE_AFTER.finditer(joined)}
        self._non_names.update(place for text in before for place in NOUN_END.findall(text))
        clauses = filter(PERSON_MARK.search, set(re.split(r"[\n。、,!?]", joined)))
        found = Counter(text[span.start : span.stop] for text in clauses for span in self.spans(text))
        for name, count in found.items():
            # One doubtful use must not hide a common word all over the survey.
            is_sure = tagged(name + "が")[0].is_person or count >= LEAST_MARKED * joined.count(name)
            if is_sure and name not in things() and name not in self._non_names:
                self.add(name)

    def spans(self, text: str) -> Iterator[Span]:
        is_chinese = self._is_chinese and not is_japanese(text)
        for pattern in (KOREAN, CHINESE if is_chinese else INITIALS):
            yield from (Span(*match.span()) for match in pattern.finditer(text))
        for stretch in STRETCH.finditer(text):
            tokens = [] if is_chinese else tagged(stretch[0], stretch.start())
            yield from self._known_names(stretch, tokens)
            marks = [match.start() for match in NAME_MARK.finditer(text, *stretch.span())]
            for place, token in enumerate(tokens):
                is_candidate = token.group == "固有名詞" or any(-8 <= mark - token.start <= LONGEST for mark in marks)
                if is_candidate and token.part != "補助記号" and (stop := self._name_from(text, tokens, place)):
                    yield Span(token.start, stop)

    def known_spans(self, text: str) -> Iterator[Span]:
        """Yield only the names that were added."""
        for stretch in STRETCH.finditer(text):
            if not self._known.keys().isdisjoint(stretch[0]):
                yield from self._known_names(stretch, tagged(stretch[0], stretch.start()))

    def _name_from(self, text: str, tokens: list[Token], place: int) -> int | None:
        """Return where the longest name that starts with this token ends."""
        first, previous = tokens[place], tokens[place - 1]
        start, is_attached = first.start, place > 0 and previous.stop == first.start and not previous.text.isdigit()
        if is_attached and first.part in {"助詞", "助動詞", "動詞"} and previous.part not in {"助詞", "補助記号"}:
            return None  # an ending, and most tokens are
        is_loose = previous.kind.endswith("可能") and first.kind != "副詞可能"  # 昨日田中, but not 1回あたり
        is_inside = is_attached and previous.part in {"名詞", "接頭辞", ""} and not is_loose
        is_introduced = bool(PERSON_BEFORE.search(text, max(start - 8, 0), start))
        for stop in range(min(start + LONGEST, len(text)), start, -1):
            if not NAME_END.match(text, stop) or not NAME.fullmatch(text, start, stop):
                continue
            word, own = text[start:stop], [token for token in tokens[place : place + 8] if token.start < stop]
            if (honorific := HONORIFIC.match(text, stop)) and (own[-1].stop == stop or IN_HIRAGANA.search(word)):
                around = 2 if POST.match(text, stop) else 3
                around -= is_inside and previous.text not in listed("japanese_roles")
            elif honorific or is_inside or word in self._non_names or PLACE_AFTER.match(text, stop):
                continue
            else:
                around = min(2 * is_introduced + 2 * bool(PERSON_AFTER.match(text, stop)), 3)
                if word in listed("short_surnames") and not is_attached and text.startswith(("が", "は", "と"), stop):
                    around += 2
                around = around or int(" " in word or _stands_alone(own, tokens[max(place - 2, 0) : place]))
            is_bound = around == 3 and honorific is not None and honorific[1] in listed("bound_honorifics") - {"様"}
            if around and around + self._word_points(word, own, is_bound) >= ENOUGH:
                return stop
        return None

    def _word_points(self, word: str, tokens: list[Token], is_bound: bool) -> int:
        """Return 3 for a sure name, 2 for a word that can be one, and 1 for one that is nothing else.

        `tokens` are the word as MeCab cut it in its sentence. `is_bound` says that さん or the like follows.
        """
        first, parts = tokens[0], SCRIPT_RUN.findall(word)
        is_one_token = first.text == word
        if word in listed("japanese_roles") or word in listed("famous") or HONORIFIC.search(word, 1):
            return NEVER
        if word in things():  # 山口 is a prefecture too
            return 1 + first.is_person if first.group == "固有名詞" and self._has_reading(word) else NEVER
        if len(parts) > 1:
            return 3 if self._is_full_name(word, parts, tokens) else NEVER
        if is_one_token and first.part in {"形容詞", "動詞", "連体詞", "副詞", "代名詞", "助詞"} and not is_bound:
            return NEVER  # やさしい先生
        if IN_HIRAGANA.match(word):
            if self._has_reading(word):
                return 1 + (len(word) > 2) + (is_one_token and first.is_person)
            is_phrase = len(tokens) > 2 or PARTICLE.search(word) or tokens[-1].text in listed("japanese_roles")
            return int(is_bound and not is_phrase)  # a nickname
        if len(word) == 1:
            is_surname = first.is_person or word in listed("short_surnames") or word in listed("seldom_surnames")
            return 2 if is_surname else int(self._has_reading(word) or _has_rare_kanji(word))
        return NEVER if is_one_token and first.part == "形状詞" else self._points_alone(word, tokens)

    def _points_alone(self, word: str, tokens: list[Token]) -> int:
        """Return the points of a word in kanji or katakana. Before さん, MeCab prefers to read it as a name."""
        alone = tagged(word + "さん")[:-1] or tokens
        first, last = alone[0], alone[-1]
        is_role = last.text in listed("japanese_roles") or word[-1] in listed("japanese_role_endings")
        if not last.is_person and (is_role or PLACE_AFTER.search(word, len(first.text))):
            return int(self._has_reading(word))
        are_names = (token.is_person or len(token.text) == 1 or self._has_reading(token.text) for token in alone)
        if first.is_person and all(are_names):
            return 2 + (tokens[0].is_person or word in lexicon.names().family)
        if len(alone) > 1 and last.detail == "名" and self._has_reading(first.text):
            return 3
        common = [one.group == "普通名詞" and len(one.text) > 1 and not _has_rare_kanji(one.text) for one in alone]
        if self._has_reading(word):
            return 1 if all(common) else 2
        return int(not all(common) and (is_japanese(word) or not any(common)))

    def _is_full_name(self, word: str, parts: list[str], tokens: list[Token]) -> bool:
        """Return True for the likes of ジョン・スミス, 佐藤 花子, 王 偉 and 渡辺さくら."""
        if "・" in word or "=" in word:
            return bool(re.fullmatch(f"[{KATAKANA}・=]+", word)) and any(token.is_person for token in tokens)
        family, given = parts[0], parts[-1]
        if len(parts) > 2 or not self._has_reading(family) or family in listed("japanese_roles"):
            return False
        if " " in word and family in listed("chinese_surnames"):
            return len(given) < 3 and not is_japanese(given)
        if " " not in word:
            return tokens[0].is_person and not PARTICLE.match(given) and self._has_reading(given)
        is_plain = tokens[0].group == "固有名詞" or tokens[-1].is_person or all(map(IN_HIRAGANA.match, parts))
        return is_plain and (self._has_reading(given) or (len(given) == 1 and not is_japanese(given)))

    def _known_names(self, stretch: re.Match[str], tokens: list[Token]) -> Iterator[Span]:
        text, edges = stretch.string, {edge for token in tokens for edge in (token.start, token.stop)}
        for start in range(*stretch.span()):
            for name in self._known.get(text[start], ()):
                if text.startswith(name, start) and self._reads_as_name(text, start, start + len(name), edges):
                    yield Span(start, start + len(name))

    def _reads_as_name(self, text: str, start: int, stop: int, edges: set[int]) -> bool:
        """Return False where a known name is only a piece of an everyday word: 原 of 原因, リン of プリント."""
        name, before, after = text[start:stop], text[start - 1 : start], text[stop : stop + 1]
        if HONORIFIC.match(text, stop) and not re.match(f"[{KANJI}]", before):
            return True
        if name in things() and after:
            return False
        if re.match(f"[{KATAKANA}]", name):
            return not re.search(f"[{KATAKANA}]", before + after)
        if re.match(f"[{HANGUL}]", name):
            return not re.match(f"[{HANGUL}]", before) and len(name) > 1
        is_word = not edges or {start, stop} <= edges
        if len(name) == 1 or re.fullmatch(f"[{HIRAGANA}]{{2}}", name):
            is_alone = is_word and not re.match(f"[{KANJI}{KATAKANA}]", before) and NAME_END.match(text, stop)
            return bool(is_alone) and not text.startswith(("の中", "の奥", "の上", "を歩", "に行", "へ行"), stop)
        return is_word or (len(name) > 2 and not is_japanese(name))


def name_parts(name: str, is_chinese: bool = False) -> set[str]:
    """Return a name without its honorific, and its family and given names: 山田 and 太郎, but not the 林 of 小林."""
    parts = set(SCRIPT_RUN.findall(HONORIFIC.sub(" ", name) if len(name) > 2 else name))
    for run in [run for run in parts if len(run) > 2 and not is_japanese(run)]:
        if is_chinese or re.match(f"[{HANGUL}]", run):
            parts.add(run[-2:])
        elif not _has_reading(run):
            cut = next((cut for cut in range(len(run) - 1, 0, -1) if _has_reading(run[:cut])), len(run))
            parts.update([run[:cut], run[cut:]] if len(run) - cut > 1 else [run[:cut]])
    return parts


def _stands_alone(own: list[Token], before: list[Token]) -> bool:
    """Return whether the dictionary alone makes a name: not in a list of places, nor of an everyday word, as 今一歩."""
    is_place = [token.kind or token.text for token in before] == ["地名", "や"] and own[
        0
    ].text not in lexicon.names().family
    is_everyday = len(own[0].text) > 1 and [one.part for one in tagged(own[0].text)] in (["副詞"], ["形状詞"])
    return any(token.group == "固有名詞" for token in own) and not (is_place or is_everyday)


def _has_reading(word: str) -> bool:
    """Return whether UniDic has the word as a name, in either kind of kana."""
    word = unicodedata.normalize("NFC", word)
    return any(map(lexicon.has_name_reading, {word, word.translate(OTHER_KANA)}))


def _has_rare_kanji(word: str) -> bool:
    """Return whether a kanji is beyond the first level of JIS, and so seldom used but in names."""
    kanji = re.findall(f"[{KANJI}]", word.replace("々", ""))
    return any(not b"\x88\x9f" <= letter.encode("cp932", "ignore") <= b"\x98\x72" for letter in kanji)
