"""From a library workout, or one that a person wrote, to a prescription."""

import hashlib
from dataclasses import replace

from training.library import Template, by_feel, find, paced, paced_like, progression, series
from training.library.easing import eased
from training.library.scale import rescaled
from training.library.steps import Session, Step, from_json, to_json
from training.library.stimulus import kind_of
from training.library.written import label_of, rpe_of
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import FULL_TEST_S, KINDS, Prescription

OWN = "own+"


def prescribe(template: Template, minutes: int) -> Prescription:
    return Prescription(template.kind, minutes, template.name, template.sport, template.key)


def as_written(session: Session, name: str = "", kind: str = "") -> Prescription:
    """A person's own steps, which go wherever it does. Without a kind, the steps decide."""
    written = to_json(session)
    key = OWN + hashlib.sha256(written.encode()).hexdigest()[:16]
    kind = kind or kind_of(session)
    return Prescription(kind, session.minutes, name, session.sport, key, written=written)


def at_thresholds(workout: Prescription, thresholds: Thresholds) -> Prescription:
    """Watts and paces that a person wrote are easy for one athlete, and hard for another."""
    if not (session := from_json(workout.written)):
        return workout
    if (scaled := rescaled(session, thresholds)) == session:
        return workout

    def in_words(old: Step, new: Step) -> Step:
        has_cue = old.label != label_of(old, session.sport)
        label = old.label if has_cue else label_of(new, session.sport)
        return replace(new, label=label, rpe=rpe_of(new, session.sport))

    scaled = replace(scaled, steps=tuple(map(in_words, session.steps, scaled.steps)))
    is_stated = workout.kind != kind_of(session)
    whole = as_written(scaled, workout.name, workout.kind if is_stated else "")
    whole = replace(whole, notes=workout.notes)
    return whole if workout.minutes == session.minutes else replace(whole, minutes=workout.minutes)


def toned_down(workout: Prescription, kind: str, minutes: int) -> Prescription:
    """A person's own workout in the same shape, with nothing above the zone of this kind."""
    session = from_json(workout.written)
    assert session
    if (capped := eased(session, zone_cap=KINDS[kind].zone)) == session:
        return replace(workout, kind=kind, minutes=minutes)
    name = f"{workout.name.removesuffix(', eased')}, eased" if workout.name else ""
    return replace(as_written(capped, name, kind), minutes=minutes)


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
