from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

ON_WORKOUTS = ("move_workout", "swap_workout", "rescale_workout", "recovery_week")


def rename_by_coach(apps: Apps, schema_editor: object) -> None:
    """An action keeps its workouts as they were before and after it, in order to undo itself."""
    actions = apps.get_model("agents", "AgentAction").objects
    for action in list(actions.filter(operation__in=ON_WORKOUTS, kept__isnull=False).only("kept")):
        for side in ("before", "after"):
            for workout in filter(None, action.kept[side].values()):
                workout["by_planner"] = workout.pop("by_coach")
        action.save(update_fields=["kept"])


def say_cut_off(apps: Apps, schema_editor: object) -> None:
    """A proposal lapses if it no longer reads as it did."""
    actions = apps.get_model("agents", "AgentAction").objects
    for action in list(actions.filter(operation="move_threshold", state="pending")):
        action.description = action.description.replace("the threshold", "the cut-off")
        action.save(update_fields=["description"])


class Migration(migrations.Migration):
    dependencies = [("agents", "0004_declines")]

    operations = [
        migrations.RenameModel("CoachAction", "AgentAction"),
        migrations.AlterField(
            "agentaction",
            "athlete",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="agent_actions"
            ),
        ),
        migrations.RunPython(rename_by_coach),
        migrations.RunPython(say_cut_off),
    ]
