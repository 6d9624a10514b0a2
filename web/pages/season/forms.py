"""What Soigneur needs to write a plan: the athlete's week, and what they like."""

import calendar
import operator
from collections.abc import Sequence
from typing import Any

from django import forms

from agents.planning.goals import MAIN_GOAL
from agents.routines.rules.wishes import NEEDS, PLACES
from athletes.models import Athlete, Units
from athletes.ownership import values_of
from training import plan
from training.events import EVENTS
from training.library import EQUIPMENT, TEMPLATES
from training.metrics.workouts import KINDS
from training.models import PlanSettings
from training.sports import PLANNED, SPORTS, SWIMMING
from web.forms.distances import DistanceField
from web.forms.durations import EventTimeField, HoursField, expected_from
from web.forms.events import ClimbingField, EventField, usual_minutes
from web.forms.rendering import Chips, ClockField, DayField

WEEKDAYS = list(calendar.day_name)
# A first guess at how a week's hours are spread, for the athlete to correct.
USUAL_SHARES = (0, 0.15, 0.15, 0.15, 0, 0.33, 0.22)
USUAL_HOURS, FEWEST_HOURS = 6, 3
KG_PER_POUND, WEIGHTS_KG = 0.45359237, (30, 200)

MODELS = {
    "pyramidal": "Mostly easy, some tempo and threshold, a little above. It suits most people.",
    "polarised": "Easy days are very easy and hard days very hard, with little in between.",
    "block": "One week packed with hard days, then lighter ones. For seasoned athletes.",
}
RECOVERY = {sport.key: sport.recovery for sport in SPORTS if sport.recovery} | {"rest": "A day off"}
OPTIONAL_KINDS = [k for k in KINDS.values() if k.hard and k.key not in ("race", "test")]


def _ticks(label: str, choices: Any, help_text: str = "") -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "ticks"})
    return forms.MultipleChoiceField(
        label=label, choices=choices, help_text=help_text, required=False, widget=widget
    )


class WeekForm(forms.Form):
    """The free hours of each weekday. The first figure is the whole day's, unless it has two."""

    pool_days = forms.TypedMultipleChoiceField(
        choices=list(enumerate(WEEKDAYS)),
        coerce=int,
        help_text="With none ticked, you can swim on any day.",
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )

    def __init__(self, data: Any, athlete: Athlete) -> None:
        self.settings = settings = plan.settings_of(athlete)
        super().__init__(data, initial={"pool_days": settings.pool_days})
        days = settings.weekly_minutes or _guess(athlete)
        for n, evening in enumerate(settings.evening_minutes or [0] * 7):
            self._add(f"hours_{n}", "Hours", HoursField(initial=_as_typed(days[n] - evening)))
            later = HoursField(initial=_as_typed(evening) if evening else None)
            self._add(f"evening_{n}", "Evening hours", later)

    def _add(self, name: str, what: str, field: forms.Field) -> None:
        field.label = WEEKDAYS[int(name[-1])]
        field.widget.attrs["aria-label"] = f"{what} on {field.label}"
        self.fields[name] = field

    def mornings(self) -> list[list[forms.BoundField]]:
        return self._rows("hours", "time")

    def evenings(self) -> list[list[forms.BoundField]]:
        return self._rows("evening", "evening_time")

    def _rows(self, *columns: str) -> list[list[forms.BoundField]]:
        names = ([f"{column}_{n}" for column in columns] for n in range(7))
        return [[self[name] for name in row if name in self.fields] for row in names]

    def has_evenings(self) -> bool:
        return any(field.value() for row in self.evenings() for field in row)

    def _column(self, name: str) -> list[Any]:
        return [self.cleaned_data.get(f"{name}_{n}") for n in range(7)]

    def settings_values(self) -> dict[str, Any]:
        evenings = self._column("evening")
        days = [*map(operator.add, self._column("hours"), evenings)]
        pool_days = sorted(set(self.cleaned_data.get("pool_days", self.settings.pool_days)))
        return {"weekly_minutes": days, "evening_minutes": evenings, "pool_days": pool_days}


class HoursForm(WeekForm):
    def __init__(self, data: Any, athlete: Athlete) -> None:
        super().__init__(data, athlete)
        if SWIMMING not in plan.preferences_of(athlete).sports:
            del self.fields["pool_days"]
        for n, time in enumerate(self.settings.weekly_times or [None] * 7):
            self._add(f"time_{n}", "Start", ClockField(required=False, initial=time))
        for n, time in enumerate(self.settings.evening_times or [None] * 7):
            self._add(
                f"evening_time_{n}", "Evening start", ClockField(required=False, initial=time)
            )

    def settings_values(self) -> dict[str, Any]:
        values = super().settings_values()
        for setting, column in (("weekly_times", "time"), ("evening_times", "evening_time")):
            texts = [None if time is None else f"{time:%H:%M}" for time in self._column(column)]
            values[setting] = texts if any(texts) else []
        return values


class StartForm(WeekForm):
    main_sport = forms.ChoiceField(choices=PLANNED, widget=Chips)
    event = EventField()
    name = forms.CharField(label="Event’s name", max_length=200, required=False)
    date = DayField(required=False)
    minutes = EventTimeField("Finishing time", "Optional, such as 3:45 or 0:19:30 (h:mm:ss).")
    distance_km = DistanceField(label="Distance in km", help_text="Optional: 160, or 100 miles.")

    def __init__(self, data: Any, athlete: Athlete) -> None:
        super().__init__(data, athlete)
        self.initial["main_sport"] = plan.preferences_of(athlete).sports[0]
        self.fields["climbing_m"] = ClimbingField(athlete.units)
        self.chosen_event = EVENTS.get(self.data.get("event", ""))
        field: Any = self.fields["minutes"]
        named = expected_from(self.data.get("name", ""))
        field.expected = (usual_minutes(self.data.get("event", "")), named)

    def clean(self) -> None:
        data, event = self.cleaned_data, self.chosen_event
        # The page hides these, so nobody could see or mend an error in one.
        hidden = ["distance_km", "climbing_m"] if not event else ["distance_km"] * event.standard
        for name in hidden:
            self.errors.pop(name, None)
            data[name] = None
        if any(map(data.get, ("name", "minutes", "event"))) and "date" in data and not data["date"]:
            self.add_error("date", "Give the event’s date, or leave the event out.")

    def sports(self) -> list[str]:
        first = self.chosen_event.sports if self.chosen_event else [self.data.get("main_sport", "")]
        return list(dict.fromkeys([*first, *self.settings.sports]))

    def settings_values(self) -> dict[str, Any]:
        return super().settings_values() | {"sports": self.sports()}

    def goal_values(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        if not data["date"]:
            return None
        name = data["name"] or (self.chosen_event.label if self.chosen_event else MAIN_GOAL)
        given = ("date", "minutes", "event", "distance_km", "climbing_m")
        return {"name": name} | {field: data[field] for field in given}


class PreferencesForm(forms.Form):
    model = forms.ChoiceField(
        label="Training model",
        choices=[(key, f"{label}. {MODELS[key]}") for key, label in PlanSettings.Model.choices],
        widget=forms.RadioSelect,
    )
    main_sport = forms.ChoiceField(choices=PLANNED, widget=Chips)
    sports = _ticks("Also plan", PLANNED)
    equipment = _ticks("Equipment", list(EQUIPMENT.items()), "For strength and mobility.")
    recovery = _ticks("For recovery, I prefer", RECOVERY, "With none ticked, Soigneur chooses.")
    disliked_kinds = _ticks("Kinds to avoid", [(kind.key, kind.label) for kind in OPTIONAL_KINDS])
    disliked_workouts = _ticks("Workouts to avoid", [], "Untick one to allow it again.")
    routine_place = forms.ChoiceField(
        label="Where you do them",
        choices=[(key, place.label) for key, place in PLACES.items()],
        required=False,
        widget=Chips,
    )
    access_needs = _ticks("Mobility must allow for", [(k, need.label) for k, need in NEEDS.items()])

    def __init__(self, data: Any, athlete: Athlete) -> None:
        self.settings = settings = plan.settings_of(athlete)
        main, *others = plan.preferences_of(athlete).sports
        as_stored = ("model", "equipment", "recovery", "routine_place", "access_needs")
        initial = values_of(settings, as_stored) | {"main_sport": main, "sports": others}
        avoided = [key for key in settings.disliked if key in TEMPLATES]
        initial["disliked_workouts"] = avoided
        initial["disliked_kinds"] = [key for key in settings.disliked if key in KINDS]
        super().__init__(data, initial=initial)
        # A workout joins this list from its own page, where the athlete can see what it is.
        field: Any = self.fields["disliked_workouts"]
        field.choices = [(key, TEMPLATES[key].name) for key in avoided]
        self.kg_per_unit = per = KG_PER_POUND if athlete.units == Units.IMPERIAL else 1
        self.fields["weight"] = forms.FloatField(
            label=f"Your weight in {'kg' if per == 1 else 'pounds'}",
            help_text="Optional, and stored encrypted. It is used only to time a race on a bike.",
            min_value=round(WEIGHTS_KG[0] / per),
            max_value=round(WEIGHTS_KG[1] / per),
            required=False,
            initial=settings.weight_kg and round(settings.weight_kg / per, 1),
        )

    def settings_values(self) -> dict[str, Any]:
        data, stored = self.cleaned_data, self.settings
        disliked = [*data["disliked_kinds"], *data["disliked_workouts"]]
        return {
            "model": data["model"],
            "weight_kg": data["weight"] and round(data["weight"] * self.kg_per_unit, 2),
            "sports": _main_first(data["main_sport"], _as_stored(data["sports"], stored.sports)),
            "equipment": _as_stored(data["equipment"], stored.equipment),
            "recovery": _as_stored(data["recovery"], stored.recovery),
            "disliked": _as_stored(disliked, stored.disliked),
            "routine_place": data["routine_place"] or stored.routine_place,
            "access_needs": _as_stored(data["access_needs"], stored.access_needs or ()) or None,
        }


def _guess(athlete: Athlete) -> list[int]:
    weekly = max(athlete.weekly_hours or USUAL_HOURS, FEWEST_HOURS)
    return [15 * round(4 * weekly * share) for share in USUAL_SHARES]


def _as_typed(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours}:{rest:02}" if rest else str(hours)


def _main_first(main: str, sports: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([main, *sports]))


def _as_stored(ticked: Sequence[str], stored: Sequence[str]) -> list[str]:
    """In the order that they already have, since a new order would count as a change."""
    return list(dict.fromkeys([*(each for each in stored if each in ticked), *ticked]))
