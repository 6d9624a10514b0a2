"""Writing, overriding, moving and copying workouts."""

import datetime as dt
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from agentlog.kinds import Kind
from agents.coaches import coached_plans
from agents.coaches.coached_plans import Transfer, Warnings
from agents.phrases import counted, day_name, listed
from athletes import coaches
from athletes.access import own
from athletes.models import CoachLink
from training import plan
from training.dates import monday_of
from training.models import Workout
from web.coach.access import link_to, record_access
from web.coach.athletes import week_of
from web.coach.forms import CopyForm, OverrideForm, Query, WriteForm
from web.forms.rendering import refusals_as_messages, refusals_shown_on, submitted
from web.staff_site import StaffRequest, page


def write(request: StaffRequest) -> HttpResponse:
    query = Query.of(request)
    form = WriteForm(submitted(request), query.get("day") or timezone.localdate(), request.user)
    form.initial.update(athletes=[query.get("athlete")], template=query.get("template"))
    if form.is_valid():
        with refusals_shown_on(form):
            links, details = list(form.cleaned_data["athletes"]), form.details()
            coached_plans.write(links, details, form.cleaned_data["note"], timezone.now())
            messages.success(request, f"Planned {details.prescription} for {_names(links)}.")
            return redirect(week_of(links[0].athlete, details.date))
    return page(request, "workout", "Write a workout", form=form)


def override(request: StaffRequest, athlete_id: int, pk: int) -> HttpResponse:
    link = link_to(request, athlete_id)
    workout = own(link.athlete, Workout, pk=pk, cancelled=False)
    form = OverrideForm(submitted(request), workout.date, workout, coach=request.user)
    if form.is_valid():
        with refusals_shown_on(form):
            details, data = form.details(), form.cleaned_data
            note, seen = data["note"], data["revision"]
            found = coached_plans.override(link, pk, details, note, timezone.now(), revision=seen)
            messages.success(request, "Workout saved.")
            _warn(request, found)
            return redirect(week_of(link.athlete, details.date))
        # They have now been told of the newer revision, so saving again goes through.
        form.data = {**request.POST.dict(), "revision": workout.revision}
    record_access(link, "your plan")
    return page(
        request,
        "workout",
        f"{link.athlete.username}: {workout.current}",
        form=form,
        workout=workout,
        back=week_of(link.athlete, workout.date),
    )


def cancel(request: StaffRequest, athlete_id: int, pk: int) -> HttpResponse:
    link = link_to(request, athlete_id)
    workout = own(link.athlete, Workout, pk=pk)
    with refusals_as_messages(request):
        coached_plans.cancel(link, pk, timezone.now())
        messages.success(request, "Workout cancelled.")
    return redirect(week_of(link.athlete, workout.date))


def copy_workout(request: StaffRequest, athlete_id: int, pk: int) -> HttpResponse:
    link = link_to(request, athlete_id)
    workout = own(link.athlete, Workout, pk=pk, cancelled=False)
    return _copy(request, link, [workout], workout.date, "workout", lambda day: day)


def copy_week(request: StaffRequest, athlete_id: int) -> HttpResponse:
    link = link_to(request, athlete_id)
    monday = monday_of(Query.of(request).get("day") or link.athlete.day_at(timezone.now()))
    week = plan.workouts(link.athlete).filter(date__range=(monday, monday + dt.timedelta(6)))
    return _copy(request, link, list(week), monday, "week", monday_of)


def _copy(
    request: StaffRequest,
    link: CoachLink,
    workouts: list[Workout],
    first: dt.date,
    what: str,
    start_of: Callable[[dt.date], dt.date],
) -> HttpResponse:
    form = CopyForm(submitted(request), first, request.user)
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            targets, day = list(data["athletes"]), start_of(data["day"])
            moves = data["how"] == "move"
            ids = [workout.pk for workout in workouts]
            wanted = Transfer(link, ids, targets, day - first, data["replaces"], moves)
            placed, found = coached_plans.transfer(wanted, timezone.now())
            verb = "Moved" if moves else "Copied"
            messages.success(
                request, f"{verb} {counted(placed, 'workout')}, for {_names(targets)}."
            )
            _warn(request, found)
            return redirect(week_of(targets[0].athlete, day))
    record_access(link, "your plan")
    return page(
        request,
        "copy",
        f"Copy or move {link.athlete.username}’s {what} of {day_name(first)}",
        form=form,
        workouts=workouts,
        what=what,
        back=week_of(link.athlete, first),
    )


def _warn(request: StaffRequest, warnings: Warnings) -> None:
    for link, entry in warnings.items():
        name, told = link.athlete.username, " ".join(each.text for each in entry.content.reasoning)
        what_now = "It stays there unless you move it back."
        if entry.kind == Kind.PROPOSED_ADAPTATION:
            what_now = "Approve the repair on their page, or move it back."
        messages.warning(request, f"Check this move. {name} is told: “{told}” {what_now}")
        record_access(link, "your plan", with_biometrics=coaches.audience_of(link).biometrics)


def _names(links: list[CoachLink]) -> str:
    return listed([link.athlete.username for link in links])
