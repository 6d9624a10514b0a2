from django.db import models

from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from training.models import Activity


class Debrief(models.Model):
    """Where an activity's latest debrief is in the log."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="debriefs")
    activity = models.OneToOneField(Activity, models.CASCADE, related_name="debrief")
    entry = models.ForeignKey(AgentLogEntry, models.PROTECT, related_name="+")
    # Of what was debriefed. A file that arrives for an activity typed in by hand changes it.
    digest = models.CharField(max_length=64)
    # Of its parts and the workout that it was. Blank where that was not kept.
    pairing = models.CharField(max_length=64, blank=True)
    # By habit, whether this activity showed it. One that could not have has no key.
    habits = models.JSONField(default=dict)
