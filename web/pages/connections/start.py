"""Two questions, and then only the steps that their answers need."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.services.catalogue import INTEGRATIONS
from web.access import AthleteRequest, athlete_page
from web.pages.connections.forms import options_form
from web.pages.connections.statuses import Status

# Each with its ways in, best first. The first that this site offers is shown.
WEARABLES = {
    "garmin": ("Garmin", ("garmin", "intervals")),
    "apple": ("Apple Watch", ("apple_health",)),
    "oura": ("Oura", ("oura", "intervals")),
    "whoop": ("WHOOP", ("whoop", "intervals")),
    "other": ("Wahoo, Zwift, Polar, Coros or Suunto", ("intervals",)),
}
CALENDARS = {
    "google": ("Google", ("google", "calendar")),
    "icloud": ("iCloud", ("calendar",)),
    "outlook": ("Outlook", ("calendar",)),
    "nextcloud": ("Nextcloud", ("calendar",)),
    "other": ("Elsewhere", ("calendar",)),
}
SESSION_KEY = "connection_steps"


class DevicesForm(forms.Form):
    wear = forms.MultipleChoiceField(
        label="What do you wear or train with?",
        choices={key: label for key, (label, _) in WEARABLES.items()},
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        required=False,
    )
    calendar = forms.ChoiceField(
        label="Where is your calendar?",
        choices={"": "Leave it out", **{key: label for key, (label, _) in CALENDARS.items()}},
        required=False,
    )

    def answers(self) -> dict[str, Any]:
        self.is_valid()
        return {
            name: self.cleaned_data[name]
            for name in ("wear", "calendar")
            if self.cleaned_data.get(name)
        }


@require_safe
@athlete_page
def start(request: AthleteRequest) -> HttpResponse:
    form = DevicesForm(request.GET)
    if answers := form.answers():
        # For the way back from each service's own page.
        request.session[SESSION_KEY] = request.get_full_path()
    keys = list(dict.fromkeys(_services_for(answers)))
    statuses = [Status(request.user, INTEGRATIONS[key], timezone.now()) for key in keys]
    context = {
        "form": form,
        "steps": [
            (each, each.service.key_form(auto_id=f"{each.service.key}_%s"), options_form(each))
            for each in statuses
        ],
        "calendar": answers.get("calendar"),
        "could_send_workouts": "garmin" in keys and "intervals" not in keys,
        "garmin": "garmin" in answers.get("wear", ())
        and "garmin" not in keys
        and INTEGRATIONS["garmin"],
        "needs_feed": "calendar" in keys,
        "site_url": settings.SOIGNEUR_URL,
    }
    return render(request, "connections/start.html", context)


def _services_for(answers: dict[str, Any]) -> Iterator[str]:
    wanted = [WEARABLES[key] for key in answers.get("wear", ())]
    wanted += [CALENDARS[answers["calendar"]]] if "calendar" in answers else []
    for _, ways in wanted:
        yield next(key for key in ways if INTEGRATIONS[key].is_set_up)
