from django.db import migrations

from config.encryption import EncryptedJSONField


class Migration(migrations.Migration):
    dependencies = [("training", "0013_utc_offsets")]

    operations = [
        migrations.AddField("activity", "best_heart_rates", EncryptedJSONField(null=True))
    ]
