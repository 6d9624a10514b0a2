"""Planning the return from a break or an illness once, before it begins.

It lays on each day the cap that the day's call will bring, so the call then has nothing to change.
"""

import datetime as dt
import hashlib

from agentlog.content import Origin, Sentence, public, statement
from agentlog.kinds import Kind
from agents.changes import changes, offers
from agents.changes.changes import LAID_AHEAD
from agents.models import Change, ChangeItem
from agents.phrases import counted, day_name
from agents.planning.repair_entries import content_of
from agents.planning.rules.repair import DaysAhead, Slot, repair
from agents.readiness.assessment import assess_these
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules.caps import Cap
from agents.readiness.rules.decide import comeback_cap, recovery_cap
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.snapshot import Comeback
from athletes import switches
from athletes.jobs import JobKind
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan, wellness
from training.dates import DAY, WEEK, span
from training.metrics.symptoms import LONGEST_RETURN_DAYS
from training.metrics.workouts import Prescription
from training.models import Workout

LONGEST = dt.timedelta(LONGEST_RETURN_DAYS) + WEEK


def plan_way_back(lately: Lately, receipt: Receipt, origin: Origin) -> None:
    athlete, today = lately.athlete, lately.today
    # Nobody knows when an illness will end, and meanwhile each day's call holds it back.
    if receipt.snapshot.symptoms.illness:
        return
    comebacks = _foreseen(lately, receipt)
    if not (comebacks or lately.has.way_back):
        return
    earlier = ChangeItem.objects.filter(
        change__athlete=athlete,
        change__entry__key__startswith=LAID_AHEAD,
        workout__date__gte=today - WEEK,
    )
    with atomic_for(athlete, origin) as tx:
        laid = list(earlier.select_related("change", "workout").order_by("pk"))
        _restore_past(tx, [item for item in laid if item.workout.date < today], lately)
        items = [item for item in laid if item.workout.date >= today]
        if not (days := sorted({*comebacks, *(item.workout.date for item in items)})):
            return
        week = plan.span(athlete, days[0], days[-1])
        to_do = [w for w in week.workouts if w.date in days and w.pk not in week.finished]
        caps = {day: _caps_on(day, comebacks.get(day), lately, receipt) for day in days}
        slots = [Slot(w.pk, w.date, w.original, open=not w.advice_only) for w in to_do]
        eased = repair(DaysAhead(slots, receipt.policy, caps))
        wanted = [(w, eased.get(w.pk, w.original)) for w in to_do]
        # Today's call may know of more than the way back does.
        called = assess_these(week.planned_on(receipt.snapshot.day), week.finished, receipt)
        allowed = {each.workout.pk: each.allowed for each in called}
        edits = [
            (w, new)
            for w, new in wanted
            if allowed.get(w.pk, new) == new and _is_ours_to_change(w, new, items)
        ]

        waiting = {item.workout_id: item.new for item in items if item.pending}
        if waiting == {workout.pk: new for workout, new in edits}:
            return
        # In a silence any day may be the first one back, so a week at a time is made ready.
        news = [w.date for w, new in edits if waiting.get(w.pk) != new]
        if lately.away_since and news and min(news) > today + DAY and (waiting or items):
            return
        for change in {item.change for item in items if item.pending}:
            changes.supersede(tx, change, "Your way back has changed.")
        if edits:
            is_agreed = any(item.change.took_effect for item in items)
            _offer(tx, edits, comebacks, bool(lately.away_since), is_agreed)


def _restore_past(tx: AthleteTransaction, items: list[ChangeItem], lately: Lately) -> None:
    """Files from a silence must not be judged against cuts for a break that never was."""
    reports = wellness.Diary(tx.athlete, tx.today - WEEK, tx.today, LONGEST) if items else None
    restored = [
        item.workout
        for item in items
        if item.change.took_effect and item.is_last_word and (day := item.workout.date)
        if item.workout.current != item.workout.original and day in lately.recoveries.trained_on
        if reports and not lately.comebacks.on(day, reports.health_up_to(day))
    ]
    if restored:
        summary = f"You had not stopped: put {counted(len(restored), 'workout')} back as planned."
        entry = tx.log(Kind.PLAN_EDIT, statement(summary))
        for workout in restored:
            workout.prescribe(workout.original)
            workout.revision, workout.entry = workout.revision + 1, entry
            workout.save()
        tx.queue(JobKind.INPUTS_CHANGED, entry)


def _foreseen(lately: Lately, receipt: Receipt) -> dict[dt.date, Comeback]:
    """What each day's call will find, if the athlete trains as planned from now on."""
    today, comebacks = lately.today, lately.comebacks
    ends = [last for _, last in comebacks.holidays if last + LONGEST >= today]
    days = {day for last in ends for day in span(max(last + DAY, today), last + LONGEST)}
    resumes = today
    if lately.away_since:
        days |= {*span(today, today + WEEK)}
        resumes = min((last for last in ends if comebacks.is_time_off(today)), default=dt.date.max)
    elif receipt.snapshot.comeback:
        days |= {*span(today, today + LONGEST)}
    if not days:
        return {}
    expected = [d for d in comebacks.planned_on if d >= resumes and not comebacks.is_time_off(d)]
    reports = wellness.Diary(lately.athlete, today, today, LONGEST).health_up_to(today)
    found = {day: comebacks.on(day, reports, expected) for day in days}
    return {
        day: comeback
        for day, comeback in found.items()
        if comeback and comeback_cap(comeback, receipt.policy) and not comebacks.is_time_off(day)
    }


def _caps_on(
    day: dt.date, comeback: Comeback | None, lately: Lately, receipt: Receipt
) -> list[Cap]:
    recovery = recovery_cap(lately.recoveries.holding(day), day)
    return [cap for cap in (comeback_cap(comeback, receipt.policy), recovery) if cap]


def _is_ours_to_change(workout: Workout, new: Prescription, items: list[ChangeItem]) -> bool:
    own = [item for item in items if item.workout_id == workout.pk]
    if new == workout.current or any(_was_turned_down(item, workout) for item in own):
        return False
    if (pending := changes.pending_item(workout)) and pending not in own:
        return False
    is_as_left = any(item.change.took_effect and item.is_last_word for item in own)
    return is_as_left or new.load < workout.current.load


def _was_turned_down(item: ChangeItem, workout: Workout) -> bool:
    change = item.change
    return (
        change.state == Change.State.REJECTED or change.is_undone
    ) and item.old == workout.current


def _offer(
    tx: AthleteTransaction,
    edits: changes.Edits,
    comebacks: dict[dt.date, Comeback],
    is_away: bool,
    is_agreed: bool,
) -> None:
    """`is_agreed` says that a way back is in the plan already, and this only adjusts it."""
    first, last = edits[0][0].date, edits[-1][0].date
    days = (
        f"from {day_name(first)} to {day_name(last)}" if first < last else f"on {day_name(first)}"
    )
    comeback = next((comebacks[w.date] for w, _ in edits if w.date in comebacks), None)
    is_a_break = comeback is None or "break" in comeback.cause
    purpose, why = "eased for your way back", public("After a break, training returns in stages.")
    if comeback is None:
        purpose, why = "back as planned", public("There is no longer a break to come back from.")
    elif not is_a_break:
        why = Sentence("After an illness, training returns in stages.", True, (comeback.source,))
    elif is_away:
        why = public("Whichever day you start again, it will be a first day back.")
    summary = f"{counted(len(edits), 'workout')} {days}, {purpose}."
    outcome = {"trigger": "comeback" if comeback else "restored"}
    # Advice changes nothing, so it would be given again each day as the days ahead shrank.
    about = last if switches.only_advises(tx) else [(w.pk, w.revision, new) for w, new in edits]
    key = f"{LAID_AHEAD}{hashlib.sha256(repr(about).encode()).hexdigest()[:32]}"
    is_planning = (is_a_break or is_agreed) and all(workout.by_planner for workout, _ in edits)
    if not tx.chain.find(key):
        offers.offer(
            tx,
            edits,
            content_of(edits, why, outcome=outcome, summary=summary),
            key=key,
            is_cap=True,
            for_safety=comeback is not None,
            is_planning=is_planning,
            is_quiet=(is_away and is_a_break) or comeback is None or (is_agreed and is_planning),
        )
