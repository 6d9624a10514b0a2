"""Goals, and the dated spells that the plan must work around."""

import re
from typing import Any

from django import forms

from agents.web.forms.rendering import Chips, DayField
from athletes import thresholds
from athletes.models import Measure
from training.metrics.workouts import MAX_MINUTES
from training.models import Goal

SPORTS = [("cycling", "Cycling"), ("running", "Running"), ("strength", "Strength")]
FIELDS_OF_KIND = {
    "race": ("sport", "minutes"),
    "ftp": ("target_ftp",),
    "time": ("sport", "minutes", "best_minutes"),
}
NEEDED_FOR_KIND = {"ftp": "target_ftp", "time": "minutes"}
UNSET = {"sport": "", "minutes": None, "best_minutes": None, "target_ftp": None}


class EventTimeField(forms.FloatField):
    """In minutes. "19:30" could be a 5 km run or an ultra, so a clock time needs three parts."""

    widget = forms.TextInput
    default_error_messages = {"invalid": "Write minutes, such as 95, or h:mm:ss, such as 1:35:00."}

    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(
            label=label, help_text=help_text, min_value=1, max_value=MAX_MINUTES, required=False
        )

    def to_python(self, value: Any) -> Any:
        if match := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9]):([0-5][0-9])", str(value).strip()):
            return int(match[1]) * 60 + int(match[2]) + int(match[3]) / 60
        return super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, float):
            return value
        minutes, seconds = divmod(round(value * 60), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class HoursField(forms.FloatField):
    """Typed in hours, and cleaned to minutes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=24, required=False, **options)

    def clean(self, value: Any) -> int:
        return round(60 * float(super().clean(value) or 0))


class GoalForm(forms.Form):
    kind = forms.ChoiceField(
        label="Kind of goal", choices=Goal.Kind.choices, initial=Goal.Kind.RACE, widget=Chips
    )
    name = forms.CharField(max_length=200)
    date = DayField()
    priority = forms.ChoiceField(
        choices=Goal.Priority.choices, initial=Goal.Priority.A, widget=forms.RadioSelect
    )
    sport = forms.ChoiceField(choices=[("", "My main sport"), *SPORTS[:2]], required=False)
    minutes = EventTimeField("Finishing time", "What you expect or aim for: minutes, or h:mm:ss.")
    best_minutes = EventTimeField(
        "Your best so far", "Optional. It lets the coach say whether the time is in reach."
    )
    target_ftp = forms.IntegerField(
        label="FTP to reach, in watts",
        help_text="The plan ends with a test on the day.",
        min_value=thresholds.LIMITS[Measure.FTP][0],
        max_value=thresholds.LIMITS[Measure.FTP][1],
        required=False,
    )
    target_fitness = forms.FloatField(
        min_value=1,
        max_value=200,
        required=False,
        help_text="Optional. While you are on course for it, the coach eases borderline days.",
    )

    def clean(self) -> None:
        data = self.cleaned_data
        kind = data.get("kind", "")
        # The page hides these, so nobody could see or mend an error in one.
        for name in UNSET.keys() - FIELDS_OF_KIND.get(kind, ()):
            self.errors.pop(name, None)
            data[name] = UNSET[name]
        if (needed := NEEDED_FOR_KIND.get(kind)) and needed in data and data[needed] is None:
            self.add_error(needed, "This kind of goal needs it.")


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
    sport = forms.ChoiceField(label="Sport to leave out", choices=SPORTS, widget=Chips)
    first = DayField(label="First day")
    last = DayField(label="Last day")
