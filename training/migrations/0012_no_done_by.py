from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("training", "0011_keep_pairings")]

    operations = [migrations.RemoveField("workout", "done_by")]
