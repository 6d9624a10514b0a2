"""Soigneur's own score over a range of days. It counts, and says nothing of causes."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.feedback import tallies
from agents.feedback.tallies import Acceptance, Adherence, Share, Thumbs
from agents.readiness.rules import receipts
from agents.readiness.rules.day_caps import capped_day
from athletes.models import Athlete
from training import plan
from training.dates import DAY
from training.metrics.workouts import Prescription
from training.models import Activity

Conduct = Literal["followed", "overrode", "go", "unknown"]


@dataclass(frozen=True)
class Average:
    values: tuple[float, ...]

    @property
    def mean(self) -> float | None:
        """None if there are too few to mean anything."""
        return fmean(self.values) if len(self.values) >= tallies.ENOUGH else None


@dataclass(frozen=True)
class Aftermath:
    """How some days went."""

    days: int
    effectiveness: Average
    effort: Average
    go_next_morning: Share


@dataclass(frozen=True)
class Scorecard:
    # Days, by the verdict of the call that stood at the end of each.
    calls: dict[str, int]
    acceptance: Acceptance
    adherence: Adherence
    # Of the days on which the call asked for less than was planned.
    followed: Aftermath
    overrode: Aftermath
    unknown_days: int
    # For comparison: days with a GO and an activity.
    go: Aftermath
    thumbs: Thumbs


def scorecard(athlete: Athlete, first: dt.date, last: dt.date, *, today: dt.date) -> Scorecard:
    """Decrypts each day's call and debriefs. For many athletes at once, use `tallies`."""
    calls = _calls(athlete, first, last + DAY)
    verdicts = {day: call.outcome["verdict"] for day, call in calls.items()}
    calls.pop(last + DAY, None)

    done = defaultdict(list)
    activities = athlete.activities.filter(date__range=(first, last)).defer("best_efforts", "notes")
    for activity in activities.select_related("debrief__entry__stored"):
        done[activity.date].append(activity)
    due = plan.workouts(athlete).filter(date__range=(first, last), minutes__gt=0, skipped=False)
    awaited = {today, *due.values_list("date", flat=True)}

    days: dict[Conduct | None, list[dt.date]] = defaultdict(list)
    for day, call in calls.items():
        days[_conduct(call, done[day], is_awaited=day in awaited)].append(day)
    counts = Counter(verdicts[day] for day in calls)
    return Scorecard(
        calls={verdict: counts[verdict] for verdict in ("GO", "MODIFY", "REST")},
        acceptance=tallies.acceptance(athlete, first, last),
        adherence=tallies.adherence(athlete, first, last, today=today),
        followed=_aftermath(days["followed"], done, verdicts),
        overrode=_aftermath(days["overrode"], done, verdicts),
        unknown_days=len(days["unknown"]),
        go=_aftermath(days["go"], done, verdicts),
        thumbs=tallies.thumbs(athlete, first, last),
    )


def _calls(athlete: Athlete, first: dt.date, last: dt.date) -> dict[dt.date, Reading]:
    entries = AgentLogEntry.objects.filter(
        chain_id=athlete.chain_id,
        about__range=(first, last),
        kind__in=(Kind.READINESS, Kind.RECHECK),
    )
    calls: dict[dt.date, Reading] = {}
    for entry in sorted(entries.select_related("stored"), key=lambda entry: -entry.seq):
        if entry.about not in calls and (reading := read(entry, OWNER)).content.receipt:
            calls[entry.about] = reading
    return calls


def _conduct(call: Reading, done: list[Activity], *, is_awaited: bool) -> Conduct | None:
    """By what was done, whichever button was pressed. None if there was nothing to follow."""
    if call.outcome["verdict"] == "GO":
        return "go" if done else None
    receipt = receipts.from_json(call.content.receipt)
    workouts = [
        Prescription(**{field: value for field, value in each.items() if field != "id"})
        for each in call.outcome["workouts"]
    ]
    planned = sum(workout.load for workout in workouts)
    eased = capped_day(workouts, receipt.decision.caps, receipt.policy)
    allowed = sum(each.load for each, _ in eased)
    if allowed >= planned:
        return None
    if any(activity.load is None for activity in done) or (is_awaited and not done):
        return "unknown"
    load = sum(activity.load or 0 for activity in done)
    return "followed" if load <= (allowed + planned) / 2 else "overrode"


def _aftermath(
    days: list[dt.date], done: dict[dt.date, list[Activity]], verdicts: dict[dt.date, str]
) -> Aftermath:
    activities = [activity for day in sorted(days) for activity in done[day]]
    mornings = [verdicts[day + DAY] for day in days if day + DAY in verdicts]
    debriefs = [read(each.debrief.entry, OWNER) for each in activities if hasattr(each, "debrief")]
    return Aftermath(
        days=len(days),
        effectiveness=_average(debrief.outcome.get("effectiveness") for debrief in debriefs),
        effort=_average(activity.rpe for activity in activities),
        go_next_morning=Share(mornings.count("GO"), len(mornings)),
    )


def _average(values: Iterable[float | None]) -> Average:
    return Average(tuple(value for value in values if value is not None))
