from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("training", "0006_plan_sports_and_limits")]

    operations = [migrations.RenameField("workout", "by_coach", "by_planner")]
