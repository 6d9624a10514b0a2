"""From an activity's summary, stored or just read from a file, to its load."""

from dataclasses import replace
from typing import TYPE_CHECKING

from training.metrics.cleaning.clean import Recorded
from training.metrics.evidence import Averages
from training.metrics.load import Score, score
from training.metrics.prescribed import Prescribed
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.readers.records import ActivityRecord
from training.sports import get_sport

if TYPE_CHECKING:
    from training.models import ActivitySummary, Recording


def as_recorded(summary: "Recording | ActivityRecord", streams: Streams | None) -> Recorded:
    if streams and summary.is_virtual and get_sport(summary.sport).effort == "pace":
        # A game's hills do not tilt the treadmill.
        streams = replace(streams, altitude=None)
    lengths = (summary.moving_s, summary.elapsed_s, summary.distance_m)
    listed_power = summary.reported_normalized_power or summary.average_power
    return Recorded(summary.sport, streams, *lengths, listed_power)


def score_of(
    summary: "ActivitySummary | ActivityRecord",
    counts: Recorded,
    thresholds: Thresholds,
    prescribed: Prescribed | None = None,
) -> Score:
    if counts.moving_s == 0 and not counts.is_whole:
        return Score(0.0, "estimated", "None of it counts as training.")
    listed = Averages(summary.average_power, summary.reported_normalized_power, summary.average_hr)
    return score(
        sport=summary.sport,
        thresholds=thresholds,
        streams=counts.streams,
        moving_s=counts.moving_s,
        distance_m=counts.distance_m,
        rpe=summary.rpe,
        # A device's or a list's own figures include whatever is left out here.
        reported_load=summary.reported_load if counts.is_nearly_whole else None,
        averages=listed if counts.is_nearly_whole else None,
        prescribed=prescribed,
    )
