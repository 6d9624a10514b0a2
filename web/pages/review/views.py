"""The weekly review, worked out from the data as it is now."""

import datetime as dt
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.readiness.current import safety_advice
from agents.review.reviews import review_of
from agents.review.rules.week import Done, Planned, Week
from training.dates import DAY, WEEK, monday_of, week_from
from web.access import AthleteRequest, athlete_page
from web.pages.plan.views import asked_day


class Day(NamedTuple):
    date: dt.date
    planned: list[Planned]
    # The sessions that none of its workouts shows.
    others: list[Done]
    is_off: bool


@require_safe
@athlete_page
def review(request: AthleteRequest) -> HttpResponse:
    athlete, today = request.user, timezone.localdate()
    # On Monday, the week to look at is the one that has just ended.
    monday = monday_of(min(asked_day(request), today) if "day" in request.GET else today - DAY)
    found = review_of(athlete, monday, today)
    context = {
        "review": found,
        "week": found.week,
        "days": _days(found.week),
        "today": today,
        "previous": monday - WEEK,
        "next": monday + WEEK if monday + WEEK <= today else None,
        "advice": safety_advice(athlete, today),
    }
    return render(request, "review/page.html", context)


def _days(week: Week) -> list[Day]:
    shown = [e.session for e in week.planned if e.session and e.session.date == e.day]
    return [
        Day(
            date,
            [each for each in week.planned if each.day == date],
            [e for e in week.done if e.session.date == date and e.session not in shown],
            date in week.days_off,
        )
        for date in week_from(week.monday)
    ]
