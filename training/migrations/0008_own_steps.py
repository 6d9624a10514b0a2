from django.apps.registry import Apps
from django.db import migrations, models

from training.library import TEMPLATES, session
from training.library.steps import to_json


def store_steps(apps: Apps, schema_editor: object) -> None:
    """Until here, each workout's steps were fitted from the library whenever they were read."""
    workouts = apps.get_model("training", "Workout").objects
    for column, of in (("steps", ""), ("planned_steps", "planned__")):
        names = (f"{of}template", f"{of}minutes")
        for key, minutes in set(workouts.values_list(*names)):
            if key in TEMPLATES and minutes:
                alike = workouts.filter(**dict(zip(names, (key, minutes), strict=True)))
                alike.update(**{column: to_json(session(key, minutes))})


class Migration(migrations.Migration):
    dependencies = [("training", "0007_by_planner")]

    operations = [
        migrations.AddField("workout", "steps", models.TextField(blank=True)),
        migrations.AddField("workout", "planned_steps", models.TextField(blank=True)),
        migrations.RunPython(store_steps, migrations.RunPython.noop),
    ]
