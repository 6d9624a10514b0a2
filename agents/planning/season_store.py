"""Writing a built season to the plan, and telling whether the stored one still holds."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import asdict

from agents.planning import workouts
from agents.planning.inputs import races
from agents.planning.rules.season import result as planned
from agents.planning.rules.season.build import LIMITS_VERSION
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.workouts import Details
from agents.readiness.inputs.records import Records
from agents.readiness.rules.race_recovery import is_too_much
from athletes.transactions import AthleteTransaction
from training import history, plan
from training.dates import DAY, monday_of
from training.models import Season, Workout
from training.sports import HIGH_IMPACT

# A plan that is being followed is left alone while the athlete is this close to its projection.
ON_TRACK_FITNESS, ON_TRACK_FORM = 2, 5


def is_on_track(season: Season, inputs: PlanInputs) -> bool:
    first = inputs.first_day.isoformat()
    if not (expected := season.days.get(first)):
        return False
    ahead = {day: values for day, values in season.days.items() if day >= first}
    same_fixed = all(
        v["fixed"] == _fixed(inputs, dt.date.fromisoformat(d)) for d, v in ahead.items()
    )
    near = abs(inputs.fitness - expected["fitness"]) <= ON_TRACK_FITNESS
    return (
        same_fixed
        and near
        and abs(inputs.fitness - inputs.fatigue - expected["form"]) <= ON_TRACK_FORM
    )


def breaks_limits(season: Season, records: Records) -> bool:
    """After their last day. It may, once a race has been added, or if built under looser limits."""
    if season.limits_version < LIMITS_VERSION:
        ahead = plan.workouts(records.athlete).filter(date__gt=records.last, minutes__gt=0)
        days = Counter(map(monday_of, set(ahead.values_list("date", flat=True))))
        # How fast runs may grow depends on the days before the plan, which only a rebuild reads.
        if 7 in days.values() or ahead.filter(by_planner=True, sport__in=HIGH_IMPACT).exists():
            return True
    recovering = races.recovery_between(records, records.last + DAY)
    in_season = [day for day in recovering if records.last < day <= season.last_day]
    return any(
        is_too_much(workout.current, recovering[workout.date])
        for workout in records.planned_on(in_season)
        if workout.minutes and workout.by_planner and not workout.protected
        # A rebuild would leave a settled day as it is.
        if not season.days.get(workout.date.isoformat(), {}).get("fixed")
    )


def _fixed(inputs: PlanInputs, day: dt.date) -> str:
    return ", ".join(map(str, inputs.fixed.get(day, ())))


def write_workouts(
    tx: AthleteTransaction, days: list[planned.PlannedDay], inputs: PlanInputs
) -> tuple[list[int], int]:
    """Returns the ids of the workouts that it wrote, and how many it removed."""
    athlete = tx.athlete
    planners = plan.workouts(athlete).filter(by_planner=True, date__gte=inputs.first_day)
    own: dict[dt.date, list[Workout]] = defaultdict(list)
    for workout in planners:
        if workout.date not in inputs.fixed or workout.is_a_goal:
            own[workout.date].append(workout)
    # These have the time of a block in the athlete's own calendar.
    adopted = athlete.calendar_events.filter(adopted_from__isnull=False, workout__in=planners)
    in_blocks = set(adopted.values_list("workout_id", flat=True))
    touched = []
    for day in days:
        for wanted, row in zip(day.sessions, _take_rows(own[day.date], day), strict=True):
            workout = row or Workout(athlete=athlete)
            is_in_block = workout.pk in in_blocks and wanted.workout.minutes
            time = workout.time if is_in_block else wanted.time
            was = row and (row.original, row.time, row.protected and wanted.protected)
            if was != (wanted.workout, time, wanted.protected):
                details = Details(day.date, wanted.workout, time, wanted.protected)
                workouts.write(tx, workout, details, by_planner=True)
                touched.append(workout.pk)
    left = [workout for rows in own.values() for workout in rows]
    for workout in left:
        workouts.cancel(tx, workout)
    return touched, len(left)


def _take_rows(rows: list[Workout], day: planned.PlannedDay) -> list[Workout | None]:
    """A session keeps the row that was most like it, so that its calendar event stays its own."""
    found: dict[int, Workout] = {}
    pairs = [(n, wanted, row) for n, wanted in enumerate(day.workouts) for row in rows]
    pairs.sort(key=lambda pair: (pair[1] != pair[2].original, pair[1].sport != pair[2].sport))
    for n, _, row in pairs:
        if n not in found and row in rows:
            found[n] = row
            rows.remove(row)
    return [found.get(n) for n in range(len(day.sessions))]


def save_season(
    season: Season,
    inputs: PlanInputs,
    result: planned.Season,
    days: list[planned.PlannedDay],
    digest: str,
    today: dt.date,
) -> None:
    first, last = inputs.first_day, days[-1].date
    # Earlier days keep their projection for a while, so that receipts can show the drift.
    kept_from = min(today, first) - dt.timedelta(56)

    def earlier(stored: dict[str, object]) -> dict[str, object]:
        return {k: v for k, v in stored.items() if kept_from.isoformat() <= k < first.isoformat()}

    season.days = earlier(season.days) | {
        day.date.isoformat(): {
            "phase": day.phase,
            "fitness": round(day.fitness, 2),
            "form": round(day.form, 2),
            "fixed": _fixed(inputs, day.date),
        }
        for day in days
    }
    season.weeks = earlier(season.weeks) | {
        week.monday.isoformat(): {"phase": week.phase, "type": week.type}
        for week in result.weeks
        if week.monday <= last
    }
    # An extension further out has not looked at how the athlete stands now.
    season.built_on = today if first <= today + DAY else season.built_on
    season.last_day = last
    if not (season.athlete.activities.exists() or history.stated_start(season.athlete)):
        season.assumed_fitness, season.assumed_on = inputs.fitness, today
    season.digest, season.notes = digest, list(result.notes)
    season.reach = [asdict(each) | {"date": each.date.isoformat()} for each in result.reach]
    if first <= today + DAY:
        season.limits_version = LIMITS_VERSION
    season.save()
