import datetime as dt
import hashlib
import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

SETTINGS = "weekly_minutes weekly_times model sports equipment recovery disliked"
GOAL = "name date priority kind sport minutes best_minutes target_ftp target_fitness"


def carry_digests_over(apps: Apps, schema_editor: object) -> None:
    """A season that was up to date stays so, and one that was owed a rebuild still gets it."""
    for season in list(apps.get_model("training", "Season").objects.select_related("athlete")):
        own = apps.get_model("training", "PlanSettings").objects.filter(athlete=season.athlete)
        settings = own.only(*SETTINGS.split()).first()
        if settings and season.digest == _hashed(_as_reprs(season.athlete, settings)):
            season.digest = _hashed(_as_values(season.athlete, settings))
            season.save(update_fields=["digest"])


def _as_reprs(athlete: Any, settings: Any) -> str:
    exceptions = {
        row.first + dt.timedelta(n): row.minutes
        for row in athlete.time_off.order_by("pk")
        for n in range((row.last - row.first).days + 1)
    }
    restrictions = [
        f"Restriction(sport={row.sport!r}, first={row.first!r}, last={row.last!r})"
        for row in athlete.restrictions.order_by("pk")
    ]
    liked = ", ".join(
        f"{name}={tuple(getattr(settings, name))!r}"
        for name in ("sports", "equipment", "recovery", "disliked")
    )
    chosen = (settings.weekly_times, settings.model, athlete.experience, athlete.form_threshold)
    goals = list(athlete.goals.order_by("pk").values("id", "athlete_id", *GOAL.split()))
    return (
        f"(Availability(weekly_minutes={tuple(settings.weekly_minutes)!r}, "
        f"exceptions={exceptions!r}), Preferences({liked}, "
        f"restrictions=({', '.join(restrictions)}{',' * (len(restrictions) == 1)})), "
        f"{chosen!r}, {goals!r})"
    )


def _as_values(athlete: Any, settings: Any) -> str:
    values = [
        [athlete.experience, athlete.form_threshold],
        [getattr(settings, name) for name in SETTINGS.split()],
        [*athlete.goals.order_by("pk").values_list(*GOAL.split())],
        [*athlete.time_off.order_by("pk").values_list("first", "last", "minutes")],
        [*athlete.restrictions.order_by("pk").values_list("sport", "first", "last")],
    ]
    return json.dumps(values, default=str)


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Migration(migrations.Migration):
    dependencies = [("athletes", "0004_plain_words"), ("training", "0008_own_steps")]

    operations = [migrations.RunPython(carry_digests_over, migrations.RunPython.noop)]
