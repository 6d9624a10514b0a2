from django.db import models

from athletes.models import Athlete
from config.encryption import EncryptedJSONField
from training.models import Workout


class CalendarEvent(models.Model):
    """The event that shows a workout in the athlete's Google Calendar."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="calendar_events")
    workout = models.OneToOneField(Workout, models.CASCADE, related_name="+")
    event_id = models.CharField(max_length=1024)
    # A deleted event's id stays taken, so each new event for the workout counts this up.
    generation = models.PositiveIntegerField(default=0)
    # These three are EventFields: see agents.services.google.event_fields.
    # As last seen. Any difference from this is the athlete's edit. None until the event exists.
    agreed = EncryptedJSONField(null=True)
    # Saved before each write, so that a write whose record was lost is not taken for an edit.
    # Empty, rather than None, before a deletion.
    intended = EncryptedJSONField(null=True)
    # The athlete's own block, as it was before it was adopted.
    adopted_from = EncryptedJSONField(null=True)
    # The parts that the athlete has edited, which are theirs from then on.
    kept = models.JSONField(default=list)
    # Soigneur asks before it moves an event that the athlete has dragged into place.
    placed_by_athlete = models.BooleanField(default=False)
    # The athlete's time zone when it was last agreed.
    zone = models.CharField(max_length=64, blank=True)
    agreed_at = models.DateTimeField(null=True)
    # What has been done to it and awaits the run's one entry, which a crash must not lose.
    news = EncryptedJSONField(null=True)

    def let_go(self, *, id_is_spent: bool = True) -> None:
        """The event is gone, or is the athlete's again."""
        self.event_id, self.generation = "", self.generation + id_is_spent
        self.agreed = self.intended = self.adopted_from = None
        self.kept, self.placed_by_athlete = [], False

    def note(self, line: str) -> None:
        self.news = [*(self.news or []), line]
