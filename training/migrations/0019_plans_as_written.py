from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0018_own_workouts"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="plan_options",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="workout",
            name="metres_a_minute",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="workout",
            name="notes",
            field=models.TextField(blank=True),
        ),
    ]
