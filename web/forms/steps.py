"""The field for a workout's steps as text, and what is shown of them as they are typed."""

import datetime as dt
from dataclasses import dataclass

from django import forms

from athletes.models import Athlete
from training import own_workouts
from training.library.difficulty import difficulty
from training.library.written import UnreadableWorkout
from training.metrics.workouts import Prescription
from training.scoring import Scorer

EXAMPLE = "Warmup\n- 10m ramp 50-75%\n\n4x\n- 5m 105%\n- 3m 55%\n\nCooldown\n- 10m 55%"


class StepsField(forms.CharField):
    widget = forms.Textarea(
        {"rows": 10, "placeholder": EXAMPLE, "spellcheck": "false", "autocapitalize": "off"}
    )

    def __init__(self, *, label: str, help_text: str, required: bool = True) -> None:
        # Blank lines at the top count, or an error would name the wrong line.
        super().__init__(label=label, help_text=help_text, required=required, strip=False)

    def to_python(self, value: object) -> str:
        words = str(super().to_python(value))
        return words.replace("\r\n", "\n").rstrip()


@dataclass(frozen=True)
class Preview:
    workout: Prescription | None = None
    difficulty: float | None = None
    notes: tuple[str, ...] = ()
    error: str = ""


def preview_of(words: str, sport: str, athlete: Athlete | None, day: dt.date) -> Preview:
    if not words.strip():
        return Preview()
    try:
        written = own_workouts.read(words, sport, Scorer(athlete) if athlete else None, day)
    except UnreadableWorkout as problem:
        return Preview(error=str(problem))
    workout = own_workouts.prescription_of(written)
    return Preview(workout, difficulty(workout), written.notes)
