"""Safety advice, in words that suit the channel."""

import datetime as dt

from agentlog.reading import Audience
from agents.phrases import SEE_A_DOCTOR
from agents.readiness.current import safety_advice
from athletes.models import Athlete
from training import wellness


def for_audience(athlete: Athlete, day: dt.date, audience: Audience) -> tuple[str, ...]:
    """Those who may not read of symptoms are still told what to do about them."""
    lines = tuple(safety_advice(athlete, day))
    if audience.is_owner or not lines:
        return lines
    symptoms = wellness.current_symptoms(athlete, day)
    illness = symptoms.illness
    if illness and illness.red_flags:
        return ("Do not train, and see a doctor. In an emergency, call the emergency services.",)

    may_move = illness is not None and illness.fever is False and symptoms.pain != "acute"
    what_to_do = "Keep to rest or very easy movement" if may_move else "Do not train for now"
    doctor = f", and {SEE_A_DOCTOR}" if any(SEE_A_DOCTOR in line for line in lines) else ""
    return (f"{what_to_do}{doctor}. Soigneur’s Today page says why.",)
