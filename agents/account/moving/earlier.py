"""Records of earlier releases, brought to the shape that migrations gave their tables."""

from agents.account.moving.tables import Tables

RENAMED = {"look": "dataaccess", "coachaction": "agentaction"}
SPORTS = {"ftp": "cycling", "pace": "running"}


def upgrade(tables: Tables, *, has_manifest: bool) -> None:
    for old in RENAMED.keys() & tables.keys():
        tables[RENAMED[old]] = tables.pop(old)
    if not has_manifest:
        # The first release began with them on, so this is no sign that anybody said yes.
        tables["athlete"][0]["routine_searches"] = False
    for threshold in tables.get("threshold", ()):
        threshold.setdefault("sport", SPORTS.get(str(threshold.get("measure")), ""))

    activities = {str(activity["id"]): activity for activity in tables["activity"]}
    for workout in tables.get("workout", ()):
        if "by_coach" in workout:
            workout["by_planner"] = workout.pop("by_coach")
        if activity := activities.get(str(workout.pop("done_by_id", None))):
            activity.update(workout_id=workout["id"], is_pinned=True)
