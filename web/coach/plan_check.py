"""The check of an athlete's whole plan."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from agents.planning import plan_check
from athletes import coaches
from web.coach.access import link_to, record_access
from web.coach.athletes import week_of
from web.forms.rendering import refusals_as_messages
from web.staff_site import StaffRequest, page


def check(request: StaffRequest, athlete_id: int) -> HttpResponse:
    link, now = link_to(request, athlete_id), timezone.now()
    athlete, sees_all = link.athlete, coaches.audience_of(link).biometrics
    if request.method == "POST":
        with refusals_as_messages(request), coaches.atomic_for_coach(link, now) as tx:
            plan_check.repair_in(tx, request.POST.get("repair", ""), sees_activities=sees_all)
            messages.success(request, "Repaired.")
        return redirect(request.path)
    today = athlete.day_at(now)
    found = plan_check.check_plan(athlete, today, sees_activities=sees_all)
    record_access(link, "your plan", with_biometrics=sees_all)
    title = f"Check of {athlete.username}’s plan"
    return page(request, "check", title, check=found, back=week_of(athlete, today))
