"""Reading what a text claims: each figure and workout, with what it is said to be, and when."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from agents.llm.checking import days, vocabulary
from agents.llm.checking.statements import NOT
from agents.llm.checking.text import normalised, sentences_of
from agents.llm.checking.tokens import Token, tokens_of

# Between a figure and a word that names it: "85 load", "24 h to recover".
ADJOINING = re.compile(
    r" ?(?:(?:of|in|to|for|until|till|to go (?:until|to)) )?(?:your |the |an? )?"
)
# Only these have a value for each day, so only these take their day from another clause.
DAILY = ("workout", "duration", "time", "load")
BEST = re.compile(r"\b(?:best|records?|never|ever|pb|strongest|highest)\b")
AGAINST = re.compile(r"\b(?:against|versus|vs\.?|compared (?:with|to)) (?:the |an? |your )?$")
PASSED_OVER = re.compile(r"\b(?:instead of|rather than|not|from) (?:on )?$")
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
    # Of a figure that no word names, what else it may be: "fitness was 44, and now it's 52".
    readings: tuple["Claim", ...] = ()


def claims_in(text: str, today: dt.date) -> list[Claim]:
    claims: list[Claim] = []
    day = None
    named: list[str] = []
    for sentence in map(normalised, sentences_of(text)):
        goes_on = re.match(r"(?:it|that|this)\b", sentence)
        reader = _Sentence(sentence, today, day if goes_on else None, named)
        claims += reader.claims()
        day, named = reader.day, reader.named
    return claims


class _Sentence:
    def __init__(
        self, text: str, today: dt.date, day: frozenset[dt.date] | None, earlier: list[str]
    ) -> None:
        self.text, self.today, self.day = text, today, day
        self.tokens = tokens_of(text)
        self.previous: Claim | None = None
        # Measures that a figure before them has already taken as its name.
        self.taken: set[Token] = set()
        # The measures that it speaks of or, if there are none, that the sentence before did.
        self.named = [each.name for each in self.tokens if each.kind == "measure"] or earlier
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
        if named and not re.search(r"\ball\b|\bboth\b|\beach\b", self.text):
            return []
        return named + [each.value for each in lengths if not self._nearest("workout", each)]

    def _stance(self, token: Token) -> dict[str, Any]:
        start = self._bounds(token, ("pause",))[0]
        lead = re.sub(rf"(?:{FILLER} )*$", "", self.text[start : token.start])
        is_advised = re.search(rf"{vocabulary.ADVISING} $", lead)
        is_doubted = re.search(vocabulary.DOUBTING, self.text)
        return {
            "is_doubted": bool(is_doubted and not is_advised),
            "is_denied": bool(re.match(r" (?:is|are) (?:off|out)\b", self._rest(token)))
            or bool(re.search(r"(?:\bno|\bnot|n't)(?: (?:even|need|for|have))* $", lead)),
        }

    def claims(self) -> Iterator[Claim]:
        for token in self.tokens:
            if token.kind == "day":
                meant = days.meant_by(token.name, self.today)
                if not (self.day and PASSED_OVER.search(self.text[: token.start])):
                    self.day = meant
                if days.is_a_date(token.name):
                    yield Claim("goal day" if self._is_of_the_goal(meant) else "day", days=meant)
            elif token.kind == "workout":
                role, when = self._workout_role(token), self._days(token, "workout")
                yield Claim("workout", role, workout=token.name, days=when, **self._stance(token))
            elif token.kind == "figure" and token.name == "w" and self.spans:
                best = self._figure(token, "power")
                for minutes in self.spans:
                    yield replace(best, measure=f"best {minutes:g} min", role="plain")
            elif token.kind == "figure" and token.value not in self.spans:
                claim = self._figure(token, self._measure(token))
                claim = replace(claim, readings=tuple(self._readings(claim, token)))
                self.previous = claim
                yield from self._with_its_total(claim, token)

    def _with_its_total(self, claim: Claim, token: Token) -> Iterator[Claim]:
        def in_all(value: float) -> Claim:
            as_total: dict[str, Any] = {"value": value, "unit": "in all", "digits": 0}
            readings = tuple(replace(each, **as_total) for each in claim.readings)
            return replace(claim, readings=readings, **as_total)

        lead = self._lead(token)
        is_all = re.search(r"\b(?:all|each of)(?: of)?(?: the| your)? $", lead)
        # "Out of 5" and "you didn't hit all 5" say how many there were, and not how many were hit.
        is_unmet = is_all and re.search(rf"{NOT}|\bhelp\b|\baim\b", lead)
        is_only_a_total = not token.name and (lead.endswith("out of ") or is_unmet)
        if not is_only_a_total:
            yield claim
        if is_only_a_total or is_all:
            yield in_all(token.value)
        if token.out_of is not None:
            yield in_all(token.out_of)

    def _readings(self, claim: Claim, token: Token) -> Iterator[Claim]:
        """What else it may mean, where the words leave that open."""
        if not claim.measure:
            yield from (self._figure(token, each) for each in self._might_be(token))
        if claim.measure == "duration" and token.value >= 6 * 60:
            yield self._figure(token, "recovery_time")
        if claim.measure == "power" and "power" not in self.named and "intervals" in self.named:
            yield replace(claim, measure="intervals")
        before = self.previous
        is_compared = claim.role == "plain" and AGAINST.search(self.text[: token.start])
        if before and is_compared and claim.unit in ("", before.unit):
            for each, role in product((before, *before.readings), COMPARISONS):
                yield replace(each, role=role, value=claim.value, digits=claim.digits)

    def _might_be(self, token: Token) -> list[str]:
        if token.out_of is not None:
            return ["intervals", "effectiveness"]
        has_a_length = any(each.name == "min" for each in self.tokens)
        by_unit = {"ms": ["hrv"], "bpm": ["resting_hr"]}.get(token.name, [])
        zones = [
            f"{zone} zone" for zone in re.findall(rf"\b(?:{vocabulary.ZONE_WORDS})\b", self.text)
        ]
        if token.name == "%" and len(set(zones)) == 1:
            return [*zones, *self.named]
        return [*self.named, *by_unit, *["duration"] * (has_a_length and not token.name)]

    def _is_of_the_goal(self, meant: frozenset[dt.date]) -> bool:
        others = [each for each in self.tokens if each.kind in ("workout", "measure")]
        return {each.name for each in others} == {"goal"} and self.today not in meant

    def _figure(self, token: Token, measure: str) -> Claim:
        of_a_workout = measure in ("duration", "time")
        lead, role = self._lead(token), self._role(token, of_a_workout=of_a_workout)
        workout = self._workout_of(token) if of_a_workout else None
        if roughly := self._roughly(token) if measure == "duration" else "":
            role = "plain" if role == "earlier" else role
        elif self._is_a_gap(token) and not (
            measure == "duration" and lead.endswith(("over ", "than "))
        ):
            role = "gap"
        elif workout and role == "plain" and self._adjoin(workout, token):
            role = self._role(workout, of_a_workout=True)
        elif token.name in ("ms", "bpm") and self._is_still_usual(token):
            role = "usual"
        elif self.previous and role == "plain" and self._is_listed_after(token):
            role = self.previous.role
        stance = self._stance(token) if workout else {}
        named, when = workout.name if workout else "", self._days(token, measure)
        return Claim(
            measure, role, token.value, token.name, token.digits, named, when, roughly, **stance
        )

    def _is_listed_after(self, token: Token) -> bool:
        """As the 50 is in "you normally see an HRV of 60 ms and a resting pulse of 50"."""
        return bool(re.search(r"\d(?: \w+)? and (?:an? [a-z ]+ of )?$", self.text[: token.start]))

    def _roughly(self, token: Token) -> str:
        lead = self._lead(token) if token.value % 30 == 0 else ""
        sides = vocabulary.ROUGHLY.items()
        return next((side for side, words in sides if re.search(rf"\b(?:{words}) $", lead)), "")

    def _is_still_usual(self, token: Token) -> bool:
        """As the 50 is in "you normally sit at 60 ms for HRV and 50 bpm"."""
        since = re.split(r"\b(?:usually|normally|typically)\b", self.text[: token.start])
        turns = r"\b(?:but|today|now|this|so|while|yet|with|which|that)\b|[),;:—]|\bis\b"
        return len(since) > 1 and not re.search(turns, since[-1])

    def _workout_of(self, token: Token) -> Token | None:
        later = (each for each in self.tokens if each.kind == "workout" and each.start >= token.end)
        following = next(later, None)
        # In "Tempo · 60 min", the length belongs to the workout before it.
        if following and self._adjoin(token, following) and not self._lead(token).endswith("· "):
            return following
        nearest = self._nearest("workout", token)
        # In "45 min instead of sweet spot", the length is that of something else.
        between = self.text[token.end : nearest.start] if nearest else ""
        return None if re.search(r"instead|rather|in place", between) else nearest

    def _is_a_gap(self, token: Token) -> bool:
        before = re.search(rf"\b(?:{vocabulary.GAP_BEFORE}) (?:about |an? )?$", self._lead(token))
        after = re.match(rf" (?:points? )?(?:{vocabulary.GAP_AFTER})\b", self._rest(token))
        return bool(before or after) and token.name != "days" and token.out_of is None

    def _measure(self, token: Token) -> str:
        unit, clause = token.name, self._clause(token)
        if unit == "%" and (zone := self._zone(token)):
            return f"{zone} zone"
        if unit == "ms" and "rmssd" not in self.named:
            return "hrv"
        if token.out_of and token.out_of < 10 and not self._nearest("measure", token):
            return "intervals"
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
            earlier = [each for each in self.tokens if each.end <= token.start]
            return next((each.name for each in reversed(earlier) if each.kind == "measure"), "")
        if unit == "w" and any(each.name == "intervals" for each in clause):
            return "intervals"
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
        between = r"of|the|your|time|it|ride|run|was|in|at|this|session|spent|today's"
        after = re.match(rf",?(?: (?:{between}))* ({words})\b", self._rest(token))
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
