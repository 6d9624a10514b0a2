"""From a library workout to a prescription."""

from dataclasses import replace

from training.library import Template, by_feel, find, paced, paced_like, progression, series
from training.metrics.workouts import FULL_TEST_S, Prescription


def prescribe(template: Template, minutes: int) -> Prescription:
    return Prescription(template.kind, minutes, template.name, template.sport, template.key)


def as_it_comes(sport: str, kind: str, minutes: int, name: str, intensity: float) -> Prescription:
    """A standing commitment: one step, done by feel, with the load of this intensity factor."""
    key = by_feel.key_of(sport, kind, intensity)
    return Prescription(kind, minutes, name, sport, key if find(key) else "")


def series_of(workout: Prescription) -> list[Template]:
    """Its whole series, easiest first and at its own paces. Empty if it is in none."""
    return [paced_like(each, workout.template) for each in series(workout.series)]


def resized(workout: Prescription, minutes: int) -> Prescription:
    """At another length. If that is too short for it, an easier one of its series or kind."""
    template = workout.library_workout
    if not template or minutes >= template.min_minutes:
        return replace(workout, minutes=minutes)
    if fitting := [each for each in series_of(workout) if each.min_minutes <= minutes]:
        return prescribe(fitting[-1], minutes)
    return gentlest(workout.sport, workout.kind, minutes, template.swim_pace)


def full_tests(sport: str) -> tuple[Template, ...]:
    """Those that measure a threshold by themselves."""
    tests = progression(sport, "test")
    return tuple(t for t in tests if prescribe(t, t.min_minutes).test_s >= FULL_TEST_S)


def gentlest(sport: str, kind: str, minutes: int, swim_pace: float | None = None) -> Prescription:
    """The lowest level of its kind that needs no equipment and, if possible, suits the length."""
    templates = (full_tests(sport) if kind == "test" else ()) or progression(sport, kind)
    options = [paced(each, swim_pace=swim_pace) for each in templates if not each.equipment]
    if not options:
        return Prescription(kind, minutes, sport=sport)
    best = min(options, key=lambda t: (not t.min_minutes <= minutes <= t.max_minutes, t.level))
    return prescribe(best, minutes)
