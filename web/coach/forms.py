import datetime as dt
from typing import Any

from django import forms
from django.http import HttpRequest

from athletes import coaches, profile
from athletes.models import Athlete, CoachLink
from training import own_workouts
from training.models import OwnWorkout
from web.forms.rendering import Chips, DayField
from web.pages.workouts.forms import WorkoutForm

LONGEST_NOTE = 500


class Query(forms.Form):
    """What an address may ask for. Anything that is not valid is ignored."""

    day = DayField(required=False)
    athlete = forms.IntegerField(required=False)
    q = forms.CharField(required=False)
    kind = forms.CharField(required=False)
    template = forms.CharField(required=False)
    before = forms.IntegerField(min_value=1, max_value=2**62, required=False)

    @classmethod
    def of(cls, request: HttpRequest) -> dict[str, Any]:
        form = cls(request.GET)
        form.is_valid()
        return form.cleaned_data


class RosterField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def __init__(self, coach: Athlete) -> None:
        super().__init__(
            coaches.roster_of(coach).select_related("athlete").order_by("athlete__username"),
            label="For",
            to_field_name="athlete_id",
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
            error_messages={
                "required": "Choose at least one athlete.",
                "invalid_choice": "One of those athletes is not on your roster.",
            },
        )

    def label_from_instance(self, link: CoachLink) -> str:
        return link.athlete.username


class OverrideForm(WorkoutForm):
    protected = forms.BooleanField(
        label="Keep it, whatever the day’s call says",
        help_text="Otherwise Soigneur may ease it. Safety advice shows either way.",
        required=False,
    )
    note = forms.CharField(
        label="Note to the athlete",
        help_text="Optional. It shows beside the workout, and stays in their log.",
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 2}),
        required=False,
    )


class WriteForm(OverrideForm):
    def __init__(self, data: Any, day: dt.date, coach: Athlete) -> None:
        super().__init__(data, day, coach=coach)
        self.fields["athletes"] = RosterField(coach)


class CopyForm(forms.Form):
    how = forms.ChoiceField(
        label="Copy or move",
        choices=[("copy", "Copy"), ("move", "Move")],
        initial="copy",
        widget=Chips,
    )
    day = DayField(label="To")
    replaces = forms.BooleanField(
        label="Replace what is planned there",
        help_text="Races, protected sessions and finished workouts always stay.",
        initial=True,
        required=False,
    )

    def __init__(self, data: Any, day: dt.date, coach: Athlete) -> None:
        super().__init__(data, initial={"day": day})
        self.fields["athletes"] = RosterField(coach)


class LibraryField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, row: OwnWorkout) -> str:
        return f"{row.name} ({row.minutes} min)"


class GiveForm(forms.Form):
    everything = forms.BooleanField(label="The whole library", required=False)

    def __init__(self, data: Any, coach: Athlete) -> None:
        super().__init__(data)
        self.library = own_workouts.library_of(coach)
        self.fields["athletes"] = RosterField(coach)
        self.fields["workouts"] = LibraryField(
            self.library, label="Or only these", widget=forms.CheckboxSelectMultiple, required=False
        )

    def clean(self) -> None:
        if not self.errors and not self.chosen():
            self.add_error("workouts", "Choose the whole library, or some of it.")

    def chosen(self) -> list[OwnWorkout]:
        return list(
            self.library if self.cleaned_data["everything"] else self.cleaned_data["workouts"]
        )


class DigestForm(forms.Form):
    email = forms.EmailField(
        max_length=254, required=False, help_text="Without one, you get no mail."
    )
    timezone = forms.ChoiceField(
        label="Time zone", choices=lambda: [(z, z.replace("_", " ")) for z in profile.time_zones()]
    )
