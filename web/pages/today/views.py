import datetime as dt
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agentlog.reading import Reading
from agents.declines import escalations
from agents.jobs.schedule import call_before
from agents.models import ChangeItem
from agents.readiness.current import Call, advice_on
from agents.readiness.headlines import headline
from agents.review import sundays
from athletes import connections
from athletes.models import Athlete
from config.queries import compiled
from training import duplicates, history, plan, wellness
from training.check_in import CheckIn, answers_from, describe
from training.dates import DAY
from web.access import AthleteRequest, athlete_page
from web.pages.activities.panels import debrief
from web.pages.answers import cards
from web.pages.check_in.forms import carried_over, filled_in
from web.pages.fitness.views import chart
from web.pages.log import decline_charts
from web.pages.today.entries import Entries, entries_of
from web.pages.today.overview import (
    CHART_DAYS,
    LOOK_BACK,
    MATCHES_ASKED_FOR,
    Has,
    overview_of,
    race_days,
)
from web.pages.waiting import is_thinking
from web.pages.workouts import cards as workout_cards
from web.pages.workouts.cards import WorkoutCard
from web.pages.workouts.forms import TrainNowForm


@require_safe
@athlete_page
def today(request: AthleteRequest) -> HttpResponse:
    athlete, now = request.user, timezone.now()
    day = athlete.day_at(now)
    overview = overview_of(athlete, now)
    frame, has, since = overview.frame, overview.has, overview.waiting_since
    entries = entries_of(athlete, day, overview)
    diary = wellness.Diary(athlete, day, day, is_allowed=frame.has_consent)
    answers, symptoms = diary.check_in_on(day), diary.symptoms_on(day)
    curve = history.curve_since(athlete, overview.oldest_load, day, overview.season)
    context = {
        "day": day,
        "frame": frame,
        **_call_and_workouts(athlete, has, entries, now),
        **_notices(athlete, has, day, frame.has_consent),
        "thinking": is_thinking(since, now),
        "stalled": since and not is_thinking(since, now),
        "advice": [
            *advice_on(athlete, symptoms, day),
            *(escalations.advice(athlete) if has.escalations else ()),
        ],
        "advice_only": overview.is_advice_only,
        "reviewed": sundays.just_reviewed(athlete, now),
        "audit": entries.audit,
        "debrief": debrief.panel_of(entries.debrief, entries.debrief_wording),
        "has_season": overview.season is not None,
        "train_now": _train_now_fields(),
        "may_check_in": diary.is_allowed,
        "checked_in": answers and describe(answers_from(answers.values)),
        "illness": symptoms.illness,
        "check_in": _check_in_fields(carried_over(symptoms), athlete.cycle_allowance, has.wearable),
        "chart": chart(curve[-CHART_DAYS:]),
    }
    return render(request, "today.html", context)


def _call_and_workouts(
    athlete: Athlete, has: Has, entries: Entries, now: dt.datetime
) -> dict[str, Any]:
    day, call = athlete.day_at(now), entries.call
    span, changes = _plan(athlete, day, entries.answers)
    calls = (call, entries.next_call)
    around = workout_cards.cards_of(
        athlete, span, day, calls, changes, entries.levels, may_clash=has.busy_times
    )
    past = [card for card in around if card.workout.date < day]
    workouts = workout_cards.with_routines(athlete, [c for c in around if c.workout.date >= day])
    shown = [change for card in workouts for change in card.changes]
    pending = [card for card in changes if card.is_proposal]
    call_at = call_before(athlete, day, span.planned_on(day))
    return {
        **(_about(athlete, has, call, span, bool(pending)) if call else {}),
        "call_at": call_at,
        "call_is_due": call_at <= now,
        "workouts": [card for card in workouts if card.workout.date == day],
        "tomorrow": [card for card in workouts if card.workout.date > day],
        "has_proposal": any(card.is_proposal for card in shown),
        "further": [card for card in pending if card not in shown],
        "to_rate": [c for c in past if c.activity and c.may_be_rated and not c.rating][-1:],
        "unanswered": _unanswered(athlete, has, past, day),
    }


def _plan(
    athlete: Athlete, today: dt.date, answers: list[Reading]
) -> tuple[plan.Span, list[cards.ChangeCard]]:
    """Up to tomorrow. It is read as far as its changes reach, for the sake of their buttons."""
    tomorrow = today + DAY
    items = _items_changing(athlete.pk, today, tomorrow)
    last = max([tomorrow, *(item.workout.date for item in items)])
    span = plan.span(athlete, today - LOOK_BACK, last, related=("entry__stored", "rating"))
    near = replace(span, workouts=[each for each in span.workouts if each.date <= tomorrow])
    return near, cards.cards_of(athlete, items, span.finished, answers)


@compiled
def _items_changing(athlete_id: int, first: dt.date, last: dt.date) -> QuerySet[ChangeItem]:
    changes = workout_cards.changes_to(athlete_id, first, last)
    return cards.with_changes(ChangeItem.objects.filter(change__in=changes))


def _notices(athlete: Athlete, has: Has, day: dt.date, has_consent: bool) -> dict[str, Any]:
    """What most days have none of."""
    found: dict[str, Any] = {}
    if has.races:
        races = athlete.goals.filter(date__range=race_days(day)).exclude(event="")
        found["races"] = races.order_by("date")
    if has.rejected_connections:
        found["rejected"] = connections.needing_reconnection(athlete)
    if has.questions:
        found["questions"] = cards.open_questions(athlete, day, has_consent)
    if has.matches:
        recent = duplicates.questions(athlete).filter(date__gte=day - MATCHES_ASKED_FOR)
        found["matches"] = recent[:3]
    if has.pending_actions:
        found["waiting"] = cards.waiting_actions(athlete)
    return found


@lru_cache(maxsize=64)
def _check_in_fields(answers: CheckIn, has_cycle: bool, has_wearable: bool) -> str:
    """Forms are slow to draw, and almost everybody's are one of a few."""
    return str(filled_in(answers, has_cycle=has_cycle, has_wearable=has_wearable))


@cache
def _train_now_fields() -> str:
    return str(TrainNowForm(auto_id="train_now_%s"))


def _unanswered(
    athlete: Athlete, has: Has, past: list[WorkoutCard], today: dt.date
) -> list[WorkoutCard]:
    found = [card for card in past if card.is_open]
    off = athlete.time_off.filter(minutes=0, last__gte=today - LOOK_BACK) if has.time_off else ()
    return [c for c in found if not any(each.first <= c.workout.date <= each.last for each in off)]


def _about(
    athlete: Athlete, has: Has, call: Call, span: plan.Span, has_proposal: bool
) -> dict[str, Any]:
    day = call.entry.about
    said = headline(athlete, day, call.decision, span, may_be_off=has.time_off)
    to_do = [each for each in span.planned_on(day) if each.minutes and each.pk not in span.finished]
    # The call was made in the morning, and must not read as a view on what has happened since.
    if said.word == "GO" and span.load_on(day) and not to_do:
        said = said._replace(guidance="Today’s training is done.")
    elif said.word == "GO" and has_proposal:
        said = said._replace(guidance="You are ready to train. A change is waiting below.")
    gap_matters = any(seen.doubt == "gap" for seen in call.decision.signals)
    return {
        "call": call,
        "headline": said,
        "decline": decline_charts.charts(call.receipt, athlete.units),
        "tipped": [fact for fact in call.entry.content.seen if fact.tipped],
        "gap_after": call.receipt.snapshot.gap_after if gap_matters else None,
    }
