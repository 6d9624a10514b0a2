"""The plan, by week and by month."""

import datetime as dt
from typing import Any

from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.ability import predictions
from agents.planning import goals
from agents.readiness.current import safety_advice
from athletes.models import Athlete
from training import plan
from training.dates import DAY, monday_of
from training.models import Season
from web.access import AthleteRequest, athlete_page, origin_of
from web.forms.rendering import DayField
from web.pages.plan import weeks
from web.pages.workouts import cards, checked_moves
from web.pages.workouts.forms import PriorityForm

TO_SUNDAY = dt.timedelta(6)


@require_safe
@athlete_page
def week(request: AthleteRequest) -> HttpResponse:
    athlete, today, day = request.user, timezone.localdate(), asked_day(request)
    monday, season = monday_of(day), plan.season_of(athlete)
    sunday = monday + TO_SUNDAY
    span = plan.span(athlete, monday, sunday)
    workouts = cards.with_buttons(athlete, span, today)
    context = {
        **_overview(athlete, season, today),
        "day": day,
        "checked": checked_moves.take(request),
        "week": weeks.lay_out(athlete, monday, sunday, span, workouts, season)[0],
        "previous": monday - dt.timedelta(7),
        "next": sunday + DAY,
        "shows_today": monday <= today <= sunday,
        "priority": plan.is_priority_week(athlete, monday),
    }
    return render(request, "plan/week.html", context)


@require_safe
@athlete_page
def month(request: AthleteRequest) -> HttpResponse:
    athlete, today, day = request.user, timezone.localdate(), asked_day(request)
    first, season = day.replace(day=1), plan.season_of(athlete)
    following = (first + dt.timedelta(31)).replace(day=1)
    monday, sunday = monday_of(first), monday_of(following - DAY) + TO_SUNDAY
    span = plan.span(athlete, monday, sunday)
    workouts = cards.without_buttons(athlete, span)
    context = {
        **_overview(athlete, season, today),
        "day": day,
        "checked": checked_moves.take(request),
        "weeks": weeks.lay_out(athlete, monday, sunday, span, workouts, season),
        "previous": (first - DAY).replace(day=1),
        "next": following,
        "shows_today": first <= today < following,
    }
    return render(request, "plan/month.html", context)


@require_POST
@athlete_page
def priority_week(request: AthleteRequest) -> HttpResponse:
    form = PriorityForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    day, priority = form.cleaned_data["day"], form.cleaned_data["priority"]
    goals.mark_priority_week(request.user, day, priority, origin_of(request.user))
    return redirect(week_of(day))


def asked_day(request: HttpRequest) -> dt.date:
    try:
        day: dt.date = DayField().clean(request.GET.get("day"))
    except ValidationError:
        return timezone.localdate()
    return day


def week_of(day: dt.date) -> str:
    return reverse("plan", query={"day": day.isoformat()})


def _overview(athlete: Athlete, season: Season | None, today: dt.date) -> dict[str, Any]:
    builds = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind=Kind.PLAN_REGENERATION)
    goal = plan.next_goal(athlete, today)
    return {
        "today": today,
        "advice": safety_advice(athlete, today),
        "goal": goal,
        "progress": goal and predictions.progress(athlete, [goal], today).get(goal.pk),
        "season": season,
        "phases": weeks.phases_ahead(season, today) if season else [],
        "last_build": season and builds.order_by("seq").last(),
        "has_own_plan": not season and plan.workouts(athlete).filter(date__gte=today).exists(),
    }
