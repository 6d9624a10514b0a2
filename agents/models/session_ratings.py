from django.db import models

from athletes.models import Athlete
from config.encryption import EncryptedJSONField
from training.models import Workout


class SessionRating(models.Model):
    """How a workout felt, in one tap."""

    class Felt(models.TextChoices):
        EASY = "easy", "Easy"
        MODERATE = "moderate", "Moderate"
        HARD = "hard", "Hard"
        VERY_HARD = "very_hard", "Very hard"
        FAILED = "failed", "Could not finish"

    class Reason(models.TextChoices):
        TOO_HARD = "too_hard", "It was too hard"
        UNWELL = "unwell", "Tired or unwell"
        TIME = "time", "Out of time"
        OTHER = "other", "Something else"

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="session_ratings")
    workout = models.OneToOneField(Workout, models.CASCADE, related_name="rating")
    felt = models.CharField(max_length=12, choices=Felt)
    # A `Reason`, for one that was not finished.
    reason = EncryptedJSONField(null=True)
