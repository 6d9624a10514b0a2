from django import forms

from agents.web.forms.rendering import ClockField, DayField
from athletes.units import distance_unit, km_per_unit
from training.readers.records import ActivityRecord

SPORTS = (
    "cycling",
    "running",
    "swimming",
    "strength",
    "yoga",
    "walking",
    "rowing",
    "skiing",
    "other",
)


class ActivityForm(forms.Form):
    sport = forms.ChoiceField(choices=[(sport, sport.capitalize()) for sport in SPORTS])
    minutes = forms.IntegerField(min_value=1, max_value=3 * 24 * 60)
    date = DayField()
    time = ClockField(required=False, help_text="Optional, like everything below.")
    rpe = forms.IntegerField(
        label="Effort",
        min_value=1,
        max_value=10,
        required=False,
        help_text="1 is very easy, 10 is all out.",
    )
    load = forms.FloatField(
        min_value=0,
        max_value=3000,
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
