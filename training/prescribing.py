"""From a library workout to a prescription."""

from training.library import Template, progression
from training.metrics.workouts import Prescription


def prescribe(template: Template, minutes: int) -> Prescription:
    return Prescription(template.kind, minutes, template.name, template.sport, template.key)


def gentlest(sport: str, kind: str, minutes: int) -> Prescription:
    """The lowest level of its kind that needs no equipment and, if possible, suits the length."""
    options = [template for template in progression(sport, kind) if not template.equipment]
    if not options:
        return Prescription(kind, minutes, sport=sport)
    best = min(options, key=lambda t: (not t.min_minutes <= minutes <= t.max_minutes, t.level))
    return prescribe(best, minutes)
