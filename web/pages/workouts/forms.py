"""Planning one workout, and saying how it went."""

import datetime as dt
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils import timezone

from agents.planning.workouts import Details
from athletes.models import Athlete
from training import library, own_workouts
from training.library import TEMPLATES, Template
from training.metrics.workouts import GYM_KINDS, KINDS, MAX_MINUTES, Prescription
from training.models import OwnWorkout, Workout
from training.scoring import Scorer
from training.sports import COMMON_ENDURANCE, SWIMMING, get_sport
from web.forms.durations import MinutesField
from web.forms.rendering import Chips, ClockField, DayField
from web.forms.steps import Preview, StepsField, preview_of

NOTHING_YET = Prescription("", 0)
TRAIN_NOW_MINUTES = (10, 360)


def library_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for each in TEMPLATES.values():
        heading = KINDS[each.kind].label
        sport = get_sport(each.sport)
        heading = heading if sport.in_gym else f"{sport.label}: {heading}"
        heading += ", for an event" if each.series and not sport.in_gym else ""
        label = f"{each.name} ({each.min_minutes}–{each.max_minutes} min)"
        groups.setdefault(heading, []).append((each.key, label))
    return list(groups.items())


class WorkoutForm(forms.Form):
    kind = forms.ChoiceField(
        label="Workout",
        choices=[(key, kind.label) for key, kind in KINDS.items()],
        initial="endurance",
    )
    sport = forms.ChoiceField(required=False)
    template = forms.ChoiceField(
        label="Steps from the library",
        help_text="Optional. Choosing one sets the kind and sport, and gives targets and files.",
        choices=[("", "None"), *library_choices()],
        required=False,
    )
    steps = StepsField(
        label="Steps as text", help_text="New steps set the kind and the length.", required=False
    )
    minutes = MinutesField(min_value=0, max_value=MAX_MINUTES, initial=60, required=False)
    date = DayField()
    time = ClockField(required=False, help_text="Optional. An early start brings the call forward.")
    name = forms.CharField(max_length=200, required=False, help_text="Optional.")
    protected = forms.BooleanField(
        label="Protect this session",
        help_text="Soigneur may advise on it, but never changes it.",
        required=False,
    )
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: Any,
        day: dt.date,
        workout: Workout | None = None,
        athlete: Athlete | None = None,
        coach: Athlete | None = None,
    ) -> None:
        """A swim is fitted to the athlete's pace, where it is for one athlete."""
        athlete = workout.athlete if workout else athlete
        self.athlete, self.author, self.day = athlete, coach or athlete, day
        self.swim_pace = Scorer(athlete).thresholds(day, SWIMMING).swim_pace if athlete else None
        self.before = workout.current if workout else NOTHING_YET
        initial: dict[str, Any] = {"date": day}
        if workout:
            initial |= {name: getattr(workout, name) for name in ("time", "protected", "revision")}
            initial |= workout.current.as_json()
        # Steps that a person wrote are in the text, and not in the list.
        self.had_template = "" if self.before.written else self.before.template
        session = self.before.session if self.before.written else None
        self.had_steps = own_workouts.as_text(session).rstrip() if session else ""
        initial |= {"template": self.had_template, "steps": self.had_steps}
        super().__init__(data, initial=initial)
        field: Any = self.fields["minutes"]
        field.expected = (self.before.minutes,)
        # It may have come from elsewhere with a sport, a kind or steps that are not offered here.
        field = self.fields["sport"]
        sports = dict.fromkeys(["", *library.SPORTS, *COMMON_ENDURANCE, self.before.sport])
        field.choices = [(each, get_sport(each).label or "Any") for each in sports]
        for name, known in (("kind", KINDS), ("template", TEMPLATES)):
            if (key := initial.get(name) if workout else "") and key not in known:
                field = self.fields[name]
                field.choices = [*field.choices, (key, "As it is")]
        rows = own_workouts.library_of(self.author).defer("steps", "text") if self.author else ()
        self.own: dict[str, OwnWorkout] = {row.key: row for row in rows}
        if self.own:
            field = self.fields["template"]
            yours = [(key, f"{row.name} ({row.minutes} min)") for key, row in self.own.items()]
            field.choices = [field.choices[0], ("Yours", yours), *field.choices[1:]]

    @cached_property
    def preview(self) -> Preview:
        """At its author's thresholds. An athlete's own are not a coach's to work out from it."""
        words, sport = (self[name].value() or "" for name in ("steps", "sport"))
        return preview_of(words, sport, self.author, self.day)

    def clean(self) -> None:
        if not self.errors:
            self._check_steps()
        chosen, minutes = self._newly_chosen(), self.cleaned_data.get("minutes")
        if chosen and minutes and not chosen.min_minutes <= minutes <= chosen.max_minutes:
            span = f"{chosen.min_minutes} to {chosen.max_minutes} minutes"
            self.add_error("minutes", f"“{chosen.name}” takes from {span}.")

    def details(self) -> Details:
        data = self.cleaned_data
        return Details(data["date"], self._prescription(), data["time"], data["protected"])

    @property
    def _has_new_steps(self) -> bool:
        return self.cleaned_data["steps"] not in ("", self.had_steps)

    def _check_steps(self) -> None:
        data, before = self.cleaned_data, self.before
        is_chosen = data["template"] not in ("", self.had_template)
        is_other = (data["kind"], data["sport"]) != (before.kind, before.sport)
        is_kept = data["steps"] and not (self._has_new_steps or is_chosen or data["kind"] == "rest")
        if self._has_new_steps and is_chosen:
            self.add_error("steps", "Choose steps from the library or write them, but not both.")
        elif self._has_new_steps and self.preview.error:
            self.add_error("steps", self.preview.error)
        elif is_kept and is_other:
            self.add_error("steps", "These set its kind and sport. Change or clear them first.")

    def _written(self) -> Prescription:
        data = self.cleaned_data
        workout = preview_of(data["steps"], data["sport"], self.athlete, data["date"]).workout
        workout = workout or self.preview.workout
        assert workout
        # No steps can show that it is a race.
        return replace(workout, kind="race") if data["kind"] == "race" else workout

    def _newly_chosen(self) -> Template | None:
        key = self.cleaned_data.get("template", "")
        chosen = TEMPLATES.get(key) if key != self.before.template else None
        return chosen and library.paced(chosen, swim_pace=self.swim_pace)

    def _prescription(self) -> Prescription:
        data, before = self.cleaned_data, self.before
        kind, minutes, name = data["kind"], data["minutes"] or 0, data["name"]
        had = (before.kind, before.sport, self.had_template, self.had_steps)
        if tuple(data[field] for field in ("kind", "sport", "template", "steps")) == had:
            return replace(before, minutes=0 if kind == "rest" else minutes, name=name)

        # A name that came from the library goes when its steps do.
        if before.library_workout and name == before.library_workout.name:
            name = ""
        if row := self.own.get(data["template"]):
            is_named = name and not (before.written and name == before.name)
            return replace(row.prescription, name=name if is_named else row.name)
        if self._has_new_steps:
            workout = self._written()
            return replace(workout, name=name or workout.name)
        if chosen := self._newly_chosen():
            return Prescription(chosen.kind, minutes, name or chosen.name, chosen.sport, chosen.key)
        if kind == "rest":
            return Prescription(kind, 0, name)
        outdoor_sport = "" if data["sport"] in GYM_KINDS else data["sport"]
        return Prescription(kind, minutes, name, kind if kind in GYM_KINDS else outdoor_sport)


class MoveForm(forms.Form):
    day = DayField()
    revision = forms.IntegerField()

    def clean_day(self) -> dt.date:
        day: dt.date = self.cleaned_data["day"]
        if day < timezone.localdate():
            raise forms.ValidationError("That day is over. Choose today or later.")
        return day


class ProtectForm(forms.Form):
    protected = forms.BooleanField(required=False)
    revision = forms.IntegerField()


class IdOrWordField(forms.IntegerField):
    def __init__(self, *words: str, required: bool = True) -> None:
        super().__init__(min_value=1, max_value=2**62, required=required)
        self.words = words

    def clean(self, value: Any) -> Any:
        return value if value in self.words else super().clean(value)


class DoneForm(forms.Form):
    minutes = MinutesField(min_value=1, max_value=MAX_MINUTES)
    rpe = forms.FloatField(label="Effort", min_value=1, max_value=10, required=False)
    was = IdOrWordField("unrecorded", required=False)

    def __init__(self, data: Any, workout: Workout) -> None:
        super().__init__(data)
        field: Any = self.fields["minutes"]
        field.expected = (workout.minutes,)


class WhatItWasForm(forms.Form):
    was = IdOrWordField("none", "race")


class StandInForm(forms.Form):
    activity = forms.IntegerField(min_value=1, max_value=2**62)
    counts = forms.BooleanField(required=False)


class PriorityForm(forms.Form):
    day = DayField()
    priority = forms.BooleanField(required=False)


class TrainNowForm(forms.Form):
    minutes = MinutesField(
        label="Time you have, in minutes",
        min_value=TRAIN_NOW_MINUTES[0],
        max_value=TRAIN_NOW_MINUTES[1],
        initial=60,
    )
    place = forms.ChoiceField(
        label="Where",
        choices=[("indoors", "Indoors"), ("outdoors", "Outdoors")],
        initial="indoors",
        widget=Chips,
    )
