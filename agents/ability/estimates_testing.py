"""Putting one all-out effort into a hard workout, when the thresholds rest on old evidence."""

import datetime as dt

from agentlog.content import Origin, statement
from agentlog.models import AgentLogEntry
from agents.ability.estimates import FRESH_FOR, estimates_of
from agents.ability.rules.estimates import THRESHOLD_OF, TOGETHER
from agents.changes import changes, offers
from agents.planning.inputs.days_ahead import EASY_WEEKS
from agents.planning.selection_entries import titled
from agents.readiness.current import current_call
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan
from training.dates import DAY, WEEK
from training.library import TEMPLATES
from training.metrics.workouts import Prescription
from training.models import Workout
from training.prescribing import prescribe
from training.sports import CYCLING, RUNNING

APART = 4 * WEEK
KEY = "all-out:"
# The longer comes first, since it gives a threshold by itself.
EFFORTS = {CYCLING: ("ride_test_12", "ride_test_5"), RUNNING: ("run_test_12", "run_test_5")}
GIVES_WAY = ("sweet_spot", "threshold", "vo2max", "anaerobic")


def slip_in_an_effort(athlete: Athlete, origin: Origin) -> None:
    if not athlete.onboarded_at or origin.now - athlete.onboarded_at < APART:
        return
    with atomic_for(athlete, origin) as tx:
        stale: dict[str, bool] = {}
        for workout in _hard_workouts(tx):
            if workout.sport not in stale:
                stale[workout.sport] = _needs_evidence(tx, workout.sport)
            if stale[workout.sport] and (effort := _in_place_of(workout)):
                _offer(tx, workout, effort)
                return


def _hard_workouts(tx: AthleteTransaction) -> list[Workout]:
    """Soigneur's own in the next few days, if this is a time for an all-out effort."""
    athlete, today = tx.athlete, tx.today
    season, call = plan.season_of(athlete), current_call(athlete, today)
    if not season or season.waiting_since or not call:
        return []
    if call.receipt.snapshot.comeback or call.decision.verdict != "GO":
        return []
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, about__gt=today - APART)
    if entries.filter(key__startswith=KEY).exists():
        return []
    planned = plan.workouts(athlete)
    coming = planned.filter(date__range=(today + DAY, today + 3 * DAY), by_planner=True)
    return [
        each
        for each in coming.filter(kind__in=GIVES_WAY, sport__in=EFFORTS, skipped=False)
        if season.week_type(each.date) not in EASY_WEEKS
        and not each.current.series
        and not (each.protected or each.current != each.original or changes.pending_item(each))
        and not planned.filter(kind="test", date__range=_around(each.date, APART))
        and not planned.filter(kind="race", date__range=_around(each.date, WEEK))
        and not plan.is_done(each)
    ]


def _around(day: dt.date, span: dt.timedelta) -> tuple[dt.date, dt.date]:
    return day - span + DAY, day + span - DAY


def _needs_evidence(tx: AthleteTransaction, sport: str) -> bool:
    athlete, measure, since = tx.athlete, THRESHOLD_OF[sport], tx.today - FRESH_FOR
    lately = athlete.activities.filter(sport=sport, date__gt=tx.today - APART)
    has_sensor = lately.exclude(best_efforts={}).exists()
    if not has_sensor or athlete.thresholds.filter(measure=measure, since__gt=since):
        return False
    found = estimates_of(athlete, tx.today).get(sport, {}).get(measure)
    return found is None or found.date <= since


def _in_place_of(workout: Workout) -> Prescription | None:
    """As long as can be without being heavier. The two lengths take turns."""
    longer, shorter = EFFORTS[workout.sport]
    earlier = plan.workouts(workout.athlete).filter(template__in=(longer, shorter))
    last = earlier.filter(date__gt=workout.date - TOGETHER).last()
    template = TEMPLATES[
        shorter if last and last.template == longer and plan.is_done(last) else longer
    ]
    lengths = range(min(workout.minutes, template.max_minutes), template.min_minutes - 1, -1)
    options = (prescribe(template, minutes) for minutes in lengths)
    return next((each for each in options if each.load <= workout.current.load), None)


def _offer(tx: AthleteTransaction, workout: Workout, effort: Prescription) -> None:
    content = statement(
        f"{titled(workout.current)} → {titled(effort)}",
        "No recent effort shows what you can do, so your targets may be out of date.",
        f"One all-out effort of {effort.test_s // 60} minutes, by feel, helps to check them. "
        "The workout is no longer and no heavier.",
        outcome={
            "trigger": "estimate",
            "before": workout.current.as_json(),
            "after": effort.as_json(),
        },
    )
    offers.offer(tx, [(workout, effort)], content, key=f"{KEY}{workout.date}", is_cap=False)
