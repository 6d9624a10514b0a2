"""The changes that chat and Soigneur's proposals can make, each as the pages make it."""

from agents.operations import (
    clock,
    goals,
    lessons,
    personal,
    recovery_week,
    settings,
    workouts,
    written,
)
from agents.operations.base import Operation

FOR_CHAT: tuple[type[Operation], ...] = (
    workouts.MoveWorkout,
    workouts.SwapWorkout,
    workouts.RescaleWorkout,
    written.WriteWorkout,
    written.RewriteWorkout,
    goals.AddRace,
    goals.DeleteRace,
    goals.SetWeeklyTime,
    goals.AddTimeOff,
    settings.ChangeSettings,
    personal.ReportIllness,
    personal.SaveMemory,
)
PROPOSED: tuple[type[Operation], ...] = (
    settings.SetThreshold,
    lessons.MoveCutOff,
    lessons.AskFirst,
    recovery_week.TakeRecoveryWeek,
)
# About the account and not the training, so the athlete answers them even if supervised.
OFFERED: tuple[type[Operation], ...] = (clock.MoveClock,)
OPERATIONS = {operation.key: operation for operation in FOR_CHAT + PROPOSED + OFFERED}
