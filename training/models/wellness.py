from django.db import models

from athletes.models import Athlete
from config.encryption import EncryptedJSONField


class WellnessDay(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="wellness", db_index=False)
    date = models.DateField()
    source = models.CharField(max_length=20)
    values = EncryptedJSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["athlete", "date", "source"], name="one_document_per_day_and_source"
            )
        ]
