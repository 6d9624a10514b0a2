"""What a plan's row comes to for one athlete, whose thresholds time its distance and steps."""

from dataclasses import replace

from training.library import text
from training.library.scale import Scale
from training.library.written import UnreadableWorkout
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import KINDS, MAX_MINUTES, Prescription
from training.prescribing import as_written
from training.readers.records import WorkoutRecord
from training.sports import RUNNING

# In km/h, where no threshold says.
STROLLS = {"walking": 5, "hiking": 4}
# Of threshold speed. Any slower, a run would be a walk.
SLOWEST_RUN = 0.75
# Riegel's: twice the distance takes a little more than twice as long.
FADE = 1.06


def sized(record: WorkoutRecord, thresholds: Thresholds) -> tuple[Prescription, list[str]]:
    """With whatever had to be assumed."""
    kind, scale = record.kind or "endurance", Scale(record.sport, thresholds)
    if record.steps:
        try:
            written = text.read(record.steps, record.sport, thresholds)
        except UnreadableWorkout as problem:
            notes = f"{record.notes}\n{record.steps}".strip()
            minutes = record.minutes or KINDS[kind].usual_minutes
            bare, _ = sized(replace(record, minutes=minutes, notes=notes, steps=""), thresholds)
            return bare, [f"The steps of {record.date} were kept as notes. {problem}"]
        whole = as_written(written.session, record.name, record.kind)
        assumed = [note for note in written.notes if not note.startswith("Line")]
        return replace(whole, notes=record.notes), assumed
    minutes = record.minutes or (record.metres and _minutes_for(record.metres, kind, scale))
    plain = Prescription(kind, minutes, record.name, record.sport, record.template)
    speed = round(record.metres / minutes, 3) if minutes else 0
    return replace(plain, notes=record.notes, metres_a_minute=speed), [*scale.assumed.values()]


def _minutes_for(metres: int, kind: str, scale: Scale) -> int:
    """At the average speed of a session of this kind."""
    if kmh := STROLLS.get(scale.sport.key):
        seconds = 3.6 * metres / kmh
    elif kind == "race" and scale.sport.key == RUNNING:
        seconds = 3600 * (scale.seconds(metres, 1) / 3600) ** FADE
    else:
        effort = max(scale.from_power(KINDS[kind].intensity), SLOWEST_RUN)
        seconds = scale.seconds(metres, effort)
    return min(max(1, round(seconds / 60)), MAX_MINUTES)
