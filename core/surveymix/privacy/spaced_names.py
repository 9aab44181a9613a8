"""People's names in scripts that have capitals and put spaces between words.

Each use of a word gets points: for what the dictionaries say of it, for how it is written, for its neighbours, and for
how the rest of the survey uses it. With enough points it is a name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from string import ascii_lowercase

from surveymix.privacy.neighbours import NEAR, WORD_AFTER, WORD_BEFORE, Use, is_in_heading, use_of
from surveymix.privacy.own_wording import own_words
from surveymix.privacy.spans import Span
from surveymix.reading.columns import lexicon
from surveymix.reading.columns.lexicon import LETTER, WORD, any_of, key, listed, names, things

ENOUGH, NEVER = 3, -9
# By kind of word: in lower case, with a capital that a sentence or a heading explains, with one that nothing does, and
# all in capitals.
POINTS = {
    "given": (2, 4, 4, 3),
    "family": (2, 4, 4, 3),
    "unknown": (1, 3, 4, 2),
    "either": (NEVER, 2, 3, 1),
    "surname_or_word": (NEVER, 1, 1.5, 0),
    "word": (NEVER, NEVER, NEVER, NEVER),
}
FOR_PERSON, FOR_FULL_NAME = 2, 2.5
MOST_USES = 40  # of one word that are weighed; more would not change the outcome
RARE = 2  # uses in lower case, beyond which a word that no list has is jargon
LONGEST_NAME, LONG_WORD = 6, 7  # in words; in letters, below which a name is one typo from some word or other

TITLE = re.compile(rf"(?<!{LETTER})(?:({any_of('titles')})(?:\. ?| +)|{any_of('loose_titles')} +)(?={LETTER})", re.I)
TITLE_WORDS = listed("titles") | listed("loose_titles")
NOUN_TITLES = {"prof", "profs", "professor", "drs", "ms", "sr"}
NO_NAMES = TITLE_WORDS | listed("small_words") | listed("person_before") | listed("no_names") | listed("abbreviations")
INITIALS = re.compile(r"[A-Z](?<![\w.'/-].)(?:\.(?: ?[A-Z]\.?){1,2}|[A-Z])(?![\w'/+-]|\.\w)", re.ASCII)
NAME_SHAPE = re.compile(r"(?:(?:Ma?c|D[aei]|L[ae]|[ODL]'|[A-Z][a-z])?[^\W\d_][^\WA-Z\d_]+(?:-|\Z))+")
NO_NAME_SHAPE = re.compile(
    r"(.)\1\1"  # drawn out, derived from another word, or without a vowel
    r"|(?:[st]ions?|isms?|ness|ments?|able|ful|olog(?:y|ies)|..[^mjlqxp]ing|[^aeiou]ed|ally|ics|^[^aeiouy]*)\Z"
)
PART = re.compile(r"[^\W_][^\W_A-Z]+|[A-Z]+(?![a-z])")


class SpacedNames:
    """The names that a survey uses, and the means to find those and others in any text.

    Parameters
    ----------
    counts : mapping of str to int
        How often the answers have each word, in the case that it is written in.
    languages : tuple of str
        Whose dictionaries tell ordinary words.
    form_options : set of str
        The form's own options. Their words are no names, unless they are plainly so, as in "Priya's group".
    """

    def __init__(self, counts: Mapping[str, int], languages: tuple[str, ...], form_options: set[str]) -> None:
        self._counts, self._languages = counts, languages
        self.kind = cache(lambda word: lexicon.kind_of_word(word, languages))
        self._is_misspelt = cache(lambda word: _is_misspelt(word, counts, languages))
        self._non_names = {  # look like names, but the survey uses them otherwise
            key(word)
            for option in form_options
            for word in WORD.findall(option)
            if self.kind(word) not in {"given", "family"} or (word == option and key(word) not in names().popular)
        }
        self.mostly_names: set[str] = set()  # used more often as names than as ordinary words
        self._everywhere: set[str] = set()  # hidden in any case and place
        self._known: set[str] = set()  # those, and ordinary words that are hidden only where they read as names
        self._plain: set[str] = set()  # stretches between spaces with no word that could be a name

    def add(self, word: str, uses: int = 0) -> None:
        """Note a word that is known to be a name, and that the answers use as one so many times."""
        folded = key(word)
        if len(folded) < 2 or folded in NO_NAMES or folded in listed("particles") or folded in listed("products"):
            return
        self._plain.clear()
        self._known.add(folded)
        if uses > self._counts.get(folded, 0) and folded not in self._non_names:
            self.mostly_names.add(folded)
        is_no_word = self.kind(word) in {"given", "family", "unknown"} and len(folded) > 2
        if is_no_word or (folded in self.mostly_names and folded not in own_words()):
            self._everywhere.add(folded)
        for part in word.split("-") if "-" in word else ():
            self.add(part)

    def learn(self, texts: Iterable[str]) -> None:
        """Weigh all the uses of each capitalised word, so that one telling sentence settles the others."""
        titled, uses = Counter[str](), defaultdict[str, list[tuple[str, int, int]]](list)
        for text in texts:
            for match in self._candidates(text):
                if name := self._after_title(text, match.start()):
                    titled.update(WORD.findall(text, name.start, name.stop))
                elif match[0][0].isupper() and len(uses[match[0]]) < MOST_USES:
                    uses[match[0]].append((text, *match.span()))
        for word, places in uses.items():
            own = [use_of(*place) for place in places]
            as_thing, as_person = sum(min(use.as_thing, 1) for use in own), sum(use.as_person for use in own)
            least, share = 1 if self.kind(word) == "unknown" else 2, 0.5 if key(word) in names().popular else 0.25
            if word not in titled and as_thing >= max(least, share * len(own), 3 * as_person):
                self._non_names.add(key(word))  # "on Gradescope", "the Kalman filter"
        found = Counter[str]()
        for text, start, stop in chain.from_iterable(uses.values()):
            if self._is_name(text, start, stop):
                found.update(WORD.findall(text, *self._whole_name(text, start, stop)[:2]))
        for word, count in found.items():
            # One doubtful use must not hide a word all over the survey.
            is_word = self.kind(word) == "word" or key(word) in things() or word.islower() or word.isupper()
            if not is_word and (self.kind(word) != "unknown" or self._counts.get(key(word), 0) <= RARE):
                self.add(word, count)
        for word, count in titled.items():
            self.add(word, count if word[0].isupper() else 0)

    def spans(self, text: str) -> Iterator[Span]:
        for match in INITIALS.finditer(text):
            use, letters = use_of(text, *match.span()), re.sub(r"\W", "", match[0]).lower()
            if use.as_person and not use.as_thing and letters not in NO_NAMES:
                yield Span(*match.span())
        for match in self._candidates(text):
            if name := self._after_title(text, match.start()):
                yield name
            elif self._is_name(text, *match.span()):
                yield self._whole_name(text, *match.span())
            elif "-" in match[0] or not match[0][1:].islower():  # as in "Okafor-style" or "DrOkafor"
                for part in PART.finditer(text, *match.span()):
                    is_given = part[0].istitle() and 3 < len(part[0]) < len(match[0]) and self.kind(part[0]) == "given"
                    if is_given or key(part[0]) in self._everywhere:
                        yield Span(*part.span())

    def _candidates(self, text: str) -> Iterator[re.Match[str]]:
        """Yield the words that may be names or titles. Most stretches between spaces are soon known to hold none."""
        for stretch in sorted(set(text.split()) - self._plain):
            if not any(map(self._is_candidate, WORD.findall(stretch))):
                self._plain.add(stretch)
                continue
            start = -1
            while (start := text.find(stretch, start + 1)) >= 0:
                stop = start + len(stretch)
                if not text[max(start - 1, 0) : start].strip() and not text[stop : stop + 1].strip():
                    yield from (match for match in WORD.finditer(text, start, stop) if self._is_candidate(match[0]))

    def _is_candidate(self, word: str) -> bool:
        is_noted = key(word) in self._known or key(word) in TITLE_WORDS
        return is_noted or "-" in word or POINTS[self.kind(word)][word[0].isupper()] > NEVER

    def _is_name(self, text: str, start: int, stop: int) -> bool:
        word, use = text[start:stop], use_of(text, start, stop)
        folded = key(word)
        stem = folded.removesuffix("s") if len(word) > 4 and self.kind(word) != "word" else folded  # "Okafors notes"
        if folded in self._everywhere or stem in self._everywhere:
            return True
        if word.islower() and self.kind(word) == "unknown" and not use.as_person:
            return False  # spares the search for a typo
        points = self._word_points(word, use.starts_sentence or is_in_heading(text, start, stop))
        points += FOR_PERSON * use.as_person + (0 if use.as_person else use.as_subject)
        points += FOR_FULL_NAME * self._begins_full_name(text, start, stop, use) - 3 * (folded in self._non_names)
        is_listed = self.kind(word) in {"given", "family"}  # "the Johnson twins"
        return points - (int(use.as_thing) if is_listed else 2 * use.as_thing) >= ENOUGH

    def _word_points(self, word: str, is_explained: bool) -> float:
        """Return a word's points without its neighbours. `is_explained` says that any word there has a capital."""
        folded, kind = key(word), self.kind(word)
        if folded in self._known and kind in {"word", "surname_or_word"}:
            kind = "either"
        writing = 0 if not word[0].isupper() else 3 if word.isupper() else 1 if is_explained else 2
        points, in_lower_case = POINTS[kind][writing], self._counts.get(folded, 0)
        if points == NEVER or (folded in things() and writing == 0):
            return NEVER
        if folded in things() and folded not in self._known:
            return min(points, 1)  # "May", "Jordan"
        if kind == "unknown":
            return points - self._penalty(word, is_explained)
        if writing == 0 and folded in names().popular:
            return points + (self._languages == ("en",)) if len(word) > 2 else 0
        if writing == 0 or (writing == 3 and folded not in names().popular):
            return points - (len(word) < 5) - (writing == 0 and self._is_misspelt(word))
        if kind != "surname_or_word":
            return points
        is_word_here = in_lower_case > 0 or folded in own_words()
        if folded in listed("everyday_surnames") or (writing == 2 and folded in names().family and not is_word_here):
            return points + (1.5 if writing == 2 and not in_lower_case else 1)
        return points + (-0.5 if is_word_here else 0.5 if writing == 2 and folded in names().given else 0)

    def _penalty(self, word: str, is_explained: bool) -> float:
        """Return the points to take from a word that no dictionary has: it may be jargon, a typo or an acronym."""
        folded = key(word)
        is_name_shaped = word.isupper() or word.islower() or NAME_SHAPE.fullmatch(word)
        if len(word) < 3 + (not word.istitle()) or not is_name_shaped or NO_NAME_SHAPE.search(folded):
            return -NEVER
        if self._counts.get(folded, 0) > (RARE if word.islower() else self._counts.get(word, 1) - 1):
            return 2.5
        if word.isupper() and (re.search("[^aeiouy]{4}", folded) or self._is_misspelt(word)):
            return 1.5
        if word.isupper():
            return 0.5 if len(word) < 5 else -(len(word) > 5)  # a long word that can be pronounced is no acronym
        # German gives every noun a capital, and most languages make compounds freely.
        language = self._languages[-1]
        if (
            language == "de"
            or not lexicon.dictionary(language)
            or (language != "en" and (len(word) > 10 or "-" in word))
        ):
            return 2
        return (1 if len(word) < LONG_WORD else 2) * ((is_explained or word.islower()) and self._is_misspelt(word))

    def _begins_full_name(self, text: str, start: int, stop: int, use: Use) -> bool:
        """Return whether two doubtful words make a sure name: "Grace Young", "Park Ji-sung", "J. Banks"."""
        word, follower = text[start:stop], WORD_AFTER.match(text, stop)
        if self.kind(word) != "either" and re.search(r"(?<![\w.])[A-Z]\. \Z", text[max(start - 4, 0) : start]):
            return True
        if not (follower and follower[1] == " " and word[0].isupper() and follower[2][0].isupper()):
            return False
        kind, other = self.kind(word), self.kind(follower[2])
        if {key(word), key(follower[2])} <= self._known:
            return True
        if kind == "either" and key(word) not in things() and not (word.isupper() and other == "surname_or_word"):
            return other != "word" and not (use.starts_sentence and re.compile(r"[^.!]*\?").match(text, stop))
        return kind in {"unknown", "given", "family"} and other in {"given", "family"}

    def _after_title(self, text: str, start: int) -> Span | None:
        """Return the name that follows, if a title starts here. After "Dr", even "Long" is one."""
        if not (title := TITLE.match(text, start)) or not (first := WORD.match(text, title.end())):
            return None
        match = first
        while _is_link(match[0]) and (follower := WORD_AFTER.match(text, match.end())):
            match = WORD.match(text, follower.start(2)) or match
        word, kind = match[0], self.kind(match[0])
        # "Dr" and "Mrs" stand only before names. "Professor" is also a noun, and "MS" an acronym.
        is_sure = title[0] in {"Prof. ", "Ms. ", "Ms "} or key(title[1] or "prof") not in NOUN_TITLES
        if word[0].isupper() and not word.isupper():
            is_cut = title[0].islower() and "." in title[0]  # "Great prof. Explains well"
            is_subject = bool(title[1]) and title[1] != "MS" and use_of(text, *match.span()).as_subject > 0
            is_name = is_sure or (kind not in {"word", "surname_or_word"} if is_cut else kind != "word" or is_subject)
        elif kind == "unknown":
            is_name = is_sure or self._penalty(word.lower(), is_explained=True) < 1
        else:
            is_surname = key(word) in listed("everyday_surnames") or kind in {"given", "family"}
            is_name = is_surname or (is_sure and kind != "word" and key(word) not in listed("verbs"))
        if is_name and len(word) > 1 and (key(word) not in NO_NAMES or word in {"He", "Ma", "Do", "So"}):
            return Span(title.end(), self._whole_name(text, *match.span()).stop)
        is_initial = title[1] and re.fullmatch("[B-HJ-Z][A-Z]?", first[0]) and key(first[0]) not in NO_NAMES
        return Span(*first.span()) if is_initial else None

    def _whole_name(self, text: str, start: int, stop: int) -> Span:
        """Take in the initials, particles and other names on either side."""
        first = last = text[start:stop]
        reach = stop
        for _step in range(LONGEST_NAME):
            follower = WORD_AFTER.match(text, reach)
            if not follower or ("." in follower[1] and reach == stop):
                break
            word, reach = follower[2], follower.end()
            is_initial = re.fullmatch("[B-HJ-Z]", word) and text[reach : reach + 1] in {"", "."}
            if self._joins(last, word, is_after=True) or (is_initial and not text[reach + 1 :].strip()):
                last, stop = word, reach
            elif not _is_link(word):
                break
        reach = start
        for _step in range(LONGEST_NAME):
            earlier = WORD_BEFORE.search(text, max(reach - NEAR, 0), reach)
            if not earlier or ("." in earlier[2] and not (len(earlier[1]) == 1 and earlier[1].isupper())):
                break
            reach = earlier.start()
            if "." in earlier[2] or self._joins(first, earlier[1], is_after=False):
                start = reach
            elif key(earlier[1]) not in listed("particles"):
                break
        return Span(start, stop)

    def _joins(self, name: str, word: str, is_after: bool) -> bool:
        """Return whether the word beside a name is part of it."""
        folded, kind = key(word), self.kind(word)
        if len(word) < 2 or folded in NO_NAMES or word.islower() != name.islower():
            return False
        if kind in {"given", "family"} or (folded in self._known and not word.islower()):
            return True
        follows_given = is_after and self.kind(name) in {"given", "either"}
        if kind == "unknown":
            is_acronym = word.isupper() and not name.isupper() and len(word) < 5
            is_other = not follows_given and (word.islower() or folded in self._non_names)
            return not (is_acronym or is_other or NO_NAME_SHAPE.search(folded))
        if word.islower() or word.isupper():
            return follows_given and folded in (names().family if word.isupper() else listed("everyday_surnames"))
        if kind == "word":
            return follows_given and folded not in things() and not folded.endswith(("s", "ed"))
        return is_after or kind == "either" or not self._counts.get(folded)


def _is_link(word: str) -> bool:
    """Return True for an initial or a particle, which belongs to a name only if more of the name follows."""
    return (len(word) == 1 and word.isupper() and word != "I") or key(word) in listed("particles")


def _is_misspelt(word: str, used: Mapping[str, int], languages: tuple[str, ...]) -> bool:
    """Return whether one typo of the fingers makes a word of an ordinary one, or it is two words run together."""
    lower = word.lower()
    cuts = [(lower[:cut], lower[cut:]) for cut in range(1, len(lower) + 1)]
    near = [head + tail[1:] for head, tail in cuts] + [head + tail[1::-1] + tail[2:] for head, tail in cuts]
    near += [head + letter + tail[skip:] for head, tail in cuts for letter in ascii_lowercase for skip in (0, 1)]
    is_typo = any(lexicon.is_ordinary(other, languages) for other in near if len(lower) >= LONG_WORD or other in used)
    # Many surnames join two short words, as "Brightwater" does, but few end in a long one, as "Overreliance" does.
    halves = (pair for pair in cuts[1:-3] if len(pair[1]) >= LONG_WORD or all(half in used for half in pair))
    return is_typo or any(all(one in used or lexicon.is_ordinary(one, languages) for one in pair) for pair in halves)
