"""What the athlete's reports of illness and pain add up to on a given day."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal

CHECK_IN = "check_in"
RED_FLAGS = {
    "chest_pain": "chest pain",
    "fainting": "fainting",
    "palpitations": "palpitations",
    "breathless": "unusual breathlessness",
    "worsening": "illness that is getting worse",
}
# By the keys that `Symptoms.listed` gives.
SYMPTOMS = {
    "ill": "illness",
    "fever": "fever or aches",
    **RED_FLAGS,
    "pain:acute": "sharp pain",
    "pain:niggle": "a niggle",
}
# The stored value that says yes to each, apart from the red flags, which are a list.
STORED_AS = {"ill": "sick", "fever": "fever", "pain:acute": "injured", "pain:niggle": "niggle"}
# An illness ticked in a check-in lasts until it is unticked. Sharp pain, and a "yes" in a
# spreadsheet, are seldom followed by a "no", so they lapse this many days later.
LAPSES_AFTER_DAYS = 3
LONGEST_RETURN_DAYS = 14


@dataclass(frozen=True)
class Report:
    date: dt.date
    source: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Illness:
    since: dt.date
    reported_on: dt.date
    source: str
    # Fever, chills, general aches or a bad cough. None if nobody asked.
    fever: bool | None = None
    red_flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Symptoms:
    illness: Illness | None = None
    # The source of today's word that the athlete is well. Silence is not such a word.
    well_according_to: str | None = None
    pain: Literal["none", "niggle", "acute"] | None = None
    pain_source: str | None = None

    def listed(self) -> list[str]:
        """Each thing that is wrong, so that a new one can be told from one already known."""
        found = [f"pain:{self.pain}"] if self.pain in ("niggle", "acute") else []
        if self.illness:
            found += ["ill", *(["fever"] if self.illness.fever else []), *self.illness.red_flags]
        return found


def reported_in(values: Mapping[str, Any]) -> list[str]:
    flags = values.get("red_flags", ())
    return [key for key in SYMPTOMS if key in flags or values.get(STORED_AS.get(key, ""))]


def added_to(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """Two reports of one day as one. The later figures win, and the symptoms of both count."""
    values = {**earlier, **later}
    values |= {name: True for name in STORED_AS.values() if earlier.get(name)}
    if "red_flags" in earlier:
        values["red_flags"] = list(dict.fromkeys([*earlier["red_flags"], *values["red_flags"]]))
    if "ill_since" in earlier:
        values["ill_since"] = min(earlier["ill_since"], values["ill_since"])
    return values


def without(values: Mapping[str, Any], symptom: str) -> dict[str, Any]:
    if symptom in RED_FLAGS:
        return {**values, "red_flags": [each for each in values["red_flags"] if each != symptom]}
    gone = ("fever", "red_flags", "ill_since", "answers") if symptom == "ill" else ()
    return {n: v for n, v in values.items() if n not in gone} | {STORED_AS[symptom]: False}


def symptoms_on(day: dt.date, reports: Sequence[Report]) -> Symptoms:
    if not reports:
        return Symptoms()
    known = [report for report in reports if report.date <= day]
    health, pains = _in_order(known, "sick"), _in_order(known, "injured")

    well = health and health[-1].date == day and not health[-1].values["sick"]
    pain = _pain(day, pains[-1]) if pains else None
    return Symptoms(
        illness=_illness(day, health),
        well_according_to=health[-1].source if well else None,
        pain=pain,
        pain_source=pains[-1].source if pain else None,
    )


def last_illness(day: dt.date, reports: Sequence[Report]) -> tuple[Illness, dt.date, bool] | None:
    """An illness that is over by `day`, its last day, and whether it was severe."""
    if not any(report.values.get("sick") for report in reports):
        return None
    health = _in_order([report for report in reports if report.date <= day], "sick")
    if _illness(day, health):
        return None
    for last_day in (day - dt.timedelta(n) for n in range(1, LONGEST_RETURN_DAYS + 1)):
        known = health[: bisect_right(health, last_day, key=attrgetter("date"))]
        if illness := _illness(last_day, known):
            # A spreadsheet's "yes" lingers out of caution, but says nothing of those days.
            last_day = last_day if illness.source == CHECK_IN else illness.reported_on
            episode = [r.values for r in reports if illness.since <= r.date <= last_day]
            marked = any(values.get("fever") or values.get("red_flags") for values in episode)
            return illness, last_day, marked or (last_day - illness.since).days >= 3
    return None


def _in_order(reports: Sequence[Report], field: str) -> list[Report]:
    """Within a day a file's "yes" is the last word, unless a check-in has said more about it."""
    said = [report for report in reports if field in report.values]
    # The days before the first "yes" change nothing, and most days are a "no".
    yes = [report.date for report in said if report.values[field]]
    since = min(yes) if yes else max((report.date for report in said), default=dt.date.max)
    reports = [report for report in reports if report.date >= since]
    answered = {
        report.date: report.values.get("answers", ())
        for report in reports
        if report.source == CHECK_IN
    }

    def rank(report: Report) -> tuple[dt.date, int]:
        if report.source == CHECK_IN:
            return report.date, 1
        unanswered = f"{report.source}:{field}" not in answered.get(report.date, ())
        return report.date, 2 if report.values[field] and unanswered else 0

    return sorted((report for report in reports if field in report.values), key=rank)


def _illness(day: dt.date, reports: Sequence[Report]) -> Illness | None:
    illness = None
    for report in reports:
        if not illness and not report.values["sick"]:
            continue
        ongoing = illness if illness and _lasts(illness, report.date) else None
        # A spreadsheet's "no" is often a default, so it cannot end what a check-in began.
        if ongoing and ongoing.source == CHECK_IN and report.source != CHECK_IN:
            continue
        if not report.values["sick"]:
            illness = None
        elif report.source == CHECK_IN:
            since = min(dt.date.fromisoformat(report.values["ill_since"]), report.date)
            flags = tuple(report.values["red_flags"])
            illness = Illness(since, report.date, CHECK_IN, report.values["fever"], flags)
        else:
            illness = Illness(ongoing.since if ongoing else report.date, report.date, report.source)
    return illness if illness and _lasts(illness, day) else None


def _lasts(illness: Illness, day: dt.date) -> bool:
    return illness.source == CHECK_IN or (day - illness.reported_on).days <= LAPSES_AFTER_DAYS


def _pain(day: dt.date, report: Report) -> Literal["none", "niggle", "acute"] | None:
    age = (day - report.date).days
    if report.values["injured"]:
        return "acute" if age <= LAPSES_AFTER_DAYS else None
    if age:
        return None
    return "niggle" if report.values.get("niggle") else "none"
