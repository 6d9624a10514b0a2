"""Columns of yes and no."""

from training.readers.tables.cells import BadCell

# Spreadsheets translate TRUE and FALSE when they save.
YES = [
    "yes",
    "y",
    "true",
    "t",
    "1",
    "1.0",
    "1,0",
    "x",
    "✓",
    "✔",
    "✅",
    "☑",
    "ja",
    "oui",
    "si",
    "sí",
    "sì",
    "sim",
    "wahr",
    "waar",
    "vrai",
    "verdadero",
    "vero",
]
NO = [
    "no",
    "n",
    "false",
    "f",
    "0",
    "0.0",
    "0,0",
    "☐",
    "nein",
    "nee",
    "non",
    "não",
    "falsch",
    "onwaar",
    "faux",
    "falso",
]


def parse_flag(value: str) -> bool:
    word = value.rstrip(".!\ufe0f")
    if word not in YES and word not in NO:
        raise BadCell("is neither yes nor no")
    return word in YES
