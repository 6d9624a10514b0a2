"""The kinds of entry. Keys are stored and public, so they never change; labels may."""

from django.db import models


class Kind(models.TextChoices):
    READINESS = "readiness", "Readiness"
    LOAD_AUDIT = "load_audit", "Audit"
    RECHECK = "recheck", "Re-check"
    SHADOW_CALL = "shadow_call", "Trial"
    LOAD_ADJUSTMENT = "load_adjustment", "Load cap"
    PROPOSED_ADAPTATION = "proposed_adaptation", "Proposed"
    WORKOUT_ADAPTATION = "workout_adaptation", "Workout"
    ADAPTATION_DECISION = "adaptation_decision", "Outcome"
    WORKOUT_SELECTION = "workout_selection", "Selection"
    PLAN_REGENERATION = "plan_regeneration", "New plan"
    PHASE_TRANSITION = "phase_transition", "Phase"
    WEEKLY_PLAN = "weekly_plan", "Week"
    WEEKLY_REVIEW = "weekly_review", "Review"
    POST_WORKOUT = "post_workout", "Debrief"
    LEVEL = "level", "Level"
    PREDICTION = "prediction", "Prediction"
    AGENT_ACTION = "coach_action", "Action"
    FEEDBACK = "feedback", "Feedback"
    MEMORY = "memory", "Memory"
    WORDING = "wording", "Wording"
    PLAN_EDIT = "plan_edit", "Plan"
    CHECK_IN = "check_in", "Check-in"
    ACTIVITY = "activity", "Activity"
    IMPORT = "import", "Import"
    SETTINGS = "settings", "Settings"
    CONSENT = "consent", "Consent"
    COACHING = "coaching", "Your coach"
    ESCALATION = "escalation", "Escalation"
    EXPERIMENT = "experiment", "Experiment"
    ACCOUNT = "account", "Account"
    CONNECTION = "connection", "Connection"
    SYNC = "sync", "Sync"
    CALENDAR = "calendar", "Calendar"
    ROUTINE = "routine", "Routine"
    NOTIFICATION = "notification", "Message"
    JOB = "job", "Scheduler"
    ERASURE = "erasure", "Erasure"


LABELS = dict(Kind.choices)


def label(kind: str) -> str:
    return LABELS.get(kind) or kind.replace("_", " ").capitalize()
