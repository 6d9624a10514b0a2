"""Writing a built season to the plan, and telling whether the stored one still holds."""

import datetime as dt
from collections import Counter

from agents.planning import workouts
from agents.planning.inputs import races
from agents.planning.rules.season import result as planned
from agents.planning.rules.season.build import LIMITS_VERSION
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.workouts import Details
from agents.readiness.rules.race_recovery import is_too_much
from athletes.transactions import AthleteTransaction
from training import history, plan
from training.dates import DAY, monday_of
from training.metrics.workouts import KINDS, Prescription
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


def breaks_limits(season: Season, today: dt.date) -> bool:
    """It may, once a race has been added, or if it was built under looser limits."""
    athlete = season.athlete
    ahead = plan.workouts(athlete).filter(date__gt=today, minutes__gt=0)
    if season.limits_version < LIMITS_VERSION:
        days = Counter(map(monday_of, set(ahead.values_list("date", flat=True))))
        # How fast runs may grow depends on the days before the plan, which only a rebuild reads.
        if 7 in days.values() or ahead.filter(by_planner=True, sport__in=HIGH_IMPACT).exists():
            return True
    recovering = races.recovery_between(athlete, today + DAY)
    return any(
        is_too_much(workout.current, recovering[workout.date])
        for workout in ahead.filter(by_planner=True, protected=False, date__in=recovering)
        # A rebuild would leave a settled day as it is.
        if not season.days.get(workout.date.isoformat(), {}).get("fixed")
    )


def _fixed(inputs: PlanInputs, day: dt.date) -> str:
    return ", ".join(map(str, inputs.fixed.get(day, ())))


def write_workouts(
    tx: AthleteTransaction, days: list[planned.PlannedDay], inputs: PlanInputs
) -> tuple[list[int], int]:
    """Returns the ids of the workouts that it wrote, and how many it removed."""
    athlete, settings = tx.athlete, plan.settings_of(tx.athlete)
    coachs = plan.workouts(athlete).filter(by_planner=True, date__gte=inputs.first_day)
    own = {w.date: w for w in coachs if w.date not in inputs.fixed or w.advice_only}
    # These have the time of a block in the athlete's own calendar.
    adopted = athlete.calendar_events.filter(adopted_from__isnull=False, workout__in=coachs)
    in_blocks = set(adopted.values_list("workout_id", flat=True))
    touched = []
    for day in days:
        if not (wanted := day.workout or _race_on_settled_day(day.date, inputs)):
            continue
        workout = own.pop(day.date, None) or Workout(athlete=athlete)
        time = workout.time if workout.pk in in_blocks else settings.time_on(day.date)
        time = time if wanted.minutes else None
        if not workout.pk or (workout.original, workout.time) != (wanted, time):
            protected = wanted.kind == "test" and day.date in {t.date for t in inputs.targets}
            workouts.write(tx, workout, Details(day.date, wanted, time, protected), by_planner=True)
            touched.append(workout.pk)
    for workout in own.values():
        workouts.cancel(tx, workout)
    return touched, len(own)


def _race_on_settled_day(day: dt.date, inputs: PlanInputs) -> Prescription | None:
    """A warm-up that the athlete adds must not cost the day its race."""
    target = next((target for target in inputs.targets if target.date == day), None)
    if target is None or any(w.kind in ("race", "test", "rest") for w in inputs.fixed[day]):
        return None
    kind = "test" if target.kind == "ftp" else "race"
    return Prescription(
        kind, target.minutes or KINDS[kind].usual_minutes, target.name, target.sport
    )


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
    if first <= today + DAY:
        season.limits_version = LIMITS_VERSION
    season.save()
