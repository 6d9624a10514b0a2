"""Goals, and the dated spells that the plan must work around."""

import calendar
from typing import Any

from django import forms

from agents.planning.goals import COMMITMENT_SPORTS
from athletes import threshold_limits
from athletes.models import Measure
from training.events import EVENTS
from training.metrics.workouts import MAX_MINUTES
from training.models import Goal
from training.sports import ENDURANCE, PLANNED, RUNNING
from web.forms.distances import DistanceField, distance_in
from web.forms.durations import (
    FEWEST_MINUTES,
    EventTimeField,
    HoursField,
    MinutesField,
    expected_from,
    readings,
)
from web.forms.events import ClimbingField, EventField, usual_minutes
from web.forms.rendering import Chips, ClockField, DayField

FIELDS_OF_KIND = {
    "race": ("event", "sport", "distance_km", "climbing_m", "minutes"),
    "ftp": ("target_ftp",),
    "time": ("event", "sport", "distance_km", "climbing_m", "minutes", "best_minutes"),
}
NEEDED_FOR_KIND = {"ftp": "target_ftp", "time": "minutes"}
UNSET = {
    "event": "",
    "sport": "",
    "climbing_m": None,
    "distance_km": None,
    "minutes": None,
    "best_minutes": None,
    "target_ftp": None,
}


class GoalForm(forms.ModelForm):  # type: ignore[type-arg]
    event = EventField()
    sport = forms.ChoiceField(choices={"": "My main sport"} | ENDURANCE, required=False)
    distance_km = DistanceField(
        label="Distance in km",
        help_text="Optional: 10, 21.1 or 10 miles. Soigneur then predicts your time.",
    )
    minutes = EventTimeField(
        "Finishing time", "Your goal, such as 3:45 or 0:19:30 (h:mm:ss). Or let Soigneur estimate."
    )
    best_minutes = EventTimeField(
        "Your best so far", "Optional. It lets Soigneur say whether the time is in reach."
    )
    target_ftp = forms.IntegerField(
        label="FTP to reach, in watts",
        help_text="The plan ends with a test on the day.",
        min_value=threshold_limits.LIMITS[Measure.FTP][0],
        max_value=threshold_limits.LIMITS[Measure.FTP][1],
        required=False,
    )
    target_fitness = forms.FloatField(
        min_value=1,
        max_value=200,
        required=False,
        help_text="The plan does not aim at it. While you are on course, close calls are eased.",
    )

    class Meta:
        model = Goal
        fields = ("kind", "name", "date", "priority", *UNSET, "target_fitness")
        field_classes = {"date": DayField}
        labels = {"kind": "Kind of goal"}
        widgets = {"kind": Chips(), "priority": forms.RadioSelect}

    def __init__(self, *args: Any, main_sport: str = "", units: str = "", **options: Any) -> None:
        super().__init__(*args, **options)
        self.main_sport, goal = main_sport, self.instance
        self.fields["climbing_m"] = ClimbingField(units)
        # Only a goal that has one shows it, so that it can be taken out.
        if goal.target_fitness is None:
            del self.fields["target_fitness"]
        if goal.event in EVENTS and EVENTS[goal.event].standard:
            self.initial["distance_km"] = None
        elif goal.pk and not (goal.distance_km or goal.event):
            self.initial["distance_km"] = self._implied_km(goal.name, goal.sport)

    def _implied_km(self, name: str, sport: str) -> float | None:
        return distance_in(name) if (sport or self.main_sport) == RUNNING else None

    def full_clean(self) -> None:
        """The name, the other time and the time as it stood tell hours from minutes."""
        for name, other in (("minutes", "best_minutes"), ("best_minutes", "minutes")):
            beside, stored = readings(str(self.data.get(other, ""))), self.initial.get(name) or 0
            field: Any = self.fields[name]
            field.expected = (
                usual_minutes(self.data.get("event", "")),
                expected_from(self.data.get("name", "")),
                beside[0] if len(beside) == 1 else None,
                stored if stored >= FEWEST_MINUTES else None,
            )
        super().full_clean()

    def clean(self) -> None:
        data = self.cleaned_data
        kind, event = data.get("kind", ""), EVENTS.get(data.get("event", ""))
        if event:
            data["sport"] = event.sports[0]
        # Only for a new goal, so that a wrong guess can be taken out again.
        if not self.instance.pk and data.get("distance_km", 0) is None:
            data["distance_km"] = self._implied_km(data.get("name", ""), data.get("sport", ""))
        # The page hides these, so nobody could see or mend an error in one.
        hidden = {"climbing_m"} if not event else {"distance_km"} if event.standard else set()
        for name in hidden | (UNSET.keys() - FIELDS_OF_KIND.get(kind, ())):
            self.errors.pop(name, None)
            data[name] = UNSET[name]
        if (needed := NEEDED_FOR_KIND.get(kind)) and needed in data and data[needed] is None:
            self.add_error(needed, "This kind of goal needs it.")


class CommitmentForm(forms.Form):
    name = forms.CharField(max_length=200)
    weekday = forms.TypedChoiceField(
        label="Day", choices=list(enumerate(calendar.day_name)), coerce=int
    )
    time = ClockField(label="Start", required=False, help_text="Optional.")
    sport = forms.ChoiceField(choices=COMMITMENT_SPORTS)
    minutes = MinutesField(min_value=1, max_value=MAX_MINUTES)
    is_hard = forms.NullBooleanField(
        label="Is it hard?",
        help_text="If you do not say, Soigneur learns it from your activities.",
        widget=forms.Select(
            choices=[("", "Let my training show"), (True, "Hard"), (False, "Easy")]
        ),
    )


class TimeOffForm(forms.Form):
    first = DayField(label="First day")
    last = DayField(label="Last day", required=False, help_text="Leave it empty for one day.")
    minutes = HoursField(
        label="Hours free on each day",
        help_text="0 for no training. It can be more than usual, too.",
        initial=0,
    )
    name = forms.CharField(max_length=200, required=False, help_text="Optional.")


class RestrictionForm(forms.Form):
    sport = forms.ChoiceField(label="Sport to leave out", choices=PLANNED, widget=Chips)
    first = DayField(label="First day")
    last = DayField(label="Last day")
