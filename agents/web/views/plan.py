import datetime as dt
from dataclasses import asdict

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.actions import goals, workouts
from agents.calls.current import safety_advice
from agents.web import cards
from agents.web.access import AthleteRequest, athlete_page, origin_of
from agents.web.forms.plan import GoalForm, PriorityForm, WorkoutForm
from agents.web.forms.rendering import DayField, refusals_shown_on, submitted
from athletes.access import own
from training.models import Workout
from training.plan import is_priority_week, monday_of, next_goal

WEEK = dt.timedelta(7)


@require_safe
@athlete_page
def plan(request: AthleteRequest) -> HttpResponse:
    athlete, today = request.user, timezone.localdate()
    monday = monday_of(_asked_day(request))
    days = [monday + dt.timedelta(n) for n in range(7)]
    week = cards.workout_cards(athlete, days[0], days[-1], today)
    context = {
        "days": [(day, [card for card in week if card.workout.date == day]) for day in days],
        "today": today,
        "monday": monday,
        "sunday": days[-1],
        "previous": monday - WEEK,
        "next": monday + WEEK,
        "seconds": 60 * sum(card.workout.minutes for card in week),
        "load": sum(card.workout.current.load for card in week),
        "priority": is_priority_week(athlete, monday),
        "goal": next_goal(athlete, today),
        "advice": safety_advice(athlete, today),
    }
    return render(request, "plan.html", context)


@athlete_page
def add_workout(request: AthleteRequest) -> HttpResponse:
    form = WorkoutForm(submitted(request), initial={"date": _asked_day(request)})
    if form.is_valid():
        with refusals_shown_on(form):
            workout = workouts.add_workout(request.user, form.details(), origin_of(request.user))
            messages.success(request, f"Planned {workout.current}.")
            return _to_week_of(workout.date)
    return _workout_page(request, form, None)


@athlete_page
def edit_workout(request: AthleteRequest, pk: int) -> HttpResponse:
    workout = own(request.user, Workout, pk=pk, cancelled=False)
    initial = {name: getattr(workout, name) for name in ("date", "time", "protected", "revision")}
    form = WorkoutForm(submitted(request), initial=initial | asdict(workout.current))
    if form.is_valid():
        with refusals_shown_on(form):
            details, seen = form.details(), form.cleaned_data["revision"]
            workouts.edit_workout(request.user, pk, details, origin_of(request.user), revision=seen)
            messages.success(request, "Workout saved.")
            return _to_week_of(details.date)
        # They have now been told of the newer revision, so saving again goes through.
        form.data = {**request.POST.dict(), "revision": workout.revision}
    return _workout_page(request, form, workout)


@require_POST
@athlete_page
def cancel_workout(request: AthleteRequest, pk: int) -> HttpResponse:
    workout = own(request.user, Workout, pk=pk)
    workouts.cancel_workout(request.user, pk, origin_of(request.user))
    messages.success(request, "Workout cancelled.")
    return _to_week_of(workout.date)


@require_POST
@athlete_page
def priority_week(request: AthleteRequest) -> HttpResponse:
    form = PriorityForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    day, priority = form.cleaned_data["day"], form.cleaned_data["priority"]
    goals.mark_priority_week(request.user, day, priority, origin_of(request.user))
    return _to_week_of(day)


@athlete_page
def goal(request: AthleteRequest) -> HttpResponse:
    athlete = request.user
    if "remove" in request.POST:
        if doomed := next_goal(athlete, timezone.localdate()):
            goals.remove(athlete, doomed, origin_of(athlete))
        return redirect("plan")
    current = next_goal(athlete, timezone.localdate())
    initial = {name: getattr(current, name, None) for name in GoalForm.base_fields}
    form = GoalForm(submitted(request), initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            goals.save_goal(
                athlete, form.cleaned_data, origin_of(athlete), current.pk if current else None
            )
            return redirect("plan")
    return render(request, "goal.html", {"form": form, "goal": current})


def _workout_page(
    request: AthleteRequest, form: WorkoutForm, workout: Workout | None
) -> HttpResponse:
    advice = safety_advice(request.user, timezone.localdate())
    return render(request, "workout.html", {"form": form, "workout": workout, "advice": advice})


def _asked_day(request: AthleteRequest) -> dt.date:
    try:
        day: dt.date = DayField().clean(request.GET.get("day"))
    except ValidationError:
        return timezone.localdate()
    return day


def _to_week_of(day: dt.date) -> HttpResponse:
    return redirect(reverse("plan", query={"day": day.isoformat()}))
