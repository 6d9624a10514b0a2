"""Offering a repair of the coming week after a missed or a bigger session, and taking it back."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from agentlog.content import Origin, Sentence, suppressed
from agentlog.kinds import Kind
from agentlog.reading import OWNER, read
from agents.changes import changes, offers
from agents.models import Change
from agents.phrases import day_name
from agents.planning.inputs.days_ahead import days_ahead, is_holding_back, key_days
from agents.planning.repair_entries import content_of
from agents.planning.rules.repair import Slot, repair
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.recovery import LONGEST_HOURS, is_demanding
from agents.readiness.rules.safety import rests_on_safety
from agents.readiness.rules.signals.recovery import explained
from agents.readiness.rules.snapshot import Recovery
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan
from training.dates import DAY, WEEK
from training.metrics.workouts import Prescription
from training.models import Workout
from training.pairing.likeness import is_its_sport
from training.sports import VAGUE, is_in_water

LOOK_BACK = dt.timedelta(2)


def review_week(lately: Lately, receipt: Receipt, origin: Origin) -> None:
    def afresh() -> _Review:
        return _Review(Lately(lately.athlete, lately.today), receipt)

    # Most weeks go to plan, and seeing that takes no lock.
    if not _Review(lately, receipt).has_news:
        return
    with atomic_for(lately.athlete, origin) as tx:
        afresh().take_back(tx)
        afresh().ease(tx)
        for missed in afresh().unridden:
            afresh().make_up(tx, missed)


@dataclass(frozen=True)
class _Review:
    """The plan as it stands. Each step changes that, and so begins with a new one."""

    lately: Lately
    receipt: Receipt

    @cached_property
    def week(self) -> plan.Span:
        today = self.lately.today
        return self.lately.span(today - LOOK_BACK - DAY, today + WEEK + DAY)

    @cached_property
    def repairs(self) -> list[tuple[Change, dict[str, Any]]]:
        """Each recent one, with its entry's outcome."""
        if not self.lately.has.repairs:
            return []
        recent = self.lately.athlete.changes.filter(
            is_cap=False, undoes=None, day__gte=self.lately.today - WEEK
        )
        found = recent.filter(entry__key__startswith=changes.REPAIR).select_related("entry__stored")
        return [(change, read(change.entry, OWNER).outcome) for change in found.order_by("pk")]

    @cached_property
    def recovery(self) -> Recovery | None:
        """The one that reaches furthest into the days ahead."""
        today, recoveries = self.lately.today, self.lately.recoveries
        return recoveries.holding(today + DAY) or recoveries.holding(today)

    @cached_property
    def unridden(self) -> list[Workout]:
        """The key sessions of the last days that were not done, and may be worth making up."""
        week, today = self.week, self.lately.today
        if is_holding_back(self.receipt) or self.lately.away_since:
            return []
        return [
            workout
            for workout in week.workouts
            if today - LOOK_BACK <= workout.date <= today and workout.pk not in week.done
            if workout.date < today or workout.pk in week.finished
            if workout.current.is_key and workout.kind not in ("race", "test")
            # A club ride that was missed cannot be had on another day.
            if not (workout.current.is_commitment or (workout.by_planner and workout.protected))
            if not self.lately.comebacks.is_time_off(workout.date)
            if is_in_water(workout.sport) or workout.date not in key_days(week)
            if not self._was_in_a_silence(workout)
        ]

    @property
    def has_news(self) -> bool:
        return bool(self.unridden or self.recovery or self.repairs)

    def take_back(self, tx: AthleteTransaction) -> None:
        for change, outcome in self.repairs:
            is_pending = change.state == Change.State.PENDING
            if is_pending and (reason := self._why_unfounded(outcome) or self._why_unwise(change)):
                changes.supersede(tx, change, reason)
            elif change.took_effect and (reason := self._why_unfounded(outcome, is_pending=False)):
                self._offer_back(tx, change, reason)

    def ease(self, tx: AthleteTransaction) -> None:
        if not (recovery := self.recovery):
            return
        cause = {"since": recovery.after.isoformat(), "until": recovery.last_day.isoformat()}
        if key := self._fresh_key(tx, **cause):
            trigger = "harder" if recovery.planned_load else "unplanned"
            ahead = days_ahead(self.lately, self.receipt, self.week)
            # So big a day has done the work of whatever it displaces.
            if recovery.hours >= LONGEST_HOURS or recovery.cause == "race":
                ahead = replace(ahead, slots=[replace(s, may_gain=False) for s in ahead.slots])
            self._offer(
                tx,
                repair(ahead),
                explained(recovery),
                f"Nothing hard or long should come before {day_name(recovery.last_day + DAY)}.",
                key=key,
                outcome={"trigger": trigger, **cause},
            )

    def make_up(self, tx: AthleteTransaction, missed: Workout) -> None:
        if not (key := self._fresh_key(tx, missed=missed.pk)) or self._waits(tx, missed):
            return
        what = f"{missed.current} on {day_name(missed.date)}"
        ahead = days_ahead(self.lately, self.receipt, self.week)
        lost = Slot(missed.pk, missed.date, missed.current)
        # What a recovery calls for is a change of its own, which may have been turned down.
        slots = [replace(s, open=False) if s.date in ahead.caps else s for s in ahead.slots]
        if edits := repair(replace(ahead, slots=slots, missed=[lost])):
            self._offer(
                tx,
                edits,
                f"You did not get to do {what}.",
                "It takes a lesser session’s place, so the week gets no heavier than was planned.",
                key=key,
                outcome={"trigger": "missed", "missed": missed.pk},
            )
        else:
            reason = "No day in the coming week has room for it with an easy day on either side."
            content = suppressed("no_room", f"Let {what} go.", reason, trigger="missed")
            tx.log(Kind.WORKOUT_ADAPTATION, content, about=missed.date, key=key)

    def _waits(self, tx: AthleteTransaction, missed: Workout) -> bool:
        """Whether it may have been done after all. If so, the log says what is being asked."""
        what, found = f"{missed.current} on {day_name(missed.date)}", self.week.reconciled
        if session := found.unsure.get(missed.pk):
            gate = "unsure" if is_its_sport(session.sport, missed) else "other_sport"
            summary = f"Was “{session.title}” your {what}?"
        elif missed.pk in self.week.finished or self._has_synced_since(missed):
            return False
        else:
            gate, summary = "may_be_unsynced", f"Did you do {what}?"
        reason = "The week stays as it is until you say, on Today or on the workout’s page."
        content = suppressed(gate, summary, reason, workout=missed.pk)
        tx.log(Kind.WORKOUT_ADAPTATION, content, about=missed.date, key=f"{gate}:{missed.pk}")
        return True

    def _has_synced_since(self, missed: Workout) -> bool:
        """Only the same sport shows it: a walk may come from a phone while the ride waits."""
        athlete = self.lately.athlete
        sport = missed.sport or self.lately.preferences.sports[0]
        later = athlete.activities.filter(date__gt=missed.date, sport__in=(sport, *VAGUE))
        return later.exclude(recordings__source="manual").exists()

    def _was_in_a_silence(self, workout: Workout) -> bool:
        trained, day = self.lately.recoveries.trained_on, workout.date
        first = max((each + DAY for each in trained if each < day), default=day - WEEK)
        end = min((each for each in trained if each >= day), default=self.lately.today)
        return self.lately.comebacks.is_silence(first, end)

    def _fresh_key(self, tx: AthleteTransaction, **cause: object) -> str | None:
        """None once it has been dealt with. A repair that was withdrawn may be offered afresh."""
        withdrawn = sum(
            change.state == Change.State.SUPERSEDED or self._was_offered_back(tx, change)
            for change, outcome in self.repairs
            if cause.items() <= outcome.items()
        )
        name, *_ = cause
        parts = ["repair", name, *cause.values(), *([withdrawn] if withdrawn else [])]
        key = ":".join(map(str, parts))
        return None if tx.chain.find(key) else key

    def _why_unfounded(self, outcome: dict[str, Any], *, is_pending: bool = True) -> str | None:
        if missed := outcome.get("missed"):
            workout = self.week.nearby.get(missed)
            is_back_on = workout and workout.date >= self.lately.today
            if missed in self.week.reconciled.done or (
                is_back_on and missed not in self.week.finished
            ):
                return "The session was not missed after all."
        elif until := outcome.get("until"):
            last = dt.date.fromisoformat(until)
            holding = self.lately.recoveries.holding(last)
            if holding is None:
                return "The training that called for it has been changed or deleted."
            if is_pending and self.recovery and self.recovery.last_day > last:
                return "The time to recover has grown since."
        return None

    def _why_unwise(self, change: Change) -> str | Sentence | None:
        harder = [
            item.workout.date
            for item in change.items.all()
            if is_demanding(item.new) and not is_demanding(item.old)
        ]
        if harder and is_holding_back(self.receipt):
            return Sentence("This is no time to make up for anything.", biometric=True)
        trained = key_days(self.week)
        if any(self.lately.recoveries.is_recovering(d) or d - DAY in trained for d in harder):
            return "It would now come too soon after other training."
        return None

    def _offer_back(self, tx: AthleteTransaction, change: Change, reason: str) -> None:
        """Only the whole of it, or a session that had been moved would be lost or doubled."""
        if changes.why_settled(change, "undo", tx.today, self.week.finished):
            return
        back = {item.workout_id: item.old for item in change.items.all()}
        is_too_soon = any(
            is_demanding(item.old) and self.lately.recoveries.is_recovering(item.workout.date)
            for item in change.items.all()
        )
        if not (is_too_soon or is_holding_back(self.receipt) or self._was_offered_back(tx, change)):
            outcome = {"trigger": "restored"}
            self._offer(tx, back, reason, key=f"repair:back:{change.pk}", outcome=outcome)

    def _was_offered_back(self, tx: AthleteTransaction, change: Change) -> bool:
        return change.took_effect and bool(tx.chain.find(f"repair:back:{change.pk}"))

    def _offer(
        self,
        tx: AthleteTransaction,
        wanted: dict[int, Prescription],
        *why: str,
        key: str,
        outcome: dict[str, Any],
    ) -> None:
        edits = [
            (workout, wanted[workout.pk]) for workout in self.week.workouts if workout.pk in wanted
        ]
        if edits and not any(changes.pending_item(workout) for workout, _ in edits):
            content = content_of(edits, *why, outcome=outcome)
            for_safety = "since" in outcome and rests_on_safety(self.receipt.decision)
            offers.offer(tx, edits, content, key=key, is_cap=False, for_safety=for_safety)
