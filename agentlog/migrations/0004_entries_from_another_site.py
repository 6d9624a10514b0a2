from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("agentlog", "0003_checks_from_a_head")]

    operations = [
        migrations.AddField(
            "agentlogentry", "written_key", models.CharField(max_length=120, null=True)
        ),
        migrations.AddField("agentlogentry", "new_ids", models.JSONField(null=True)),
    ]
