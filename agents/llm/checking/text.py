"""Bringing a text to the one form that every pattern expects."""

import re

from agents.llm.checking.numerals import in_digits

LOOKALIKES = str.maketrans({"−": "-", "‑": "-", "’": "'", "₂": "2", "\xa0": " ", "*": None})
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")


def sentences_of(text: str) -> list[str]:
    return [each for each in SENTENCE_END.split(text.strip()) if each]


def normalised(text: str) -> str:
    return in_digits(" ".join(text.translate(LOOKALIKES).lower().split()))
