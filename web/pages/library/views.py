"""A library of one's own. A coach who does not train has one too."""

from functools import cache

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.phrases import day_name
from agents.planning import goals, own_workouts
from agents.planning.workouts import Details
from athletes.access import own
from training import plan
from training.library import TEMPLATES, files
from training.library.difficulty import difficulty
from training.metrics.workouts import Prescription
from training.models import OwnWorkout, Workout
from training.own_workouts import as_text, library_of, text_of
from training.prescribing import prescribe
from training.scoring import Scorer
from web import workout_files
from web.access import AthleteRequest, account_page, athlete_page, origin_of
from web.forms.rendering import cleaned, refusals_as_messages, refusals_shown_on, submitted
from web.forms.steps import preview_of
from web.forms.submissions import once
from web.pages.library.forms import DayForm, EditorForm, SearchForm
from web.workout_steps import instructions_for

WORKOUTS_A_PAGE = 30


@require_safe
@account_page
def yours(request: AthleteRequest) -> HttpResponse:
    search, rows = SearchForm(request.GET), library_of(request.user)
    figures = rows.values_list("pk", "name", "sport", "kind", "minutes", "difficulty")
    found = [each[0] for each in figures if search.finds(*each[1:])]
    page = Paginator(found, WORKOUTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "search": search,
        "page": page,
        "rows": rows.filter(pk__in=list(page)),
        "is_empty": not figures,
        "is_used": plan.settings_of(request.user).uses_own_workouts,
    }
    return render(request, "library/yours.html", context)


@require_safe
@account_page
def built_in(request: AthleteRequest) -> HttpResponse:
    search = SearchForm(request.GET)
    found = [
        (each, points)
        for each, points in _built_in().values()
        if search.finds(each.name, each.sport, each.kind, each.minutes, points)
    ]
    page = Paginator(found, WORKOUTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "library/built_in.html", {"search": search, "page": page})


@require_safe
@account_page
def workout(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete, today = request.user, timezone.localdate()
    row = own(athlete, OwnWorkout, pk=pk)
    formats = files.available(row.session, Scorer(athlete).thresholds(today, row.sport))
    context = {
        "row": row,
        "workout": row.prescription,
        "instructions": instructions_for(athlete, row.session, today),
        "formats": [(fmt, files.FORMATS[fmt]) for fmt in formats],
        "form": DayForm(initial={"date": today}),
        "coach_plans": plan.season_of(athlete) is not None,
    }
    return render(request, "library/workout.html", context)


@account_page
@once
def add(request: AthleteRequest) -> HttpResponse:
    key, day = request.GET.get("from", ""), request.GET.get("workout", "")
    source = _built_in()[key][0] if key in TEMPLATES else None
    if day.isdecimal() and len(day) < 10:
        source = own(request.user, Workout, pk=int(day)).as_done
    initial = {}
    if source and (session := source.session):
        initial = {"steps": as_text(session), "name": source.name, "sport": session.sport}
    return _editor(request, initial, None)


@account_page
@once
def edit(request: AthleteRequest, pk: int) -> HttpResponse:
    row = own(request.user, OwnWorkout, pk=pk)
    initial = {"steps": text_of(row), "name": row.name, "sport": row.sport}
    return _editor(request, initial, row)


@require_POST
@account_page
def preview(request: AthleteRequest) -> HttpResponse:
    words, sport = (request.POST.get(name, "") for name in ("steps", "sport"))
    shown = preview_of(words, sport, request.user, timezone.localdate())
    return render(request, "library/preview.html", {"preview": shown})


@require_POST
@account_page
def remove(request: AthleteRequest, pk: int) -> HttpResponse:
    row = own(request.user, OwnWorkout, pk=pk)
    own_workouts.remove(request.user, pk, origin_of(request.user))
    messages.success(request, f"Removed “{row.name}”. Days that have it keep it.")
    return redirect("library")


@require_safe
@account_page
def download(request: AthleteRequest, pk: int, fmt: str) -> HttpResponse:
    row = own(request.user, OwnWorkout, pk=pk)
    thresholds = Scorer(request.user).thresholds(timezone.localdate(), row.sport)
    if fmt not in files.available(row.session, thresholds):
        raise Http404
    return workout_files.download(fmt, row.name, row.session, thresholds)


@require_POST
@athlete_page
@once
def put_on_day(request: AthleteRequest, pk: int) -> HttpResponse:
    athlete = request.user
    row = own(athlete, OwnWorkout, pk=pk)
    with refusals_as_messages(request):
        data = cleaned(DayForm(request.POST))
        details, replaces = Details(data["date"], row.prescription, data["time"]), data["replaces"]
        planned = own_workouts.put_on_day(athlete, details, origin_of(athlete), replaces=replaces)
        messages.success(request, f"Planned “{row.name}” for {day_name(planned.date)}.")
        return redirect("workout", planned.pk)
    return redirect("own_workout", pk)


@require_POST
@athlete_page
def let_soigneur_choose(request: AthleteRequest) -> HttpResponse:
    wanted = request.POST.get("chooses") == "true"
    with refusals_as_messages(request):
        values = {"uses_own_workouts": wanted}
        goals.change_plan_settings(request.user, values, origin_of(request.user))
        may = "may now choose" if wanted else "no longer chooses"
        messages.success(request, f"Soigneur {may} from your library.")
    return redirect("library")


def _editor(
    request: AthleteRequest, initial: dict[str, str], row: OwnWorkout | None
) -> HttpResponse:
    athlete, pk = request.user, row.pk if row else None
    form = EditorForm(submitted(request), athlete, initial)
    if form.is_valid():
        with refusals_shown_on(form):
            workout, text = form.prescription(), form.cleaned_data["steps"]
            saved = own_workouts.save(athlete, workout, text, origin_of(athlete), pk)
            messages.success(request, "Saved in your library.")
            return redirect("own_workout", saved.pk)
    return render(request, "library/editor.html", {"form": form, "row": row})


@cache
def _built_in() -> dict[str, tuple[Prescription, float | None]]:
    """Each with its difficulty, at a length that holds all of it."""
    found = {}
    for key, each in TEMPLATES.items():
        minutes = 5 * round((each.min_minutes + each.max_minutes) / 10)
        found[key] = (workout := prescribe(each, minutes), difficulty(workout))
    return found
