from django.db import models

from athletes.models.accounts import Athlete


class CoachLink(models.Model):
    """One period for which an athlete has let a coach in. Any account can be a coach."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="coach_links")
    coach = models.ForeignKey(Athlete, models.CASCADE, related_name="roster_links")
    # Otherwise the coach sees only the calls.
    sees_biometrics = models.BooleanField(default=False)
    granted_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["athlete", "coach"],
                condition=models.Q(revoked_at=None),
                name="one_open_coach_link",
            )
        ]


class CoachInvitation(models.Model):
    """A link that has yet to be used. Using or withdrawing it deletes the row."""

    # Whoever made it, who may be the coach.
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="coach_invitations")
    # Only a hash, so that a copy of the database lets nobody in.
    token_hash = models.CharField(max_length=64, unique=True)
    # Otherwise it comes from a coach, and the athlete chooses what to share on accepting.
    seeks_coach = models.BooleanField()
    sees_biometrics = models.BooleanField(default=False)
    expires_at = models.DateTimeField()


class DataAccess(models.Model):
    """That somebody else saw one part of an athlete's data, on one of the athlete's days."""

    athlete = models.ForeignKey(
        Athlete, models.CASCADE, related_name="data_accesses", db_index=False
    )
    # None once the viewer has closed their own account.
    viewer = models.ForeignKey(
        Athlete, models.SET_NULL, null=True, related_name="data_accesses_made"
    )
    role = models.CharField(max_length=10)
    # In words for the athlete, such as "your log".
    subject = models.CharField(max_length=60)
    with_biometrics = models.BooleanField()
    day = models.DateField()
    last_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["athlete", "day", "viewer", "subject", "with_biometrics"],
                name="one_access_per_day",
            )
        ]
