"""Putting one all-out effort into a hard workout, when the thresholds rest on old evidence."""

import datetime as dt

from agentlog.content import Origin, statement
from agentlog.models import AgentLogEntry
from agents.ability.estimates import FRESH_FOR, estimates_of
from agents.ability.rules.estimates import THRESHOLD_OF, TOGETHER
from agents.changes import changes, offers
from agents.planning.inputs.days_ahead import EASY_WEEKS
from agents.planning.selection_entries import titled
from agents.readiness.current import CALL_KINDS, call_among
from agents.readiness.inputs.lately import Lately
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


def slip_in_an_effort(lately: Lately, origin: Origin) -> None:
    athlete = lately.athlete
    if not athlete.onboarded_at or origin.now - athlete.onboarded_at < APART:
        return
    # It is seldom the time, and seeing that takes no lock.
    if not _swap(lately):
        return
    with atomic_for(athlete, origin) as tx:
        if swap := _swap(Lately(athlete, tx.today)):
            _offer(tx, *swap)


def _swap(lately: Lately) -> tuple[Workout, Prescription] | None:
    stale: dict[str, bool] = {}
    for workout in _hard_workouts(lately):
        if workout.sport not in stale:
            stale[workout.sport] = _needs_evidence(lately, workout.sport)
        is_open = stale[workout.sport] and not changes.pending_item(workout)
        if is_open and (effort := _in_place_of(workout)):
            return workout, effort
    return None


def _hard_workouts(lately: Lately) -> list[Workout]:
    """Soigneur's own in the next few days, if this is a time for an all-out effort."""
    today, season = lately.today, lately.season
    call = call_among(entry for entry in lately.entries if entry.kind in CALL_KINDS)
    if not season or season.waiting_since or not call:
        return []
    if call.receipt.snapshot.comeback or call.decision.verdict != "GO":
        return []

    def is_near(kind: str, day: dt.date, within: dt.timedelta) -> bool:
        return any(each.kind == kind and abs(each.date - day) < within for each in lately.workouts)

    return [
        each
        for each in lately.workouts
        if today < each.date <= today + 3 * DAY and each.by_planner and not each.skipped
        if each.kind in GIVES_WAY and each.sport in EFFORTS
        if season.week_type(each.date) not in EASY_WEEKS
        if not (each.current.series or each.protected or each.current != each.original)
        if not (is_near("test", each.date, APART) or is_near("race", each.date, WEEK))
        if each.pk not in lately.span(each.date, each.date).done
    ]


def _needs_evidence(lately: Lately, sport: str) -> bool:
    athlete, today = lately.athlete, lately.today
    measure, since = THRESHOLD_OF[sport], today - FRESH_FOR
    recent = athlete.activities.filter(sport=sport, date__gt=today - APART)
    has_sensor = recent.exclude(best_efforts={}).exists()
    if not has_sensor or athlete.thresholds.filter(measure=measure, since__gt=since):
        return False
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, about__gt=today - APART)
    if entries.filter(key__startswith=KEY).exists():
        return False
    found = estimates_of(athlete, today).get(sport, {}).get(measure)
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
