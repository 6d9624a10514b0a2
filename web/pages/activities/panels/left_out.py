"""The parts of an activity that do not count, and the controls that trim it."""

from typing import Any

from training.metrics.cleaning.reasons import REASONS, TRIMMED, LeftOut, duration
from training.models import Activity
from web.formats import clock

MOST_NAMED = 3


def panel(activity: Activity) -> list[dict[str, Any]]:
    return [
        {
            **part,
            **REASONS[part["reason"]]._asdict(),
            "length": duration(part["seconds"]),
            "when": _when(part),
            "is_trim": part["reason"] == TRIMMED,
        }
        for part in activity.left_out
    ]


def shading(activity: Activity) -> list[list[int]]:
    """What the chart greys out. The trim is drawn from its controls, which can move."""
    found = [p for p in activity.left_out if not p["counted"] and p["reason"] != TRIMMED]
    return [stretch for part in found for stretch in part["stretches"]]


def trim(activity: Activity, seconds: int) -> dict[str, int]:
    cuts = [s for part in activity.left_out if part["reason"] == TRIMMED for s in part["stretches"]]
    return {
        "first": next((end for start, end in cuts if start == 0), 0),
        "last": next((start for start, end in cuts if end == seconds), seconds),
        "seconds": seconds,
    }


def _when(part: LeftOut) -> str:
    named = [f"{clock(start)}–{clock(end)}" for start, end in part["stretches"][:MOST_NAMED]]
    return ", ".join(named) + (" and more" if len(part["stretches"]) > MOST_NAMED else "")
