"""One workout: reading it, taking it to a device, and changing it."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.changes.following import followers
from agents.phrases import day_name
from agents.planning import goals, moves, rescheduling, seasons, workouts
from agents.readiness.current import safety_advice
from agents.routines.current import routine_for
from athletes.access import own
from athletes.transactions import Refused
from training import own_workouts, plan
from training.library import files
from training.models import Workout
from training.scoring import Scorer
from web import workout_files
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.forms.rendering import cleaned, refusals_as_messages, refusals_shown_on, submitted
from web.forms.submissions import once
from web.pages.plan.views import asked_day, week_of
from web.pages.workouts import cards, checked_moves
from web.pages.workouts.forms import MoveForm, ProtectForm, WorkoutForm
from web.workout_steps import instructions_for


@require_safe
@athlete_page
def workout(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, today, workout = request.user, timezone.localdate(), _own_workout(request, pk)
    of_the_day = cards.with_buttons(athlete, plan.around(athlete, [workout]), today)
    routine, stand_in = routine_for(workout), None
    if routine and routine.stands_in:
        stand_in = instructions_for(athlete, routine.built_in.fitted(workout.minutes), workout.date)
    context = {
        "workout": workout,
        "planned": next((card for card in of_the_day if card.workout == workout), None),
        "instructions": instructions_for(athlete, workout.current.session, workout.date),
        "routine": routine,
        "stand_in": stand_in,
        "may_reschedule": not rescheduling.why_not(workout, workout.revision),
        "formats": [(fmt, files.FORMATS[fmt]) for fmt in _formats(workout)],
        "disliked": workout.template.partition("+")[0] in plan.settings_of(athlete).disliked,
        "coach_plans": plan.season_of(athlete) is not None,
        "today": today,
        "checked": checked_moves.take(request),
        "advice": safety_advice(athlete, today),
    }
    return render(request, "workouts/workout.html", context)


@require_safe
@athlete_page
def download(request: AthleteRequest, pk: int, fmt: str) -> HttpResponse:
    workout = _own_workout(request, pk)
    scorer = Scorer(request.user)
    session = own_workouts.scaled(workout.current, scorer, workout.date).session
    if not session or fmt not in _formats(workout):
        raise Http404
    name = workout.name or (workout.current.library_workout or workout).name
    thresholds = scorer.thresholds(workout.date, session.sport)
    return workout_files.download(fmt, name, session, thresholds, prefix=f"{workout.date}-")


@athlete_page
@once
def add(request: AthleteRequest) -> HttpResponse:
    form = WorkoutForm(submitted(request), asked_day(request), athlete=request.user)
    if form.is_valid():
        with refusals_shown_on(form):
            workout = workouts.add_workout(request.user, form.details(), origin_of(request.user))
            messages.success(request, f"Planned {workout.current}.")
            return redirect(week_of(workout.date))
    return _form_page(request, form, None)


@athlete_page
@once
def edit(request: AthleteRequest, pk: int) -> HttpResponse:
    workout = _own_workout(request, pk)
    form = WorkoutForm(submitted(request), workout.date, workout)
    if form.is_valid():
        with refusals_shown_on(form):
            details, seen = form.details(), form.cleaned_data["revision"]
            checked = moves.edit(request.user, pk, details, origin_of(request.user), revision=seen)
            messages.success(request, "Workout saved.")
            return checked_moves.showing(request, checked, redirect("workout", pk))
        # They have now been told of the newer revision, so saving again goes through.
        form.data = {**request.POST.dict(), "revision": workout.revision}
    return _form_page(request, form, workout)


@require_POST
@athlete_page
@once
def move(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, _own_workout(request, pk)
    with refusals_as_messages(request):
        data = cleaned(MoveForm(request.POST))
        day, seen = data["day"], data["revision"]
        along = "".join(f", with its {each.noun}" for each in followers(workout)[:1])
        checked = moves.move(athlete, pk, day, origin_of(athlete), revision=seen)
        messages.success(request, f"Moved {workout.current} to {day_name(day)}{along}.")
        return checked_moves.showing(request, checked, go_back(request, week_of(day)))
    return redirect("workout", pk)


@require_POST
@athlete_page
def protect(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, _own_workout(request, pk)
    with refusals_as_messages(request):
        data = cleaned(ProtectForm(request.POST))
        details = replace(workouts.Details.of(workout), protected=data["protected"])
        workouts.edit_workout(athlete, pk, details, origin_of(athlete), revision=data["revision"])
        messages.success(request, "Protected." if details.protected else "No longer protected.")
    return redirect("workout", pk)


@require_POST
@athlete_page
def dislike(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, workout = request.user, _own_workout(request, pk)
    if not (template := workout.current.library_workout):
        raise Http404
    disliked = list(dict.fromkeys([*plan.settings_of(athlete).disliked, template.family]))
    with refusals_as_messages(request):
        goals.change_plan_settings(athlete, {"disliked": disliked}, origin_of(athlete))
        messages.success(request, f"Soigneur will avoid “{template.name}” from now on.")
    return redirect(week_of(workout.date))


@require_POST
@athlete_page
def cancel(request: AthleteRequest, pk: int) -> HttpResponse:
    workout = own(request.user, Workout, pk=pk)
    workouts.cancel_workout(request.user, pk, origin_of(request.user))
    messages.success(request, "Workout cancelled.")
    return redirect(week_of(workout.date))


@require_POST
@athlete_page
def hand_back(request: AthleteRequest, pk: int) -> HttpResponse:
    workout = _own_workout(request, pk)
    try:
        seasons.hand_back(request.user, workout.date, origin_of(request.user))
        messages.success(request, "Soigneur has planned that day again.")
    except Refused as refusal:
        messages.warning(request, str(refusal))
    return redirect(week_of(workout.date))


def _own_workout(request: AthleteRequest, pk: int) -> Workout:
    return own(request.user, Workout, pk=pk, cancelled=False)


def _formats(workout: Workout) -> list[str]:
    if not (session := workout.current.session):
        return []
    thresholds = Scorer(workout.athlete).thresholds(workout.date, session.sport)
    return files.available(session, thresholds)


def _form_page(request: AthleteRequest, form: WorkoutForm, workout: Workout | None) -> HttpResponse:
    advice = safety_advice(request.user, timezone.localdate())
    context = {"form": form, "workout": workout, "advice": advice}
    return render(request, "workouts/form.html", context)
