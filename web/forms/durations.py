"""Durations, as athletes type them: 3:45, 3h45, 3.45 or 90."""

import re
from typing import Any

from django import forms

from training.metrics.workouts import MAX_MINUTES

NUMBER = r"([0-9]{1,4})(?:[.,]([0-9]{1,6}))?"
HOURS, MINUTES, SECONDS = (
    r"h(?:ours?|rs?)?",
    r"(?:m(?:inutes?|ins?)?|')",
    r'(?:s(?:econds?|ecs?)?|")',
)
BARE = re.compile(NUMBER)
IN_ONE_UNIT = re.compile(rf"{NUMBER}(?:({HOURS})|{MINUTES})")
TWO_PARTS = re.compile(rf"([0-9]{{1,4}}):([0-5][0-9])(?:({HOURS})|({MINUTES}))?")
THREE_PARTS = re.compile(
    rf"([0-9]{{1,2}})[:.]([0-5]?[0-9])[:.]([0-5][0-9])(?:[.,][0-9]+)?(?:{HOURS})?"
)
SPELT_OUT = (
    re.compile(
        rf"([0-9]{{1,2}}){HOURS}([0-5]?[0-9])(?:(?:{MINUTES}|:)(?:([0-5]?[0-9]){SECONDS}?)?)?"
    ),
    re.compile(rf"()([0-9]{{1,4}})(?:{MINUTES}|:(?=.*[.,]))([0-5]?[0-9])(?:[.,][0-9]+)?{SECONDS}?"),
)
# Few events or sessions are shorter, so 3:45 is hours unless something says otherwise.
FEWEST_MINUTES = 6
# Hours and minutes lie 60 times apart, so a very rough expectation tells them apart.
ROUGHLY = 4
MINUTES_PER = {"k": 3, "km": 3, "m": 0.003, "mi": 5, "mile": 5, "miles": 5, "miler": 5}
DISTANCE = re.compile(rf"\b([0-9]+(?:\.[0-9]+)?)[ -]?({'|'.join(MINUTES_PER)})\b")
USUAL_MINUTES = {
    "parkrun": 25,
    "ultra|ironman": 600,
    "marathon|fondo|sportive|century|gravel": 240,
    r"\bmile\b": 6,
}


def readings(text: str) -> list[float]:
    """In minutes, each thing that the text could mean."""
    text = "".join(text.lower().replace("’", "'").replace("”", '"').split())
    if parts := THREE_PARTS.fullmatch(text):
        return [_minutes(*parts.groups())]
    if parts := TWO_PARTS.fullmatch(text):
        units = [60] if parts[3] else [1] if parts[4] else [60, 1]
        return [_minutes("", parts[1], parts[2]) * unit for unit in units]
    if parts := IN_ONE_UNIT.fullmatch(text):
        return [_of_known_unit(parts[1], parts[2]) * (60 if parts[3] else 1)]
    if parts := BARE.fullmatch(text):
        return [each * unit for unit in (60, 1) for each in _of_any_unit(parts[1], parts[2])]
    spelt = (pattern.fullmatch(text) for pattern in SPELT_OUT)
    return [_minutes(*parts.groups("")) for parts in spelt if parts]


def expected_from(name: str) -> float | None:
    """Very roughly, the minutes that an event of this name takes."""
    if distance := DISTANCE.search(name.lower()):
        return float(distance[1]) * MINUTES_PER[distance[2]]
    return next((m for words, m in USUAL_MINUTES.items() if re.search(words, name.lower())), None)


def in_words(minutes: float) -> str:
    whole, seconds = divmod(round(minutes * 60), 60)
    parts = zip((*divmod(whole, 60), seconds), ("h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 min"


class DurationField(forms.FloatField):
    """Cleaned to minutes. Set `expected` to rough lengths, the most telling first."""

    widget = forms.TextInput()
    default_error_messages = {"invalid": "Write minutes, such as 95, or a time, such as 1:35:00."}
    longest_likely = MAX_MINUTES
    expected: tuple[float | None, ...] = ()

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values or not (text := str(value).strip()):
            return None
        if not (possible := readings(text)):
            raise forms.ValidationError(self.error_messages["invalid"])
        likely = self.likely(text, possible)
        if len(words := list(dict.fromkeys(map(in_words, likely)))) > 1:
            raise forms.ValidationError(f"Is that {' or '.join(words)}? Write it in that way.")
        return likely[0]

    def likely(self, text: str, possible: list[float]) -> list[float]:
        for guess in filter(None, self.expected):
            if near := [each for each in possible if guess / ROUGHLY <= each <= guess * ROUGHLY]:
                return near
        if text.isdecimal() and int(text) >= 2 * FEWEST_MINUTES:
            return possible[-1:]
        return [m for m in possible if FEWEST_MINUTES <= m <= self.longest_likely] or possible[-1:]


class EventTimeField(DurationField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(
            label=label, help_text=help_text, min_value=1, max_value=MAX_MINUTES, required=False
        )

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, float):
            return value
        minutes, seconds = divmod(round(value * 60), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class MinutesField(DurationField):
    """The length of a session. Its label says minutes, so that is what a whole number is."""

    widget = forms.TextInput({"inputmode": "decimal"})
    longest_likely = 12 * 60

    def likely(self, text: str, possible: list[float]) -> list[float]:
        return possible[-1:] if text.isdecimal() else super().likely(text, possible)

    def to_python(self, value: Any) -> int | None:
        minutes = super().to_python(value)
        return None if minutes is None else round(minutes)


class HoursField(MinutesField):
    """A day's free time. Its label says hours, so that is what a number up to 24 is."""

    default_error_messages = {
        "invalid": "Write hours, such as 1.5 or 1:30.",
        "max_value": "The hours must be less than or equal to 24.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_MINUTES, required=False, **options)

    def likely(self, text: str, possible: list[float]) -> list[float]:
        if parts := BARE.fullmatch(text):
            number = _of_known_unit(parts[1], parts[2])
            return [number if number >= 30 else number * 60]
        return possible[:1]

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)


def _minutes(hours: str, minutes: str, seconds: str) -> float:
    return int(hours or 0) * 60 + int(minutes) + int(seconds or 0) / 60


def _of_known_unit(whole: str, fraction: str | None) -> float:
    """1.25 hours is an hour and a quarter, but nobody means 78 minutes by 1.30."""
    if fraction in ("05", "10", "15", "20", "30", "35", "40", "45", "55"):
        return _minutes("", whole, fraction)
    return float(f"{whole}.{fraction or 0}")


def _of_any_unit(whole: str, fraction: str | None) -> list[float]:
    """Results are written 3.45 in much of the world. 3.3 may be that too, less its zero."""
    decimal = float(f"{whole}.{fraction or 0}")
    if fraction and len(fraction) == 2 and int(fraction) < 60:
        return [_minutes("", whole, fraction)]
    if fraction in ("1", "2", "3", "4"):
        return [decimal, _minutes("", whole, f"{fraction}0")]
    return [decimal]
