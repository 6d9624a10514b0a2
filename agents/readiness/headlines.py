"""A day's call in a word and a sentence, which every page and message takes from here."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from agents.readiness import wording
from agents.readiness.rules.decide import Decision
from athletes.models import Athlete
from training.models import Workout


class Headline(NamedTuple):
    # The verdict, on any day that has training to give a verdict on.
    word: str
    guidance: str


def headline(
    athlete: Athlete, day: dt.date, decision: Decision, workouts: Sequence[Workout]
) -> Headline:
    if decision.verdict != "REST" and not any(each.original.minutes for each in workouts):
        if athlete.time_off.filter(first__lte=day, last__gte=day, minutes=0).exists():
            return Headline("Time off", "There is nothing to do today.")
        if workouts:
            return Headline("Rest day", "Rest, as planned.")
    return Headline(decision.verdict, wording.guidance(decision))
