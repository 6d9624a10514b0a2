import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0017_events_and_commitments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="plansettings",
            name="uses_own_workouts",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="workout",
            name="written",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="OwnWorkout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("sport", models.CharField(max_length=30)),
                ("steps", models.TextField()),
                ("kind", models.CharField(max_length=20)),
                ("minutes", models.PositiveIntegerField()),
                ("load", models.FloatField()),
                ("difficulty", models.FloatField(null=True)),
                ("text", models.TextField(blank=True)),
                ("digest", models.CharField(max_length=64)),
                (
                    "athlete",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="own_workouts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "copy_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="training.ownworkout",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("athlete", "digest"), name="one_of_each_own_workout"
                    )
                ],
            },
        ),
    ]
