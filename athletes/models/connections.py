from django.db import models

from athletes import services
from athletes.models.accounts import Athlete
from config.encryption import EncryptedJSONField


class Connection(models.Model):
    """One athlete's link to one outside service."""

    class State(models.TextChoices):
        CONNECTED = "connected", "Connected"
        REJECTED = "rejected", "Needs reconnecting"
        CLOSING = "closing", "Disconnecting"

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="connections", db_index=False)
    service = models.CharField(max_length=12)
    state = models.CharField(max_length=12, choices=State, default=State.CONNECTED)
    # Tokens, keys and addresses.
    secrets = EncryptedJSONField(default=dict)
    scopes = models.JSONField(default=list)
    # The service's own id for the account, by which its webhooks name the athlete.
    remote_id = models.CharField(max_length=100, blank=True, db_index=True)
    # What the athlete chose.
    options = EncryptedJSONField(default=dict)
    # Whatever the sync needs to remember between runs.
    cursor = EncryptedJSONField(default=dict)
    connected_at = models.DateTimeField()
    # The last exchange that worked, and what has gone wrong since.
    synced_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=300, blank=True)
    next_sync_at = models.DateTimeField(null=True, db_index=True)
    # When the service asked to be left alone until. It binds every job, not only the one it told.
    held_until = models.DateTimeField(null=True)
    # Set by whoever is spending the refresh token.
    refreshing_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "service"], name="one_link_per_service")
        ]

    @property
    def label(self) -> str:
        return services.get(self.service).label

    @property
    def source(self) -> str:
        return services.get(self.service).source

    @property
    def progress(self) -> str:
        is_syncing = self.state == self.State.CONNECTED
        return services.get(self.service).progress(self) if is_syncing else ""

    @property
    def is_for_messages(self) -> bool:
        return services.get(self.service).is_for_messages


class Breaker(models.Model):
    """How a service has been answering, for all athletes and all workers together."""

    name = models.CharField(max_length=100, primary_key=True)
    failures = models.PositiveIntegerField(default=0)
    open_until = models.DateTimeField(null=True)
