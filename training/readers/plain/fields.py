"""The columns of the plain CSVs: their names, what they may hold, and how headings map to them."""

from typing import NamedTuple

from training.metrics.workouts import MAX_MINUTES
from training.readers.tables.cells import key_of
from training.readers.tables.columns import name_and_unit
from training.readers.tables.durations import SECONDS_IN, duration
from training.readers.tables.numbers import KILOMETRES, Quantity

ACTIVITY = ("time", "sport", "name", "minutes", "load", "rpe", "distance_km", "race")
# A day's step count has a distance too, so these two alone show no activity.
DETAILS = ("distance_km", "race")
PLAN = ("time", "workout", "name", "minutes", "sport", "distance_km", "notes", "steps")
FLAGS = ("sick", "injured", "new_device", "period_start")
MEASURES = (
    "hrv",
    "hrv_sdnn",
    "resting_hr",
    "sleep_hours",
    "readiness",
    "soreness",
    "fatigue",
    "temperature",
)
WELLNESS = (*MEASURES, *FLAGS)
# These change all day, so they come only from a connected service, and no sheet has them.
DAYTIME = ("day_stress", "stressed_minutes", "body_battery", "nap_minutes")
# The export writes it, so that a vendor's terms still bind its values after a round trip.
SOURCE = "soigneur_source"


def _units(keys: str) -> dict[str, float]:
    return dict.fromkeys(keys.split(), 1)


# Units are keys, so the scale "1-5" is "15" and the "/5" of "3/5" is "5".
QUANTITIES = {
    # An ultra can last for days. A planned workout cannot.
    "minutes": duration("minutes", 0, 3 * MAX_MINUTES),
    "load": Quantity(0, 3000, units=_units("tss au points pts score")),
    "distance_km": Quantity(0, 2000, "km", KILOMETRES),
    "rpe": Quantity(1, 10, units=_units("110 010 1to10 10 cr10 score")),
    "hrv": Quantity(0.1, 250, "ms", _units("ms msec milliseconds rmssd rmssdms")),
    "hrv_sdnn": Quantity(0.1, 250, "ms", _units("ms msec milliseconds")),
    "resting_hr": Quantity(20, 150, "bpm", _units("bpm min 1min beatsmin")),
    "sleep_hours": duration("hours", 0, 24),
    "readiness": Quantity(
        0,
        100,
        units=_units("% percent pct 0100 1100 0to100 100 score")
        | dict.fromkeys(("110", "010", "1to10", "0to10", "10"), 10),
    ),
    "day_stress": Quantity(0, 100),
    "stressed_minutes": Quantity(0, 24 * 60),
    "body_battery": Quantity(0, 100),
    "nap_minutes": Quantity(0, 12 * 60),
    "soreness": Quantity(1, 5, units=_units("15 1to5 5 score")),
    "fatigue": Quantity(1, 5, units=_units("15 1to5 5 score")),
    "temperature": Quantity(
        -5,
        5,
        "°C",
        _units("c oc degc celsius ° deviation") | {"f": 5 / 9},
        advice="give the deviation from your normal, such as 0.4, not the body temperature",
    ),
}

# These do not say what they count, so reading them without a unit earns a warning.
UNITLESS_ALIASES = {"duration": "minutes", "sleep": "sleep_hours", "sleepduration": "sleep_hours"}
NAMES_BY_KEY = {
    **{key_of(name): name for name in ("date", *ACTIVITY, "workout", *WELLNESS, SOURCE)},
    **UNITLESS_ALIASES,
    "starttime": "time",
    "title": "name",
    "mins": "minutes",
    "tss": "load",
    "trainingload": "load",
    "rmssd": "hrv",
    "hrvrmssd": "hrv",
    "sdnn": "hrv_sdnn",
    "rhr": "resting_hr",
    "restingheartrate": "resting_hr",
    "temperaturedeviation": "temperature",
}


class Heading(NamedTuple):
    name: str
    unit: str


# Only beside a workout: elsewhere, steps are counted and a distance may be anything.
IN_A_PLAN = {
    **dict.fromkeys(("notes", "note", "comments", "description", "details"), Heading("notes", "")),
    **dict.fromkeys(("miles", "mi", "mileage"), Heading("distance_km", "mi")),
    "km": Heading("distance_km", "km"),
    "distance": Heading("distance_km", "unsaid"),
    **dict.fromkeys(("hours", "timeh", "timehrs", "timehours"), Heading("minutes", "h")),
    **dict.fromkeys(("min", "timemin", "timemins", "timeminutes"), Heading("minutes", "")),
    "steps": Heading("steps", ""),
}


def recognise(text: str) -> Heading | None:
    """The column that a heading stands for. "Fatigue (1-10)" is not our fatigue."""
    if name := NAMES_BY_KEY.get(key_of(text)):
        return Heading(name, "")
    key, unit = name_and_unit(text)
    # Without its unit, a distance may as well be in miles.
    name = "distance_km" if key == "distance" and unit else NAMES_BY_KEY.get(key)
    if name and (takes_unit(name, unit) or _is_a_remark(name, text, unit)):
        return Heading(name, unit)
    return None


def takes_unit(name: str, unit: str) -> bool:
    return not unit or (name in QUANTITIES and unit in QUANTITIES[name].units)


def _is_a_remark(name: str, text: str, unit: str) -> bool:
    """Brackets are harmless in "Sick (y/n)", but "Time (min)" is not a time of day."""
    is_duration = name == "time" and unit in SECONDS_IN and not unit.startswith(("hh", "hm"))
    return name not in QUANTITIES and not is_duration and ("(" in text or "[" in text)
