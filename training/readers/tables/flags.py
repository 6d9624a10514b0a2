"""Columns of yes and no."""

import re

from training.readers.tables.cells import BadCell

# Spreadsheets translate TRUE and FALSE when they save.
YES = re.compile(
    r"yes|y|true|t|1([.,]0+)?|[x✓✔✅☑]|ja|oui|s[iíì]|sim|wahr|waar|vrai|verdadero|vero"
)
NO = re.compile(r"no|n|false|f|0([.,]0+)?|☐|nein|nee|non|não|falsch|onwaar|faux|falso")


def parse_flag(value: str) -> bool:
    word = value.rstrip(".!\ufe0f")
    if YES.fullmatch(word):
        return True
    if NO.fullmatch(word):
        return False
    raise BadCell("is neither yes nor no")
