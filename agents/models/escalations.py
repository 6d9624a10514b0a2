from django.db import models

from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from config.encryption import EncryptedJSONField


class Escalation(models.Model):
    """One episode in which an athlete was advised to seek care, and their coaches were told."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="escalations")
    # See agents.readiness.rules.concerns.
    cause = EncryptedJSONField()
    entry = models.ForeignKey(AgentLogEntry, models.PROTECT, related_name="+")
    began_on = models.DateField()
    ended_on = models.DateField(null=True)
