"""People's names in scripts that have capitals and put spaces between words.

A word is judged by the dictionaries, by its neighbours, and by how the rest of the survey uses it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from surveymix.privacy.misspellings import is_run_together
from surveymix.privacy.name_bounds import DERIVED, NAME_SHAPE, titled_spans, whole_name
from surveymix.privacy.neighbours import WORD_AFTER, Use, is_title_case, use_of
from surveymix.privacy.own_wording import own_words
from surveymix.privacy.spans import Span
from surveymix.privacy.vocabulary import Vocabulary
from surveymix.reading.columns.lexicon import LETTER, WORD, dictionary, is_ordinary, key, names, things

MOST_USES = 40  # of one word that are weighed; more would not change the verdict
RARE = 2  # uses in lower case, beyond which a word that no list has is jargon
LONGEST_WORD = 10  # letters


PART = re.compile(r"[^\W_][^\W_A-Z]+|[A-Z]+(?![a-z])")
CAPITALISED = re.compile(rf"(?<!{LETTER})(?![a-zß-ÿа-я])(?={LETTER}){WORD.pattern}")
# The same for ASCII text, and several times quicker.
PLAIN_CAPITALISED = re.compile(r"[A-Z](?<![A-Za-z].)[A-Za-z]*(?:(?:-|'(?![sS]\b|(?:ll|d|ve|re)\b))[A-Za-z]+)*")


def learn_names(words: Vocabulary, answers: Iterable[str], titled: Iterable[str]) -> None:
    """Weigh the capitalised words of the answers. `titled` are the answers that may have a title in them."""
    found = Counter(word for text in titled for span in titled_spans(words, text) for word in _words_in(text, span))
    uses: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for text in answers:
        for match in (PLAIN_CAPITALISED if text.isascii() else CAPITALISED).finditer(text):
            if words.kind(match[0]) != "word" and len(uses[match[0]]) < MOST_USES:
                uses[match[0]].append((text, *match.span()))
    for word, places in uses.items():
        if word in found or not word[0].isupper():
            continue
        if _is_thing(words, word, [use_of(*place) for place in places]):
            words.non_names.add(key(word))
        elif _is_unlisted_name(words, word, places) or _is_surname(words, word, places):
            words.add(word)
    for places in uses.values():
        for text, start, stop in places:
            if _is_name(words, text, start, stop):
                parts = _words_in(text, whole_name(words, text, start, stop))
                found.update(part for part in parts if _is_worth_learning(words, part))
    for word, count in found.items():
        words.add(word, count if word[0].isupper() else 0)


def name_spans(words: Vocabulary, text: str) -> Iterator[Span]:
    """Find the names in any text: those that the survey uses, and those that the text itself gives away."""
    yield from titled_spans(words, text)
    for stretch in _doubtful_stretches(words, text):
        for match in WORD.finditer(text, *stretch):
            word = match[0]
            if _is_doubtful(words, word) and _is_name(words, text, *match.span()):
                yield whole_name(words, text, *match.span())
            elif "-" in word or not word[1:].islower():  # as in "Okafor-style" or "DrOkafor"
                parts = PART.finditer(text, *match.span())
                yield from (Span(*part.span()) for part in parts if _is_name_in_compound(words, part[0]))


def _doubtful_stretches(words: Vocabulary, text: str) -> Iterator[tuple[int, int]]:
    """The stretches between spaces that may hold a name. Most are soon known not to, and cost nothing more."""
    for stretch in set(text.split()) - words.plain:
        if not any(_is_doubtful(words, word) for word in WORD.findall(stretch)):
            words.plain.add(stretch)
            continue
        start = text.find(stretch)
        while start >= 0:
            stop = start + len(stretch)
            if not text[max(start - 1, 0) : start].strip() and not text[stop : stop + 1].strip():
                yield start, stop
            start = text.find(stretch, stop)


def _is_doubtful(words: Vocabulary, word: str) -> bool:
    return words.kind(word) != "word" or "-" in word or words.is_known(word)


def _is_worth_learning(words: Vocabulary, word: str) -> bool:
    """One doubtful use must not hide a word all over the survey."""
    if words.kind(word) == "unknown" and words.lower_case.get(key(word), 0) > RARE:
        return False
    return word[0].isupper() and not word.isupper() and words.kind(word) != "word" and key(word) not in things()


def _is_name_in_compound(words: Vocabulary, part: str) -> bool:
    return key(part) in words.everywhere or (part.istitle() and len(part) > 3 and words.kind(part) == "given")


def _is_name(words: Vocabulary, text: str, start: int, stop: int) -> bool:
    word = text[start:stop]
    folded, kind = key(word), words.kind(word)
    if folded in words.everywhere or (folded.endswith("s") and kind != "word" and _is_possessive(words, folded)):
        return True
    if not word[0].isupper():
        return kind in {"given", "family", "unknown", "either"} and _is_lower_case_name(words, text, start, stop)
    use, is_known = use_of(text, start, stop), folded in words.capitalised
    if use.names_thing and not _is_before_surname(words, text, stop):
        return False
    if word.isupper() and (len(word) < 4 or kind == "either") and not use.as_person:
        return False  # an acronym, or emphasis
    if _begins_full_name(words, text, start, stop):
        return True
    if folded in words.form_words or folded in words.non_names:
        return use.as_person and (is_known or kind == "given") and not use.as_thing
    if kind == "given":
        return not word.isupper() or use.as_person or folded in names().popular
    if kind == "family":
        return not word.isupper() or use.as_person
    if kind == "unknown":
        return use.as_person and use.as_thing < 1 and bool(NAME_SHAPE.fullmatch(word))
    return (kind != "word" or is_known) and use.as_thing < 1 and _is_word_used_as_name(words, text, start, stop, use)


def _is_word_used_as_name(words: Vocabulary, text: str, start: int, stop: int, use: Use) -> bool:
    """Tell "Will helped" from "Will you help?", and "with Grace" from "Grace Period"."""
    word = text[start:stop]
    folded, kind = key(word), words.kind(word)
    is_known = folded in words.capitalised
    if not is_known and (word.isupper() or kind == "surname_or_word" or folded in things()):
        is_given = kind == "either" or (folded in names().given and folded not in things() and not use.starts_sentence)
        is_subject = use.as_subject and is_given and not word.isupper() and not is_title_case(text, start, stop)
        return is_subject or (use.as_person and not use.starts_sentence)
    if use.starts_sentence:
        return use.as_person or use.as_subject or (use.is_alone and (is_known or text.endswith(("-", "- "), 0, start)))
    return use.as_person or use.as_subject or not is_title_case(text, start, stop)


def _is_before_surname(words: Vocabulary, text: str, stop: int) -> bool:
    """As in "Emma Hall", who is no building if the class list has her."""
    follower = WORD_AFTER.match(text, stop)
    return follower is not None and words.is_known(follower[2])


def _is_possessive(words: Vocabulary, folded: str) -> bool:
    """Without its apostrophe, as in "Okafors lectures"."""
    return len(folded) > 4 and folded[:-1] in words.everywhere and not is_ordinary(folded, words.languages)


def _is_lower_case_name(words: Vocabulary, text: str, start: int, stop: int) -> bool:
    word = text[start:stop]
    folded, kind = key(word), words.kind(word)
    if len(word) < 3 or folded in words.form_words or folded in words.non_names or folded in things():
        return False
    use = use_of(text, start, stop)
    if kind == "given" and folded in names().popular and words.languages == ("en",) and use.as_thing < 1:
        return True
    if kind == "either":
        return False
    if kind == "unknown":
        is_rare = words.lower_case.get(folded, 0) <= RARE and word.islower() and len(word) > 3
        return use.as_person and not use.as_thing and is_rare and not words.is_misspelt(word)
    is_plain = len(word) > 3 and not is_ordinary(word, words.languages) and not words.is_misspelt(word)
    return not use.as_thing and (use.as_person or (is_plain and (use.as_subject or kind == "given")))


def _is_thing(words: Vocabulary, word: str, uses: list[Use]) -> bool:
    """Whether the survey says "on Gradescope" and "the Kalman filter" rather than "Okafor explained"."""
    as_thing = sum(max(use.as_thing, use.names_thing) for use in uses)
    as_person = sum(use.as_person for use in uses)
    least = 1 if words.kind(word) == "unknown" else 2
    share = 0.5 if key(word) in names().popular else 0.25
    return as_thing >= max(least, share * len(uses), 3 * as_person)


def _is_unlisted_name(words: Vocabulary, word: str, places: list[tuple[str, int, int]]) -> bool:
    """A capitalised word that no dictionary has is a name, unless something says otherwise."""
    if words.kind(word) != "unknown" or key(word) in words.form_words:
        return False
    if len(word) < 3 or not NAME_SHAPE.fullmatch(word) or DERIVED.search(word):
        return False
    if "de" in words.languages or not dictionary(words.languages[-1]):
        return False  # the capital or the absence from the dictionary says nothing
    if len(words.languages) > 1 and (len(word) > LONGEST_WORD or "-" in word):
        return False  # other languages make compounds freely
    uses = [use_of(*place) for place in places]
    if words.lower_case.get(key(word), 0) >= len(uses) or re.search(r"(.)\1\1", word):
        return False
    if not all(use.starts_sentence for use in uses):
        return True
    if any(use.as_subject for use in uses) and len(word) < 7:
        return True
    return not (words.is_misspelt(word) or is_run_together(word, words.lower_case))


def _is_surname(words: Vocabulary, word: str, places: list[tuple[str, int, int]]) -> bool:
    """A listed surname that is also a word, but that the answers only ever write with a capital."""
    folded = key(word)
    is_used_as_word = folded in words.lower_case or folded in words.form_words or folded in own_words()
    if is_used_as_word or word.isupper() or words.kind(word) != "surname_or_word" or folded not in names().family:
        return False
    uses = ((use_of(*place), is_title_case(*place)) for place in places)
    return any(not (use.starts_sentence or use.as_thing or is_heading) for use, is_heading in uses)


def _begins_full_name(words: Vocabulary, text: str, start: int, stop: int) -> bool:
    """Two doubtful words can make a sure name: "Grace Young", "Park Ji-sung", "J. Whitcombe"."""
    word, follower = text[start:stop], WORD_AFTER.match(text, stop)
    kind = words.kind(word)
    if kind in {"unknown", "family"} and re.search(r"(?<![\w.])[A-Z]\. ?\Z", text[max(start - 4, 0) : start]):
        return True
    if not follower or follower[1] != " " or not follower[2][0].isupper() or key(word) in words.form_words:
        return False
    other = words.kind(follower[2])
    if words.is_known(word) and words.is_known(follower[2]):
        return True
    if kind == "either" and key(word) not in things():
        is_question = use_of(text, start, stop).starts_sentence and other in {"unknown", "surname_or_word"}
        return other != "word" and not (is_question and re.compile(r"[^.!]*\?").match(text, stop))
    return kind == "unknown" and other in {"given", "family"} and bool(NAME_SHAPE.fullmatch(word))


def _words_in(text: str, span: Span) -> list[str]:
    return WORD.findall(text, span.start, span.stop)
