from django.db import migrations, models

from config.encryption import EncryptedJSONField


class Migration(migrations.Migration):
    dependencies = [("training", "0009_named_digests")]

    operations = [
        migrations.AddField("activity", "stimulus", models.CharField(blank=True, max_length=20)),
        migrations.AddField("activity", "effort", EncryptedJSONField(null=True)),
        migrations.AddField("activity", "is_race", models.BooleanField(default=False)),
        migrations.AddField("activity", "is_pinned", models.BooleanField(default=False)),
        migrations.AddField("activity", "marked_done_on", models.DateField(null=True)),
        migrations.AddField("activity", "prescribed", models.JSONField(null=True)),
        migrations.AddField(
            "activity",
            "workout",
            models.ForeignKey("training.workout", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("recording", "is_placeholder", models.BooleanField(default=False)),
        migrations.AlterModelOptions(
            "recording", {"ordering": ["-chosen", "is_placeholder", "-richness", "pk"]}
        ),
        migrations.AddField("season", "waiting_since", models.DateField(null=True)),
    ]
