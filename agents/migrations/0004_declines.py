import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import config.encryption


class Migration(migrations.Migration):
    dependencies = [
        ("agentlog", "0002_services_coaching_and_operations"),
        ("agents", "0003_submissions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Decline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_on", models.DateField()),
                ("noticed_on", models.DateField()),
                ("seen_on", models.DateField()),
                ("week_proposed", models.BooleanField(default=False)),
                ("recovery_from", models.DateField(null=True)),
                (
                    "athlete",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="declines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="agentlog.agentlogentry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", config.encryption.EncryptedJSONField()),
                ("answer", config.encryption.EncryptedJSONField(null=True)),
                ("since", models.DateField()),
                ("restarts_on", models.DateField(null=True)),
                (
                    "athlete",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "decline",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="agents.decline",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="agentlog.agentlogentry",
                    ),
                ),
            ],
        ),
    ]
