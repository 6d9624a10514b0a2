import secrets

from django.db import models

from athletes.models import Athlete


def new_salt() -> str:
    return secrets.token_hex(16)


class Experiment(models.Model):
    # A key of agents.feedback.experiments.DESIGNS.
    design = models.CharField(max_length=30)
    # With an athlete's id, it fixes their arm.
    salt = models.CharField(max_length=32, default=new_salt)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # True or None, so that the database allows only one at a time.
    is_running = models.BooleanField(null=True, unique=True, default=True)


class Assignment(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="assignments")
    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="assignments")
    arm = models.CharField(max_length=30)
    # The athlete's own setting, which they get back.
    before = models.CharField(max_length=30)
    first_day = models.DateField()
    last_day = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "experiment"], name="one_arm_per_athlete")
        ]
