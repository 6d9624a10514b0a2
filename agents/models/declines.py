from django.db import models

from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from config.encryption import EncryptedJSONField


class Decline(models.Model):
    """One spell of worse nights or check-ins, so that each thing is asked or offered once."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="declines")
    # The call that noticed it. If that is erased, this goes too.
    entry = models.ForeignKey(AgentLogEntry, models.PROTECT, related_name="+")
    began_on = models.DateField()
    noticed_on = models.DateField()
    # The last day whose call it eased.
    seen_on = models.DateField()
    week_proposed = models.BooleanField(default=False)
    # The first day of the recovery week, once that is approved.
    recovery_from = models.DateField(null=True)


class Question(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="questions")
    # None for the question about a silence.
    decline = models.ForeignKey(Decline, models.CASCADE, null=True, related_name="questions")
    entry = models.OneToOneField(AgentLogEntry, models.PROTECT, related_name="+")
    # A key of agents.readiness.rules.questions.QUESTIONS, and one of its answers.
    topic = EncryptedJSONField()
    answer = EncryptedJSONField(null=True)
    # The first night or day that it is about.
    since = models.DateField()
    # From this day on, the overnight baselines begin at `since`. Earlier calls knew no better.
    restarts_on = models.DateField(null=True)
