from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("athletes", "0006_threshold_sport_and_source")]

    operations = [
        migrations.AddField(
            model_name="athlete",
            name="review_message",
            field=models.BooleanField(default=True, verbose_name="weekly review message"),
        ),
        migrations.AddField(
            model_name="athlete",
            name="morning_message",
            field=models.BooleanField(default=False, verbose_name="morning message"),
        ),
    ]
