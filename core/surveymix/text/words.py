"""What each distinct token is: its part in a sentence, and the key under which its spellings fold together."""

from enum import IntEnum
from typing import NamedTuple

import regex

from surveymix.text.languages import Language, listed_languages
from surveymix.text.tokens import UNSPACED


class Kind(IntEnum):
    """The kinds up to WHOLE are counted. Affixes count only as part of a word, and the rest never."""

    WORD = 0  # of a language that we read without parts of speech
    NOUN = 1
    PREDICATE = 2  # a verb, adjective or adverb, which makes no compound with its neighbour
    WHOLE = 3  # a phrase that the user keeps together
    PREFIX = 4
    SUFFIX = 5
    BOUND_PREFIX = 6  # never parted from its word: 不十分, お土産
    BOUND_SUFFIX = 7  # 分かりにくい, 面白さ
    STOP = 8
    BRIDGE = 9  # a stop word that a negation reaches across
    NEGATES_NEXT = 10
    NEGATES_ADJACENT = 11  # "no feedback", but not "no it was good"
    NEGATES_PREVIOUS = 12
    NEGATES_EITHER = 13  # the next word if there is one: "nicht klar", but "verstehe nicht"


class Word(NamedTuple):
    kind: Kind
    key: str  # empty for an affix that leaves the meaning as it is
    written: str
    base: str  # the uninflected form, in the writer's own spelling


SPACED_WORD = regex.compile(rf"(?=.*\p{{L}})[[\p{{L}}\p{{M}}\d'’\-]--[{UNSPACED}]]{{1,60}}(\+\+|#)?", regex.V1)
_HAN = regex.compile(r"\p{Han}")
_ORDINAL = regex.compile(r"\d+(st|nd|rd|th|s|am|pm)")
_CLITIC = regex.compile(r"'(s|d|m|ll|re|ve)$")
_ELISION = regex.compile(r"^(\p{L}|qu|[dn]ell|all)'")
_BRITISH = regex.compile(r"(?<=...[iy])s(?=e$|ation$)|(?<=...o)u(?=r$|rite$|ful$|able$)")
_LONE_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")

_NEGATIVE_PREFIXES = {"不", "非", "未", "無"}
_EMPTY_AFFIXES = {"御", "さん", "様", "さ", "ちゃん"}
_LOOSE_SUFFIXES = {"達", "等", "共", "毎", "中", "後", "上", "内", "時", "目", "ら", "君", "氏"}


def read_token(token: str, language: Language) -> Word:
    if "\t" in token:
        return _japanese(*token.split("\t"))
    if SPACED_WORD.fullmatch(token):
        return _spaced(token, language)
    kind = _listed_kind({token}, listed_languages()["zh"], Kind.NEGATES_NEXT) if _HAN.match(token) else Kind.STOP
    return Word(kind, token, token, token)


def _listed_kind(forms: set[str], language: Language, negator: Kind) -> Kind:
    if forms & language.negators:
        return negator
    if forms & language.bridges:
        return Kind.BRIDGE
    return Kind.STOP if forms & language.stop else Kind.WORD


def _spaced(written: str, language: Language) -> Word:
    english = listed_languages()["en"]
    word = written.lower().replace("’", "'")
    if written in {"IT", "US"}:
        return Word(Kind.WORD, written, written, written)
    if word == "no" and language.code == "en":
        return Word(Kind.NEGATES_ADJACENT, word, written, written)
    if word.endswith("n't"):
        return Word(Kind.NEGATES_NEXT, "not", written, written)
    if language.code == "fr" and word.startswith("n'"):
        return Word(Kind.NEGATES_NEXT, "ne", written, written)
    base = written
    if language.code in {"fr", "it", "ca"}:
        word = _ELISION.sub("", word)
        base = written[-len(word) :]
    elif "'" in word:
        word = _CLITIC.sub("", word)
        base = written[: len(word)]
    word = word.replace("-", "")

    if len(base) > 2 and base[:-1].isupper() and base[-1] == "s":  # TAs, PDFs
        word = word[:-1]
    initials = len(word) <= 2 and (language.code == "en" or base[:2].isupper())  # CS is no plural of C
    key = word if initials else language.lemma(word)
    verb_or_adverb = False
    if language.code == "en":
        verb_or_adverb = word.endswith("ly") or (key != word and not word.endswith(("s", "ed", "ing")))  # "kept"
        key = _BRITISH.sub(lambda found: "z" if found[0] == "s" else "", key)
    kind = _listed_kind({word, key}, language, Kind.NEGATES_NEXT if language.code == "en" else Kind.NEGATES_EITHER)
    stray_english = language.code != "en" and len(word) > 2 and word in english.stop | english.bridges
    stray_letter = len(word) == 1 and not base.isupper()  # but R and C are languages
    if kind == Kind.WORD and (stray_english or stray_letter or _ORDINAL.fullmatch(word)):
        kind = Kind.STOP
    return Word(Kind.PREDICATE if kind == Kind.WORD and verb_or_adverb else kind, key, written, base)


def _japanese(written: str, part: str, subpart: str, inflection: str, lemma: str, base: str) -> Word:
    """Return the word that UniDic describes. Its lemma joins 綺麗 and きれい, but is not fit to show (為る)."""
    key = written if subpart == "固有名詞" else lemma.partition("-")[0] or written
    if written == "ナシ":  # UniDic takes it for the pear
        key = "無し"
    kind = _listed_kind({key}, listed_languages()["ja"], Kind.NEGATES_PREVIOUS)
    if part in {"接頭辞", "接尾辞"}:
        kind, key = _affix(part, subpart, key)
    elif kind == Kind.NEGATES_PREVIOUS:
        base = base if key != "ず" else written  # the ん of ません, whose base form is ぬ
        kind = Kind.STOP if inflection.startswith("仮定形") else kind
    elif kind == Kind.WORD:
        kind = _japanese_kind(written, part, subpart)
    if base.endswith("ずる") and "ず" not in written:  # UniDic takes 感じた back to the old 感ずる
        base = base[:-2] + "じる"
    return Word(kind, key, written, base if inflection else written)


def _affix(part: str, subpart: str, key: str) -> tuple[Kind, str]:
    if key in _EMPTY_AFFIXES:
        return (Kind.BOUND_PREFIX if part == "接頭辞" else Kind.BOUND_SUFFIX), ""
    if part == "接頭辞":
        return (Kind.BOUND_PREFIX if key in _NEGATIVE_PREFIXES else Kind.PREFIX), key
    if subpart == "形容詞的":
        return Kind.BOUND_SUFFIX, "難い" if key == "辛い" else key  # づらい says what にくい says
    return (Kind.STOP if key in _LOOSE_SUFFIXES else Kind.SUFFIX), key


def _japanese_kind(written: str, part: str, subpart: str) -> Kind:
    helping_verb = part == "動詞" and subpart == "非自立可能" and _HIRAGANA.fullmatch(written)  # the みる of してみる
    if part in {"助動詞", "副詞"} or subpart == "助動詞語幹" or helping_verb:
        return Kind.BRIDGE
    if part in {"動詞", "形容詞"}:
        return Kind.PREDICATE
    if part in {"名詞", "形状詞"} and subpart != "数詞" and not _LONE_KANA.fullmatch(written):
        return Kind.NOUN
    return Kind.STOP
