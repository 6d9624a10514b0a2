import datetime as dt
from typing import Any

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agentlog.kinds import Kind
from agents.declines import escalations
from agents.jobs.schedule import morning_call_at
from agents.readiness.current import Call, advice_on, current_call
from agents.readiness.headlines import headline
from agents.review import sundays
from athletes import connections, switches
from athletes.models import Athlete
from training import duplicates, history, plan, wellness
from training.check_in import answers_from, describe
from training.dates import DAY, WEEK
from training.models import Season
from web.access import AthleteRequest, athlete_page
from web.pages.activities.panels import debrief
from web.pages.answers import cards
from web.pages.check_in.views import blank_form
from web.pages.fitness.views import chart
from web.pages.log import decline_charts
from web.pages.waiting import is_thinking, waiting_since
from web.pages.workouts import cards as workout_cards
from web.pages.workouts.cards import WorkoutCard
from web.pages.workouts.forms import TrainNowForm

CHART_DAYS = 90
IN_THE_ORDER_DONE = ("activity__date", F("activity__start").asc(nulls_last=True), "pk")
# How far back the page asks about workouts that nothing accounts for.
LOOK_BACK = dt.timedelta(2)
# Older guesses bear little on today, and wait on their activities' pages.
MATCHES_ASKED_FOR = dt.timedelta(14)


@require_safe
@athlete_page
def today(request: AthleteRequest) -> HttpResponse:
    athlete, now = request.user, timezone.now()
    day = athlete.day_at(now)
    tomorrow = day + DAY
    since = waiting_since(athlete, now)
    call, call_at = current_call(athlete, day), morning_call_at(athlete, day)
    next_call, diary = current_call(athlete, tomorrow), wellness.Diary(athlete, day, day)
    answers, symptoms = diary.check_in_on(day), diary.symptoms_on(day)
    span = plan.span(athlete, day - LOOK_BACK, tomorrow)
    live = workout_cards.live_changes(athlete, span, day)
    around = workout_cards.with_buttons(athlete, span, day, [call, next_call], live)
    workouts = workout_cards.with_routines(card for card in around if card.workout.date >= day)
    latest = athlete.debriefs.filter(activity__date__gte=day - DAY).select_related("entry__stored")
    todays = [card for card in workouts if card.workout.date == day]
    shown = [change.change.pk for card in workouts for change in card.changes]
    pending = [card for card in live if card.is_proposal]
    race_week = (day - LOOK_BACK, day + WEEK - DAY)
    context = {
        "day": day,
        **(_about(athlete, call, span, bool(pending)) if call else {}),
        "call_at": call_at,
        "call_is_due": call_at <= now,
        "thinking": is_thinking(since, now),
        "stalled": since and not is_thinking(since, now),
        "advice": [*advice_on(athlete, symptoms, day), *escalations.advice(athlete)],
        "advice_only": switches.RECOMMEND_ONLY.is_on,
        "reviewed": sundays.just_reviewed(athlete, now),
        "races": athlete.goals.filter(date__range=race_week).exclude(event="").order_by("date"),
        "rejected": connections.needing_reconnection(athlete),
        "workouts": todays,
        "tomorrow": [card for card in workouts if card.workout.date == tomorrow],
        "to_rate": [
            c
            for c in around
            if c.workout.date < day and c.activity and c.may_be_rated and not c.rating
        ][-1:],
        "unanswered": _unanswered(athlete, around, day),
        "questions": cards.open_questions(athlete, day),
        "matches": duplicates.questions(athlete).filter(date__gte=day - MATCHES_ASKED_FOR)[:3],
        "further": [card for card in pending if card.change.pk not in shown],
        "waiting": cards.waiting_actions(athlete),
        "debrief": debrief.panel(latest.order_by(*IN_THE_ORDER_DONE).last()),
        "has_season": Season.objects.filter(athlete=athlete).exists(),
        "train_now": TrainNowForm(auto_id="train_now_%s"),
        "has_proposal": any(change.is_proposal for card in workouts for change in card.changes),
        "audit": next_call or current_call(athlete, day, (Kind.LOAD_AUDIT,)),
        "may_check_in": diary.is_allowed,
        "checked_in": answers and describe(answers_from(answers.values)),
        "illness": symptoms.illness,
        "form": blank_form(athlete, day, diary),
        "chart": chart(history.curve(athlete, day)[-CHART_DAYS:]),
    }
    return render(request, "today.html", context)


def _unanswered(athlete: Athlete, cards: list[WorkoutCard], today: dt.date) -> list[WorkoutCard]:
    found = [card for card in cards if card.workout.date < today and card.is_open]
    off = athlete.time_off.filter(minutes=0, last__gte=today - LOOK_BACK)
    return [c for c in found if not any(each.first <= c.workout.date <= each.last for each in off)]


def _about(athlete: Athlete, call: Call, span: plan.Span, has_proposal: bool) -> dict[str, Any]:
    day = call.entry.about
    said = headline(athlete, day, call.decision, span)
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
