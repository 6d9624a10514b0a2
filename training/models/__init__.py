from training.models.activities import Activity, ActivitySummary, Recording
from training.models.imports import Import, ImportedFile, ImportStep
from training.models.plan import (
    BusyTime,
    Goal,
    PlanSettings,
    PriorityWeek,
    Restriction,
    Season,
    TimeOff,
    Workout,
)
from training.models.remote import RemoteWorkout
from training.models.wellness import WellnessDay

__all__ = [
    "Activity",
    "ActivitySummary",
    "BusyTime",
    "Goal",
    "Import",
    "ImportStep",
    "ImportedFile",
    "PlanSettings",
    "PriorityWeek",
    "Recording",
    "RemoteWorkout",
    "Restriction",
    "Season",
    "TimeOff",
    "WellnessDay",
    "Workout",
]
