from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("training", "0012_no_done_by")]

    operations = [
        migrations.AddField("activity", "utc_offset_minutes", models.SmallIntegerField(null=True)),
        migrations.AddField("recording", "utc_offset_minutes", models.SmallIntegerField(null=True)),
        migrations.AddField("recording", "is_virtual", models.BooleanField(default=False)),
        # True for those that are there already, and for no later one.
        migrations.AddField("recording", "keeps_date", models.BooleanField(default=True)),
        migrations.AlterField("recording", "keeps_date", models.BooleanField(default=False)),
    ]
