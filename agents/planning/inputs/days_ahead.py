"""Gathering what a repair of the coming week reads."""

import datetime as dt

from agents.models import ChangeItem
from agents.planning.inputs import free_time, races, season, wishes
from agents.planning.rules.repair import DaysAhead, Slot
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules.decide import recovery_cap
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.recovery import HARD_SESSION_LOAD, LONGEST_EASY_MINUTES
from training import bricks, plan
from training.dates import WEEK, span
from training.metrics.workouts import KINDS
from training.models import Workout
from training.pairing.sessions import RecordedSession
from training.sports import SWIMMING, is_in_water

# With no hours to go on, a weekend is taken to have room and a weekday not.
ALL_DAY = 600
EASY_WEEKS = ("recovery", "taper", "race")


def days_ahead(lately: Lately, receipt: Receipt, week: plan.Span) -> DaysAhead:
    """`week` reaches from before today to the day after the last that a repair may touch."""
    athlete, today, last = lately.athlete, lately.today, lately.today + WEEK
    to_do = [w for w in week.workouts if w.date >= today and w.pk not in week.finished]
    pending = ChangeItem.objects.filter(workout__in=to_do, pending=True)
    proposed = {item.workout_id: item.new for item in pending}
    availability, liked = season.availability_of(athlete), wishes.preferences_of(athlete)
    availability = availability and free_time.within_calendar(athlete, availability)
    after_a_race, stored = races.recovery_between(lately, today, last), lately.season
    settings = lately.settings

    def free_minutes(workout: Workout) -> int:
        day = workout.date
        free = availability.minutes(day) if availability else ALL_DAY * (day.weekday() >= 5)
        room = free_time.room_for(workout, week.planned_on(day), free, settings)
        return max(room, workout.minutes)

    def may_gain(workout: Workout) -> bool:
        day = workout.date
        kind = stored and stored.week_type(day)
        return not (
            is_holding_back(receipt)
            or bricks.before(workout, week.planned_on(day))
            or (workout.kind == "rest" and not workout.by_planner)
            or (
                day == today and (receipt.decision.caps or week.load_on(day) > workout.current.load)
            )
            or (kind in EASY_WEEKS or day in after_a_race or lately.comebacks.is_time_off(day))
            or lately.recoveries.is_recovering(day)
        )

    def barred_sports(day: dt.date) -> tuple[str, ...]:
        no_pool = settings.pool_days and day.weekday() not in settings.pool_days
        barred = [each.sport for each in liked.restrictions if not liked.allows(each.sport, day)]
        return (*barred, *([SWIMMING] if no_pool else []))

    def slot(workout: Workout) -> Slot:
        in_question = workout.current != workout.original or workout.pk in proposed
        return Slot(
            workout.pk,
            workout.date,
            # Whichever way a proposal is answered, a key session on its day must not be crowded.
            max(workout.current, proposed.get(workout.pk, workout.current), key=lambda w: w.is_key),
            free_minutes(workout),
            open=workout.date <= last and not (in_question or workout.advice_only),
            may_gain=may_gain(workout),
            barred_sports=barred_sports(workout.date),
            keeps_its_sport=bool(bricks.after(workout, week.planned_on(workout.date))),
            barred_kinds=tuple(kind for kind in KINDS if liked.weekdays.bars(kind, workout.date)),
        )

    held = {day: lately.recoveries.holding(day) for day in span(today, last)}
    return DaysAhead(
        [slot(workout) for workout in to_do],
        receipt.policy,
        caps={day: [cap] for day, each in held.items() if (cap := recovery_cap(each, day))},
        key_days=key_days(week),
    )


def key_days(week: plan.Span) -> frozenset[dt.date]:
    """Those that have had hard or long training on land."""

    def is_key(session: RecordedSession) -> bool:
        workout = week.workout_of(session)
        is_hard = session.is_hard and (session.load or 0) >= HARD_SESSION_LOAD
        is_long = (session.minutes or 0) > LONGEST_EASY_MINUTES
        return is_hard or is_long or session.is_race or bool(workout and workout.as_done.is_key)

    on_land = (session for session in week.sessions if not is_in_water(session.sport))
    return frozenset(session.date for session in on_land if is_key(session))


def is_holding_back(receipt: Receipt) -> bool:
    """Someone who is ill, hurt or just back has nothing to make up."""
    return any(cap.kind in ("rest", "illness", "comeback") for cap in receipt.decision.caps)
