"""Noticing a missed, harder or unplanned session, and offering one repair of the week."""

import datetime as dt
from collections import defaultdict

from django.db.models import QuerySet

from agentlog.content import Fact, Origin, Sentence, statement, suppressed
from agentlog.kinds import Kind
from agentlog.reading import OWNER, read
from agents.changes import changes, offers
from agents.models import Change
from agents.phrases import day_name
from agents.planning.inputs import free_time, races, season
from agents.planning.rules import repair
from agents.planning.rules.repair import Repair, Slot
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.safety import rests_on_safety
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan
from training.dates import DAY, monday_of
from training.models import Workout
from training.sports import VAGUE

LOOK_BACK = dt.timedelta(2)


def review_week(athlete: Athlete, receipt: Receipt, origin: Origin) -> None:
    today = receipt.snapshot.day
    # Most weeks go to plan, and seeing that takes no lock.
    recent = _recent(athlete, today)
    if not (_missed(recent, today) or _days_of_excess(recent, today) or _offered(athlete).exists()):
        return
    with atomic_for(athlete, origin) as tx:
        recent = _recent(athlete, today)
        _withdraw_needless(tx, receipt, recent.workouts, set(recent.done))
        if not _is_holding_back(receipt):
            for workout in _missed(recent, today):
                _after_miss(tx, receipt, workout)
        for day in _days_of_excess(recent, today):
            _after_excess(tx, receipt, day, recent)


def _recent(athlete: Athlete, today: dt.date) -> plan.Span:
    return plan.span(athlete, today - LOOK_BACK - DAY, today)


def _missed(recent: plan.Span, today: dt.date) -> list[Workout]:
    return [
        workout
        for workout in recent.workouts
        if workout.date >= today - LOOK_BACK and (workout.skipped or workout.date < today)
        if workout.current.is_key and workout.kind not in ("race", "test")
        if workout.pk not in recent.done
    ]


def _days_of_excess(recent: plan.Span, today: dt.date) -> list[dt.date]:
    return [
        day
        for day in (today - DAY, today)
        # A day before the plan began was not unplanned: there was no plan.
        if any(workout.date <= day for workout in recent.workouts)
        if not any(workout.kind in ("race", "test") for workout in recent.planned_on(day))
        if repair.is_excess(recent.load_on(day), recent.planned_load_on(day))
    ]


def _offered(athlete: Athlete) -> QuerySet[Change]:
    return athlete.changes.filter(state=Change.State.PENDING, is_cap=False)


def _is_holding_back(receipt: Receipt) -> bool:
    """Someone who is ill, hurt or just back has nothing to make up."""
    return any(cap.kind in ("rest", "illness", "comeback") for cap in receipt.decision.caps)


def _withdraw_needless(
    tx: AthleteTransaction, receipt: Receipt, recent: list[Workout], done: set[int]
) -> None:
    not_missed = done | {w.pk for w in recent if w.date == tx.today and not w.skipped}
    for change in _offered(tx.athlete):
        if read(change.entry, OWNER).outcome.get("missed") in not_missed:
            changes.supersede(tx, change, "The session was not missed after all.")
        elif _is_holding_back(receipt) and any(i.new.load > i.old.load for i in change.items.all()):
            reason = Sentence("This is no time to make up for anything.", biometric=True)
            changes.supersede(tx, change, reason)


def _has_synced_since(athlete: Athlete, missed: Workout) -> bool:
    """Only the same sport shows it: a walk may come from a phone while the ride waits elsewhere."""
    sport = missed.sport or plan.preferences_of(athlete).sports[0]
    later = athlete.activities.filter(date__gt=missed.date, sport__in=(sport, *VAGUE))
    return later.exclude(recordings__source="manual").exists()


def _after_miss(tx: AthleteTransaction, receipt: Receipt, missed: Workout) -> None:
    key, what = f"repair:missed:{missed.pk}", f"{missed.current} on {day_name(missed.date)}"
    if tx.chain.find(key):
        return
    day = plan.span(tx.athlete, missed.date, missed.date)
    if plan.stand_ins(tx.athlete, [missed], day.done):
        summary = f"You did another sport instead of {what}. Does it count as that workout?"
        reason = "The week stays as it is until you say."
        content = suppressed("other_sport", summary, reason, workout=missed.pk)
        tx.log(Kind.WORKOUT_ADAPTATION, content, about=missed.date, key=f"stand-in:{missed.pk}")
        return
    if not (missed.skipped or _has_synced_since(tx.athlete, missed)):
        summary = f"Did you do {what}? Mark it done or skipped, or import it."
        reason = "It may only be unsynced, so the week stays as it is until you say."
        content = suppressed("may_be_unsynced", summary, reason, workout=missed.pk)
        tx.log(Kind.WORKOUT_ADAPTATION, content, about=missed.date, key=f"unsynced:{missed.pk}")
        return

    slots, rows = _slots(tx, receipt, missed.date, monday_of(missed.date) + dt.timedelta(6))
    why = [
        f"You missed {what}.",
        "It takes a lesser session’s place, so the week gets no heavier than it was planned.",
    ]
    if not _offer(
        tx,
        repair.after_miss(missed.current, slots),
        rows,
        why,
        key,
        trigger="missed",
        missed=missed.pk,
    ):
        reason = "No day left this week has room for it without crowding other key sessions."
        content = suppressed("no_room", f"Let {what} go.", reason, trigger="missed")
        tx.log(Kind.WORKOUT_ADAPTATION, content, about=missed.date, key=key)


def _after_excess(
    tx: AthleteTransaction, receipt: Receipt, day: dt.date, recent: plan.Span
) -> None:
    key, expected, done = f"repair:excess:{day}", recent.planned_load_on(day), recent.load_on(day)
    if tx.chain.find(key):
        return

    sunday = monday_of(day) + dt.timedelta(6)
    slots, rows = _slots(tx, receipt, day, max(sunday, day + LOOK_BACK))
    trigger = "harder" if expected else "unplanned"
    what = f"{day_name(day)} brought a load of {done:.0f}, where {expected:.0f} was planned."
    mend = repair.after_excess(day, done - expected, slots)
    saved = sum(rows[date].current.load - after.load for date, after in mend.items())
    why = [what, f"This gives back {saved:.0f}. Each morning’s call still checks the other days."]
    for_safety = rests_on_safety(receipt.decision)
    if not _offer(tx, mend, rows, why, key, for_safety=for_safety, trigger=trigger):
        content = suppressed(
            "no_room",
            f"{what} The week stays as it is.",
            "What is left is either easy or too important to cut.",
            trigger=trigger,
        )
        tx.log(Kind.WORKOUT_ADAPTATION, content, about=day, key=key)


def _slots(
    tx: AthleteTransaction, receipt: Receipt, event: dt.date, last: dt.date
) -> tuple[list[Slot], dict[dt.date, Workout]]:
    """One slot a day: its most important workout."""
    athlete, first = tx.athlete, max(event + DAY, tx.today)
    around = list(plan.workouts(athlete).filter(date__range=(first - DAY, last + DAY)))
    over, done = plan.finished(athlete, around), plan.pairs(athlete, around)
    availability, liked = season.availability_of(athlete), plan.preferences_of(athlete)
    availability = availability and free_time.within_calendar(athlete, availability)
    recovering = races.recovery_between(athlete, first, last)
    by_day = defaultdict(list)
    for workout in around:
        # What was missed left the legs fresh, so it is no neighbour.
        if workout.pk in done or (workout.date >= tx.today and not workout.skipped):
            by_day[workout.date].append(workout)

    slots, rows = [], {}
    for day, workouts in by_day.items():
        rows[day] = workout = max(workouts, key=lambda each: repair.importance(each.current))
        # With no hours to go on, a weekend is taken to have room and a weekday not.
        free = availability.minutes(day) if availability else 600 if day.weekday() >= 5 else 0
        free = max(free - sum(w.minutes for w in workouts if w is not workout), workout.minutes)
        in_question = workout.current != workout.original or changes.pending_item(workout)
        is_open = first <= day <= last and workout.pk not in over and not workout.advice_only
        barred = tuple(sport for sport in liked.sports if not liked.allows(sport, day))
        kept_free = workout.kind == "rest" and not workout.by_planner
        capped = _is_holding_back(receipt) or (day == tx.today and receipt.decision.caps)
        may_gain = not (kept_free or capped or day in recovering)
        slots.append(
            Slot(day, workout.current, free, is_open and not in_question, may_gain, barred)
        )
    return slots, rows


def _offer(
    tx: AthleteTransaction,
    mend: Repair,
    rows: dict[dt.date, Workout],
    why: list[str],
    key: str,
    *,
    for_safety: bool = False,
    **cause: object,
) -> bool:
    edits = [(rows[day], after) for day, after in mend.items()]
    if edits:
        content = statement(
            "; ".join(f"{w.current} → {after} on {w.date:%a}" for w, after in edits),
            *why,
            seen=tuple(
                Fact(day_name(w.date), f"{w.current} → {after}", biometric=False)
                for w, after in edits
            ),
            outcome={
                **cause,
                "changes": [
                    {
                        "workout": w.pk,
                        "date": w.date.isoformat(),
                        "before": w.current.as_json(),
                        "after": after.as_json(),
                    }
                    for w, after in edits
                ],
            },
        )
        offers.offer(tx, edits, content, key=key, is_cap=False, for_safety=for_safety)
    return bool(edits)
