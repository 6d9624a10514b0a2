from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0015_score_runs_by_graded_pace"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="listed_as_race",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="goal",
            name="distance_km",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="recording",
            name="listed_as_race",
            field=models.BooleanField(null=True),
        ),
    ]
