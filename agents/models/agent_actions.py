from django.db import models

from agentlog.models import AgentLogEntry
from agents.models.chat import Turn
from athletes.models import Athlete
from config.encryption import EncryptedJSONField


class AgentAction(models.Model):
    """Something that Soigneur did or offers to do, other than easing a workout."""

    class State(models.TextChoices):
        PENDING = "pending", "Waiting for you"
        DONE = "done", "Done"
        REJECTED = "rejected", "Rejected"
        EXPIRED = "expired", "Expired"
        UNDONE = "undone", "Undone"

    # The other operations are asked for in chat, and no supervisor has to approve those.
    OWN_IDEAS = ("set_ftp", "move_threshold", "ask_first", "recovery_week")

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="agent_actions")
    turn = models.ForeignKey(Turn, models.SET_NULL, null=True, related_name="actions")
    # A name in agents.operations, and that operation's fields.
    operation = models.CharField(max_length=40)
    arguments = EncryptedJSONField()
    # What the athlete was shown. If the operation would now read otherwise, it has lapsed.
    description = EncryptedJSONField()
    # What the operation needs to undo itself.
    kept = EncryptedJSONField(null=True)
    state = models.CharField(max_length=10, choices=State)
    entry = models.OneToOneField(AgentLogEntry, models.PROTECT, related_name="+")
    # The last day on which it can be approved.
    open_until = models.DateField()

    @property
    def is_own_idea(self) -> bool:
        return self.operation in self.OWN_IDEAS

    @property
    def was_declined(self) -> bool:
        return self.state in (self.State.REJECTED, self.State.UNDONE)
