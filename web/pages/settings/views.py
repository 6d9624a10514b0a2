from copy import copy

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from athletes import profile
from athletes import thresholds as dated
from athletes.access import own
from athletes.consent import has_consent, set_consent
from athletes.models import Measure, Purpose, Threshold
from training import history, plan
from training.sports import get_sport
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.settings.forms import SettingsForm, ThresholdForm

RECENT_DAYS = 90


@athlete_page
def settings(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    form = SettingsForm(
        submitted(request), instance=copy(athlete), initial={"email": athlete.email}
    )
    if has_consent(athlete, Purpose.AUTOMATIC_CHANGES):
        del form.fields["automatic_changes"]
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            origin = origin_of(athlete)
            profile.change_settings(athlete, form.profile_values(), origin)
            if form.cleaned_data.get("automatic_changes"):
                set_consent(athlete, Purpose.AUTOMATIC_CHANGES, True, origin)
            messages.success(request, "Settings saved.")
            return redirect("settings")
    forms = [day.form for day in history.curve(athlete, timezone.localdate())[-RECENT_DAYS:]]
    below = sum(each < athlete.form_threshold for each in forms)
    lately = forms and {"days": len(forms), "lowest": min(forms), "below": below}
    return render(request, "settings.html", {"form": form, "lately": lately})


@athlete_page
def thresholds(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    by_pace = get_sport(plan.main_sport(athlete)).effort == "pace"
    initial = {"since": timezone.localdate(), "measure": Measure.PACE if by_pace else Measure.FTP}
    form = ThresholdForm(submitted(request), initial=initial)
    form.use_units(athlete.units)
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            measure = Measure(data["measure"])
            value, since, sport = data["value"], data["since"], data["sport"]
            dated.set_threshold(athlete, measure, value, since, origin_of(athlete), sport=sport)
            messages.success(request, f"{measure.label} saved.")
            return redirect("thresholds")
    listed = [_listed(row) for row in athlete.thresholds.order_by("measure", "sport", "-since")]
    return render(request, "thresholds.html", {"form": form, "thresholds": listed})


def _listed(row: Threshold) -> dict[str, object]:
    value, low, high = (
        each and dated.describe(row.measure, each, row.athlete)
        for each in (row.value, row.low, row.high)
    )
    sport = get_sport(row.sport).label or "All sports"
    return {
        "row": row,
        "title": f"{row.get_measure_display()} {value}",
        "sport": "" if row.measure in dated.FIXED_SPORTS else sport,
        "source": dated.describe_source(row.source),
        "range": low and high and f"Between {low} and {high}",
    }


@require_POST
@athlete_page
@once
def remove_threshold(request: AthleteRequest, pk: int) -> HttpResponse:
    threshold = own(request.user, Threshold, pk=pk)
    dated.remove_threshold(request.user, threshold.pk, origin_of(request.user))
    return redirect("thresholds")
