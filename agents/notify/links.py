"""Signed, expiring links that answer a change or a question, or move a workout, with no login."""

import datetime as dt
from dataclasses import dataclass
from typing import cast
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.urls import resolve, reverse

from agentlog.content import Surface
from agents.models import Action, Change, Question
from training.models import Workout

LIFETIME = dt.timedelta(hours=48)
# In the query of an answer that is posted with no page to show.
TAP = "tap"


@dataclass(frozen=True)
class Link:
    change: Change
    action: Action
    expired: bool
    # The channel that carried it.
    surface: Surface


@dataclass(frozen=True)
class RescheduleLink:
    workout: Workout
    # The link is spent once the workout has moved on from this.
    revision: int
    expired: bool
    surface: Surface


@dataclass(frozen=True)
class QuestionLink:
    question: Question
    answer: str
    expired: bool
    surface: Surface


def path(change: Change, action: Action, now: dt.datetime, surface: Surface = "email") -> str:
    return reverse("answer_link", args=[_sign("answer", change.pk, action, now, surface)])


def url(change: Change, action: Action, now: dt.datetime, surface: Surface = "email") -> str:
    return settings.SOIGNEUR_URL + path(change, action, now, surface)


def tap_url(url: str) -> str | None:
    """For an app that can post by itself. None unless the link answers a change."""
    is_answer = resolve(urlsplit(url).path).url_name == "answer_link"
    return f"{url}?{TAP}=1" if is_answer else None


def reschedule_path(workout: Workout, now: dt.datetime, surface: Surface = "email") -> str:
    token = _sign("reschedule", workout.pk, workout.revision, now, surface)
    return reverse("reschedule_link", args=[token])


def reschedule_url(workout: Workout, now: dt.datetime, surface: Surface = "email") -> str:
    return settings.SOIGNEUR_URL + reschedule_path(workout, now, surface)


def question_url(question: Question, answer: str, now: dt.datetime, surface: Surface) -> str:
    token = _sign("question", question.pk, answer, now, surface)
    return settings.SOIGNEUR_URL + reverse("question_link", args=[token])


def open_question_link(token: str, now: dt.datetime) -> QuestionLink | None:
    if not (opened := _unsign("question", token, now)):
        return None
    question = Question.objects.filter(pk=opened[0], athlete__is_active=True).first()
    return QuestionLink(question, *opened[1:]) if question else None


def open_link(token: str, now: dt.datetime) -> Link | None:
    if not (opened := _unsign("answer", token, now)):
        return None
    pk, action, expired, surface = opened
    change = Change.objects.filter(pk=pk, athlete__is_active=True).first()
    return Link(change, cast(Action, action), expired, surface) if change else None


def open_reschedule_link(token: str, now: dt.datetime) -> RescheduleLink | None:
    if not (opened := _unsign("reschedule", token, now)):
        return None
    pk, revision, expired, surface = opened
    workout = Workout.objects.filter(pk=pk, athlete__is_active=True).first()
    return RescheduleLink(workout, int(revision), expired, surface) if workout else None


def _signer(purpose: str) -> signing.Signer:
    return signing.Signer(salt=f"soigneur.{purpose}", sep=".")


def _sign(purpose: str, pk: int, detail: object, now: dt.datetime, surface: Surface) -> str:
    return _signer(purpose).sign(f"{pk}.{detail}.{int((now + LIFETIME).timestamp())}.{surface}")


def _unsign(purpose: str, token: str, now: dt.datetime) -> tuple[int, str, bool, Surface] | None:
    try:
        pk, detail, expires, surface = _signer(purpose).unsign(token).split(".")
    except (signing.BadSignature, ValueError):
        return None
    return int(pk), detail, now.timestamp() > int(expires), cast(Surface, surface)
