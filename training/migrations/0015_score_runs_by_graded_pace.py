from typing import Any

from django.db import migrations
from django.utils import timezone


def queue_rescoring(apps: Any, _: Any) -> None:
    """A worker does it in slices, so the site starts without waiting for years of rides."""
    scored = apps.get_model("training", "Activity").objects.filter(athlete__is_active=True)
    job = apps.get_model("athletes", "Job")
    details = {"kind": "thresholds_changed", "key": "method:3", "lane": "slow", "cause": "upgrade"}
    job.objects.bulk_create(
        job(athlete_id=pk, due_at=timezone.now(), **details)
        for pk in scored.values_list("athlete", flat=True).distinct()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("athletes", "0002_services_coaching_and_operations"),
        ("training", "0014_best_heart_rates"),
    ]

    operations = [migrations.RunPython(queue_rescoring, migrations.RunPython.noop)]
