"""The state of the site as a whole. None of it says anything about an athlete's health."""

from django.db import models

from athletes.models.accounts import Athlete


class SwitchChange(models.Model):
    """A switch stands where its latest change put it."""

    name = models.CharField(max_length=30)
    state = models.CharField(max_length=10)
    # None if a command named nobody, or once the operator has closed their account.
    by = models.ForeignKey(Athlete, models.SET_NULL, null=True, related_name="+")
    surface = models.CharField(max_length=10)
    at = models.DateTimeField()

    @classmethod
    def current_states(cls) -> dict[str, str]:
        latest = cls.objects.values("name").annotate(last=models.Max("pk")).values("last")
        return dict(cls.objects.filter(pk__in=latest).values_list("name", "state"))


class Incident(models.Model):
    """One spell of trouble, however often it shows itself."""

    class Kind(models.TextChoices):
        BREAKER = "breaker", "Breaker open"
        QUOTA = "quota", "Quota"
        JOBS = "jobs", "Jobs giving up"
        CHAIN = "chain", "A log fails to verify"
        ACCESS = "access", "Unusual access"
        BACKUP = "backup", "Backups failing"

    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=100)
    summary = models.CharField(max_length=300)
    # Who did the reading, in unusual access.
    viewer = models.ForeignKey(Athlete, models.CASCADE, null=True, related_name="+")
    began_at = models.DateTimeField()
    last_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject"],
                condition=models.Q(ended_at=None),
                name="one_open_incident",
            )
        ]

    def __str__(self) -> str:
        return f"{self.viewer.username} {self.summary}" if self.viewer else self.summary


class Quota(models.Model):
    """The fullest that a limit has lately been, for the site or for any one athlete."""

    name = models.CharField(max_length=30, primary_key=True)
    used = models.FloatField()
    seen_at = models.DateTimeField()


class Heartbeat(models.Model):
    """When a piece of the scheduler's regular work was last done."""

    name = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()
