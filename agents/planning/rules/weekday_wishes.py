"""Reading "no hard days on Friday" and its like.

A note counts only if the whole of it fits one of a few forms. A word that is not understood may
be the one that matters ("unless", "next", "mornings"), so such a note is left alone.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agents.phrases import listed
from training.preferences import LONGEST_NOT_LONG, WeekdayLimits
from training.sports import CYCLING, RUNNING

WEEK = frozenset(range(7))
NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SPELLINGS = {
    "mon(?:days?)?": {0},
    "tue(?:s|sdays?)?": {1},
    "wed(?:s|nesdays?)?": {2},
    "thu(?:rs?|rsdays?)?": {3},
    "fri(?:days?)?": {4},
    "sat(?:urdays?)?": {5},
    "sun(?:days?)?": {6},
    "weekends?": {5, 6},
    "weekdays?": {0, 1, 2, 3, 4},
}
ONE_DAY = rf"(?:{'|'.join(SPELLINGS)})\b"
RANGE = rf"{ONE_DAY}(?: (?:to|through) {ONE_DAY})?"
DAYS = rf"(?P<days>{RANGE}(?:(?: and| or| nor)?(?: on)? {RANGE})*)"
ON = rf"(?:(?:on|at|for|every) )?(?:the |a )?{DAYS}"

SPORT_WORDS = {
    RUNNING: r"runs?|running",
    CYCLING: r"rides?|riding|cycle|cycling",
}
SESSION = rf"(?:days?|sessions?|workouts?|training|work|efforts?|{'|'.join(SPORT_WORDS.values())})"
TRAIN = rf"(?:train|work out|exercise|{'|'.join(SPORT_WORDS.values())})"
QUALITY = r"(?:hard|intense|tough|high intensity|long)"
WHAT = (
    rf"(?P<what>(?:a |any |my |your |the )?(?:{QUALITY}(?: (?:or|and) {QUALITY})? {SESSION}"
    rf"|intervals?(?: {SESSION})?|intensity|(?:anything |{TRAIN} |go ){QUALITY}"
    rf"|{TRAIN}|training|workouts?|sessions?))"
)
WHO = r"(?:(?:i|you|the athlete) )?"
DO = r"(?:(?:to )?(?:do|have|plan|schedule|put|give me) |to )?"
NEVER = (
    r"(?:no|never|avoids?|cannot|can not|cant|(?:dont|do not|doesnt|does not)(?: want| like)?"
    r"|(?:wants?|prefers?|would like|have|has) no|(?:prefers?|would rather) not|no time for"
    r"|(?:have|has) no time(?: for)?)"
)
CAN = r"(?:can |want |prefer )?"
EASY = rf"(?:easy|recovery)(?: {SESSION})?"
OFF = r"(?:off|(?:a |my |your )?(?:rest days?|days? off))"

# Each form, with what it rules out if the words do not say, and whether on the other days.
FORMS: tuple[tuple[str, str, bool], ...] = (
    (rf"{WHO}{NEVER} {DO}{WHAT} {ON}", "", False),
    (rf"{ON} {WHO}{NEVER} {DO}{WHAT}", "", False),
    (rf"nothing (?P<what>{QUALITY}(?: or {QUALITY})?) {ON}", "", False),
    (rf"{WHO}{NEVER} {DO}{WHAT} except {ON}", "", True),
    (rf"{WHO}{CAN}{DO}{WHAT} only {ON}", "", True),
    (rf"{WHO}{CAN}{DO}{WHAT} {ON} only", "", True),
    # Without "I", "only hard days on Tuesday" may as well be about what Tuesday holds.
    (rf"(?:i|you) {CAN}only (?:want )?{DO}{WHAT} {ON}", "", True),
    (rf"(?:only {EASY}|{EASY} only) {ON}", "hard long", False),
    (
        rf"{WHO}(?:keep )?{DAYS} (?:(?:is|are|must be|should be) )?(?:an )?{EASY}",
        "hard long",
        False,
    ),
    (rf"{WHO}(?:keep |take |want )?{DAYS} (?:(?:is|are|must be|should be) )?{OFF}", "any", False),
    (rf"keep {DAYS} free", "any", False),
    (rf"{WHO}(?:rest|rest days?|days? off) {ON}", "any", False),
)
REASON = re.compile(r" (?:because|since|as|due to) (.*)")
# In a reason, these may take back or narrow what came before.
QUALIFIER = re.compile(
    rf"\b(?:{ONE_DAY}|unless|except|but|if|when|until|till|while|during|this|next|only|sometimes"
    r"|from|of late|anymore|longer|was|were|used|rule|\d+)\b"
)


class Wish(NamedTuple):
    limits: WeekdayLimits
    # The sports that it names.
    sports: frozenset[str]

    def holds_for(self, planned: Sequence[str]) -> bool:
        """Limits cover every sport, which "no running on Monday" does not ask of a triathlete."""
        others = set(planned) - self.sports
        if not self.limits.off:
            others &= SPORT_WORDS.keys()
        return not (self.sports and others)


def read_wish(note: str) -> Wish | None:
    if "?" in note:
        return None
    limits, sports = WeekdayLimits(), set()
    for sentence in filter(None, map(_plain, re.split(r"[.;!]", note))):
        if reason := REASON.search(sentence):
            if QUALIFIER.search(reason[1]):
                return None
            sentence = sentence[: reason.start()]
        if not (found := _limits_in(sentence)):
            return None
        limits |= found
        sports |= {s for s, words in SPORT_WORDS.items() if re.search(rf"\b({words})\b", sentence)}
    return Wish(limits, frozenset(sports)) if limits else None


def described(limits: WeekdayLimits) -> str:
    """As it reads after "Soigneur plans"."""
    parts = (
        ("no training", limits.off),
        ("no hard sessions", limits.not_hard - limits.off),
        (f"no long session and {LONGEST_NOT_LONG} minutes at most", limits.not_long - limits.off),
    )
    return "; ".join(
        f"{what} on {listed([f'{NAMES[day]}s' for day in sorted(days)])}"
        for what, days in parts
        if days
    )


def _plain(sentence: str) -> str:
    text = re.sub("['’]", "", sentence.casefold()).replace("&", " and ")
    text = re.sub(rf"({ONE_DAY}) ?[-–] ?(?={ONE_DAY})", r"\1 to ", text)
    words = re.sub(r"[-–—,:/“”\"]", " ", text).split()
    return " ".join(word for word in words if word not in ("please", "always", "ever"))


def _limits_in(sentence: str) -> WeekdayLimits | None:
    for form, implied, elsewhere in FORMS:
        if match := re.fullmatch(form, sentence):
            what, days = implied or match["what"], _days_in(match["days"])
            days, none = WEEK - days if elsewhere else days, frozenset[int]()
            hard = re.search("hard|intens|tough|interval", what)
            return WeekdayLimits(
                off=none if hard or "long" in what else days,
                not_hard=days if hard else none,
                not_long=days if "long" in what else none,
            )
    return None


def _days_in(text: str) -> frozenset[int]:
    days: set[int] = set()
    for stretch in re.findall(RANGE, text):
        ends = [d for w in stretch.split() for s, d in SPELLINGS.items() if re.fullmatch(s, w)]
        first, last = min(ends[0]), max(ends[-1])
        days |= {(first + n) % 7 for n in range((last - first) % 7 + 1)}
    return frozenset(days)
