"""What the athlete says about themselves."""

import datetime as dt
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from agents import memory
from agents.models import Memory
from agents.operations.base import Kept, Operation
from agents.phrases import listed
from agents.planning import memories
from agents.planning.inputs import wishes
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import AthleteTransaction, Refused
from training import check_in, plan, wellness
from training.metrics.symptoms import CHECK_IN, RED_FLAGS

RedFlag = Literal["chest_pain", "fainting", "palpitations", "breathless", "worsening"]


class ReportIllness(Operation):
    """Record that the athlete is ill today. Only their own check-in can say that they are well."""

    key = "report_illness"
    in_private = "Check in."
    fever: bool = Field(description="Fever, chills, general aches or a bad cough")
    red_flags: tuple[RedFlag, ...] = Field((), max_length=5)

    def describe(self, tx: AthleteTransaction) -> str:
        # Even a proposal would store a symptom.
        if not has_consent(tx.athlete, Purpose.BIOMETRICS):
            raise wellness.NoConsent
        if self.red_flags:
            named = [*["fever or aches"] * self.fever, *(RED_FLAGS[f] for f in self.red_flags)]
            return f"Mark you as ill today, with {listed(named)}."
        return f"Mark you as ill today, {'with fever or aches' if self.fever else 'without fever'}."

    def asks_first(self, tx: AthleteTransaction) -> bool:
        """A model can make up a red flag, and a coach cannot be untold."""
        return bool(self.red_flags)

    def apply(self, tx: AthleteTransaction) -> Kept:
        before = _check_in(tx.athlete, tx.today)
        symptoms = wellness.current_symptoms(tx.athlete, tx.today)
        known = symptoms.illness
        # It adds to what has been reported, and takes nothing away.
        answers = replace(
            check_in.answers_from(before) if before else check_in.CheckIn(),
            pain=symptoms.pain or "none",
            sick=True,
            fever=self.fever or bool(known and known.fever),
            red_flags=tuple(dict.fromkeys((*(known.red_flags if known else ()), *self.red_flags))),
        )
        check_in.check_in(tx.athlete, answers, tx.origin)
        after = _check_in(tx.athlete, tx.today)
        return {"day": tx.today.isoformat(), "before": before, "after": after}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if kept["day"] != today.isoformat() or _check_in(athlete, today) != kept["after"]:
            raise Refused("This can no longer be undone. Check in to say how you are now.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        check_in.take_back(tx.athlete, kept["before"], tx.origin)


class SaveMemory(Operation):
    """Remember a lasting fact that the athlete has told you, as one short sentence to them.

    The plan keeps to a wish about weekdays that is worded like "No hard sessions on Fridays."
    """

    key = "save_memory"
    in_private = "Save a memory."
    category: Literal["goal", "constraint", "note"]
    text: str = Field(min_length=1, max_length=memory.LONGEST)

    def describe(self, tx: AthleteTransaction) -> str:
        text = " ".join(self.text.split())
        if any(known.text == text for known in memory.remembered(tx.athlete)):
            raise Refused("Soigneur remembers that already.")
        if wishes.limits_in(tx.athlete, text):
            return f"Remember “{text}” {memories.effect_of(tx.athlete, text)}"
        return f"Remember “{text}”"

    def asks_first(self, tx: AthleteTransaction) -> bool:
        """Like anything else that rebuilds the plan."""
        return bool(wishes.limits_in(tx.athlete, self.text) and plan.season_of(tx.athlete))

    def apply(self, tx: AthleteTransaction) -> Kept:
        told = memories.add(tx.athlete, self.category, self.text, tx.origin, Memory.Source.CHAT)
        return {"memory": told.pk}

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        as_told = memory.remembered(athlete).filter(pk=kept["memory"], source=Memory.Source.CHAT)
        if not as_told.exists():
            raise Refused("You have corrected or deleted that memory since.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        memories.forget(tx.athlete, kept["memory"], tx.origin)


def _check_in(athlete: Athlete, day: dt.date) -> dict[str, Any] | None:
    row = athlete.wellness.filter(date=day, source=CHECK_IN).first()
    return row.values if row else None
