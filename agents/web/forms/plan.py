from django import forms

from agents.actions.workouts import Details
from agents.web.forms.rendering import ClockField, DayField
from training.metrics.workouts import KINDS, MAX_MINUTES, Prescription


class WorkoutForm(forms.Form):
    kind = forms.ChoiceField(
        label="Workout",
        choices=[(key, kind.label) for key, kind in KINDS.items()],
        initial="endurance",
    )
    minutes = forms.IntegerField(min_value=0, max_value=MAX_MINUTES, initial=60, required=False)
    date = DayField()
    time = ClockField(required=False, help_text="Optional. An early start brings the call forward.")
    name = forms.CharField(max_length=200, required=False, help_text="Optional.")
    protected = forms.BooleanField(
        label="Protect this session",
        help_text="The coach may advise on it, but never changes it.",
        required=False,
    )
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def details(self) -> Details:
        data = self.cleaned_data
        minutes = 0 if data["kind"] == "rest" else data["minutes"] or 0
        prescription = Prescription(data["kind"], minutes, data["name"])
        return Details(data["date"], prescription, data["time"], data["protected"])


class GoalForm(forms.Form):
    name = forms.CharField(max_length=200)
    date = DayField()
    target_fitness = forms.FloatField(
        min_value=1,
        max_value=200,
        required=False,
        help_text="Optional. While you are on course for it, the coach eases borderline days.",
    )


class PriorityForm(forms.Form):
    day = DayField()
    priority = forms.BooleanField(required=False)
