"""A day's call in a word and a sentence, which every page and message takes from here."""

import datetime as dt
from typing import NamedTuple

from agents.readiness import wording
from agents.readiness.rules.decide import Decision
from athletes.models import Athlete
from training import plan


class Headline(NamedTuple):
    # The verdict, on any day that has training to give a verdict on.
    word: str
    guidance: str


def headline(
    athlete: Athlete, day: dt.date, decision: Decision, span: plan.Span, *, may_be_off: bool = True
) -> Headline:
    """`may_be_off` is false if the day is known not to be time off."""
    workouts = span.planned_on(day)
    early = {pk for pk, session in span.done.items() if session.date < day}
    to_do = [each for each in workouts if each.original.minutes and each.pk not in early]
    if decision.verdict != "REST" and not (decision.caps and to_do):
        if (
            may_be_off
            and athlete.time_off.filter(first__lte=day, last__gte=day, minutes=0).exists()
        ):
            guidance = (
                "Train only if you feel like it." if to_do else "There is nothing to do today."
            )
            return Headline("Time off", guidance)
        if workouts and not to_do:
            return Headline("Rest day", "Rest, as planned.")
        if [cap.signals for cap in decision.caps] == [("recovery",)]:
            return Headline("Recovery day", wording.guidance(decision))
    return Headline(decision.verdict, wording.guidance(decision))
