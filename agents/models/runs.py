from django.db import models

from athletes.models import Job
from config.encryption import EncryptedJSONField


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
    # For the operator, about the latest attempt. Each step is a name and its milliseconds.
    started_at = models.DateTimeField(null=True)
    duration_ms = models.PositiveIntegerField(null=True)
    steps = models.JSONField(default=list)
    # The class of the exception that stopped it.
    failure = models.CharField(max_length=100, blank=True)

    def key(self, step: str) -> str:
        """Names one effect of this run, so that repeating the step repeats nothing."""
        return f"run:{self.pk}:{self.iteration}:{step}"

    def wrote(self, key: str | None) -> bool:
        """Whether the key is one of its own, even from before it had to start again."""
        return key is not None and key.startswith(f"run:{self.pk}:")
