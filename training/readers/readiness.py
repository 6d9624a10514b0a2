"""Brings a readiness of about 1 to 10 to the scale of 100 that other wearables use."""

import datetime as dt
from collections.abc import Mapping
from itertools import groupby
from typing import TypeVar

from training.readers.tables.report import Report

Key = TypeVar("Key", int, dt.date)

# HRV4Training's points pass 10 for a high HRV.
HIGHEST_OUT_OF_TEN = 12
# A bad flu can keep a score out of 100 that low for days, but not for this many.
LONGEST_TRUE_LOW = 6


def from_ten(score: float) -> float:
    return min(round(10.0 * score, 1), 100.0)


def out_of_100(scores: Mapping[Key, float]) -> dict[Key, float]:
    """For scores whose scale is not stated, by line or day. A history may span two apps."""
    found = dict(scores)
    are_most = 2 * sum(score <= HIGHEST_OUT_OF_TEN for score in scores.values()) > len(scores)
    for is_small, keys in groupby(sorted(scores), lambda key: scores[key] <= HIGHEST_OUT_OF_TEN):
        run = {key: scores[key] for key in keys}
        # Out of 100, wearables give whole numbers.
        has_fractions = any(score % 1 for score in run.values())
        if is_small and (has_fractions or are_most or len(run) > LONGEST_TRUE_LOW):
            found |= {key: from_ten(score) for key, score in run.items()}
    return found


def read_scores(scores: Mapping[int, float], report: Report) -> dict[int, float]:
    if (found := out_of_100(scores)) != scores:
        report.warn(
            f"Readiness of {HIGHEST_OUT_OF_TEN} or less was taken to be out of 10, so an 8 is "
            "stored as 80."
        )
    return found
