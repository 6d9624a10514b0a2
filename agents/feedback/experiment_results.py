"""How each arm of an experiment has fared. An athlete counts in the arm that they drew."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from agents.feedback import tallies
from agents.feedback.rules.estimates import SMALLEST_GROUP, Estimate, estimate
from agents.feedback.tallies import Share
from agents.models import Assignment
from athletes.consent import has_consent
from athletes.models import Purpose
from training.metrics.symptoms import symptoms_on
from training.wellness import Diary

MEASURES = ("Changes approved or kept", "Workouts done", "Thumbs up", "Days ill")


@dataclass(frozen=True)
class Arm:
    # Each is None where too few athletes stand behind it.
    athletes: int | None
    estimates: list[Estimate | None]


def results_of(assignments: Iterable[Assignment], now: dt.datetime) -> Arm:
    shares = [
        _shares(each, now) for each in assignments if has_consent(each.athlete, Purpose.EXPERIMENTS)
    ]
    by_measure = [[each[n] for each in shares] for n in range(len(MEASURES))]
    return Arm(
        len(shares) if len(shares) >= SMALLEST_GROUP else None,
        [estimate([100 * s.count / s.of for s in column if s.of]) for column in by_measure],
    )


def _shares(assignment: Assignment, now: dt.datetime) -> list[Share]:
    athlete, today = assignment.athlete, assignment.athlete.day_at(now)
    span = assignment.first_day, assignment.last_day or today
    answers = tallies.acceptance(athlete, *span)
    asked, automatic = answers.share, answers.automatic_share
    return [
        Share(asked.count + automatic.count, asked.of + automatic.of),
        tallies.adherence(athlete, *span, today=today).share,
        tallies.thumbs(athlete, *span).share,
        _days_ill(Diary(athlete, *span), *span),
    ]


def _days_ill(diary: Diary, first: dt.date, last: dt.date) -> Share:
    """Someone who never says how they are is not thereby well."""
    days = [first + dt.timedelta(n) for n in range((last - first).days + 1)]
    ill = sum(symptoms_on(day, diary.health_up_to(day)).illness is not None for day in days)
    return Share(ill, len(days) if diary.of_health else 0)
