"""Cutting answers into sentences."""

import re

SENTENCE_END = re.compile(r"(?<=[。！？])(?![。！？」）]|と[^ぁ-ゖ])|(?<=[.!?])\s+(?=[^a-z])|\s*\n\s*")
