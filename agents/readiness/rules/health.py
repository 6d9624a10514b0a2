"""Illness and pain, which outrank every number."""

import datetime as dt

from agents.phrases import SEE_A_DOCTOR
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import Level, Observation
from agents.readiness.rules.snapshot import Comeback
from training.dates import day_and_month
from training.metrics.symptoms import RED_FLAGS, Illness, Symptoms

BY_FEVER = {True: "Ill, with fever or aches", False: "Ill, without fever", None: "Ill"}
PAIN = {
    "none": ("None", Level.NONE),
    "niggle": ("A niggle", Level.MILD),
    "acute": ("Sharp pain or injury", Level.STOP),
}


def observe(symptoms: Symptoms) -> list[Observation]:
    value, level = PAIN[symptoms.pain] if symptoms.pain else (None, Level.NONE)
    return [_illness(symptoms), Observation("pain", value, None, symptoms.pain_source, level)]


def stage(comeback: Comeback | None, policy: Policy) -> tuple[float, int] | None:
    """The share of planned load and the highest zone, while a return lasts."""
    if comeback is None:
        return None
    joins = {"mild_illness": policy.mild_illness_joins_on_day, "break": policy.break_joins_on_day}
    day = comeback.days + joins.get(comeback.cause, 0)
    return next(
        ((share, zone) for last, share, zone in policy.comeback_stages if day <= last), None
    )


def observe_comeback(comeback: Comeback | None, policy: Policy) -> Observation:
    limits = stage(comeback, policy)
    if comeback is None or limits is None:
        return Observation("comeback", note="Applies after an illness or a long break.")
    value = f"Day {comeback.days + 1} after {'a break' if comeback.cause == 'break' else 'illness'}"
    note = f"For now: {limits[0]:.0%} of planned load, and no higher than zone {limits[1]}."
    return Observation("comeback", value, None, comeback.source, Level.MILD, note)


def advice(symptoms: Symptoms, day: dt.date, policy: Policy) -> list[str]:
    """Shown beside the workout at once, whatever the plan says and whoever has yet to approve."""
    lines = []
    if illness := symptoms.illness:
        if illness.red_flags:
            lines.append(
                f"You reported {_red_flags(illness)}. Do not train, and see a doctor. "
                "If it is severe or sudden, call the emergency services."
            )
        elif illness.fever is False:
            lines.append("You are ill. Keep to rest or very easy movement until you are well.")
        elif illness.fever:
            lines.append("Do not train with a fever, chills, general aches or a bad cough.")
        else:
            lines.append("You are marked as ill. Do not train until you know there is no fever.")
        if (day - illness.since).days >= policy.doctor_after_days and not illness.red_flags:
            lines.append(f"This has lasted over a week, so {SEE_A_DOCTOR}.")
    if symptoms.pain == "acute":
        lines.append("Do not train through sharp pain. If it persists, have it looked at.")
    return lines


def _illness(symptoms: Symptoms) -> Observation:
    illness = symptoms.illness
    if illness is None:
        source = symptoms.well_according_to
        return Observation("illness", "Not ill" if source else None, source=source)

    value = f"Ill, with {_red_flags(illness)}" if illness.red_flags else BY_FEVER[illness.fever]
    level = Level.LOW if illness.fever is False and not illness.red_flags else Level.STOP
    note = f"Since {day_and_month(illness.since)}."
    return Observation("illness", value, source=illness.source, level=level, note=note)


def _red_flags(illness: Illness) -> str:
    return " and ".join(RED_FLAGS[flag] for flag in illness.red_flags)
