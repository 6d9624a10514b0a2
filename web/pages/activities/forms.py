from dataclasses import replace
from typing import Any

from django import forms

from athletes.units import distance_unit, km_per_unit
from training.manual import Edit
from training.models import Activity
from training.readers.records import ActivityRecord
from training.sports import SPORTS, get_sport
from web.forms.durations import MinutesField
from web.forms.rendering import ClockField, DayField

COMMON_SPORTS = {sport.key: sport.label for sport in SPORTS if sport.common}
MOST_MINUTES = 3 * 24 * 60
MOST_LOAD = 3000
EFFORT_SCALE = "1 is very easy, 10 is all out."


class ActivityQuery(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    sport = forms.CharField(required=False)


class ActivityForm(forms.Form):
    sport = forms.ChoiceField(choices=COMMON_SPORTS)
    minutes = MinutesField(min_value=1, max_value=MOST_MINUTES)
    date = DayField()
    time = ClockField(required=False, help_text="Optional, like everything below.")
    rpe = forms.IntegerField(
        label="Effort",
        min_value=1,
        max_value=10,
        required=False,
        help_text=EFFORT_SCALE,
    )
    load = forms.FloatField(
        min_value=0,
        max_value=MOST_LOAD,
        required=False,
        help_text="If you know it (TSS). Otherwise it is estimated.",
    )
    distance = forms.FloatField(min_value=0, max_value=2000, required=False)
    name = forms.CharField(max_length=200, required=False)

    def use_units(self, units: str) -> None:
        self.units = units
        self.fields["distance"].label = f"Distance ({distance_unit(units)})"

    def record(self) -> ActivityRecord:
        data = self.cleaned_data
        return ActivityRecord(
            sport=data["sport"],
            date=data["date"],
            time=data["time"],
            name=data["name"],
            moving_s=data["minutes"] * 60,
            distance_m=data["distance"] * km_per_unit(self.units) * 1000
            if data["distance"]
            else None,
            reported_load=data["load"],
            rpe=data["rpe"],
        )


class EditForm(forms.Form):
    name = forms.CharField(max_length=200, required=False)
    sport = forms.ChoiceField()
    date = DayField()
    minutes = MinutesField(min_value=1, required=False)
    rpe = forms.FloatField(
        label="Effort (RPE)", min_value=1, max_value=10, required=False, help_text=EFFORT_SCALE
    )
    load = forms.FloatField(
        min_value=0,
        max_value=MOST_LOAD,
        required=False,
        help_text="Leave it empty to have it worked out.",
    )
    notes = forms.CharField(
        max_length=10_000, required=False, widget=forms.Textarea(attrs={"rows": 5})
    )

    def __init__(self, data: Any, activity: Activity) -> None:
        self.before = Edit.of(activity)
        minutes = max(round(activity.moving_s / 60), 1) if activity.moving_s else None
        super().__init__(data, initial=vars(self.before) | {"minutes": minutes})
        sports = COMMON_SPORTS | {activity.sport: get_sport(activity.sport).label}
        self.fields["sport"] = forms.ChoiceField(choices=sports)

    def clean_minutes(self) -> int | None:
        minutes: int | None = self.cleaned_data["minutes"]
        if minutes and minutes > MOST_MINUTES and "minutes" in self.changed_data:
            raise forms.ValidationError(f"An activity can last {MOST_MINUTES} minutes at most.")
        return minutes

    def clean_notes(self) -> str:
        return str(self.cleaned_data["notes"]).replace("\r\n", "\n")

    def edit(self) -> Edit:
        """Only what was touched, so that the minutes shown do not round the seconds stored."""
        touched = {name: self.cleaned_data[name] for name in self.changed_data}
        if "minutes" in touched:
            minutes = touched.pop("minutes")
            touched["moving_s"] = minutes and minutes * 60
        return replace(self.before, **touched)
