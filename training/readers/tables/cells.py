"""What holds for a cell of any type."""

import re
import unicodedata

# Longer than any date or number, and short enough to keep every pattern quick.
MAX_VALUE_LENGTH = 100
MISSING_MARKS = {"", "?", "na", "n/a", "n.a.", "#n/a", "null", "nil", "none", "missing", "\\n"}

COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")
# Controls, and the invisible marks that come along when text is pasted. Joiners are left alone
# because emoji and several scripts need them.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
    # JSON can hold half of an emoji, which no database will store.
    "\ud800-\udfff]"
)
# The two ways to stop a spreadsheet from reformatting a value: ="07:30" and '07:30.
PROTECTED = re.compile(r"""="(.*)"|'(.*?)'?""")
SPREADSHEET_ERROR = re.compile(r"#[a-z/0]+[!?]|#{3,}|err:\d+")
DASHES = str.maketrans("−‐‑‒–—", "------")


class BadCell(Exception):
    """The message finishes a sentence that starts with the value: "is not a number"."""


def clean_text(text: str) -> str:
    """The text on one line, without control characters."""
    visible = INVISIBLE.sub("", COLOUR_CODES.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def simplify(text: str) -> str:
    """The form that parsers see: lower case, with plain digits, spaces and dashes."""
    text = unicodedata.normalize("NFKC", clean_text(text[: 10 * MAX_VALUE_LENGTH]))
    if protected := PROTECTED.fullmatch(text):
        text = protected[1] or protected[2] or ""
    return text.translate(DASHES).lower().strip()


def key_of(text: str) -> str:
    """Only the letters and digits, so that "Resting HR" and "resting_hr" compare equal."""
    return "".join(filter(str.isalnum, simplify(text)))


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_missing(simplified: str) -> bool:
    return simplified in MISSING_MARKS or not simplified.strip("-_.: ")


def check_is_value(simplified: str) -> None:
    if len(simplified) > MAX_VALUE_LENGTH:
        raise BadCell("is too long")
    if SPREADSHEET_ERROR.fullmatch(simplified):
        raise BadCell("is a spreadsheet error")


def quoted(text: str) -> str:
    """The text as a message shows it."""
    shown = clean_text(text[:200])
    return f'"{shown}"' if len(shown) <= 40 else f'"{shown[:40]}…"'
