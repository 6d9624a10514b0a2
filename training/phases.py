"""The phases of a season. Pure, so the rules may use it."""

from typing import Literal

Phase = Literal["base", "build", "peak", "taper", "race_week", "recovery"]
PHASE_NAMES: dict[str, str] = {
    "base": "Base",
    "build": "Build",
    "peak": "Peak",
    "taper": "Taper",
    "race_week": "Race Week",
    "recovery": "Recovery",
}
