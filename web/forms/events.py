"""A goal's event and its course."""

from collections import defaultdict
from typing import Any

from django import forms

from athletes import units
from athletes.models import Units
from training.events import EVENTS
from training.metrics.races import MOST_CLIMBING_M
from training.sports import get_sport


class EventSelect(forms.Select):
    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        """The stylesheet reads these, to show only the fields that bear on the choice."""
        option = super().create_option(name, value, *args, **options)
        if event := EVENTS.get(value):
            option["attrs"] |= {"data-sports": " ".join(event.sports)}
            option["attrs"] |= {"data-standard": event.standard}
        return option


class EventField(forms.ChoiceField):
    def __init__(self) -> None:
        groups: dict[str, dict[str, str]] = defaultdict(dict)
        for event in EVENTS.values():
            group = "Multisport" if len(event.sports) > 1 else get_sport(event.sports[0]).label
            groups[group][event.key] = event.label
        super().__init__(
            label="Type of race",
            help_text="The season is built for what it demands.",
            choices={"": "None of these", **groups},
            required=False,
            widget=EventSelect,
        )


class ClimbingField(forms.IntegerField):
    """Typed in the athlete's units, and cleaned to metres."""

    def __init__(self, system: str) -> None:
        self.metres = units.metres_per_height_unit(system)
        super().__init__(
            label=f"Climbing in {'feet' if system == Units.IMPERIAL else 'metres'}",
            help_text="Optional. The total ascent.",
            min_value=0,
            max_value=int(MOST_CLIMBING_M / self.metres),
            required=False,
        )

    def prepare_value(self, value: Any) -> Any:
        return round(value / self.metres) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        typed = super().clean(value)
        return None if typed is None else round(typed * self.metres)


def usual_minutes(key: str) -> int | None:
    """It tells whether 3:45 is hours or minutes."""
    return sum(leg.minutes for leg in EVENTS[key].legs) if key in EVENTS else None
