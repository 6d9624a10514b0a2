from django.db import models

from athletes.models import Athlete
from training.library import Session
from training.library.steps import from_json
from training.metrics.workouts import Prescription
from training.prescribing import as_written


class OwnWorkout(models.Model):
    """A workout in a person's own library. A day gets a copy, so no edit here reaches the plan."""

    athlete = models.ForeignKey(
        Athlete, models.CASCADE, related_name="own_workouts", db_index=False
    )
    name = models.CharField(max_length=200)
    sport = models.CharField(max_length=30)
    # These five follow the athlete's thresholds, where the steps are in watts, paces or distances.
    steps = models.TextField()
    kind = models.CharField(max_length=20)
    minutes = models.PositiveIntegerField()
    load = models.FloatField()
    difficulty = models.FloatField(null=True)
    # As its author typed it. Blank if it came from a file.
    text = models.TextField(blank=True)
    # Of its name and of what its steps say, whatever the thresholds.
    digest = models.CharField(max_length=64)
    # Set for what a coach gave, until the athlete edits it.
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "digest"], name="one_of_each_own_workout")
        ]

    @property
    def key(self) -> str:
        return f"own-{self.pk}"

    @property
    def session(self) -> Session:
        session = from_json(self.steps)
        assert session
        return session

    @property
    def prescription(self) -> Prescription:
        return as_written(self.session, self.name, self.kind)
