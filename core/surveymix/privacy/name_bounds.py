"""Where a name in a spaced script begins and ends, with its titles, initials and particles."""

import re
from collections.abc import Iterator

from surveymix.privacy.neighbours import NEAR, SENTENCE_START, WORD_AFTER, WORD_BEFORE, is_inflected_verb, use_of
from surveymix.privacy.spans import Span
from surveymix.privacy.vocabulary import Vocabulary
from surveymix.reading.columns.lexicon import LETTER, WORD, any_of, key, listed, names, things

LONGEST_NAME = 6  # words, with initials and particles

TITLE = re.compile(rf"(?<!{LETTER})(?:({any_of('titles')})(\. ?| +)|{any_of('loose_titles')} +)(?={LETTER})", re.I)
TITLE_MARK = re.compile(rf"(?:{any_of('titles')}|{any_of('loose_titles')})[. ]")  # quicker than TITLE
NAME_SHAPE = re.compile(r"(?:(?:Ma?c|D[aei]|L[ae]|[ODL]'|[A-Z][a-z])?[^\W\d_][^\WA-Z\d_]+(?:-|\Z))+")
DERIVED = re.compile(
    r"(?:[st]ions?|isms?|ness|ments?|able|ful|olog(?:y|ies)|[a-z]{2}[^mjlqxp]ing|[^aeiou]ed|ally|ics)\Z"
)


def titled_spans(words: Vocabulary, text: str) -> Iterator[Span]:
    """After a title even "Long" is a name. But in "Great prof. Explains well" a sentence ends."""
    if not TITLE_MARK.search(text.lower()):
        return
    for title in TITLE.finditer(text):
        start, word = title.end(), WORD.match(text, title.end())
        while word and _is_link(word[0]) and (follower := WORD_AFTER.match(text, word.end())):
            if word[0].islower() and word[0] in listed("small_words") and not follower[2][0].isupper():
                break
            word = WORD.match(text, follower.start(2))
        if word and _follows_title(words, title, word):
            yield Span(start, whole_name(words, text, *word.span()).stop)


def _follows_title(words: Vocabulary, title: re.Match[str], match: re.Match[str]) -> bool:
    word, text = match[0], match.string
    folded, kind = key(word), words.kind(word)
    if folded in listed("titles") | listed("loose_titles") | listed("person_before") or len(word) < 2:
        return False
    is_short = bool(title[1]) and title[1].lower() not in {"prof", "profs", "professor", "ms", "drs"}
    if title[1] in {"MS", "ms", "MR", "SR"} and not (word.isupper() or kind in {"given", "family"}):
        return False  # "MS Teams"
    if word.isupper() and not title[0].isupper():
        return kind in {"given", "family"} or (kind == "unknown" and len(word) > 4)
    if not word[0].isupper() or word.isupper():
        if kind == "unknown":
            return is_short or not (words.is_misspelt(word) or DERIVED.search(folded) or len(word) < 4)
        if kind in {"given", "family"}:
            return True
        is_subject = use_of(text, *match.span()).as_subject and not is_inflected_verb(folded)
        is_sure = is_short or (title[0][0].isupper() and "." in title[0]) or (is_subject and bool(title[1]))
        return kind != "word" and folded not in listed("verbs") and is_sure
    ends_sentence = title[0][0].islower() and "." in title[0] and not is_short
    if folded in listed("small_words"):
        return folded in names().family and bool(title[1]) and not ends_sentence and len(word) < 3
    if kind == "word":
        is_heading = title[1] in {None, "Professor", "Prof"} and "." not in title[0]
        is_subject = use_of(text, *match.span()).as_subject and not ends_sentence
        return is_short or (not ends_sentence and not is_heading) or (is_subject and bool(title[1]))
    return kind != "surname_or_word" or not ends_sentence or use_of(text, *match.span()).as_subject


def whole_name(words: Vocabulary, text: str, start: int, stop: int) -> Span:
    """Take in the initials, particles and other names on either side."""
    last, reach = text[start:stop], stop
    for _step in range(LONGEST_NAME):
        follower = WORD_AFTER.match(text, reach)
        if not follower or ("." in follower[1] and not (reach > stop and _is_link(text[:reach].split()[-1]))):
            break
        if _continues(words, last, follower[2], linked=reach > stop):
            last, stop = follower[2], follower.end()
        elif not _is_link(follower[2]) or (len(follower[2]) == 1 and follower[2].islower()):
            break
        reach = follower.end()
    first, reach = WORD.match(text, start), start
    is_lower = first is not None and first[0].islower()
    for _step in range(LONGEST_NAME):
        earlier = WORD_BEFORE.search(text, max(reach - NEAR, 0), reach)
        if not earlier or ("." in earlier[0] and len(earlier[1]) > 1):
            break
        word, reach = earlier[1], earlier.start()
        if (len(word) == 1 and word.isupper() and "." in earlier[0]) or _precedes(words, text, earlier, is_lower):
            start = reach
        elif key(word) not in listed("particles"):
            break
    return Span(start, stop)


def _continues(words: Vocabulary, last: str, word: str, linked: bool) -> bool:
    folded, kind = key(word), words.kind(word)
    if len(word) < 2 or folded in listed("small_words") or folded in listed("person_before"):
        return False
    if word.islower():
        is_surname = kind == "surname_or_word" and folded in names().family and not is_inflected_verb(word)
        is_name = kind in {"given", "family"} or (words.kind(last) == "given" and (is_surname or kind == "unknown"))
        return last.islower() and not linked and is_name and not DERIVED.search(word)
    if word.isupper() != last.isupper() and kind in {"word", "unknown"} and len(word) < 5:
        return False  # an acronym
    if kind == "word":
        is_given = words.kind(last) == "given" and not word.isupper() and not is_inflected_verb(folded)
        return words.is_known(word) or (is_given and folded not in things() and folded not in words.form_words)
    return True


def _precedes(words: Vocabulary, text: str, earlier: re.Match[str], is_lower: bool) -> bool:
    word = earlier[1]
    folded, kind = key(word), words.kind(word)
    if folded in listed("titles") | listed("loose_titles") | listed("person_before") or len(word) < 2:
        return False
    if word.islower():
        return is_lower and kind == "given"
    if kind in {"given", "family"} or folded in words.capitalised:
        return True
    if kind == "unknown":
        return bool(NAME_SHAPE.fullmatch(word)) and folded not in words.non_names
    is_inside = not SENTENCE_START.search(text[max(earlier.start() - NEAR, 0) : earlier.start()])
    return kind == "either" or (kind == "surname_or_word" and (is_inside or not words.lower_case.get(folded)))


def _is_link(word: str) -> bool:
    """An initial or a particle, which belongs to a name only if more of the name follows."""
    return len(word.rpartition(".")[2]) == 1 or key(word) in listed("particles")
