"""Illness and pain, which outrank every number, and the return to training."""

import datetime as dt
from dataclasses import replace

from agents.phrases import SEE_A_DOCTOR
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Signal, State
from agents.readiness.rules.snapshot import Comeback, Snapshot
from training.dates import day_and_month
from training.metrics.symptoms import CHECK_IN, RED_FLAGS, Illness, Symptoms

BY_FEVER = {True: "Ill, with fever or aches", False: "Ill, without fever", None: "Ill"}
PAIN = {
    None: (None, Level.NONE),
    "none": ("None", Level.NONE),
    "niggle": ("A niggle", Level.MILD),
    "acute": ("Sharp pain or injury", Level.STOP),
}


class Symptom(Signal):
    evidence = "expert opinion"
    is_for_safety = is_told_in_full = True


class Ill(Symptom):
    key = "illness"
    label = "Illness"
    states = {
        "well": State("Not ill", "had you not been ill"),
        "ill": State("Ill, no fever", "any illness"),
        "fever": State("Ill, with fever", "a fever"),
    }

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        illness = snapshot.symptoms.illness
        if illness is None:
            source = snapshot.symptoms.well_according_to
            return Observation(self.key, "Not ill" if source else None, source=source)

        flags = _red_flags(illness)
        value = f"Ill, with {flags}" if flags else BY_FEVER[illness.fever]
        level, note = self.level(snapshot, policy), f"Since {day_and_month(illness.since)}."
        return Observation(self.key, value, source=illness.source, level=level, note=note)

    def level(self, snapshot: Snapshot, policy: Policy) -> Level:
        if (illness := snapshot.symptoms.illness) is None:
            return Level.NONE
        return Level.LOW if illness.fever is False and not illness.red_flags else Level.STOP

    def with_state(self, snapshot: Snapshot, state: str) -> Snapshot:
        illness = snapshot.symptoms.illness or Illness(snapshot.day, snapshot.day, CHECK_IN)
        symptoms = replace(
            snapshot.symptoms,
            illness=None if state == "well" else replace(illness, fever=state == "fever"),
            well_according_to=CHECK_IN if state == "well" else None,
        )
        return replace(snapshot, symptoms=symptoms)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        return f"You are {value.lower()}."


class Pain(Symptom):
    key = "pain"
    label = "Injury or pain"
    states = {
        "none": State("None", "had you been free of pain"),
        "niggle": State("A niggle", "a niggle"),
        "acute": State("Sharp", "sharp pain"),
    }

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        symptoms = snapshot.symptoms
        value, level = PAIN[symptoms.pain]
        return Observation(self.key, value, None, symptoms.pain_source, level)

    def level(self, snapshot: Snapshot, policy: Policy) -> Level:
        return PAIN[snapshot.symptoms.pain][1]

    def with_state(self, snapshot: Snapshot, state: str) -> Snapshot:
        symptoms = replace(snapshot.symptoms, pain=state, pain_source=CHECK_IN)  # type: ignore[arg-type]
        return replace(snapshot, symptoms=symptoms)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        return f"You reported {value.lower()}."

    def in_brief(self, value: str) -> str:
        return value.lower()


class ReturnToTraining(Signal):
    key = "comeback"
    label = "Return to training"
    worse = "lower"
    evidence = "expert opinion"
    states = {"over": State("Over", "had your return to training been over")}
    is_told_in_full = True

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        comeback, limits = snapshot.comeback, stage(snapshot.comeback, policy)
        if comeback is None or limits is None:
            return Observation(self.key, note="Applies after an illness or a long break.")
        cause = "a break" if "break" in comeback.cause else "illness"
        value = f"Day {comeback.days + 1} after {cause}"
        note = f"For now: {limits[0]:.0%} of planned load, and no higher than zone {limits[1]}."
        if comeback.days_off and not comeback.days:
            value = f"{comeback.days_off} days without training"
        level = self.level(snapshot, policy)
        return Observation(self.key, value, None, comeback.source, level, note)

    def level(self, snapshot: Snapshot, policy: Policy) -> Level:
        return Level.MILD if stage(snapshot.comeback, policy) else Level.NONE

    def with_state(self, snapshot: Snapshot, state: str) -> Snapshot:
        return replace(snapshot, comeback=None)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        comeback = snapshot.comeback
        if comeback and comeback.days_off and not comeback.days:
            return f"It is {comeback.days_off + 1} days since your last training."
        return f"This is {value.lower()}."


def stage(comeback: Comeback | None, policy: Policy) -> tuple[float, int] | None:
    """The share of planned load and the highest zone, while a return lasts."""
    if comeback is None:
        return None
    joins = {
        "mild_illness": policy.mild_illness_joins_on_day,
        "break": policy.break_joins_on_day,
        "short_break": policy.short_break_joins_on_day,
    }
    day = comeback.days + joins.get(comeback.cause, 0)
    return next(
        ((share, zone) for last, share, zone in policy.comeback_stages if day <= last), None
    )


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


def _red_flags(illness: Illness) -> str:
    return " and ".join(RED_FLAGS[flag] for flag in illness.red_flags)
