import datetime as dt
from typing import Any

from django import forms

from athletes import coaches
from athletes.models import Athlete
from training.dates import monday_of
from training.readers.own_export.shapes import MOST_WEEKS
from web.forms.rendering import DayField


class PlansForm(forms.Form):
    """For the plans that a person may work on: their own, and those of the athletes they coach."""

    def __init__(self, data: Any, person: Athlete, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        roster = coaches.roster_of(person).select_related("athlete").order_by("athlete__username")
        self.links = {link.athlete_id: link for link in roster}
        self.plans = {person.pk: "Yours"} if person.onboarded_at else {}
        self.plans |= {pk: link.athlete.username for pk, link in self.links.items()}

    def clean_day(self) -> dt.date:
        return monday_of(self.cleaned_data["day"])


class SaveForm(PlansForm):
    name = forms.CharField(max_length=200)
    day = DayField(label="From the week of")
    weeks = forms.IntegerField(min_value=1, max_value=MOST_WEEKS, initial=4)

    def __init__(self, data: Any, person: Athlete, initial: dict[str, Any]) -> None:
        super().__init__(data, person, initial)
        self.fields["athlete"] = forms.TypedChoiceField(
            label="Whose plan", choices=self.plans, coerce=int
        )


class LayForm(PlansForm):
    day = DayField(label="From the week of")

    def __init__(self, data: Any, person: Athlete, initial: dict[str, Any]) -> None:
        super().__init__(data, person, initial)
        self.fields["athletes"] = forms.TypedMultipleChoiceField(
            label="On whose plan",
            choices=self.plans,
            coerce=int,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
            error_messages={"required": "Choose at least one plan."},
        )
