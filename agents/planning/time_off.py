"""Time off and restrictions on days that a person planned, which no rebuild touches."""

import datetime as dt
from dataclasses import replace

from django.db.models import Q

from agentlog.content import suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.changes import changes, offers
from agents.models import ChangeItem
from agents.models.changes import TIME_OFF
from agents.phrases import counted, day_name, listed
from agents.planning.inputs.planned_days import planned_days, time_off_of
from agents.planning.repair_entries import content_of
from agents.planning.rules.checks import Day, check, repair_of
from athletes.transactions import AthleteTransaction
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout

NEVER_CHANGED = "Soigneur never changes a race or a protected session."


def follow(tx: AthleteTransaction, first: dt.date, last: dt.date, cause: AgentLogEntry) -> None:
    """After the limits on these days have changed. What is still waiting joins the new proposal."""
    athlete = tx.athlete
    ours = ChangeItem.objects.filter(
        change__athlete=athlete, change__entry__key__startswith=TIME_OFF
    )
    items = list(ours.filter(workout__date__gte=tx.today).select_related("change", "workout"))
    waiting = [item for item in items if item.pending]
    on_those_days = Q(date__range=(max(first, tx.today), last), by_planner=False)
    placed = plan.workouts(athlete).filter(on_those_days).values_list("date", flat=True)
    also = (
        item.workout.date for item in items if item.pending or first <= item.workout.date <= last
    )
    if not (dates := sorted({*placed, *also})):
        return

    workouts = {each.pk: each for each in plan.workouts(athlete).filter(date__in=dates)}
    uncut = {pk: _uncut(workout, items) for pk, workout in workouts.items()}
    days = _limited(tx, dates, uncut)
    findings = check(days, only=("restricted", "hours"))
    open_ = [each.id for day in days for each in day.sessions if not each.is_fixed]
    wanted = {pk: uncut[pk] for pk in open_} | repair_of(findings)
    edits = [
        (workout, wanted[pk])
        for pk, workout in workouts.items()
        if wanted.get(pk, workout.original) != workout.original
    ]
    in_the_way = [
        workouts[pk]
        for each in findings
        for pk in each.ids
        if workouts[pk].advice_only and first <= each.date <= last
        if each.kind == "restricted" or workouts[pk].minutes > _free_on(each.date, days)
    ]
    advice = _advice(in_the_way)

    if {item.workout_id: item.new for item in waiting} != {w.pk: new for w, new in edits}:
        for change in {item.change for item in waiting}:
            changes.supersede(tx, change, "Your time off or restrictions have changed.")
        if edits:
            _offer(tx, edits, advice, f"{TIME_OFF}{cause.seq}")
            return
    if advice:
        content = suppressed("protected", advice, NEVER_CHANGED, trigger="time_off")
        tx.notify(tx.log(Kind.WORKOUT_ADAPTATION, content, about=in_the_way[0].date))


def follow_all(tx: AthleteTransaction, cause: AgentLogEntry) -> None:
    """For a plan that arrives after the time off did."""
    ahead = (
        rows.filter(last__gte=tx.today) for rows in (tx.athlete.time_off, tx.athlete.restrictions)
    )
    if days := [day for rows in ahead for row in rows for day in (row.first, row.last)]:
        follow(tx, min(days), max(days), cause)


def _limited(
    tx: AthleteTransaction, dates: list[dt.date], uncut: dict[int, Prescription]
) -> list[Day]:
    """With the workouts as they were before any time off. The usual hours are not in question."""
    off = time_off_of(tx.athlete)
    return [
        replace(
            day,
            free_minutes=off(day.date),
            sessions=[
                each
                if each.is_fixed
                else replace(
                    each, workout=uncut[each.id], sport=uncut[each.id].implied_sport or each.sport
                )
                for each in day.sessions
            ],
        )
        for day in planned_days(tx.athlete, dates[0], dates[-1], tx.today)
        if day.date in dates
    ]


def _free_on(date: dt.date, days: list[Day]) -> int:
    return next(day.free_minutes or 0 for day in days if day.date == date)


def _uncut(workout: Workout, items: list[ChangeItem]) -> Prescription:
    """As a person last set it."""
    found = workout.original
    for item in reversed(items):
        stands = item.change.took_effect and not item.change.is_undone
        if item.workout_id == workout.pk and stands and item.new == found:
            found = Prescription(**item.planned)
    return found


def _advice(workouts: list[Workout]) -> str:
    names = {
        f"{'your race' if each.kind == 'race' else each.name or each.current} "
        f"on {day_name(each.date)}": None
        for each in workouts
    }
    return f"Those days also have {listed([*names])}, which only you can change." if names else ""


def _offer(tx: AthleteTransaction, edits: changes.Edits, advice: str, key: str) -> None:
    for workout, _ in edits:
        if pending := changes.pending_item(workout):
            changes.release(tx, pending, "Your time off or restrictions come first.")
    first, last = edits[0][0].date, edits[-1][0].date
    days = (
        f"from {day_name(first)} to {day_name(last)}" if first < last else f"on {day_name(first)}"
    )
    is_back = all(new.minutes > workout.original.minutes for workout, new in edits)
    what = "given back" if is_back else "rested or shortened"
    why = "Those days have more room again." if is_back else "You have less room on those days."
    content = content_of(
        edits,
        why,
        *filter(None, [advice]),
        outcome={"trigger": "restored" if is_back else "time_off"},
        summary=f"{counted(len(edits), 'workout')} {days}, {what}.",
    )
    offers.offer(tx, edits, content, key=key, is_cap=False, ask_first=True)
