"""The gates that keep a trickle of wearable data from changing the day's call at any hour."""

from dataclasses import replace

from agentlog.content import suppressed
from agentlog.kinds import Kind
from agents.readiness.assessment import assess
from agents.readiness.current import Call
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS
from athletes import jobs
from athletes.jobs import JobKind
from athletes.transactions import AthleteTransaction
from training.metrics.symptoms import CHECK_IN


def holds_back(tx: AthleteTransaction, call: Call, new: Receipt, trigger: str) -> bool:
    """Whether the current call stays. If it does, the log names the gate."""
    asked = trigger in ("command", "window")
    if trigger == Kind.CHECK_IN or (new == call.receipt and not asked):
        return False
    if _differs_beyond_wellness(call.receipt, new) or _fills_a_blank(call.receipt, new):
        return False

    athlete, day = tx.athlete, new.snapshot.day
    opens, closes = (
        athlete.instant(day, at) for at in (athlete.recheck_from, athlete.recheck_until)
    )
    workouts = [each for each in assess(athlete, new) if each.workout.original.kind != "rest"]
    now, verdict = f"{tx.now.astimezone(athlete.zone):%H:%M}", call.decision.verdict
    if not opens <= tx.now <= closes:
        window = f"{athlete.recheck_from:%H:%M}–{athlete.recheck_until:%H:%M}"
        gate, summary = "outside_window", f"Not re-checked at {now}, which is outside {window}."
    elif workouts and all(each.done for each in workouts):
        gate, summary = "workout_done", "Not re-checked, because today’s training is behind you."
    elif _limits(new) == _limits(call.receipt):
        gate, summary = (
            "no_material_change",
            f"Nothing new changes the call, which stays {verdict}.",
        )
    else:
        return False

    reasons = []
    if tx.now < opens:
        reasons.append(f"New data will be looked at again at {athlete.recheck_from:%H:%M}.")
        jobs.enqueue(
            athlete, JobKind.INPUTS_CHANGED, key=f"window:{day}", cause="window", due_at=opens
        )
    content = suppressed(gate, summary, *reasons, verdict=verdict)
    tx.log(Kind.RECHECK, content, about=day, key=f"recheck:{gate}:{day}")
    return True


def _differs_beyond_wellness(old: Receipt, new: Receipt) -> bool:
    """Check-ins, symptoms, training and settings are not a wearable's second thoughts."""
    both = (old.snapshot, new.snapshot)
    # On either side, since a measurement can displace what the athlete guessed, or be taken back.
    measured = {k for each in both for k, v in each.wellness.items() if v.source != CHECK_IN}
    blank = [
        replace(each, wellness={k: v for k, v in each.wellness.items() if k not in measured})
        for each in both
    ]
    withdrawn = bool(old.snapshot.wellness) and not new.snapshot.wellness
    return blank[0] != blank[1] or old.policy != new.policy or withdrawn


def _fills_a_blank(old: Receipt, new: Receipt) -> bool:
    """An overnight value, or the baseline to judge it by, that the call had to do without."""
    before = {seen.key: seen for seen in old.decision.signals}
    return any(
        seen.value is not None
        and (before[seen.key].value is None or (before[seen.key].doubt and not seen.doubt))
        for seen in new.decision.signals
        if SIGNALS[seen.key].is_overnight
    )


def _limits(receipt: Receipt) -> object:
    return [(cap.kind, cap.multiplier, cap.zone_ceiling) for cap in receipt.decision.caps]
