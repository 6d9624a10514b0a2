"""One athlete's week, log and ability."""

import datetime as dt

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from agentlog import timeline
from agentlog.kinds import Kind
from agents.coaches.roster import row_for
from agents.readiness.current import safety_advice
from athletes import coach_links, coaches
from athletes.models import Athlete
from training import plan
from training.dates import WEEK, monday_of
from web.coach.access import link_to, record_access
from web.coach.forms import Query
from web.pages.ability.panels import panels
from web.staff_site import StaffRequest, page


def week(request: StaffRequest, athlete_id: int) -> HttpResponse:
    link, now = link_to(request, athlete_id), timezone.now()
    athlete, row = link.athlete, row_for(link, now)
    today = athlete.day_at(now)
    monday = monday_of(Query.of(request).get("day") or today)
    days = [monday + dt.timedelta(n) for n in range(7)]
    span = plan.span(athlete, days[0], days[-1])
    record_access(link, "your plan", with_biometrics=row.audience.biometrics)
    return page(
        request,
        "week",
        athlete.username,
        athlete=athlete,
        audience=row.audience,
        row=row,
        advice=safety_advice(athlete, today) if row.audience.biometrics else [],
        today=today,
        monday=monday,
        earlier=monday - WEEK,
        later=monday + WEEK,
        days=[(day, [(w, span.state_of(w)) for w in span.planned_on(day)]) for day in days],
    )


def log(request: StaffRequest, athlete_id: int) -> HttpResponse:
    link, query = link_to(request, athlete_id), Query.of(request)
    athlete, audience = link.athlete, coaches.audience_of(link)
    search, kind = query.get("q", ""), query.get("kind", "")
    found = timeline.page(
        athlete.chain_id, audience, before=query.get("before"), kind=kind, search=search
    )
    record_access(link, "your log", with_biometrics=audience.biometrics)
    return page(
        request,
        "log",
        athlete.username,
        athlete=athlete,
        audience=audience,
        page=found,
        days=found.days(athlete.zone),
        search=search,
        kind=kind,
        kinds=[each for each in Kind if each in (audience.kinds or ())],
    )


def ability(request: StaffRequest, athlete_id: int) -> HttpResponse:
    link = link_to(request, athlete_id)
    athlete, audience = link.athlete, coaches.audience_of(link)
    # As in the log, a coach who sees only calls sees no level, estimate or activity.
    shown = panels(athlete, request.GET, is_owner=False) if audience.biometrics else {}
    record_access(link, "your ability", with_biometrics=audience.biometrics)
    return page(request, "ability", athlete.username, athlete=athlete, audience=audience, **shown)


def leave(request: StaffRequest, athlete_id: int) -> HttpResponse:
    link = link_to(request, athlete_id)
    coach_links.part(link, coaches.origin_of(request.user, timezone.now()))
    messages.success(request, f"You no longer coach {link.athlete.username}.")
    return redirect("coach:index")


def week_of(athlete: Athlete, day: dt.date) -> str:
    return f"{reverse('coach:plan', args=[athlete.pk])}?day={day}"
