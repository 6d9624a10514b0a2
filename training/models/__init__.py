from training.models.activities import Activity, ActivitySummary, Recording
from training.models.imports import Import, ImportedFile, ImportStep
from training.models.own_workouts import OwnWorkout
from training.models.plan import (
    BusyTime,
    Commitment,
    Goal,
    PlanSettings,
    PriorityWeek,
    Restriction,
    Season,
    TimeOff,
    Workout,
)
from training.models.plan_templates import PlanTemplate
from training.models.remote import RemoteWorkout
from training.models.wellness import WellnessDay
