from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("athletes", "0003_searches_need_a_yes")]

    operations = [
        migrations.RemoveConstraint("look", "one_look_per_day"),
        migrations.RenameModel("Look", "DataAccess"),
        migrations.AddConstraint(
            "dataaccess",
            models.UniqueConstraint(
                fields=("athlete", "day", "viewer", "subject", "with_biometrics"),
                name="one_access_per_day",
            ),
        ),
        migrations.AlterField(
            "dataaccess",
            "athlete",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                related_name="data_accesses",
                db_index=False,
            ),
        ),
        migrations.AlterField(
            "dataaccess",
            "viewer",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.SET_NULL,
                null=True,
                related_name="data_accesses_made",
            ),
        ),
        migrations.AlterField(
            "athlete", "form_threshold", models.IntegerField("form cut-off", default=-30)
        ),
        migrations.AlterField(
            "athlete", "tuning", models.JSONField("sensitivity", default=dict, blank=True)
        ),
    ]
