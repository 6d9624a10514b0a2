"""The RR trace, with rMSSD and DFA α1. Worked out on viewing, to keep imports quick."""

from typing import Any

import numpy as np

from training.metrics import rr, traces
from training.metrics.streams import Streams
from web.formats import points


def panel(streams: Streams) -> dict[str, Any] | None:
    if streams.rr is None:
        return None
    beats = rr.cleaned(streams.rr)
    if (rmssd := rr.rmssd(beats)) is None:
        return None
    windows = rr.windows(streams.rr)
    alphas = windows.alpha1[~np.isnan(windows.alpha1)]
    # Single beats are picked, because averaging would smooth away the variability on show.
    shown = slice(None, None, traces.step_for(len(beats)))
    times = rr.beat_times(streams.rr)[shown]
    series = {"rr": points(beats[shown])}
    if len(alphas):
        series["rmssd"] = points(_at(times, windows, windows.rmssd), 1)
        series["alpha1"] = points(_at(times, windows, windows.alpha1), 2)
    return {
        "beats": len(beats),
        "dropped_percent": 100 * float(np.isnan(beats).mean()),
        "rmssd": rmssd,
        "alpha1": float(np.median(alphas)) if len(alphas) else None,
        "summaries": {
            "rr": _range(beats, "{:.0f}", " ms"),
            "rmssd": _range(windows.rmssd, "{:.1f}", " ms"),
            "alpha1": _range(alphas, "{:.2f}"),
        },
        "data": {"time": points(times, 1), "pauses": [], "series": series},
    }


def _at(times: rr.Floats, windows: rr.Windows, values: rr.Floats) -> rr.Floats:
    """For each time, the value of the last window to have ended."""
    return np.concatenate(([np.nan], values))[windows.end_s.searchsorted(times, "right")]


def _range(values: rr.Floats, number: str, unit: str = "") -> str:
    if np.isnan(values).all():
        return ""
    return f"From {number.format(np.nanmin(values))} to {number.format(np.nanmax(values))}{unit}"
