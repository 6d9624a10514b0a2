"""From a library workout to a prescription."""

from dataclasses import replace

from training.library import Template, by_feel, find, progression
from training.metrics.workouts import FULL_TEST_S, Prescription


def prescribe(template: Template, minutes: int) -> Prescription:
    return Prescription(template.kind, minutes, template.name, template.sport, template.key)


def as_it_comes(sport: str, kind: str, minutes: int, name: str, intensity: float) -> Prescription:
    """A standing commitment: one step, done by feel, with the load of this intensity factor."""
    key = by_feel.key_of(sport, kind, intensity)
    return Prescription(kind, minutes, name, sport, key if find(key) else "")


def full_tests(sport: str) -> tuple[Template, ...]:
    """Those that measure a threshold by themselves."""
    tests = progression(sport, "test")
    return tuple(t for t in tests if prescribe(t, t.min_minutes).test_s >= FULL_TEST_S)


def gentlest(sport: str, kind: str, minutes: int) -> Prescription:
    """The lowest level of its kind that needs no equipment and, if possible, suits the length."""
    templates = full_tests(sport) if kind == "test" else progression(sport, kind)
    options = [template for template in templates if not template.equipment]
    if not options:
        return Prescription(kind, minutes, sport=sport)
    best = min(options, key=lambda t: (not t.min_minutes <= minutes <= t.max_minutes, t.level))
    return prescribe(best, minutes)


def resized(workout: Prescription, minutes: int) -> Prescription:
    """With too little time for its own steps, the gentlest of its kind."""
    template = workout.library_workout
    if template and minutes < template.min_minutes:
        return gentlest(workout.sport, workout.kind, minutes)
    return replace(workout, minutes=minutes)
