from django.db import models

from athletes.models.accounts import Athlete


class Lane(models.TextChoices):
    DECIDING = "deciding"
    SLOW = "slow"
    # A language model can take minutes, which no decision or message may wait for.
    MODEL = "model"


class Job(models.Model):
    class State(models.TextChoices):
        # A job that a worker is running is still open: the lease says who has it.
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="jobs", db_index=False)
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    lane = models.CharField(max_length=10, choices=Lane)
    cause = models.CharField(max_length=30)
    # Ids and dates only: this column is not encrypted.
    payload = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    due_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    # When a service first could not be reached for it.
    outage_since = models.DateTimeField(null=True)
    error = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "kind", "key"], name="one_job_per_key")
        ]
        indexes = [
            models.Index(
                fields=["lane", "due_at"], condition=models.Q(state="open"), name="open_jobs"
            )
        ]

    @property
    def title(self) -> str:
        """For the operator."""
        return ", ".join(filter(None, [self.kind, self.payload.get("service")]))


class Lease(models.Model):
    """The right to run one athlete's jobs in one lane, for a while."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="+", db_index=False)
    lane = models.CharField(max_length=10, choices=Lane)
    holder = models.CharField(max_length=300)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "lane"], name="one_lease_per_lane")
        ]
