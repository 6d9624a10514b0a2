from django.db import models

from athletes.models import Athlete


class PlanTemplate(models.Model):
    """Weeks of a plan, saved to be laid on other dates or on other athletes."""

    athlete = models.ForeignKey(
        Athlete, models.CASCADE, related_name="plan_templates", db_index=False
    )
    name = models.CharField(max_length=200)
    # The Monday from which the workouts' dates count.
    monday = models.DateField()
    weeks = models.PositiveSmallIntegerField()
    # As an export has them, so that steps are measured afresh against whoever gets them.
    workouts = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["athlete", "name"], name="one_template_of_a_name")
        ]
