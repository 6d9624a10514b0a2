"""What importing a plan would do, worked out with nothing stored.

The file waits in the cache, one for each athlete, so that it reaches no backup.
"""

import datetime as dt
import io
import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice

from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.utils import timezone

from agents.imports import corrections, plan
from agents.imports.corrections import Planned
from agents.imports.plan import Match
from agents.planning.inputs.whole_plan import days_ahead
from agents.planning.plan_check import PlanCheck
from agents.planning.rules.checks import Session
from athletes.models import Athlete
from config.encryption import decrypt, encrypt
from training.dates import monday_of
from training.files.walk import Found, Span, Walker
from training.models import Workout
from training.plan import preferences_of
from training.readers.plans.options import NO_OPTIONS, NeedsDates, NeedsUnit, PlanOptions
from training.readers.records import UnreadableFile
from training.scoring import Scorer

# A request reads these, so an archive or a recording goes straight to its job.
PLAN_NAME = re.compile(r"\.(csv|tsv|txt|xlsx|ics|ical)$|^WorkoutExport.*\.zip$", re.IGNORECASE)
MAX_BYTES, MAX_WORKOUTS = 1024 * 1024, 2000
HOLD = dt.timedelta(hours=1)


@dataclass(frozen=True)
class Week:
    monday: dt.date
    matches: list[Match]

    @property
    def minutes(self) -> int:
        return sum(each.row.prescription.minutes for each in self.matches)


@dataclass
class Preview:
    error: UnreadableFile | None = None
    warnings: list[str] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    # Workouts of an earlier sheet that this one no longer has.
    left_over: list[Workout] = field(default_factory=list)
    # Activities and days of wellness in the same file.
    others: int = 0

    @property
    def weeks(self) -> list[Week]:
        rows = sorted(self.matches, key=lambda each: each.row.record.date)
        by_week = groupby(rows, lambda each: monday_of(each.row.record.date))
        return [Week(monday, list(matches)) for monday, matches in by_week]

    def count(self, effect: str) -> int:
        return sum(each.effect == effect for each in self.matches)


def hold(athlete: Athlete, uploads: "Sequence[UploadedFile[bytes]]") -> str | None:
    """If they are one plan, keeps it and returns the key to it."""
    upload, name = uploads[0], str(uploads[0].name)
    if len(uploads) > 1 or (upload.size or 0) > MAX_BYTES or not PLAN_NAME.search(name):
        return None
    found = _read(athlete, upload, NO_OPTIONS)
    workouts = sum(len(each.workouts) for each in found.contents if each.source != "soigneur")
    if not (0 < workouts <= MAX_WORKOUTS or isinstance(found.error, NeedsDates | NeedsUnit)):
        return None
    key = secrets.token_urlsafe(8)
    cache.set(_slot(athlete), (key, name, encrypt(upload.read())), HOLD.total_seconds())
    return key


def held(athlete: Athlete, key: str) -> SimpleUploadedFile | None:
    kept, name, data = cache.get(_slot(athlete), (None, "", b""))
    return SimpleUploadedFile(name, decrypt(data)) if kept == key else None


def let_go(athlete: Athlete) -> None:
    cache.delete(_slot(athlete))


def preview(athlete: Athlete, upload: "UploadedFile[bytes]", options: PlanOptions) -> Preview:
    found, scorer = _read(athlete, upload, options), Scorer(athlete)
    result = Preview(found.error)
    for contents in found.contents:
        sheet = plan.Sheet("", contents.workouts, scorer)
        matches = [each for day in sheet.days for each in plan.match_day(athlete, sheet, day)]
        result.warnings += [*contents.warnings, *sheet.assumed]
        result.matches += matches
        result.others += len(contents.activities) + len(contents.wellness)
        if matches:
            result.left_over += corrections.left_over(athlete, [*map(_as_stored, matches)])
    met = {each.workout for each in result.matches}
    result.left_over = [each for each in dict.fromkeys(result.left_over) if each not in met]
    return result


def check(athlete: Athlete, found: Preview, *, keep: bool) -> PlanCheck:
    """Of the plan as it would stand."""
    today, liked = athlete.day_at(timezone.now()), preferences_of(athlete)
    coming = [each for each in found.matches if each.effect != "skipped"]
    going = {each.workout.pk for each in coming if each.workout}
    going |= {each.pk for each in found.left_over if not keep}
    sessions = defaultdict(list)
    for number, match in enumerate(coming, 1):
        day, workout = match.details.date, match.row.prescription
        is_fixed = match.details.protected or workout.kind == "race"
        if day >= today:
            sport = workout.implied_sport or liked.main_sport
            sessions[day].append(Session(-number, workout, sport, is_fixed))
    days = [
        replace(
            day, sessions=[*(s for s in day.sessions if s.id not in going), *sessions[day.date]]
        )
        for day in days_ahead(athlete, today, max(sessions, default=today))
    ]
    return PlanCheck.of(athlete, days)


def _as_stored(match: Match) -> Planned:
    record, prescription = match.row
    if (workout := match.workout) and match.effect == "skipped":
        return Planned.of(workout.pk, workout.date, workout.original, False)
    return Planned.of(workout.pk if workout else None, record.date, prescription, bool(workout))


def _read(athlete: Athlete, upload: "UploadedFile[bytes]", options: PlanOptions) -> Found:
    name, data = str(upload.name), io.BytesIO(upload.read())
    upload.seek(0)
    walker = Walker(athlete.day_at(timezone.now()), options=replace(options, zone=athlete.zone))
    found = list(islice(filter(None, walker.walk(name, data, Span())), 2))
    return found[0] if len(found) == 1 else Found(name)


def _slot(athlete: Athlete) -> str:
    return f"plan-preview:{athlete.pk}"
