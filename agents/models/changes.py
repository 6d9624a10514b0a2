import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Literal

from django.db import models

from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from training.metrics.workouts import Prescription
from training.models import Workout

Action = Literal["approve", "reject", "undo"]
# How the key begins of the entry of a change for time off or a restriction.
TIME_OFF = "time-off:"
# Likewise, of a repair from the check of a plan.
PLAN_CHECK = "plan-check:"
# And of the repair after a person has moved workouts.
MOVE = "move:"


class Change(models.Model):
    """A change by Soigneur to one or more workouts. A proposal is a pending one."""

    class State(models.TextChoices):
        PENDING = "pending", "Waiting for you"
        APPLIED = "applied", "Applied"
        APPROVED = "approved", "Approved"
        REJECTED = "rejected", "Rejected"
        SUPERSEDED = "superseded", "Superseded"
        EXPIRED = "expired", "Expired"

    class Reason(models.TextChoices):
        FEEL_FINE = "feel_fine", "I feel fine"
        MATTERS = "matters", "This session matters"
        WRONG_DATA = "wrong_data", "The data is wrong"
        DISLIKED = "disliked", "I don’t like that workout"
        OTHER = "other", "Something else"

    TOOK_EFFECT = (State.APPLIED, State.APPROVED)

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="changes", db_index=False)
    day = models.DateField()
    state = models.CharField(max_length=12, choices=State)
    # A cap lies over the workout as planned. Any other change becomes the workout as planned.
    is_cap = models.BooleanField(default=True)
    # The entry that announced it, which holds the reasons.
    entry = models.OneToOneField(AgentLogEntry, models.PROTECT, related_name="+")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    # When it was rejected or undone.
    vetoed_at = models.DateTimeField(null=True)
    veto_reason = models.CharField(max_length=12, choices=Reason, blank=True)

    class Meta:
        indexes = [models.Index(fields=["athlete", "day"])]

    @property
    def took_effect(self) -> bool:
        return self.state in self.TOOK_EFFECT

    @property
    def was_automatic(self) -> bool:
        """An undo, and advice that the athlete took up, are applied too. Neither has a key."""
        return self.state == self.State.APPLIED and self.entry.key is not None

    @property
    def is_day_by_day(self) -> bool:
        """Whether each of its days stands by itself. A swap makes sense only as a whole."""
        return self.is_cap or (self.entry.key or "").startswith((TIME_OFF, PLAN_CHECK, MOVE))

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")

    @property
    def description(self) -> str:
        return describe(list(self.items.all()))

    @property
    def days(self) -> int:
        return days_in(self.items.all())


class ChangeItem(models.Model):
    change = models.ForeignKey(Change, models.CASCADE, related_name="items")
    workout = models.ForeignKey(Workout, models.CASCADE, related_name="change_items")
    before = models.JSONField()
    after = models.JSONField()
    # What caps applied to before, which an undo puts back.
    planned = models.JSONField()
    # Set only where the change moves the workout to another time of its day.
    old_time = models.TimeField(null=True)
    new_time = models.TimeField(null=True)
    # The workout's revision before the change. Taking effect makes it one more.
    revision = models.PositiveIntegerField()
    # Mirrors the change's state, because a constraint cannot look across tables.
    pending = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["workout"], condition=models.Q(pending=True), name="one_pending_proposal"
            )
        ]

    @property
    def is_last_word(self) -> bool:
        """Of a change that took effect: whether nothing has touched the workout since."""
        return self.workout.revision == self.revision + 1

    @property
    def old(self) -> Prescription:
        return Prescription(**self.before)

    @property
    def new(self) -> Prescription:
        return Prescription(**self.after)

    @property
    def moves(self) -> bool:
        return self.old_time != self.new_time

    @property
    def only_moves(self) -> bool:
        return self.moves and self.old == self.new

    @property
    def was(self) -> str:
        return _at(_told_from(self.old, self.new), self.old_time)

    @property
    def becomes(self) -> str:
        return _at(_told_from(self.new, self.old), self.new_time)

    def __str__(self) -> str:
        if self.only_moves and self.new_time is not None:
            return f"{self.was} → {self.new_time:%H:%M}"
        return f"{self.was} → {self.becomes}"


def describe(items: Sequence[ChangeItem]) -> str:
    if days_in(items) > 1:
        return "; ".join(f"{item} on {item.workout.date:%a}" for item in items)
    if len(items) > 1:
        return "; ".join(f"{item.workout.noun.capitalize()}: {item}" for item in items)
    return "".join(map(str, items))


def days_in(items: Iterable[ChangeItem]) -> int:
    return len({item.workout.date for item in items})


def _told_from(own: Prescription, other: Prescription) -> str:
    """Two of the library's workouts can have one kind and length. Then only their names differ."""
    if str(own) == str(other) and own.template != other.template and own.library_workout:
        return own.library_workout.name
    return str(own)


def _at(workout: str, time: dt.time | None) -> str:
    return workout if time is None else f"{workout} at {time:%H:%M}"
