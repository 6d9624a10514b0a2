from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils import timezone

from athletes.models import Athlete
from training import library
from training.library.written import MAX_NAME
from training.metrics.workouts import KINDS, Prescription
from training.sports import COMMON_ENDURANCE, get_sport
from web.forms.rendering import ClockField, DayField
from web.forms.steps import Preview, StepsField, preview_of

SPORTS = [
    (key, get_sport(key).label) for key in dict.fromkeys([*library.SPORTS, *COMMON_ENDURANCE])
]
# The least and the most of each choice.
LENGTHS = {"45": (0, 45), "75": (46, 75), "120": (76, 120), "longer": (121, 10_000)}
DIFFICULTIES = {"3": (0, 3), "5": (3.1, 5), "7": (5.1, 7), "harder": (7.1, 1000)}


def _any(*choices: tuple[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *choices], required=False)


class SearchForm(forms.Form):
    q = forms.CharField(label="Name", required=False, widget=forms.SearchInput)
    sport = _any(*SPORTS)
    kind = _any(*((key, kind.label) for key, kind in KINDS.items() if key not in ("rest", "race")))
    length = _any(
        ("45", "Up to 45 min"),
        ("75", "46 to 75 min"),
        ("120", "76 to 120 min"),
        ("longer", "Over 2 hours"),
    )
    difficulty = _any(("3", "Up to 3"), ("5", "3 to 5"), ("7", "5 to 7"), ("harder", "Over 7"))

    @cached_property
    def asked(self) -> dict[str, str]:
        """Anything that is not valid is ignored."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def finds(self, name: str, sport: str, kind: str, minutes: int, points: float | None) -> bool:
        asked = self.asked
        shortest, longest = LENGTHS.get(asked.get("length", ""), (0, minutes))
        band = DIFFICULTIES.get(asked.get("difficulty", ""))
        return (
            all(word in name.casefold() for word in asked.get("q", "").casefold().split())
            and (asked.get("sport", sport), asked.get("kind", kind)) == (sport, kind)
            and shortest <= minutes <= longest
            and (not band or (points is not None and band[0] <= points <= band[1]))
        )


class EditorForm(forms.Form):
    steps = StepsField(label="Steps", help_text="")
    name = forms.CharField(max_length=MAX_NAME, required=False)
    sport = forms.ChoiceField(required=False)

    def __init__(self, data: Any, athlete: Athlete, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        self.athlete = athlete
        field: Any = self.fields["sport"]
        # A file may have brought a sport that is not offered here.
        had = initial.get("sport", "")
        field.choices = ({had: get_sport(had).label, "": "From the steps"} | dict(SPORTS)).items()

    @cached_property
    def preview(self) -> Preview:
        words, sport = (self[name].value() or "" for name in ("steps", "sport"))
        return preview_of(words, sport, self.athlete, timezone.localdate())

    def clean(self) -> None:
        if not self.errors and self.preview.error:
            self.add_error("steps", self.preview.error)

    def prescription(self) -> Prescription:
        workout = self.preview.workout
        assert workout
        return replace(workout, name=self.cleaned_data["name"] or workout.name)


class DayForm(forms.Form):
    date = DayField(label="Day")
    time = ClockField(required=False)
    replaces = forms.BooleanField(
        label="In place of what Soigneur planned in this sport", initial=True, required=False
    )
