from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("training", "0020_plan_templates")]

    operations = [
        migrations.AddField(
            model_name="busytime",
            name="service",
            field=models.CharField(default="google", max_length=12),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="busytime",
            name="calendar",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
