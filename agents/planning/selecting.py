"""Choosing today's workout: the morning's check of the plan, and Train Now."""

import datetime as dt
from dataclasses import replace
from typing import Literal, NamedTuple

from agentlog.content import Fact, Origin, statement, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.changes import changes, following, offers
from agents.changes.wording import item_outcome
from agents.planning import workouts
from agents.planning.inputs import own_workouts
from agents.planning.inputs.selection import Background, selection_inputs
from agents.planning.rules import selection
from agents.planning.selection_entries import content_of, titled
from agents.planning.workouts import Details
from agents.readiness.assessment import Assessment, assess_these
from agents.readiness.current import current_call
from agents.readiness.inputs.lately import Lately
from agents.readiness.inputs.snapshots import gather
from agents.readiness.rules import receipts
from agents.readiness.rules.caps import capped
from agents.readiness.rules.race_recovery import is_too_much
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.safety import rests_on_safety
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import bricks, plan
from training.metrics.workouts import Prescription, length
from training.models import Workout
from training.sports import is_in_water


class _Weighed(NamedTuple):
    workout: Workout
    ranked: list[selection.Candidate]
    is_barred: bool
    key: str

    @property
    def winner(self) -> Prescription:
        return self.ranked[0].workout

    @property
    def is_swap(self) -> bool:
        return self.winner != self.workout.original

    @property
    def because(self) -> str:
        planned = next(each for each in self.ranked if each.workout == self.workout.original)
        return planned.why_it_lost_to(self.ranked[0])


def confirm_todays(lately: Lately, receipt: Receipt, origin: Origin) -> None:
    """Once a day, weigh Soigneur's own workouts against the library, in the light of the call."""
    if not any(workout.by_planner and workout.template for workout in lately.day.workouts):
        return
    with lately.locked(origin) as tx:
        weighed = _weigh_all(lately, receipt)
        if not any(each.is_swap for each in weighed):
            _log(tx, lately, receipt, weighed)
            return
    # A swap is a change, so it rests only on what is read in its own transaction.
    with atomic_for(lately.athlete, origin) as tx:
        fresh = Lately(lately.athlete, lately.today)
        weighed = _weigh_all(fresh, receipt)
        _log(tx, fresh, receipt, weighed)
        if not (swaps := [each for each in weighed if each.is_swap]):
            return
        edits = [(swap.workout, swap.winner) for swap in swaps]
        for workout, _ in edits:
            if pending := changes.pending_item(workout):
                changes.release(tx, pending, "Another workout was chosen.")
        items = [item_outcome(*edit) for edit in edits]
        only = {side: items[0][side] for side in ("before", "after")}
        content = statement(
            "; ".join(f"{titled(workout.current)} → {titled(new)}" for workout, new in edits),
            *(
                f"The planned {swap.workout.noun if swaps[1:] else 'workout'} lost because "
                f"{swap.because}."
                for swap in swaps
            ),
            outcome={"trigger": "selection", **({"changes": items} if items[1:] else only)},
        )
        offers.offer(
            tx,
            edits,
            content,
            key=f"{swaps[0].key}:offer",
            is_cap=False,
            for_safety=any(swap.is_barred for swap in swaps) or rests_on_safety(receipt.decision),
        )


def _log(tx: AthleteTransaction, lately: Lately, receipt: Receipt, weighed: list[_Weighed]) -> None:
    for each in weighed:
        content = content_of(each.ranked, "morning", receipt)
        lately.log(tx, Kind.WORKOUT_SELECTION, content, key=each.key)


def _weigh_all(lately: Lately, receipt: Receipt) -> list[_Weighed]:
    background = Background(lately, receipt)
    span = background.span
    todays = assess_these(span.planned_on(lately.today), span.finished, receipt)
    return [weighed for each in todays if (weighed := _weigh(each, background))]


def _weigh(each: Assessment, background: Background) -> _Weighed | None:
    lately = background.lately
    workout, day, liked = each.workout, each.workout.date, background.preferences
    # A restriction, a race or a memory entered later in the day earns a second look.
    barred = not liked.allows(workout.sport, day)
    barred = barred or is_too_much(workout.original, background.after_race)
    unwanted = liked.weekdays.bars(workout.original.kind, day)
    key = f"selection:{workout.pk}:{day}:{int(barred or unwanted)}"
    is_ours = workout.by_planner and workout.original.template and not workout.advice_only
    if not is_ours or each.done or each.allowed.kind == "rest" or lately.has_logged(key):
        return None
    was_changed = lately.has.changes_that_day and workout.change_items.exists()
    settled = bool(each.cap or was_changed or workout.kind == "test")
    inputs = selection_inputs(background, workout.original.minutes, workout.original)
    ranked = selection.rank(replace(inputs, settled=settled))
    ranked = [c for c in ranked if c.workout.load <= workout.original.load]
    if any(other != workout and other.minutes for other in background.span.planned_on(day)):
        # The day was built round each session's sport, and round which of them is hard.
        ranked = [c for c in ranked if workout.original.is_hard or not c.workout.is_hard]
        if liked.allows(workout.sport, day):
            ranked = [c for c in ranked if c.workout.sport == workout.sport]
        elif is_in_water(workout.sport):
            ranked = [c for c in ranked if c.workout == workout.original or not c.workout.is_hard]
    return _Weighed(workout, ranked, barred, key)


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

        replaced = replaceable(athlete, tx.now)
        planned = replaced.original if replaced else None
        # A cap is a share of the workout, so asking for more time must not buy more training.
        limit = (
            planned.minutes if planned and planned.minutes and receipt.decision.caps else minutes
        )
        inputs = selection_inputs(
            Background(Lately(athlete, tx.today), receipt), min(minutes, limit), planned
        )
        ranked = selection.rank(
            replace(inputs, place=place, own=own_workouts.for_train_now(athlete))
        )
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

        workout = replaceable(athlete, tx.now) or Workout(athlete=athlete)
        instead = f", in place of {workout.current}" if workout.pk else ""
        after = following.followers(workout)
        # It is for now, which matters only to what is to follow it.
        time = tx.now.astimezone(athlete.zone).time().replace(second=0, microsecond=0)
        workouts.write(tx, workout, Details(tx.today, allowed, time if after else None), original)
        following.line_up(tx, workout, after)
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


def replaceable(athlete: Athlete, now: dt.datetime) -> Workout | None:
    """Of today's workouts that are still to do, the one that is due nearest to now."""
    planned = list(plan.workouts(athlete).filter(date=athlete.day_at(now)))
    over = plan.finished(athlete, planned)
    to_do = [w for w in planned if w.pk not in over and not w.advice_only]
    firsts = [w for w in to_do if not bricks.before(w, to_do)]

    def wait(workout: Workout) -> tuple[bool, dt.timedelta]:
        due = now if workout.time is None else athlete.instant(workout.date, workout.time)
        return not workout.minutes, abs(due - now)

    return min(firsts, key=wait, default=None)
