"""Plans and library workouts for the pages to show."""

from agents.planning import workouts
from training.library import TEMPLATES
from training.metrics.workouts import Prescription

HOURS = {f"hours_{n}": hours for n, hours in enumerate([0, 1, 1.5, 1, 0, 3, 2])}


def start_plan(client, rider, **changes):
    form = {"main_sport": "cycling", "name": "Lakes", "date": rider.day(70), **HOURS, **changes}
    return client.post("/plan/start/", form, follow=True)


def from_library(rider, key, minutes, offset=0, name="", **details):
    template = TEMPLATES[key]
    workout = Prescription(template.kind, minutes, name or template.name, template.sport, key)
    wanted = workouts.Details(rider.day(offset), workout, **details)
    return workouts.add_workout(rider.athlete, wanted, rider.origin)


def unchanged(form):
    """What a browser would send for a form that was not touched."""
    return {field.name: field.value() for field in form if field.value() is not None}
