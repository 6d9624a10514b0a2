"""The targets' own days, and the easy days around them."""

import datetime as dt
from dataclasses import replace

from agents.planning.rules.season.inputs import PlanInputs, Target
from agents.planning.rules.season.ledger import Entry, Headroom, Ledger
from agents.readiness.rules.race_recovery import Race, race_for, recovery_days
from training.dates import DAY
from training.events.pacing import PacedLeg
from training.metrics.workouts import Prescription
from training.prescribing import full_tests, prescribe
from training.sports import HIGH_IMPACT, get_sport

SHORTEST_RACE = 10
# The most minutes on each easy day, by its distance from the target.
EASY_DAYS = {
    "A": {1: 0, 2: 30, 3: 45, 4: 60, 5: 90, 6: 120, 7: 120},
    "B": {-3: 75, -2: 60, -1: 30, 1: 30, 2: 60},
    "C": {},
}


def place_targets(ledger: Ledger) -> None:
    """A warm-up that the athlete adds must not cost the day its race."""
    inputs = ledger.inputs
    for target in sorted(inputs.targets, key=lambda target: target.priority):
        is_taken = any(w.kind in ("race", "test", "rest") for w in ledger.on(target.date))
        if target.date >= inputs.first_day and not is_taken:
            legs = enumerate(_event(inputs, target))
            ledger.put(target.date, (Entry(leg, "target", follows=n > 0) for n, leg in legs))


def fit_events(ledger: Ledger, days: list[dt.date]) -> None:
    """Where a race's length is only a guess, guess one that the athlete's limits allow."""
    targets = ledger.inputs.targets
    guessed = {t.date for t in targets} - {t.date for t in targets if t.minutes}
    for day in sorted(guessed.intersection(days)):
        for entry in ledger.entries(day):
            ledger.put(day, ())
            event, most = entry.workout, Headroom(ledger, day, day).on(day)
            while event.load > most and event.minutes - 5 >= SHORTEST_RACE:
                event = replace(event, minutes=event.minutes - 5)
            ledger.add(day, replace(entry, workout=event))


def race_of(target: Target) -> Race:
    return race_for(target.date, target.sport, target.minutes, target.name, target.event)


def easy_days(inputs: PlanInputs, peaks: tuple[Target, ...]) -> dict[dt.date, int]:
    """The days that must be easy, with the most minutes for each."""
    races = [race_of(target) for target in inputs.targets if target.kind != "ftp"]
    days = recovery_days([*races, *inputs.other_races], inputs.preferences.sports)
    for target in inputs.targets:
        if target.event and target.legs[-1].sport in HIGH_IMPACT:
            off = range(1, round(target.event.recovery_days / 4) + 1)
            days |= {target.date + n * DAY: 0 for n in off}
        for distance, minutes in EASY_DAYS["A" if target in peaks else target.priority].items():
            day = target.date + distance * DAY
            days[day] = min(minutes, days.get(day, minutes))
    return days


def _event(inputs: PlanInputs, target: Target) -> list[Prescription]:
    if len(target.legs) > 1:
        return [
            Prescription("race", leg.minutes, _leg_name(target, leg), leg.sport)
            for leg in target.legs
        ]
    free = inputs.availability.minutes(target.date) or max(inputs.availability.weekly_minutes)
    tests = full_tests(target.sport) if target.kind == "ftp" else ()
    if tests:
        test = next((test for test in reversed(tests) if test.min_minutes <= free), tests[0])
        return [prescribe(test, target.minutes or min(test.min_minutes, free))]
    minutes = target.minutes or min(get_sport(target.sport).race_minutes, free)
    return [Prescription("race", minutes, target.name, target.sport)]


def _leg_name(target: Target, leg: PacedLeg) -> str:
    return f"{target.name[:170]}: {round(leg.km, 1):g} km {get_sport(leg.sport).noun}"
