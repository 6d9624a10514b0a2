"""Workouts that a person wrote, to test with."""

from agents.planning import workouts
from training.own_workouts import from_text

FIVE_BY_FOUR = "Warmup\n- 15m 60%\n\n5x\n- 4m 115%\n- 4m 50%\n\nCooldown\n- 5m 50%"
IN_WATTS = "Warmup\n- 10m 140w\n\n3x\n- 10m 250w\n- 5m 125w\n\nCooldown\n- 5m 120w"


def on_day(rider, text=FIVE_BY_FOUR, offset=0, name="Five by four", **details):
    workout = from_text(rider.athlete, text, "", name, rider.day(offset))
    wanted = workouts.Details(rider.day(offset), workout, **details)
    return workouts.add_workout(rider.athlete, wanted, rider.origin)


def efforts(workout):
    return [(step.seconds, step.high) for step in workout.session.steps if step.high > 0.76]


def to_the_letter(workout, ftp=250):
    """Watts for each second."""
    return [ftp * step.middle for step in workout.session.steps for _ in range(step.seconds)]


def names(rider):
    return sorted(rider.athlete.own_workouts.values_list("name", flat=True))
