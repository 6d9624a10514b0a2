"""What Soigneur needs to write a plan: the athlete's week, and what they like."""

import calendar
from collections.abc import Sequence
from typing import Any

from django import forms

from agents.routines.rules.wishes import NEEDS, PLACES
from athletes.models import Athlete
from athletes.ownership import values_of
from training import plan
from training.library import EQUIPMENT, TEMPLATES
from training.metrics.workouts import KINDS
from training.models import PlanSettings
from training.sports import PLANNED, SPORTS
from web.forms.durations import EventTimeField, HoursField, expected_from
from web.forms.rendering import Chips, ClockField, DayField

WEEKDAYS = list(calendar.day_name)
# A first guess at how a week's hours are spread, for the athlete to correct.
USUAL_SHARES = (0, 0.15, 0.15, 0.15, 0, 0.33, 0.22)
USUAL_HOURS, FEWEST_HOURS = 6, 3

MODELS = {
    "pyramidal": "Mostly easy, some tempo and threshold, a little above. It suits most people.",
    "polarised": "Easy days are very easy and hard days very hard, with little in between.",
    "block": "One week packed with hard days, then lighter ones. For seasoned athletes.",
}
RECOVERY = {sport.key: sport.recovery for sport in SPORTS if sport.recovery} | {"rest": "A day off"}
OPTIONAL_KINDS = [k for k in KINDS.values() if k.hard and k.key not in ("race", "test")]


def _ticks(label: str, choices: Any, help_text: str = "") -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "ticks"})
    return forms.MultipleChoiceField(
        label=label, choices=choices, help_text=help_text, required=False, widget=widget
    )


class WeekForm(forms.Form):
    """The free hours of each weekday."""

    def __init__(self, data: Any, athlete: Athlete) -> None:
        super().__init__(data)
        self.settings = plan.settings_of(athlete)
        hours = [minutes / 60 for minutes in self.settings.weekly_minutes] or _guess(athlete)
        for n, weekday in enumerate(WEEKDAYS):
            self.fields[f"hours_{n}"] = HoursField(label=weekday, initial=_as_typed(hours[n]))
            self.fields[f"hours_{n}"].widget.attrs["aria-label"] = f"Hours on {weekday}"

    def weekdays(self) -> list[list[forms.BoundField]]:
        return [[field for field in self if field.name.endswith(f"_{n}")] for n in range(7)]

    def settings_values(self) -> dict[str, Any]:
        return {"weekly_minutes": [self.cleaned_data[f"hours_{n}"] for n in range(7)]}


class HoursForm(WeekForm):
    def __init__(self, data: Any, athlete: Athlete) -> None:
        super().__init__(data, athlete)
        for n, time in enumerate(self.settings.weekly_times or [None] * 7):
            self.fields[f"time_{n}"] = ClockField(required=False, initial=time)
            self.fields[f"time_{n}"].widget.attrs["aria-label"] = f"Start on {WEEKDAYS[n]}"

    def settings_values(self) -> dict[str, Any]:
        times = [self.cleaned_data[f"time_{n}"] for n in range(7)]
        texts = [None if time is None else f"{time:%H:%M}" for time in times]
        return super().settings_values() | {"weekly_times": texts if any(texts) else []}


class StartForm(WeekForm):
    main_sport = forms.ChoiceField(choices=PLANNED, widget=Chips)
    name = forms.CharField(label="Event", max_length=200, required=False)
    date = DayField(required=False)
    minutes = EventTimeField("Finishing time", "Roughly, such as 3:45 or 0:19:30 (h:mm:ss).")

    def __init__(self, data: Any, athlete: Athlete) -> None:
        super().__init__(data, athlete)
        self.initial = {"main_sport": plan.preferences_of(athlete).sports[0]}
        field: Any = self.fields["minutes"]
        field.expected = (expected_from(self.data.get("name", "")),)

    def clean(self) -> None:
        data = self.cleaned_data
        if (data.get("name") or data.get("minutes")) and "date" in data and not data["date"]:
            self.add_error("date", "Give the event’s date, or leave the event out.")

    def settings_values(self) -> dict[str, Any]:
        sports = _main_first(self.cleaned_data["main_sport"], self.settings.sports)
        return super().settings_values() | {"sports": sports}

    def goal_values(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        if not data["date"]:
            return None
        return {
            "name": data["name"] or "Main goal",
            "date": data["date"],
            "minutes": data["minutes"],
        }


class PreferencesForm(forms.Form):
    model = forms.ChoiceField(
        label="Training model",
        choices=[(key, f"{label}. {MODELS[key]}") for key, label in PlanSettings.Model.choices],
        widget=forms.RadioSelect,
    )
    main_sport = forms.ChoiceField(choices=PLANNED, widget=Chips)
    sports = _ticks("Also plan", PLANNED)
    equipment = _ticks("Equipment", list(EQUIPMENT.items()), "For strength and mobility.")
    recovery = _ticks("For recovery, I prefer", RECOVERY, "With none ticked, Soigneur chooses.")
    disliked_kinds = _ticks("Kinds to avoid", [(kind.key, kind.label) for kind in OPTIONAL_KINDS])
    disliked_workouts = _ticks("Workouts to avoid", [], "Untick one to allow it again.")
    routine_place = forms.ChoiceField(
        label="Where you do them",
        choices=[(key, place.label) for key, place in PLACES.items()],
        required=False,
        widget=Chips,
    )
    access_needs = _ticks("Mobility must allow for", [(k, need.label) for k, need in NEEDS.items()])

    def __init__(self, data: Any, athlete: Athlete) -> None:
        self.settings = settings = plan.settings_of(athlete)
        main, *others = plan.preferences_of(athlete).sports
        as_stored = ("model", "equipment", "recovery", "routine_place", "access_needs")
        initial = values_of(settings, as_stored) | {"main_sport": main, "sports": others}
        avoided = [key for key in settings.disliked if key in TEMPLATES]
        initial["disliked_workouts"] = avoided
        initial["disliked_kinds"] = [key for key in settings.disliked if key in KINDS]
        super().__init__(data, initial=initial)
        # A workout joins this list from its own page, where the athlete can see what it is.
        field: Any = self.fields["disliked_workouts"]
        field.choices = [(key, TEMPLATES[key].name) for key in avoided]

    def settings_values(self) -> dict[str, Any]:
        data, stored = self.cleaned_data, self.settings
        disliked = [*data["disliked_kinds"], *data["disliked_workouts"]]
        return {
            "model": data["model"],
            "sports": _main_first(data["main_sport"], _as_stored(data["sports"], stored.sports)),
            "equipment": _as_stored(data["equipment"], stored.equipment),
            "recovery": _as_stored(data["recovery"], stored.recovery),
            "disliked": _as_stored(disliked, stored.disliked),
            "routine_place": data["routine_place"] or stored.routine_place,
            "access_needs": _as_stored(data["access_needs"], stored.access_needs or ()) or None,
        }


def _guess(athlete: Athlete) -> list[float]:
    weekly = max(athlete.weekly_hours or USUAL_HOURS, FEWEST_HOURS)
    return [round(4 * weekly * share) / 4 for share in USUAL_SHARES]


def _as_typed(hours: float) -> str:
    whole, minutes = divmod(round(60 * hours), 60)
    return f"{whole}:{minutes:02}" if minutes else str(whole)


def _main_first(main: str, sports: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([main, *sports]))


def _as_stored(ticked: Sequence[str], stored: Sequence[str]) -> list[str]:
    """In the order that they already have, since a new order would count as a change."""
    return list(dict.fromkeys([*(each for each in stored if each in ticked), *ticked]))
