"""What one survey has shown about its words, in scripts that put spaces between them."""

from collections.abc import Mapping
from functools import cache

from surveymix.privacy.misspellings import is_misspelt
from surveymix.privacy.own_wording import own_words
from surveymix.reading.columns.lexicon import WORD, Kind, key, kind_of_word, listed, names


class Vocabulary:
    """The words that a survey uses as names, and those that only look like names.

    Parameters
    ----------
    lower_case : mapping of str to int
        How often the answers have each word in lower case.
    languages : tuple of str
        Whose dictionaries tell ordinary words.
    form_options : set of str
        The form's own options. Their words are no names, unless they are plainly so, as in "Priya's group".
    """

    def __init__(self, lower_case: Mapping[str, int], languages: tuple[str, ...], form_options: set[str]) -> None:
        self.lower_case, self.languages = lower_case, languages
        self._kinds: dict[str, Kind] = {}
        self.form_words = {
            key(word)
            for option in form_options
            for word in WORD.findall(option)
            if self.kind(word) not in {"given", "family"} or (word == option and key(word) not in names().popular)
        }
        self._misspelt: dict[str, bool] = {}
        self.mostly_names: set[str] = set()  # ordinary words that the answers use more often as names
        self.everywhere: set[str] = set()  # hidden in any case and place
        self.capitalised: set[str] = set()  # also ordinary words, and so hidden only where they read as names
        self.plain: set[str] = set()  # stretches between spaces with no word that could be a name
        self.non_names: set[str] = set()  # look like names, but the survey uses them otherwise

    def kind(self, word: str) -> Kind:
        if word not in self._kinds:
            self._kinds[word] = kind_of_word(word, self.languages)
        return self._kinds[word]

    def add(self, word: str, uses: int = 0) -> None:
        """Note a word that is known to be a name, and that the answers use as one so many times."""
        folded = key(word)
        if len(folded) < 2 or folded in _never_learnt():
            return
        self.plain.clear()
        is_plain = self.kind(word) in {"given", "family", "unknown"} and len(folded) > 2
        if uses > self.lower_case.get(folded, 0) and folded not in self.form_words:
            self.mostly_names.add(folded)
        if is_plain or (folded in self.mostly_names and folded not in own_words()):
            self.everywhere.add(folded)
        else:
            self.capitalised.add(folded)
        for part in word.split("-") if "-" in word else ():
            self.add(part)

    def is_known(self, word: str) -> bool:
        folded = key(word)
        return folded in self.everywhere or folded in self.capitalised

    def is_misspelt(self, word: str) -> bool:
        if word not in self._misspelt:
            self._misspelt[word] = is_misspelt(word, self.lower_case, self.languages)
        return self._misspelt[word]


@cache
def _never_learnt() -> frozenset[str]:
    return frozenset().union(*map(listed, ("particles", "no_names", "titles", "small_words", "products")))
