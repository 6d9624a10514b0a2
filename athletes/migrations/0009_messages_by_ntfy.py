from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("athletes", "0008_swim_pace"),
    ]

    operations = [
        migrations.AddField(
            model_name="athlete",
            name="by_ntfy",
            field=models.BooleanField(default=True, verbose_name="messages by ntfy"),
        ),
    ]
