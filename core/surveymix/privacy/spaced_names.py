"""People's names in scripts that have capitals and put spaces between words.

A word is judged by the dictionaries, by its neighbours, and by how the rest of the survey uses it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from string import ascii_lowercase

from surveymix.privacy.neighbours import (
    NEAR,
    SENTENCE_START,
    WORD_AFTER,
    WORD_BEFORE,
    Use,
    is_inflected_verb,
    is_title_case,
    use_of,
)
from surveymix.privacy.spans import Span
from surveymix.reading.columns.lexicon import (
    LETTER,
    WORD,
    Kind,
    any_of,
    dictionary,
    is_ordinary,
    key,
    kind_of_word,
    listed,
    names,
    things,
)

MOST_USES = 40  # of one word that are weighed; more would not change the verdict
RARE = 2  # uses in lower case, beyond which a word that no list has is jargon
LONGEST_NAME = 6  # words, with initials and particles
LONGEST_WORD = 10  # letters

NEVER_ALONE = ("particles", "no_names", "titles", "small_words", "products")  # lists of words that are never learnt

TITLE = re.compile(rf"(?<!{LETTER})(?:({any_of('titles')})(\. ?| +)|{any_of('loose_titles')} +)(?={LETTER})", re.I)
PART = re.compile(r"[^\W_][^\W_A-Z]+|[A-Z]+(?![a-z])")
CAPITALISED = re.compile(rf"(?<!{LETTER})(?![a-zß-ÿа-я])(?={LETTER}){WORD.pattern}")
NAME_SHAPE = re.compile(r"(?:(?:Ma?c|D[aei]|L[ae]|[ODL]'|[A-Z][a-z])?[^\W\d_][^\WA-Z\d_]+(?:-|\Z))+")
DERIVED = re.compile(
    r"(?:[st]ions?|isms?|ness|ments?|able|ful|olog(?:y|ies)|[a-z]{2}[^mjlqxp]ing|[^aeiou]ed|ally|ics)\Z"
)


class SpacedNames:
    """The names that a survey uses, and the means to find those and others in any text.

    Parameters
    ----------
    lower_case : mapping of str to int
        How often the answers have each word in lower case.
    languages : tuple of str
        Whose dictionaries tell ordinary words.
    form_words : set of str
        The words of the form's own options, which are no names on their own.
    """

    def __init__(self, lower_case: Mapping[str, int], languages: tuple[str, ...], form_words: set[str]) -> None:
        self._lower_case, self._languages = lower_case, languages
        self._form_words = {word for word in form_words if word not in names().popular or kind_of_word(word) != "given"}
        self._kinds: dict[str, Kind] = {}
        self._everywhere: set[str] = set()  # hidden in any case and place
        self._capitalised: set[str] = set()  # also ordinary words, and so hidden only where they read as names
        self._things: set[str] = set()  # look like names, but the survey uses them otherwise

    def kind(self, word: str) -> Kind:
        if word not in self._kinds:
            self._kinds[word] = kind_of_word(word, self._languages)
        return self._kinds[word]

    def add(self, word: str, uses: int = 0) -> None:
        """Note a word that is known to be a name, and that the answers use as one so many times."""
        folded = key(word)
        if len(folded) < 2 or any(folded in listed(name) for name in NEVER_ALONE):
            return
        is_plain = self.kind(word) in {"given", "family", "unknown"} and len(folded) > 2
        is_mostly_name = uses > self._lower_case.get(folded, 0)
        if is_plain or (is_mostly_name and folded not in self._form_words):
            self._everywhere.add(folded)
        else:
            self._capitalised.add(folded)
        for part in word.split("-") if "-" in word else ():
            self.add(part)

    def learn(self, answers: Iterable[str], titled: Iterable[str]) -> None:
        """Weigh the capitalised words of the answers. `titled` are the answers that may have a title in them."""
        found = Counter(word for text in titled for span in self._titled(text) for word in _words(text, span))
        uses: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
        for text in answers:
            for match in CAPITALISED.finditer(text):
                if self.kind(match[0]) != "word" and len(uses[match[0]]) < MOST_USES:
                    uses[match[0]].append((text, *match.span()))
        for word, places in uses.items():
            if word in found or not word[0].isupper():
                continue
            if self._is_thing(word, [use_of(*place) for place in places]):
                self._things.add(key(word))
            elif self.kind(word) == "unknown" and self._is_unlisted_name(word, places):
                self.add(word)
        for places in uses.values():
            for text, start, stop in places:
                if self._is_name(text, start, stop):
                    found.update(filter(self._is_worth_learning, _words(text, self._whole_name(text, start, stop))))
        for word, count in found.items():
            self.add(word, count if word[0].isupper() else 0)

    def spans(self, text: str) -> Iterator[Span]:
        yield from self._titled(text)
        for match in WORD.finditer(text):
            word = match[0]
            if self.kind(word) != "word" or "-" in word or self._is_known(word):
                if self._is_name(text, *match.span()):
                    yield self._whole_name(text, *match.span())
                elif "-" in word or not word[1:].islower():  # as in "Okafor-style" or "DrOkafor"
                    parts = PART.finditer(text, *match.span())
                    yield from (Span(*part.span()) for part in parts if self._is_name_in_compound(part[0]))

    def _is_worth_learning(self, word: str) -> bool:
        """One doubtful use must not hide a word all over the survey."""
        if self.kind(word) == "unknown" and self._lower_case.get(key(word), 0) > RARE:
            return False
        return word[0].isupper() and not word.isupper() and self.kind(word) != "word" and key(word) not in things()

    def _is_name_in_compound(self, part: str) -> bool:
        return key(part) in self._everywhere or (part.istitle() and len(part) > 3 and self.kind(part) == "given")

    def _is_known(self, word: str) -> bool:
        folded = key(word)
        return folded in self._everywhere or folded in self._capitalised

    def _is_name(self, text: str, start: int, stop: int) -> bool:
        word = text[start:stop]
        folded, kind = key(word), self.kind(word)
        if folded in self._everywhere or (folded.endswith("s") and kind != "word" and self._is_possessive(folded)):
            return True
        if not word[0].isupper():
            return kind in {"given", "family", "unknown", "either"} and self._is_lower_case_name(text, start, stop)
        use, is_known = use_of(text, start, stop), folded in self._capitalised
        if (use.names_thing and not self._is_before_surname(text, stop)) or (
            word.isupper() and (len(word) < 4 or kind == "either") and not use.as_person
        ):
            return False
        if self._begins_full_name(text, start, stop):
            return True
        if folded in self._form_words or folded in self._things:
            return use.as_person and (is_known or kind == "given") and not use.as_thing
        if kind == "given":
            return not word.isupper() or use.as_person or folded in names().popular
        if kind == "family":
            return not word.isupper() or use.as_person
        if kind == "unknown":
            return use.as_person and use.as_thing < 1 and bool(NAME_SHAPE.fullmatch(word))
        if use.as_thing >= 1 or (kind == "word" and not is_known):
            return False
        if not is_known and (word.isupper() or kind == "surname_or_word" or folded in things()):
            is_given = kind == "either" or (
                folded in names().given and folded not in things() and not use.starts_sentence
            )
            is_subject = use.as_subject and is_given and not word.isupper() and not is_title_case(text, start, stop)
            return is_subject or (use.as_person and not use.starts_sentence)
        if use.starts_sentence:
            return use.as_person or use.as_subject or (use.is_alone and is_known)
        return use.as_person or use.as_subject or not is_title_case(text, start, stop)

    def _is_before_surname(self, text: str, stop: int) -> bool:
        """As in "Emma Hall", who is no building if the class list has her."""
        follower = WORD_AFTER.match(text, stop)
        return follower is not None and self._is_known(follower[2])

    def _is_possessive(self, folded: str) -> bool:
        """Without its apostrophe, as in "Okafors lectures"."""
        return len(folded) > 4 and folded[:-1] in self._everywhere and not is_ordinary(folded, self._languages)

    def _is_lower_case_name(self, text: str, start: int, stop: int) -> bool:
        word = text[start:stop]
        folded, kind = key(word), self.kind(word)
        if len(word) < 3 or folded in self._form_words or folded in self._things or folded in things():
            return False
        use = use_of(text, start, stop)
        if kind == "given" and folded in names().popular and self._languages == ("en",) and use.as_thing < 1:
            return True
        if kind == "either":
            return False
        if kind == "unknown":
            is_rare = self._lower_case.get(folded, 0) <= RARE and word.islower() and len(word) > 3
            return use.as_person and not use.as_thing and is_rare and not self._is_misspelt(word)
        is_plain = len(word) > 3 and not is_ordinary(word, self._languages) and not self._is_misspelt(word)
        return not use.as_thing and (use.as_person or (is_plain and (use.as_subject or kind == "given")))

    def _is_thing(self, word: str, uses: list[Use]) -> bool:
        """Whether the survey says "on Gradescope" and "the Kalman filter" rather than "Okafor explained"."""
        as_thing = sum(max(use.as_thing, use.names_thing) for use in uses)
        as_person = sum(use.as_person for use in uses)
        least = 1 if self.kind(word) == "unknown" else 2
        share = 0.5 if key(word) in names().popular else 0.25
        return as_thing >= max(least, share * len(uses), 3 * as_person)

    def _is_unlisted_name(self, word: str, places: list[tuple[str, int, int]]) -> bool:
        """A capitalised word that no dictionary has is a name, unless something says otherwise."""
        if not NAME_SHAPE.fullmatch(word) or DERIVED.search(word) or key(word) in self._form_words or len(word) < 3:
            return False
        if "de" in self._languages or not dictionary(self._languages[-1]):
            return False  # the capital or the absence from the dictionary says nothing
        if len(self._languages) > 1 and (len(word) > LONGEST_WORD or "-" in word):
            return False  # other languages make compounds freely
        uses = [use_of(*place) for place in places]
        if self._lower_case.get(key(word), 0) >= len(uses) or re.search(r"(.)\1\1", word):
            return False
        if not all(use.starts_sentence for use in uses):
            return True
        if any(use.as_subject for use in uses) and len(word) < 7:
            return True
        return not (self._is_misspelt(word) or self._is_run_together(word))

    def _is_run_together(self, word: str) -> bool:
        halves = ((word[:cut].lower(), word[cut:]) for cut in range(2, len(word) - 2))
        return any(all(self._lower_case.get(half) for half in pair) for pair in halves)

    def _is_misspelt(self, word: str) -> bool:
        """Whether one slip of the fingers makes it of an ordinary word."""
        lower = word.lower()
        cuts = [(lower[:cut], lower[cut:]) for cut in range(1, len(lower) + 1)]
        near = [head + tail[1:] for head, tail in cuts] + [head + tail[1::-1] + tail[2:] for head, tail in cuts]
        near += [head + letter + tail[skip:] for head, tail in cuts for letter in ascii_lowercase for skip in (0, 1)]
        if len(lower) < 7:  # a short name is one slip from some word or other
            return any(self._lower_case.get(other) and is_ordinary(other, self._languages) for other in near)
        return any(is_ordinary(other, self._languages) for other in near)

    def _begins_full_name(self, text: str, start: int, stop: int) -> bool:
        """Two doubtful words can make a sure name: "Grace Young", "Park Ji-sung", "J. Whitcombe"."""
        word, follower = text[start:stop], WORD_AFTER.match(text, stop)
        kind = self.kind(word)
        if kind in {"unknown", "family"} and re.search(r"(?<![\w.])[A-Z]\. ?\Z", text[max(start - 4, 0) : start]):
            return True
        if not follower or follower[1] != " " or not follower[2][0].isupper() or key(word) in self._form_words:
            return False
        other = self.kind(follower[2])
        if self._is_known(word) and self._is_known(follower[2]):
            return True
        if kind == "either" and key(word) not in things():
            is_question = use_of(text, start, stop).starts_sentence and other in {"unknown", "surname_or_word"}
            return other != "word" and not (is_question and re.compile(r"[^.!]*\?").match(text, stop))
        return kind == "unknown" and other in {"given", "family"} and bool(NAME_SHAPE.fullmatch(word))

    def _titled(self, text: str) -> Iterator[Span]:
        """After a title even "Long" is a name. But in "Great prof. Explains well" a sentence ends."""
        for title in TITLE.finditer(text):
            start, word = title.end(), WORD.match(text, title.end())
            while word and _is_link(word[0]) and (follower := WORD_AFTER.match(text, word.end())):
                if word[0].islower() and word[0] in listed("small_words") and not follower[2][0].isupper():
                    break
                word = WORD.match(text, follower.start(2))
            if word and self._follows_title(title, word):
                yield Span(start, self._whole_name(text, *word.span()).stop)

    def _follows_title(self, title: re.Match[str], match: re.Match[str]) -> bool:
        word, text = match[0], match.string
        folded, kind = key(word), self.kind(word)
        if folded in listed("titles") | listed("loose_titles") | listed("person_before") or len(word) < 2:
            return False
        is_short = bool(title[1]) and title[1].lower() not in {"prof", "profs", "professor", "ms", "drs"}
        if title[1] in {"MS", "ms", "MR", "SR"} and not (word.isupper() or kind in {"given", "family"}):
            return False  # "MS Teams"
        if word.isupper() and not title[0].isupper():
            return kind in {"given", "family"} or (kind == "unknown" and len(word) > 4)
        if not word[0].isupper() or word.isupper():
            if kind == "unknown":
                return is_short or not (self._is_misspelt(word) or DERIVED.search(folded) or len(word) < 4)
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

    def _whole_name(self, text: str, start: int, stop: int) -> Span:
        """Take in the initials, particles and other names on either side."""
        last, reach = text[start:stop], stop
        for _step in range(LONGEST_NAME):
            follower = WORD_AFTER.match(text, reach)
            if not follower or ("." in follower[1] and not (reach > stop and _is_link(text[:reach].split()[-1]))):
                break
            if self._continues(last, follower[2], linked=reach > stop):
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
            if (len(word) == 1 and word.isupper() and "." in earlier[0]) or self._precedes(text, earlier, is_lower):
                start = reach
            elif key(word) not in listed("particles"):
                break
        return Span(start, stop)

    def _continues(self, last: str, word: str, linked: bool) -> bool:
        folded, kind = key(word), self.kind(word)
        if len(word) < 2 or folded in listed("small_words") or folded in listed("person_before"):
            return False
        if word.islower():
            is_surname = kind == "surname_or_word" and folded in names().family and not is_inflected_verb(word)
            is_name = kind in {"given", "family"} or (self.kind(last) == "given" and (is_surname or kind == "unknown"))
            return last.islower() and not linked and is_name and not DERIVED.search(word)
        if word.isupper() != last.isupper() and kind in {"word", "unknown"} and len(word) < 5:
            return False  # an acronym
        if kind == "word":
            is_given = self.kind(last) == "given" and not word.isupper() and not is_inflected_verb(folded)
            return self._is_known(word) or (is_given and folded not in things() and folded not in self._form_words)
        return True

    def _precedes(self, text: str, earlier: re.Match[str], is_lower: bool) -> bool:
        word = earlier[1]
        folded, kind = key(word), self.kind(word)
        if folded in listed("titles") | listed("loose_titles") | listed("person_before") or len(word) < 2:
            return False
        if word.islower():
            return is_lower and kind == "given"
        if kind in {"given", "family"} or folded in self._capitalised:
            return True
        if kind == "unknown":
            return bool(NAME_SHAPE.fullmatch(word)) and folded not in self._things
        is_inside = not SENTENCE_START.search(text[max(earlier.start() - NEAR, 0) : earlier.start()])
        return kind == "either" or (kind == "surname_or_word" and (is_inside or not self._lower_case.get(folded)))


def _words(text: str, span: Span) -> list[str]:
    return WORD.findall(text, span.start, span.stop)


def _is_link(word: str) -> bool:
    """An initial or a particle, which belongs to a name only if more of the name follows."""
    return len(word.rpartition(".")[2]) == 1 or key(word) in listed("particles")
