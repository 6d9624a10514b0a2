from django.conf import settings
from django.db import migrations, models

from config.encryption import EncryptedJSONField

FELT = [
    ("easy", "Easy"),
    ("moderate", "Moderate"),
    ("hard", "Hard"),
    ("very_hard", "Very hard"),
    ("failed", "Could not finish"),
]


class Migration(migrations.Migration):
    dependencies = [("agents", "0006_absences_and_pairings"), ("training", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "SessionRating",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("felt", models.CharField(choices=FELT, max_length=12)),
                ("reason", EncryptedJSONField(null=True)),
                (
                    "athlete",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.CASCADE, related_name="session_ratings"
                    ),
                ),
                (
                    "workout",
                    models.OneToOneField("training.workout", models.CASCADE, related_name="rating"),
                ),
            ],
        )
    ]
