from typing import Literal

from django.db import models

from agentlog.models import AgentLogEntry
from athletes.models import Athlete, Job
from config.encryption import EncryptedJSONField
from training.metrics.workouts import Prescription
from training.models import Workout

Action = Literal["approve", "reject", "undo"]


class Change(models.Model):
    """A change by the coach to one or more workouts. A proposal is a pending one."""

    class State(models.TextChoices):
        PENDING = "pending", "Waiting for you"
        APPLIED = "applied", "Applied"
        APPROVED = "approved", "Approved"
        REJECTED = "rejected", "Rejected"
        SUPERSEDED = "superseded", "Superseded"
        EXPIRED = "expired", "Expired"

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="changes", db_index=False)
    day = models.DateField()
    state = models.CharField(max_length=12, choices=State)
    # A cap lies over the workout as planned. Any other change becomes the workout as planned.
    is_cap = models.BooleanField(default=True)
    # The entry that announced it, which holds the reasons.
    entry = models.OneToOneField(AgentLogEntry, models.PROTECT, related_name="+")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    class Meta:
        indexes = [models.Index(fields=["athlete", "day"])]

    @property
    def took_effect(self) -> bool:
        return self.state in (self.State.APPLIED, self.State.APPROVED)

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")

    @property
    def description(self) -> str:
        items = self.items.all()
        days = [f"{item.workout.date:%a}: " if len(items) > 1 else "" for item in items]
        return "; ".join(f"{day}{i.old} → {i.new}" for day, i in zip(days, items, strict=True))


class ChangeItem(models.Model):
    change = models.ForeignKey(Change, models.CASCADE, related_name="items")
    workout = models.ForeignKey(Workout, models.CASCADE, related_name="change_items")
    before = models.JSONField()
    after = models.JSONField()
    # What caps applied to before, which an undo puts back.
    planned = models.JSONField()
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
    def old(self) -> Prescription:
        return Prescription(**self.before)

    @property
    def new(self) -> Prescription:
        return Prescription(**self.after)


class Run(models.Model):
    """One run of a graph. Health data waits here, encrypted, because checkpoints are not."""

    job = models.OneToOneField(Job, models.CASCADE, related_name="run")
    graph = models.CharField(max_length=20)
    day = models.DateField()
    # Counts up each time a resumed run finds that its inputs have changed.
    iteration = models.PositiveSmallIntegerField(default=0)
    inputs = EncryptedJSONField(null=True)
    receipt = EncryptedJSONField(null=True)
    finished = models.BooleanField(default=False)

    def key(self, step: str) -> str:
        """Names one effect of this run, so that repeating the step repeats nothing."""
        return f"run:{self.pk}:{self.iteration}:{step}"
