"""Cutting answers into sentences, and sentences into the clauses that make separate points."""

import re

from surveymix.reading.scripts import is_unspaced

# In a comment box, people often leave out the capital or the space after a full stop.
_BREAK = re.compile(
    r"[。！？]+(?![。！？」』）)]|と[^ぁ-ゖ])|(?<=[ぁ-ゖ])[!?．]+|(?<=[すたん])[　 ]+(?=[^ -~])"
    r"|[.!?]+[\"”’)]?\s+|(?<=[a-z]{2})[.!?]+(?=[A-Z][a-z]|I )|[\n\r•●■]"
    r"|(?<=[ぁ-ヿ一-鿿])(?=[2-9２-９][)）][^ -~]|[②-⑳])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?i:dr|mrs?|ms|prof|st|vs|esp|approx|incl|cf|e\. ?g|i\. ?e|z\. ?b)|\([ei]|\b[A-HJ-Z] ?\. ?[A-Z])\.\s+$"
)
_RUNS_ON = re.compile(r"(?:\b(?:etc|[ap]\.m|[A-Z])\.|\.\.\.|[\"”’)])\s+$")  # unless a capital follows
_BULLET = re.compile(r"^(?:[-*–・>]+\s*(?!\d)|[(（]?\d{1,2}(?:[.)）](?:\s+|$)|[)）])|[①-⑳])")
_CONTRAST = re.compile(
    r";\s|,?\s(?=(?:but(?! also)|however|although|whereas) )"
    r"|(?<=[すたんい]が)[、，]|(?<=けど)[、，]|(?<=けれど)[、，]|(?<=ものの)[、，]"
)
_LETTER = re.compile(r"[^\W\d_]")
FEWEST_WORDS, FEWEST_CHARACTERS = 3, 7  # of a clause that can stand alone, with spaces and without


def split_sentences(answer: str) -> list[str]:
    """The sentences of an answer, each on one line and without its bullet. Those with no letter are left out."""
    pieces, start = [], 0
    for found in _BREAK.finditer(answer):
        end = found.end()
        tail = answer[max(start, end - 12) : end]
        continues = _ABBREVIATION.search(tail) or (answer[end : end + 1].islower() and _RUNS_ON.search(tail))
        if "\n" in found[0] or not continues:
            pieces.append(answer[start:end].rstrip("•●■"))
            start = end
    pieces.append(answer[start:])
    return [_BULLET.sub("", " ".join(piece.split())) for piece in pieces if _LETTER.search(piece)]


def split_clauses(sentence: str) -> list[str]:
    """The parts of a sentence on either side of "but" and its like, which often differ in subject and in tone."""
    clauses, start = [], 0
    for found in _CONTRAST.finditer(sentence):
        if _stands_alone(sentence[start : found.start()]) and _stands_alone(sentence[found.end() :]):
            clauses.append(sentence[start : found.start()].strip())
            start = found.end()
    return [*clauses, sentence[start:].strip()]


def _stands_alone(clause: str) -> bool:
    if is_unspaced(clause):
        return len(clause) >= FEWEST_CHARACTERS
    return len(clause.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS
