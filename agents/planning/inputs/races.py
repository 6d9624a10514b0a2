"""The races in an athlete's plan and goals, and the days that they take to get over."""

import datetime as dt

from agents.readiness.inputs.records import Records
from agents.readiness.rules.race_recovery import LONGEST_RECOVERY, Race, race_for, recovery_days
from training.events import EVENTS
from training.models import Goal


def recovery_between(
    records: Records, first: dt.date, last: dt.date = dt.date.max
) -> dict[dt.date, int]:
    """As `recovery_days` gives them. Days outside the span may be among them."""
    if not (races := races_between(records, first - dt.timedelta(LONGEST_RECOVERY), last)):
        return {}
    return recovery_days(races, records.preferences.sports)


def races_between(records: Records, first: dt.date, last: dt.date) -> list[Race]:
    """Those that were not skipped. One that has been run counts for as long as it took."""
    goals = [g for g in records.goals if first <= g.date <= last and g.kind != Goal.Kind.FTP]
    workouts = [w for w in records.workouts if first <= w.date <= last and w.kind == "race"]
    unplanned = [
        Race(row.date, row.sport, row.moving_s and row.moving_s / 60)
        for row in records.totals
        if row.is_race and first <= row.date <= last
    ]
    if not (goals or workouts):
        return unplanned
    usual = records.preferences.sports[0]
    done = records.span(workouts[0].date, workouts[-1].date).done if workouts else {}
    skipped = {workout.date for workout in workouts if workout.skipped}
    races = [
        race_for(g.date, g.sport or usual, g.minutes, g.name, EVENTS.get(g.event)) for g in goals
    ]
    races = [race for race in races if race.date not in skipped]
    for workout in workouts:
        if activity := done.get(workout.pk):
            minutes = max(workout.minutes, (activity.moving_s or 0) / 60)
            races.append(Race(workout.date, workout.sport or activity.sport, minutes))
        # Soigneur's own race belongs to its goal, and goes wherever that does.
        elif not (workout.skipped or workout.by_planner):
            races.append(Race(workout.date, workout.sport or usual, workout.minutes))
    return races + unplanned
