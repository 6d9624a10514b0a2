"""Picking out the parts of a sentence that can be right or wrong."""

import re
from dataclasses import dataclass

from agents.llm.checking import days
from agents.llm.checking.vocabulary import MEASURES, SESSION, UNITS, WORKOUTS

NUMBER = r"(?:(?<![\w%])[-+])?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)"
MINUTES = r"(?:min|mins|minutes?)"
# In the order in which they are tried.
PATTERNS = {
    "day": days.DAY,
    "best": rf"best (\d+)[ -]{MINUTES}|(\d+)[ -]{MINUTES}(?= (?:power|best|record|pace))",
    "best held": rf"(?:(?<=\d w )|(?<=watts ))(?:for|over) (\d+) {MINUTES}",
    **{f"workout {kind}": words.replace("{session}", SESSION) for kind, words in WORKOUTS.items()},
    **{f"measure {name}": words for name, words in MEASURES.items()},
    "pace": r"(\d+):(\d\d) ?(?:min)? ?(?:/ ?|per |a )(km|mi)\w*",
    "stopwatch": r"(\d+):(\d\d):(\d\d)",
    "clock": r"(\d+):(\d\d)(?: ?([ap])\.?m)?|(\d+) ?([ap])\.?m",
    "span": rf"(\d+) ?(?:h|hrs?|hours?) ?(?:and )?(\d+)(?: ?(?:{MINUTES}|m))?",
    "share": rf"({NUMBER}) ?(?:/ ?|(?:out )?of (?:the |your |a possible )?)(\d+)(?!\.\d)",
    "figure": rf"({NUMBER})(?:st|nd|rd|th)?(?:[ -]?({'|'.join(UNITS)}))?",
    "pause": r"[,;()—–](?!\d)| - |\b(?:and|but|so|while|then|because|which|against|though|where)\b",
}
COMPILED = {
    name: re.compile(pattern if name == "pause" else rf"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])")
    for name, pattern in PATTERNS.items()
}
# A word that is both, such as "recovery" in "24 h of recovery", is tried as this first.
FIRST = ("day", "best", "best held", "measure recovery_time", "measure wearable_score")


@dataclass(frozen=True)
class Token:
    # day, measure, workout, figure or pause.
    kind: str
    start: int
    end: int
    # The measure, the kind of workout, the day as written, or a figure's unit.
    name: str = ""
    value: float = 0
    digits: int = 0
    # The 4 of "3 of 4".
    out_of: int | None = None


def tokens_of(sentence: str) -> list[Token]:
    found: list[Token] = []
    free = [True] * len(sentence)
    for name in dict.fromkeys([*FIRST, *COMPILED]):
        # In "normalised power was 221 W over 60 min", that is the ride's length.
        if name == "best held" and re.search(MEASURES["power"], sentence):
            continue
        for match in COMPILED[name].finditer(sentence):
            if all(free[match.start() : match.end()]):
                free[match.start() : match.end()] = [False] * len(match[0])
                found.append(_token(name, match))
    # Such as the 5 and the 4 of "5x4".
    unread = [at for at, character in enumerate(sentence) if free[at] and character.isnumeric()]
    found += [Token("figure", at, at + 1, "unread") for at in unread]
    return sorted(found, key=lambda token: token.start)


def _token(name: str, match: re.Match[str]) -> Token:
    kind, _, which = name.partition(" ")
    span, parts = match.span(), match.groups()
    if kind in ("measure", "workout", "day", "pause"):
        return Token(kind, *span, which or match[0])
    if kind == "best":
        return Token("measure", *span, f"best {next(filter(None, parts))} min")
    if kind == "pace":
        return Token("figure", *span, f"/{parts[2]}", 60 * int(parts[0]) + int(parts[1]))
    if kind == "span":
        return Token("figure", *span, "min", 60 * int(parts[0]) + int(parts[1]))
    if kind == "stopwatch":
        # In seconds, so that 0:45:10 is the same figure as 45:10.
        hours, minutes, seconds = map(int, parts)
        return Token("figure", *span, "clock", 3600 * hours + 60 * minutes + seconds)
    if kind == "clock":
        hour, half = int(parts[0] or parts[3]), parts[2] or parts[4]
        hour = hour % 12 + 12 * (half == "p") if half else hour
        return Token("figure", *span, "clock", 60 * hour + int(parts[1] or 0))

    value, digits = float(parts[0].replace(",", "")), len(parts[0].partition(".")[2])
    if kind == "share":
        return Token("figure", *span, "", value, digits, int(parts[1]))
    named = (meaning for words, meaning in UNITS.items() if re.fullmatch(words, parts[1] or ""))
    unit, size = next(named, ("", 1))
    return Token("figure", *span, unit, value * size, digits)
