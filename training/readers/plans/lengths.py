"""How long a workout is, from words such as "Easy 45 min" or "8 mi w/ 4 mi at tempo"."""

import re
from dataclasses import dataclass

from training.library.scale import MILE_M, YARD_M
from training.readers.tables.cells import simplify, without_accents
from training.sports import SWIMMING

NUMBER = r"\d+(?:[.,]\d+)?"
METRES = {"km": 1000, "mi": MILE_M, "metres": 1, "yards": YARD_M}
MINUTES = {"h": 60, "min": 1, "s": 1 / 60}
UNIT_WORDS = {
    "km": r"kms?|k|kilomet(?:er|re)s?",
    "mi": r"miles?|mi|miler",
    "metres": r"met(?:er|re)s?|mtrs?",
    "yards": r"yards?|yds?|y",
    "h": r"hours?|hrs?|h|std|stunden?|heures?|horas?|uur",
    "min": r"minutes?|minuten|minutos|minuti|mins?|'",
    "s": r'seconds?|secs?|s|"',
    "m": "m",
}
UNIT = "|".join(UNIT_WORDS.values())
AMOUNT = re.compile(
    rf"(?<![\w.,:#])(?:(?P<times>\d+) ?x ?)?(?P<low>{NUMBER})(?:(?: ?- ?| to )(?P<high>{NUMBER}))?"
    rf"(?:[ -]?(?P<unit>{UNIT}))?(?![\w:%]|[.,]\d)(?: ?x ?(?P<times_after>\d*)\b)?"
)
REPEATS = re.compile(rf"\d ?(?:{UNIT})? ?x(?: ?\(?\d| |$)|\bx ?\d|\d times\b")
# Numbers that say how hard, when or which, and not how long.
NOT_LENGTHS = re.compile(
    rf"\d\d?:\d\d(?: ?- ?\d\d?:\d\d)? ?(?:(?:min)? ?(?:/|per) ?\w+|pace)"
    rf"|(?:@|\bat) ?\d\d?:\d\d(?: ?- ?\d\d?:\d\d)?|\b\d\d?(?:[:.]\d\d)? ?[ap]m\b"
    rf"|{NUMBER}[ -]?k (?:race )?(?:pace|effort)|(?:@|\bat) ?{NUMBER}[ -]?k\b"
    rf"|(?:{NUMBER} ?- ?)?{NUMBER} ?(?:%|w\b|watts|rpm|spm|bpm|tss|km/?h|kph|mph|min/\w+)"
    r"|\b(?:zones?|z|rpe|week|day|level|stage|part|no\.?|tss|if) ?[\d.]+(?: ?[-/] ?z?\d+)?"
    r"|\d+ (?:strides|hills|sprints|reps|sets|laps|lengths)|\b70\.3|\b140\.6"
    rf"|(?:@|\bat) ?{NUMBER} ?(?:km|mi|mile) (?:race )?(?:pace|effort)|\bon \d\d?/\d\d?\b"
)
# What follows is a part of what went before.
DETAIL = re.compile(r"\bw/|\bwith\b|\binc(?:l\w*)?\b|\blast\b|\bfirst\b|\bfinal\b|\bor\b|[(·]|: ")
TOTAL = re.compile(
    rf"\btotal(?: of|:)? ?({NUMBER}(?: ?- ?{NUMBER})? ?(?:{UNIT}))(?!\w)"
    rf"|(?<![\w.,])({NUMBER} ?(?:{UNIT})) (?:in )?total\b"
)
RANGE = re.compile(rf"\d ?(?:{UNIT})(?:-| to )\d")
PARTS = re.compile(r"\b(w/?u|warm|c/?d|cool|[ap]\.?m\b)")
ADDED = re.compile(r"[+,;&/]|\b(?:then|and)\b")
FRACTIONS = str.maketrans({"½": ".5", "¼": ".25", "¾": ".75", "×": "x", "’": "'", "′": "'"})
# "3 m" may be miles or minutes. Beyond these it is minutes, and then metres.
MOST_MILES, LEAST_METRES, LEAST_SWUM_METRES = 26.2, 400, 200
LONGEST_CLOCK_HOURS, SHORTEST_CLOCK_MINUTES = 4, 24


@dataclass(frozen=True)
class Length:
    minutes: float = 0
    metres: float = 0
    # A number that has no unit, or only "m".
    bare: float = 0
    # That "m", or the unit of its distance, which shows what its neighbours' bare numbers are.
    unit: str = ""


def plain(text: str) -> str:
    text = re.sub(r"(?<=\d) (?=[½¼¾])| ?1/2(?= ?(?:mi|k|h))", lambda m: m[0].strip() and "½", text)
    # Books print VO2max with a dot over its V.
    text = without_accents(simplify(text.translate(FRACTIONS))).replace("*", "")
    return re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)


def length_in(text: str, sport: str) -> Length:
    """Empty if the words give none, or only the lengths of some parts."""
    words = NOT_LENGTHS.sub(" ", plain(text))
    words = re.sub(r"(?<=\d)(,(?=\d{3}(?!\d))|\.(?=\d{3} ?m\b))", "", words)
    words = re.sub(r"(\d) ?(?:h|hrs?|hours?) ?([0-5]?\d) ?(?:minutes|mins?|m\b|')", _hours, words)
    words = re.sub(r"\b(\d)(?:h| ?(?:hrs?|hours?) )([0-5]\d)\b(?! ?(?:km|mi|x)\b)", _hours, words)
    words = re.sub(r"\b(\d\d?):([0-5]\d)(:[0-5]\d)?(?: ?(?:h|hrs?|hours?|mins?)\b)?", _clock, words)
    if (total := TOTAL.search(words)) and not re.search(r"\b(of|at)\b", words[total.end() :][:4]):
        return _length(_with_points(total[1] or total[2]), sport)
    if words.count(" - ") == 1 and not PARTS.search(words.partition(" - ")[0]):
        words = words.replace(" - ", ": ")
    whole = next((part for part in DETAIL.split(words) if AMOUNT.search(part)), "")
    pieces = [_length(piece, sport) for piece in ADDED.split(_with_points(whole))]
    found = [each for each in pieces if each != Length()]
    if REPEATS.search(whole):
        # In "10 km + 6 x 100 m strides" the repeats add little. After a warm-up, they are the work.
        is_in_parts = len(found) != 1 or re.search(
            r"[a-z)] x ?\d|\b(w/?u|warm|c/?d|cool|jog|rec|rest|walk)", whole
        )
        return Length() if is_in_parts else found[0]
    if len(found) == 1:
        return found[0]
    shapes = {(bool(each.minutes), bool(each.metres), bool(each.bare)) for each in found}
    if shapes == {(True, False, False), (False, True, False)} and len(found) == 2:
        is_in_parts = re.search(r"[+&]|\b(then|and|w/?u|warm|c/?d|cool)", whole)
        return Length() if is_in_parts else _sum(found)
    return _sum(found) if len(shapes) == 1 else Length()


def _with_points(text: str) -> str:
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


def _sum(lengths: list[Length]) -> Length:
    return Length(
        sum(each.minutes for each in lengths),
        sum(each.metres for each in lengths),
        sum(each.bare for each in lengths),
        next((each.unit for each in lengths if each.unit), ""),
    )


def _length(piece: str, sport: str) -> Length:
    """A time and a distance, as in "10 km in 50 min"."""
    amounts = [_amount(each, sport) for each in AMOUNT.finditer(piece)]
    far = [each for each in amounts if each.metres]
    # In "5 mi 8 km", the second only converts the first.
    metres = _whole([each.metres for each in far if each.unit == far[0].unit], piece)
    minutes = _whole([each.minutes for each in amounts if each.minutes], piece)
    if minutes or metres:
        return Length(minutes, metres, unit=far[0].unit if far else "")
    bare = [each for each in amounts if each.bare]
    return bare[0] if len(bare) == 1 else Length()


def _whole(amounts: list[float], piece: str) -> float:
    """Parts add up, as in "10 min easy 20 min tempo", but not a range or a part of the first."""
    if len(amounts) == 2 and RANGE.search(piece):
        return sum(amounts) / 2
    first, others = sum(amounts[:1]), sum(amounts[1:])
    is_listed = piece.count("easy") > 1 or (len(amounts) == 2 and PARTS.search(piece))
    return first if first > others and not is_listed else first + others


def _amount(found: re.Match[str], sport: str) -> Length:
    if found["times"] or found["times_after"] is not None:
        return Length()
    number = (float(found["low"]) + float(found["high"] or found["low"])) / 2
    written = found["unit"] or ""
    unit = next((key for key, words in UNIT_WORDS.items() if re.fullmatch(words, written)), "")
    if unit in ("m", "") and number >= (LEAST_SWUM_METRES if sport == SWIMMING else LEAST_METRES):
        unit = "metres"
    elif unit == "m" and number > MOST_MILES:
        unit = "min"
    if unit in METRES:
        # A "5K" is run by people who count in miles too.
        return Length(metres=number * METRES[unit], unit="" if written == "k" else unit)
    if unit in MINUTES:
        return Length(minutes=number * MINUTES[unit])
    return Length(bare=number, unit=unit)


def _hours(found: re.Match[str]) -> str:
    return f"{60 * int(found[1]) + int(found[2])} min"


def _clock(found: re.Match[str]) -> str:
    """Between the two limits, "17:30" is more likely a time of day."""
    if found[3] or "h" in found[0] or int(found[1]) <= LONGEST_CLOCK_HOURS:
        return _hours(found)
    return f"{found[1]} min" if int(found[1]) >= SHORTEST_CLOCK_MINUTES else " "
