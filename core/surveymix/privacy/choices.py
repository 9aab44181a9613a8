"""The user's corrections to what is masked."""

from dataclasses import dataclass

from surveymix.errors import SurveyError
from surveymix.language import _


@dataclass(frozen=True)
class Masking:
    """Words to hide from everything that is handed out, and words to show although they look like names.

    Parameters
    ----------
    hidden : tuple of str
        Words or phrases to hide as well. Case, width and accents do not matter.
    released : tuple of str
        Entries to show after all, such as "Dr Racket". A word in both lists is hidden.
    confidential, harmless : tuple of str
        Whole sentences, as typed, to put on the confidential list and to take off it. A sentence in both is off it.
    """

    hidden: tuple[str, ...] = ()
    released: tuple[str, ...] = ()
    confidential: tuple[str, ...] = ()
    harmless: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, given in list(vars(self).items()):
            words = [given] if isinstance(given, str) else given
            if not isinstance(words, list | tuple | set | frozenset) or not all(isinstance(w, str) for w in words):
                raise SurveyError(_('Give the words to hide or release as a list of strings, such as ["Okafor"].'))
            tidied = (" ".join(word.split()) for word in words) if name in {"hidden", "released"} else words
            object.__setattr__(self, name, tuple(dict.fromkeys(filter(None, tidied))))

    def __repr__(self) -> str:
        return f"<Masking: {len(self.hidden)} hidden, {len(self.released)} released>"
