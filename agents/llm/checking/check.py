"""A model's text passes only if all that it claims is claimed in its brief."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from agents.llm.checking import days, numerals, statements
from agents.llm.checking.claims import Claim, claims_in
from agents.llm.checking.text import normalised, sentences_of
from agents.llm.checking.tokens import tokens_of
from training.library import TEMPLATES
from training.metrics.workouts import KINDS

Purpose = Literal["debrief", "explanation", "chat"]

# As the log says them. They never quote the model.
FAULTS = {
    "shape": "it was not a short piece of plain text",
    "figure": "a figure in it did not match the facts",
    "workout": "it named a workout that was not prescribed",
    "verdict": "it contradicted the day’s call",
    "medical": "it gave medical advice",
    "unfounded": "it said something that the facts do not bear out",
    "empty": "it said nothing about the activity",
}
SENTENCES = {"debrief": range(2, 5), "explanation": range(1, 4), "chat": range(1, 21)}
LONGEST = {"debrief": 700, "explanation": 500, "chat": 2000}
# For each role that a text can give something, the roles that its brief may have given it.
BORNE_OUT_BY = {
    "plain": ("plain", "done"),
    "done": ("plain", "done"),
    "planned": ("planned",),
    "earlier": ("earlier", "planned", "usual"),
    "usual": ("usual",),
    "gap": ("gap",),
}
# To speak of one of these at all, the model must have been told of it.
MEASURED = ("hrv", "rmssd", "resting_hr", "wearable_score", "temperature", "cadence", "calories")
QUOTED = re.compile(r"“(.*?)”|\"(.*?)\"")
LIBRARY = {t.name: KINDS[t.kind].label for t in TEMPLATES.values() if re.search(r"\d", t.name)}


@dataclass(frozen=True)
class AllowedFacts:
    """What the model was told, in the product's own sentences."""

    purpose: Purpose
    lines: tuple[str, ...]
    today: dt.date
    # The day that a line is about, unless it names one.
    about: dt.date
    verdict: str | None = None
    # In chat, whether anything was really changed.
    acted: bool = False

    @cached_property
    def facts(self) -> list[Claim]:
        # What stands in quotes is somebody else's text, and vouches for nothing.
        own = [re.sub("“.*”", "", line) for line in self.lines]
        found = [claim for line in own for claim in claims_in(line, self.today)]
        undated = frozenset([self.about])
        dated = [replace(fact, days=undated) if fact.days is None else fact for fact in found]
        return [*dated, Claim("day", days=undated), Claim("day", days=frozenset([self.today]))]

    @cached_property
    def text(self) -> str:
        return normalised(" ".join(self.lines))


def fault_in(text: str, allowed: AllowedFacts) -> str | None:
    """A key of FAULTS."""
    if len(text) > LONGEST[allowed.purpose]:
        return "shape"
    text = _without_names(text, allowed)
    if len(sentences_of(text)) not in SENTENCES[allowed.purpose] or statements.MARKUP.search(text):
        return "shape"
    said = normalised(text)
    if statements.MEDICAL.search(statements.DECLINING.sub("", said)):
        return "medical"
    if _contradicts_the_call(text, said, allowed):
        return "verdict"
    claims = claims_in(text, allowed.today)
    for claim in claims:
        if not _is_true(claim, allowed):
            return "workout" if claim.measure == "workout" else "figure"
    has_a_half = any(claim.unit == "%" and 45 <= claim.value <= 55 for claim in claims)
    if numerals.VAGUE.search(re.sub(r"half (?=of|the|your)", "", said) if has_a_half else said):
        return "figure"
    if _is_unfounded(said, allowed):
        return "unfounded"
    # A small model's waffle claims nothing, and so would otherwise pass.
    is_empty = not claims and not statements.topics_of(said) & statements.topics_of(allowed.text)
    return "empty" if is_empty and allowed.purpose == "debrief" else None


def _is_true(claim: Claim, allowed: AllowedFacts) -> bool:
    if claim.is_denied and not any(fact.workout == claim.workout for fact in allowed.facts):
        return True
    readings = (claim, *claim.readings)
    return any(_bears_out(fact, each, allowed) for fact in allowed.facts for each in readings)


def _without_names(text: str, allowed: AllowedFacts) -> str:
    told = set(re.findall("“(.*?)”", "\n".join(allowed.lines)))
    names = {name.casefold() for name in told}

    def unless_known(quoted: re.Match[str]) -> str:
        return "it" if quoted[0][1:-1].casefold().rstrip(".,") in names else quoted[0]

    goals = re.findall("^Your [ABC] goal .*“(.+?)”", "\n".join(allowed.lines), re.MULTILINE)
    plainly = {name: LIBRARY[name] for name in LIBRARY.keys() & told} | dict.fromkeys(goals, "goal")
    for name in sorted(plainly, key=len, reverse=True):
        # A goal that is named like a fact could hide a claim.
        if name in LIBRARY or not any(each.kind != "pause" for each in tokens_of(normalised(name))):
            pattern = rf'[“"]?(?<!\w){re.escape(name)}(?!\w)[”"]?'
            text = re.sub(pattern, plainly[name], text, flags=re.IGNORECASE)
    return QUOTED.sub(unless_known, text)


def _bears_out(fact: Claim, claim: Claim, allowed: AllowedFacts) -> bool:
    measure = "day" if (claim.measure, fact.measure) == ("day", "goal day") else fact.measure
    if not claim.measure or measure != claim.measure or claim.unit == "unread":
        return False
    if claim.days is not None and not claim.days & (fact.days or frozenset()):
        return False
    if claim.measure in ("day", "goal day"):
        return True
    is_of_a_workout = fact.workout or (fact.measure == "duration" and fact.role != "done")
    if claim.workout not in ("", fact.workout) and is_of_a_workout:
        return False
    if claim.measure == "workout":
        # One that has been dropped may be named only as such, and the other way round.
        if allowed.purpose != "explanation" or claim.role == "planned":
            return True
        is_dropped = fact.role == "earlier"
        return is_dropped == (claim.role == "earlier") or (
            is_dropped and claim.is_doubted and claim.role != "done"
        )
    return _is_the_same_figure(fact, claim) and _fits_role(fact, claim, allowed)


def _is_the_same_figure(fact: Claim, claim: Claim) -> bool:
    if claim.unit != fact.unit and (claim.unit or fact.unit == "in all"):
        return False
    if claim.roughly:
        least, most = {"over": (0, 0.12), "under": (-0.1, -0.001)}.get(claim.roughly, (-0.07, 0.07))
        return claim.value * (1 + least) <= fact.value <= claim.value * (1 + most)
    rounded = fact.value if fact.unit == "min" else round(fact.value, claim.digits)
    return abs(rounded - claim.value) < 1e-6


def _fits_role(fact: Claim, claim: Claim, allowed: AllowedFacts) -> bool:
    if fact.role in BORNE_OUT_BY[claim.role]:
        return True
    # In chat, the load of a workout that is still to come is a planned one.
    if (claim.measure, claim.role, fact.role) == ("load", "planned", "plain"):
        return allowed.purpose == "chat" and min(fact.days or [allowed.today]) >= allowed.today
    if claim.measure not in ("duration", "time") or not fact.workout:
        return False
    # A workout on the plan has one length, whether or not it is called planned.
    if fact.role == "earlier":
        is_named = claim.is_doubted and claim.role == "plain"
        return (claim.role == "planned" or is_named) and allowed.purpose != "debrief"
    if claim.workout and claim.role == "earlier" and allowed.purpose != "explanation":
        return True
    is_named = bool(claim.workout) or allowed.purpose == "chat"
    return claim.role == "planned" or (
        claim.role == "plain" and (is_named or allowed.purpose == "explanation")
    )


def _contradicts_the_call(text: str, said: str, allowed: AllowedFacts) -> bool:
    told = " ".join(allowed.lines)
    if any(word not in told for word in re.findall(r"\b(?:GO|MODIFY|REST)\b", text)):
        return True
    if allowed.verdict != "GO" and statements.DISMISSIVE.search(said):
        return True
    about_today = " ".join(_as_of_today(each, allowed) for each in sentences_of(said))
    about_today = statements.HARMLESS.sub("", about_today)
    # A chat's brief covers many days, so what it says of one excuses nothing said of today.
    excused = "" if allowed.purpose == "chat" else allowed.text
    return any(
        phrase not in excused
        for pattern in statements.AGAINST[allowed.verdict]
        for phrase in statements.asserted(pattern, about_today)
    )


def _as_of_today(sentence: str, allowed: AllowedFacts) -> str:
    """Today's call is not contradicted by saying that Friday's workout stands."""
    named = [days.meant_by(t.name, allowed.today) for t in tokens_of(sentence) if t.kind == "day"]
    is_of_later = allowed.purpose == "chat" and named and not any(allowed.today in d for d in named)
    return statements.STANDS.sub("", sentence) if is_of_later else sentence


def _is_unfounded(said: str, allowed: AllowedFacts) -> bool:
    claims_a_change = statements.asserted(statements.DID_SOMETHING, said)
    if claims_a_change and allowed.purpose == "chat" and not allowed.acted:
        return True
    if statements.asserted(statements.RECORD, said) and not statements.RECORD.search(allowed.text):
        return True
    counts = {fact.unit: fact.value for fact in allowed.facts if fact.measure == "intervals"}
    all_hit = "in all" in counts and counts.get("") == counts["in all"]
    if allowed.purpose == "debrief":
        if statements.asserted(statements.EVERY_INTERVAL, said) and not all_hit:
            return True
        if statements.asserted(statements.SOME_MISSED, said) and all_hit:
            return True
    return any(_misjudges(clause, allowed) for clause in statements.PAUSE.split(said))


def _misjudges(clause: str, allowed: AllowedFacts) -> bool:
    """Speaks of a measure that it was not told of, or has it moving the wrong way."""
    up, down = statements.UP.search(clause), statements.DOWN.search(clause)
    for token in tokens_of(clause):
        known = {fact.role: fact.value for fact in allowed.facts if fact.measure == token.name}
        if token.name in MEASURED and not known and (allowed.purpose != "chat" or up or down):
            return True
        before = known.get("usual", known.get("earlier"))
        if token.kind == "measure" and "plain" in known and before is not None:
            rose = known["plain"] > before
            if (up and not down and not rose) or (down and not up and rose):
                return True
    return False
