"""Choosing today's workout: the morning's check of the plan, and Train Now."""

import datetime as dt
from dataclasses import replace
from typing import Literal

from agentlog.content import Fact, Origin, statement, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.changes import changes, offers
from agents.planning import workouts
from agents.planning.inputs.selection import Background, selection_inputs
from agents.planning.rules import selection
from agents.planning.selection_entries import content_of, titled
from agents.planning.workouts import Details
from agents.readiness.assessment import assess_these
from agents.readiness.current import current_call
from agents.readiness.inputs.snapshots import gather
from agents.readiness.rules import receipts
from agents.readiness.rules.caps import capped
from agents.readiness.rules.race_recovery import is_too_much
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.safety import rests_on_safety
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from training import plan
from training.metrics.workouts import Prescription, length
from training.models import Workout


def confirm_todays(athlete: Athlete, receipt: Receipt, origin: Origin) -> None:
    """Once a day, weigh Soigneur's own workout against the library, in the light of the call."""
    day = receipt.snapshot.day
    ours = athlete.workouts.filter(date=day, by_planner=True, template__gt="")
    if not ours.exists():
        return
    with atomic_for(athlete, origin) as tx:
        background = Background(athlete, receipt)
        for each in assess_these(
            background.span.planned_on(day), background.span.finished, receipt
        ):
            workout = each.workout
            # A restriction, a race or a memory entered later in the day earns a second look.
            barred = not background.preferences.allows(workout.sport, day)
            barred = barred or is_too_much(workout.original, background.after_race)
            unwanted = background.preferences.weekdays.bars(workout.original.kind, day)
            key = f"selection:{workout.pk}:{day}:{int(barred or unwanted)}"
            is_ours = workout.by_planner and workout.original.template and not workout.advice_only
            if not is_ours or each.done or each.allowed.kind == "rest" or tx.chain.find(key):
                continue
            settled = bool(each.cap or workout.change_items.exists() or workout.kind == "test")
            inputs = selection_inputs(background, workout.original.minutes, workout.original)
            ranked = selection.rank(replace(inputs, settled=settled))
            ranked = [c for c in ranked if c.workout.load <= workout.original.load]
            tx.log(
                Kind.WORKOUT_SELECTION, content_of(ranked, "morning", receipt), about=day, key=key
            )

            if (winner := ranked[0].workout) != workout.original:
                if pending := changes.pending_item(workout):
                    changes.release(tx, pending, "Another workout was chosen.")
                planned = next(c for c in ranked if c.workout == workout.original)
                content = statement(
                    f"{titled(workout.current)} → {titled(winner)}",
                    f"The planned workout lost because {planned.why_it_lost_to(ranked[0])}.",
                    outcome={
                        "trigger": "selection",
                        "before": workout.current.as_json(),
                        "after": winner.as_json(),
                    },
                )
                offers.offer(
                    tx,
                    [(workout, winner)],
                    content,
                    key=f"{key}:offer",
                    is_cap=False,
                    for_safety=barred or rests_on_safety(receipt.decision),
                )


def train_now(
    athlete: Athlete, minutes: int, place: Literal["indoors", "outdoors"], origin: Origin
) -> AgentLogEntry:
    """Choose a workout for right now. The plan changes only with `adopt`."""
    with atomic_for(athlete, origin) as tx:
        receipt = _todays_receipt(athlete, tx.today)
        if receipt.decision.verdict == "REST":
            summary = "No workout was chosen, because today’s call is REST."
            return tx.log(
                Kind.WORKOUT_SELECTION, suppressed("rest_day", summary, asked_by="train_now")
            )

        replaced = replaceable(athlete, tx.today)
        planned = replaced.original if replaced else None
        # A cap is a share of the workout, so asking for more time must not buy more training.
        limit = (
            planned.minutes if planned and planned.minutes and receipt.decision.caps else minutes
        )
        inputs = selection_inputs(Background(athlete, receipt), min(minutes, limit), planned)
        ranked = selection.rank(replace(inputs, place=place))
        if not any(candidate.scores["readiness"] for candidate in ranked):
            summary = f"Nothing in the library fits {minutes} minutes {place} today."
            return tx.log(
                Kind.WORKOUT_SELECTION, suppressed("nothing_fits", summary, asked_by="train_now")
            )
        # However well it scores otherwise, what the call rules out cannot win.
        ranked.sort(key=lambda candidate: not candidate.scores["readiness"])
        content = content_of(ranked, "train_now", receipt)
        asked = Fact("You have", f"{length(minutes)}, {place}", biometric=False)
        entry = tx.log(Kind.WORKOUT_SELECTION, replace(content, seen=(asked, *content.seen)))
        if len(content.outcome["allowed"]) > 1:
            offers.ask_for_wording(tx, entry)
        return entry


def adopt(athlete: Athlete, entry_id: int, origin: Origin) -> Workout:
    """Put Train Now's choice on today's plan, in place of a workout that is still to do."""
    with atomic_for(athlete, origin) as tx:
        entry = AgentLogEntry.objects.get(chain_id=athlete.chain_id, pk=entry_id)
        outcome = read(entry, OWNER).outcome
        if (
            outcome.get("asked_by") != "train_now"
            or "uncapped" not in outcome
            or entry.about != tx.today
        ):
            raise Refused("That choice no longer stands. Ask again.")
        if earlier := tx.chain.find(f"adopted:{entry.seq}"):
            return athlete.workouts.get(pk=read(earlier, OWNER).outcome["workout"])

        # The call may have changed since. Caps apply to the full workout, so they never compound.
        receipt, original = (
            _todays_receipt(athlete, tx.today),
            Prescription(**outcome["uncapped"]),
        )
        allowed, _ = capped(original, receipt.decision.caps, receipt.policy)
        if allowed != Prescription(**outcome["winner"]):
            raise Refused("Today’s call has changed since that choice. Ask again.")

        workout = replaceable(athlete, tx.today) or Workout(athlete=athlete)
        instead = f", in place of {workout.current}" if workout.pk else ""
        workouts.write(tx, workout, Details(tx.today, allowed), original=original)
        content = statement(
            f"Planned {titled(allowed)} for today{instead}.", outcome={"workout": workout.pk}
        )
        workout.entry = tx.log(Kind.PLAN_EDIT, content, key=f"adopted:{entry.seq}")
        workout.save(update_fields=["entry"])
        tx.queue(JobKind.INPUTS_CHANGED, workout.entry)
        return workout


def _todays_receipt(athlete: Athlete, today: dt.date) -> Receipt:
    """The day's call, unless there is none yet or a symptom has been reported since."""
    fresh, call = receipts.issue(gather(athlete, today)), current_call(athlete, today)
    stands = (
        call and not call.is_audit and call.receipt.snapshot.symptoms == fresh.snapshot.symptoms
    )
    return call.receipt if call and stands else fresh


def replaceable(athlete: Athlete, today: dt.date) -> Workout | None:
    planned = list(plan.workouts(athlete).filter(date=today))
    over = plan.finished(athlete, planned)
    return next((w for w in planned if w.pk not in over and not w.advice_only), None)
