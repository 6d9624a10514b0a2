"""The targets' own days, and the easy days around them."""

import datetime as dt
from dataclasses import replace

from agents.planning.rules.season.inputs import PlanInputs, Target
from agents.planning.rules.season.ledger import Headroom, Ledger
from agents.readiness.rules.race_recovery import Race, recovery_days
from training.dates import DAY
from training.metrics.workouts import REST, Prescription
from training.prescribing import full_tests, prescribe
from training.sports import get_sport

SHORTEST_RACE = 10
# The most minutes on each easy day, by its distance from the target.
EASY_DAYS = {
    "A": {1: 0, 2: 30, 3: 45, 4: 60, 5: 90, 6: 120, 7: 120},
    "B": {-3: 75, -2: 60, -1: 30, 1: 30, 2: 60},
    "C": {},
}


def place_targets(ledger: Ledger) -> None:
    for target in sorted(ledger.inputs.targets, key=lambda target: target.priority):
        if ledger.is_open(target.date):
            ledger.put(target.date, _event(ledger.inputs, target))


def fit_events(ledger: Ledger, days: list[dt.date]) -> None:
    """Where an event's length is only a guess, guess one that the athlete's limits allow."""
    targets = ledger.inputs.targets
    guessed = {t.date for t in targets} - {t.date for t in targets if t.minutes}
    for day in days:
        if day in guessed and (event := ledger.planned.get(day)):
            ledger.put(day, REST)
            most = Headroom(ledger, day, day).on(day)
            while event.load > most and event.minutes - 5 >= SHORTEST_RACE:
                event = replace(event, minutes=event.minutes - 5)
            ledger.put(day, event)


def easy_days(inputs: PlanInputs, peaks: tuple[Target, ...]) -> dict[dt.date, int]:
    """The days that must be easy, with the most minutes for each."""
    races = [Race(t.date, t.sport, t.minutes, t.name) for t in inputs.targets if t.kind != "ftp"]
    days = recovery_days([*races, *inputs.other_races], inputs.preferences.sports)
    for target in inputs.targets:
        for distance, minutes in EASY_DAYS["A" if target in peaks else target.priority].items():
            day = target.date + distance * DAY
            days[day] = min(minutes, days.get(day, minutes))
    return days


def _event(inputs: PlanInputs, target: Target) -> Prescription:
    free = inputs.availability.minutes(target.date) or max(inputs.availability.weekly_minutes)
    tests = full_tests(target.sport) if target.kind == "ftp" else ()
    if tests:
        test = next((test for test in reversed(tests) if test.min_minutes <= free), tests[0])
        return prescribe(test, target.minutes or min(test.min_minutes, free))
    minutes = target.minutes or min(get_sport(target.sport).race_minutes, free)
    return Prescription("race", minutes, target.name, target.sport)
