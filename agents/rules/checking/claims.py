"""Reading what a text claims: each figure and workout, with what it is said to be, and when."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from agents.rules.checking import days, vocabulary
from agents.rules.checking.text import normalised, sentences_of
from agents.rules.checking.tokens import Token, tokens_of

# Between a figure and a word that names it: "85 load", "24 h to recover".
ADJOINING = re.compile(
    r" ?(?:(?:of|in|to|for|until|till|to go (?:until|to)) )?(?:your |the |an? )?"
)
# Only these have a value for each day, so only these take their day from another clause.
DAILY = ("workout", "duration", "time", "load")
BEST = re.compile(r"\b(?:best|records?|never|ever|pb|strongest|highest)\b")
BEST_SPANS = (1, 5, 10, 20, 60)
RELATIVE = re.compile(r"\b(?:before|after|ahead of|followed by|between|next to|closer to)\b")
# Between a verb and the workout that it is about.
FILLER = r"(?:the|a|an|your|that|those|some|today's|tomorrow's|planned|full|of|\d+|min\w*|hours?)"
COMPARISONS = ("earlier", "usual", "planned")


@dataclass(frozen=True)
class Claim:
    # A key of MEASURES, or workout, duration, time or day. Blank if nothing says which.
    measure: str
    role: str = "plain"
    value: float = 0
    unit: str = ""
    digits: int = 0
    workout: str = ""
    # None if no day is named.
    days: frozenset[dt.date] | None = None
    # A key of ROUGHLY, for a length that is given only roughly.
    roughly: str = ""
    # Of a workout: it is spoken of without being advised, or is said not to be.
    is_doubted: bool = False
    is_denied: bool = False


def claims_in(text: str, today: dt.date) -> list[Claim]:
    claims: list[Claim] = []
    day = None
    for sentence in map(normalised, sentences_of(text)):
        goes_on = re.match(r"(?:it|that|this)\b", sentence)
        reader = _Sentence(sentence, today, day if goes_on else None)
        claims += reader.claims()
        day = reader.day
    return claims


class _Sentence:
    def __init__(self, text: str, today: dt.date, day: frozenset[dt.date] | None) -> None:
        self.text, self.today, self.day = text, today, day
        self.tokens = tokens_of(text)
        self.previous: Claim | None = None
        # Measures that a figure before them has already taken as its name.
        self.taken: set[Token] = set()
        self.spans = self._spans_of_a_best()

    def _spans_of_a_best(self) -> list[float]:
        """The 20 of "you have never held more than 224 W for 20 minutes"."""
        figures = [each for each in self.tokens if each.kind == "figure"]
        if not BEST.search(self.text) or [each.name for each in figures].count("w") != 1:
            return []
        if any(each.name in ("power", "intervals", "ftp", "estimated_ftp") for each in self.tokens):
            return []
        named = [float(each.name.split()[1]) for each in self.tokens if each.name[:5] == "best "]
        lengths = [each for each in figures if each.name == "min" and each.value in BEST_SPANS]
        return named + [each.value for each in lengths if not self._nearest("workout", each)]

    def _stance(self, token: Token) -> dict[str, Any]:
        start, end = self._bounds(token, ("pause",))
        lead = re.sub(rf"(?:{FILLER} )*$", "", self.text[start : token.start])
        is_advised = re.search(rf"{vocabulary.ADVISING} $", lead)
        is_doubted = re.search(vocabulary.DOUBTING, self.text[start:end])
        return {
            "is_doubted": bool(is_doubted and not is_advised),
            "is_denied": bool(re.search(r"(?:\bno|\bnot|n't)(?: (?:even|need|for|have))* $", lead)),
        }

    def claims(self) -> Iterator[Claim]:
        for token in self.tokens:
            if token.kind == "day":
                self.day = days.meant_by(token.name, self.today)
                if days.is_a_date(token.name):
                    yield Claim("day", days=self.day)
            elif token.kind == "workout":
                role, when = self._workout_role(token), self._days(token, "workout")
                yield Claim("workout", role, workout=token.name, days=when, **self._stance(token))
            elif token.kind == "figure" and token.name == "w" and self.spans:
                best = self._figure(token)
                for minutes in self.spans:
                    yield replace(best, measure=f"best {minutes:g} min", role="plain")
            elif token.kind == "figure" and token.value not in self.spans:
                self.previous = claim = self._figure(token)
                yield claim
                if token.out_of is not None:
                    yield replace(claim, value=token.out_of, unit="in all", digits=0)
                elif re.search(r"\b(?:all|each of)(?: of)?(?: the| your)? $", self._lead(token)):
                    yield replace(claim, unit="in all")

    def _figure(self, token: Token) -> Claim:
        measure = self._measure(token)
        role = self._role(token, of_a_workout=measure in ("duration", "time"))
        workout = self._workout_of(token) if measure in ("duration", "time") else None
        if roughly := self._roughly(token) if measure == "duration" else "":
            role = "plain" if role == "earlier" else role
        elif self._is_a_gap(token):
            role = "gap"
        elif workout and role == "plain" and self._adjoin(workout, token):
            role = self._role(workout, of_a_workout=True)
        elif self._is_compared_with_usual(token):
            role = "usual"
        named, when = workout.name if workout else "", self._days(token, measure)
        return Claim(measure, role, token.value, token.name, token.digits, named, when, roughly)

    def _roughly(self, token: Token) -> str:
        lead = self._lead(token) if token.value % 30 == 0 else ""
        sides = vocabulary.ROUGHLY.items()
        return next((side for side, words in sides if re.search(rf"\b(?:{words}) $", lead)), "")

    def _is_compared_with_usual(self, token: Token) -> bool:
        """As the 60 is in "lower than usual (52 ms against 60 ms)"."""
        before = self.text[: token.start]
        is_against = re.search(r"\b(?:against|versus|vs\.?|compared (?:with|to)) $", before)
        return bool(is_against and re.search(r"\b(?:usual|normal|baseline)\b", before))

    def _workout_of(self, token: Token) -> Token | None:
        later = (each for each in self.tokens if each.kind == "workout" and each.start >= token.end)
        following = next(later, None)
        # In "Tempo · 60 min", the length belongs to the workout before it.
        if following and self._adjoin(token, following) and not self._lead(token).endswith("· "):
            return following
        return self._nearest("workout", token)

    def _is_a_gap(self, token: Token) -> bool:
        before = re.search(rf"\b(?:{vocabulary.GAP_BEFORE}) (?:about |an? )?$", self._lead(token))
        after = re.match(rf" (?:points? )?(?:{vocabulary.GAP_AFTER})\b", self._rest(token))
        return bool(before or after) and token.name != "days"

    def _measure(self, token: Token) -> str:
        unit, clause = token.name, self._clause(token)
        if unit == "%" and (zone := self._zone(token)):
            return f"{zone} zone"
        if unit == "days":
            return "goal" if any(each.name == "goal" for each in self.tokens) else "days"
        after = next((each for each in clause if each.start >= token.end), None)
        if after and after.kind == "measure" and self._names(after, token):
            self.taken.add(after)
            return after.name
        if after and after.kind == "workout" and unit == "min" and self._adjoin(token, after):
            return "duration"
        if named := self._last_measure(clause, token):
            return named
        if self.previous and self._goes_on_from(self.previous, token):
            return self.previous.measure
        if unit in ("min", "clock"):
            return "duration" if unit == "min" else "time"
        if self._is_a_gap(token) or re.search(r"\bnow(?: \w+){0,2} $", self._lead(token)):
            return next((each.name for each in self.tokens if each.kind == "measure"), "")
        return self._last_measure(self.tokens, token) or vocabulary.BY_UNIT.get(unit, "")

    def _names(self, measure: Token, figure: Token) -> bool:
        """Not in "57 min for a load of 74", where the measure has a figure of its own."""
        has_its_own = re.match(r" of -?\d", self._rest(measure))
        return self._adjoin(figure, measure) and not has_its_own

    def _goes_on_from(self, previous: Claim, token: Token) -> bool:
        """As the 60 does in "HRV is 36 ms, against your usual 60"."""
        if previous.unit != token.name and (token.name in ("min", "clock") or previous.unit):
            return not token.name and self._role(token) in COMPARISONS
        if token.name in ("ms", "bpm") or self._role(token) in COMPARISONS:
            return True
        joins = r"(?:to|→|at|averag\w+|average of|finished on|came in at|ended on) $"
        return bool(re.search(joins, self._lead(token)))

    def _zone(self, token: Token) -> str | None:
        words = vocabulary.ZONE_WORDS
        after = re.match(
            rf"(?: (?:of|the|your|time|it|ride|was|in|at|this|session|spent))* ({words})\b",
            self._rest(token),
        )
        found = after or re.search(rf"\b({words})\b\D*$", self._lead(token))
        return found[1] if found else None

    def _last_measure(self, among: list[Token], token: Token) -> str | None:
        """The last one named since the figure before."""
        for each in reversed([each for each in among if each.end <= token.start]):
            if each.kind == "figure" or each in self.taken:
                break
            if each.kind == "measure":
                return each.name
        return None

    def _role(self, token: Token, *, of_a_workout: bool = False) -> str:
        for role, cue in vocabulary.LATER_ROLES.items():
            if re.match(
                rf"(?: · \d+ min| session| workout| ride| intervals| work)? (?:{cue})(?!\w)",
                self._rest(token),
            ):
                return role
        dropping = [("earlier", vocabulary.DROPPING)] if of_a_workout else []
        cues = [
            (match.end(), role)
            for role, cue in [*vocabulary.ROLES.items(), *dropping]
            for match in re.finditer(rf"(?<!\w)(?:{cue})(?!\w)", self._lead(token))
        ]
        return max(cues)[1] if cues else "plain"

    def _workout_role(self, token: Token) -> str:
        """In "from 75 min of VO2max", the cue stands before the length."""
        length, role = self._nearest("figure", token), self._role(token, of_a_workout=True)
        if role == "plain" and length and length.end <= token.start and self._adjoin(length, token):
            return self._role(length, of_a_workout=True)
        return role

    def _days(self, token: Token, measure: str) -> frozenset[dt.date] | None:
        if measure in ("recovery_time", "goal", "morning_call", "audit"):
            return None
        if named := self._nearest("day", token):
            return days.meant_by(named.name, self.today)
        # "On Thursday, the day before your VO2max session" gives that session no day.
        is_relative = RELATIVE.search(self.text[self._bounds(token, ("pause",))[0] : token.start])
        return self.day if measure in DAILY and not is_relative else None

    def _nearest(self, kind: str, token: Token) -> Token | None:
        found = (each for each in self._clause(token) if each.kind == kind)
        return min(found, key=lambda e: max(e.start - token.end, token.start - e.end), default=None)

    def _clause(self, token: Token) -> list[Token]:
        start, end = self._bounds(token, ("pause",))
        return [each for each in self.tokens if start <= each.start and each.end <= end]

    def _lead(self, token: Token) -> str:
        """Its clause, from the figure before."""
        return self.text[self._bounds(token, ("pause", "figure"))[0] : token.start]

    def _rest(self, token: Token) -> str:
        return self.text[token.end :]

    def _bounds(self, token: Token, kinds: tuple[str, ...]) -> tuple[int, int]:
        stops = [each for each in self.tokens if each.kind in kinds]
        return (
            max((each.end for each in stops if each.end <= token.start), default=0),
            min((each.start for each in stops if each.start >= token.end), default=len(self.text)),
        )

    def _adjoin(self, one: Token, other: Token) -> bool:
        between = self.text[min(one.end, other.end) : max(one.start, other.start)]
        return bool(ADJOINING.fullmatch(between)) or between == " · "
