import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0003_undo_in_slices"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="left_out",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="recording",
            name="possible_match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="training.activity",
            ),
        ),
    ]
