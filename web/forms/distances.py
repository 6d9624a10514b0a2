"""A race's distance, as athletes type it or as its name implies."""

import re
from typing import Any

from django import forms

from athletes.units import KM_PER_MILE
from training.metrics.races import HALF_MARATHON, LONGEST_KM, MARATHON, SHORTEST_KM

KM_PER = {"k": 1, "km": 1, "m": 0.001} | dict.fromkeys(
    ("mi", "mile", "miles", "miler"), KM_PER_MILE
)
NUMBER = r"[0-9]{1,5}(?:[.,][0-9]{1,4})?"
WITH_UNIT = re.compile(rf"(?<![\w.,])({NUMBER})[ -]?({'|'.join(KM_PER)})\b")
# The first that fits. An ultra or a relay is a marathon only in name.
NAMED = {
    "ultra|relay|ironman|athlon|quarter": None,
    r"(half|halb|semi|1/2)[ -]?marathon|\bhalf\b": HALF_MARATHON,
    "marathon": MARATHON,
    "parkrun": 5.0,
}


def distance_in(name: str) -> float | None:
    """In kilometres."""
    if found := WITH_UNIT.search(name.lower()):
        km = round(float(found[1].replace(",", ".")) * KM_PER[found[2]], 3)
        return km if SHORTEST_KM <= km <= LONGEST_KM else None
    return next((km for words, km in NAMED.items() if re.search(words, name.lower())), None)


class DistanceField(forms.FloatField):
    """Cleaned to kilometres."""

    widget = forms.TextInput()
    default_error_messages = {"invalid": "Write a distance such as 10, 21.1 km or 10 miles."}

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=SHORTEST_KM, max_value=LONGEST_KM, required=False, **options)

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values or not (text := str(value).strip()):
            return None
        if re.fullmatch(NUMBER, text):
            return float(text.replace(",", "."))
        if km := distance_in(text):
            return km
        raise forms.ValidationError(self.error_messages["invalid"])
