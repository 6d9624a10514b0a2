"""Activities that an earlier release stored keep the workouts that it paired them with."""

import shutil
from pathlib import Path

from tests.ops.backups.sites import Installation

# A commute that finished Tuesday's intervals, a ride that missed Thursday's by a day, and a swim
# that the athlete counted for Sunday's ride.
STORE_AN_UNTIDY_WEEK = """
import datetime as dt
from django.db import connection
from django.db.migrations.loader import MigrationLoader
apps = MigrationLoader(connection).project_state(("training", "0009_named_digests")).apps
Workout, Activity = (apps.get_model("training", name).objects for name in ("Workout", "Activity"))
ada = Workout.first().athlete_id
def did(day, sport, minutes, load):
    stored = dict(sport=sport, moving_s=60 * minutes, load=load, load_source="reported")
    return Activity.create(athlete_id=ada, date=dt.date(2020, 6, day), **stored)
did(2, "cycling", 50, 20), did(5, "cycling", 60, 77)
for day, done_by in ((2, None), (4, None), (7, did(7, "swimming", 40, 30))):
    planned = {"kind": "threshold", "minutes": 60, "sport": "cycling"}
    when = dict(athlete_id=ada, date=dt.date(2020, 6, day))
    Workout.create(**when, **planned, planned=planned, done_by=done_by)
"""
PAIRS = """
import datetime as dt
from training import plan
span = plan.span(Workout.objects.last().athlete, dt.date(2020, 6, 1), dt.date(2020, 6, 7))
print({span.nearby[pk].date.day: each.date.day for pk, each in sorted(span.done.items())})
Activity.objects.update(is_pinned=False, workout=None)
span = plan.span(Workout.objects.last().athlete, dt.date(2020, 6, 1), dt.date(2020, 6, 7))
print({span.nearby[pk].date.day: each.date.day for pk, each in sorted(span.done.items())})
"""


def test_they_stay_though_todays_rules_would_pair_them_otherwise(tmp_path):
    site = Installation(tmp_path)
    shutil.copytree(Path(__file__).parent / "0.2.0" / "home", site.home)
    site.manage("migrate", "training", "0009")
    site.manage("shell", "--no-imports", "-c", STORE_AN_UNTIDY_WEEK)
    site.manage("migrate")
    kept, afresh = site.manage("shell", "-v", "0", "-c", PAIRS).stdout.splitlines()
    assert (kept, afresh) == ("{2: 2, 7: 7}", "{4: 5}")
