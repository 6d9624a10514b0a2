from django.db import models

from athletes.models import Athlete


class Submission(models.Model):
    """A form that was sent, remembered so that sending it again has no second effect."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="submissions")
    # Keyed with the site's secret, so that it gives away nothing of what was typed.
    fingerprint = models.CharField(max_length=64, unique=True)
    # Where a repeat is sent. Empty while the first request is still at work.
    location = models.TextField(blank=True)
    expires_at = models.DateTimeField(db_index=True)
