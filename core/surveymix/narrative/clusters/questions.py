"""Reading a question's wording for the few words that can stand in a cluster's name."""

import re
from dataclasses import dataclass

from surveymix.word_lists import load_list

PATTERNS = load_list(__file__, "patterns.toml")
THIRD_PERSON = {"I am": "they are", "I'm": "they are", "I was": "they were", "I": "they", "my": "their", "me": "them"}


@dataclass(frozen=True, repr=False)
class Asked:
    """What a question is about."""

    text: str  # the whole question, without numbering and instructions
    topic: str = ""  # a noun phrase, such as "the lectures"; empty if none can be taken out whole
    quality: str = ""  # what is asked of the topic, such as "helpful"

    @property
    def is_overall(self) -> bool:
        return bool(re.fullmatch(PATTERNS["overall"], self.text, re.IGNORECASE))

    @property
    def is_amount(self) -> bool:
        return bool(re.search(PATTERNS["amount"], self.topic, re.IGNORECASE))

    @property
    def is_statement(self) -> bool:
        return not self.topic and bool(re.fullmatch(PATTERNS["statement"], self.text))

    @property
    def purpose(self) -> str:
        """Whether its options are of "interest", a "wish" or in "use"; empty if the wording does not say."""
        return _first_match(PATTERNS["purposes"], self.text)


def read_question(name: str) -> Asked:
    text = _without(PATTERNS["clutter"], " ".join(name.split())) or name
    for pattern in PATTERNS["topics"]:
        if match := re.fullmatch(pattern.replace("{quality}", PATTERNS["quality"]), text, re.IGNORECASE):
            topic = _without(PATTERNS["padding"], match["topic"])
            if is_noun_phrase(topic):
                topic = re.sub("^this ", "the ", re.sub("^your ", "their ", in_mid_sentence(topic)))
                return Asked(text, topic, (match.groupdict().get("quality") or "").lower())
    return Asked(text)


def is_noun_phrase(text: str) -> bool:
    return bool(text) and not re.search(PATTERNS["clause"], text, re.IGNORECASE)


def is_subject_name(theme: str) -> bool:
    """Whether a theme's name is a thing or a list of things, such as "Exams and tests", and not a remark about one."""
    if re.fullmatch("[^：。、]+・[^：。、]+", theme):
        return True
    is_short = all(len(part.split()) <= 2 for part in re.split(", | and ", theme))
    return is_short and is_noun_phrase(theme) and not re.match(PATTERNS["remark"], theme, re.IGNORECASE)


def speaks_of_interest(level: str) -> bool:
    return bool(re.search(PATTERNS["purposes"]["interest"], level, re.IGNORECASE))


def stance(level: str) -> str:
    """Whether a level of a scale says "agree", "disagree" or "neutral"; empty on any other scale."""
    return _first_match(PATTERNS["stances"], level)


def split_statement(text: str) -> tuple[str, str] | None:
    """The subject and the quality in "The lectures were easy to follow". For "I am …" the subject is empty."""
    pattern = rf"(?:I (?:am|was|feel|felt)|((?:The|This) .+?) (?:was|were|is|are)) ((?:{PATTERNS['quality']})\b.*)"
    match = re.fullmatch(pattern, text)
    if not match or (match[1] and not is_noun_phrase(match[1])):
        return None
    return re.sub("^this ", "the ", in_mid_sentence(match[1] or "")), reported(match[2])


def compared(quality: str, degree: str) -> str:
    """A quality with "more" or "less" before it, where "more easy" becomes "easier"."""
    first, space, rest = quality.partition(" ")
    if degree == "more" and first in PATTERNS["comparatives"]:
        return PATTERNS["comparatives"][first] + space + rest
    return f"{degree} {quality}"


def needs_question(option: str) -> bool:
    """Whether an option, however long, means nothing by itself."""
    return bool(re.match(PATTERNS["dependent"], option, re.IGNORECASE))


def reported(statement: str) -> str:
    """An English statement as others would tell it: "I did my best" becomes "they did their best"."""
    pattern = rf"\b(?:{'|'.join(THIRD_PERSON)})\b"
    return re.sub(pattern, lambda match: THIRD_PERSON[match[0]], in_mid_sentence(statement))


def in_mid_sentence(text: str) -> str:
    """Lower the capital that only starts the text. Acronyms, codes and Title Case keep theirs."""
    first, _space, rest = text.partition(" ")
    is_plain = re.fullmatch(r"[A-Z][a-z'’-]+,?|A", first) and (first in {"The", "This"} or not rest[:1].isupper())
    return text[0].lower() + text[1:] if is_plain else text


def _without(patterns: list[str], text: str) -> str:
    for pattern in patterns:
        text = re.sub(pattern, "", text, flags=re.IGNORECASE)
    return text.strip()


def _first_match(patterns: dict[str, str], text: str) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, text, re.IGNORECASE)), "")
