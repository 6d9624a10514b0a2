"""The athlete's standing sessions, which each week is built round."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from agents.phrases import counted
from agents.planning.rules.season.inputs import SHORTEST_SESSION, Availability, Commitment
from agents.planning.rules.season.ledger import Entry, Headroom, Ledger
from agents.planning.rules.season.outline import Outline
from agents.planning.rules.season.recent import Recent
from training.dates import DAY, WEEK, day_and_month, span, week_from
from training.sports import HIGH_IMPACT

# A hard or long one is left out on this many days before a peak.
QUIET_DAYS = 6 * DAY
NOON = dt.time(12)
# Of the week before.
HEAVIEST_RECOVERY = 0.75


def place(ledger: Ledger, outline: Outline, easy_days: dict[dt.date, int]) -> None:
    """Time off, a restriction and the days around a race come before a commitment."""
    inputs = ledger.inputs
    for day in filter(ledger.is_open, span(inputs.first_day, outline.last_day)):
        due = [each for each in inputs.commitments if each.weekday == day.weekday()]
        free, usual = inputs.availability.minutes(day), inputs.availability.weekly_minutes
        is_quiet = any(day < peak.date <= day + QUIET_DAYS for peak in outline.peaks)
        for each in sorted(due, key=lambda each: each.time or dt.time.min):
            workout, minutes = each.workout, ledger.minutes(day) + each.workout.minutes
            is_away = free < min(usual[day.weekday()], minutes) or (
                day in inputs.availability.exceptions and not free
            )
            is_too_much = minutes > easy_days.get(day, minutes) or (
                workout.is_key and (is_quiet or day in easy_days)
            )
            if inputs.preferences.allows(workout.sport, day) and not (is_away or is_too_much):
                window = _window(inputs.availability, each, day, ledger.entries(day))
                ledger.add(day, Entry(workout, "commitment", window, time=each.time))


def _window(free: Availability, each: Commitment, day: dt.date, others: tuple[Entry, ...]) -> int:
    early, late = free.windows(day)
    if each.time is None:
        return 1 - others[-1].window if others else int(late > early)
    usual = free.times[day.weekday()]
    if usual and not late:
        # The day has one window, and this is either in it or at the other end of the day.
        return int(abs(each.time.hour - usual.hour) > 3)
    return int(each.time >= NOON)


def fit(ledger: Ledger, recent: Recent, days: list[dt.date]) -> None:
    """Safety limits hold for commitments too, so one is cut short while it would break them."""
    for day in days:
        entries = ledger.entries(day)
        if not any(each.role == "commitment" for each in entries):
            continue
        ledger.put(day, ())
        for entry in entries:
            workout, most = entry.workout, Headroom(ledger, day, day).on(day)
            if workout.sport in HIGH_IMPACT:
                limit = recent.run_limit(workout.sport, day)
                workout = replace(workout, minutes=min(workout.minutes, limit))
            while workout.minutes >= SHORTEST_SESSION and workout.load > most:
                workout = replace(workout, minutes=workout.minutes - 5)
            if workout.minutes >= min(SHORTEST_SESSION, entry.workout.minutes):
                ledger.add(day, replace(entry, workout=workout))


def about_commitments(ledger: Ledger, outline: Outline) -> Iterator[str]:
    """Where one gives way to the plan, and where the plan gives way to them."""
    inputs = ledger.inputs
    last = max(
        [peak.date for peak in outline.peaks if peak.date >= inputs.first_day] or [dt.date.max]
    )
    days = span(inputs.first_day, min(last, outline.last_day))
    kept = {d: [e.workout for e in ledger.entries(d) if e.role == "commitment"] for d in days}
    for each in inputs.commitments:
        name, usual = each.workout.name, each.workout.minutes
        cut = [d for d in days for w in kept[d] if w.name == name and w.minutes < usual]
        if cut := [day for day in cut if day.weekday() == each.weekday]:
            yield (
                f"{name} is cut short on {counted(len(cut), 'day')} from {day_and_month(cut[0])}, "
                "when all of it would be more than your recent training makes safe."
            )
    hard = {day for day in days if any(workout.is_hard for workout in kept[day])}
    if any(ledger.is_hard(day - DAY) or ledger.is_hard(day + DAY) for day in hard):
        yield "Your commitments put hard days next to each other. Take one of them easy."
    weeks = {week: week_from(week.monday) for week in outline.weeks}
    if any(all(map(ledger.minutes, week)) and any(map(kept.get, week)) for week in weeks.values()):
        yield "Your commitments leave some weeks without a rest day."
    for week, own in weeks.items():
        committed = sum(workout.load for day in own for workout in kept.get(day, ()))
        before = sum(ledger.load(day - WEEK) for day in own)
        is_known = own[0] - WEEK >= inputs.first_day
        if week.type == "recovery" and is_known and committed > HEAVIEST_RECOVERY * before:
            yield "Your commitments keep recovery weeks from being light. Go easy, or miss one."
            break
