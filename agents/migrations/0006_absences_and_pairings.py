from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("agents", "0005_agent_actions")]

    operations = [
        migrations.AddField("debrief", "pairing", models.CharField(blank=True, max_length=64)),
        migrations.AlterField(
            "question",
            "decline",
            models.ForeignKey(
                "agents.decline", models.CASCADE, null=True, related_name="questions"
            ),
        ),
    ]
