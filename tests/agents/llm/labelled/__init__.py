"""Texts that a model might write, each labelled as good or by its one fault."""

import tomllib
from pathlib import Path

from agents.llm.checking.check import AllowedFacts

FOLDER = Path(__file__).parent
NUMBER_FAULTS = ("invented_number", "wrong_fact", "number_in_words")


def _read(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


BRIEFS = {
    scene: AllowedFacts(**{**told, "lines": tuple(told["lines"])})
    for scene, told in _read("briefs").items()
}


def texts_in(name):
    """Each as its label, its text and the brief that it answers."""
    return [
        (label, text, BRIEFS[scene])
        for scene, labelled in _read(name).items()
        for label, texts in labelled.items()
        for text in texts
    ]
