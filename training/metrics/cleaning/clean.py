"""What counts of a recording. What was recorded is never changed, so all this can be undone."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from training.metrics.cleaning import movement, sensors
from training.metrics.cleaning.readings import Mask, Readings, stretches
from training.metrics.cleaning.reasons import TRIMMED, LeftOut
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds
from training.sports import Sport, get_sport

SHORTEST_TRIM_S = 60
# More than a chart could show.
MOST_STRETCHES = 50


@dataclass(frozen=True)
class Recorded:
    sport: str
    streams: Streams | None = None
    moving_s: int | None = None
    elapsed_s: int | None = None
    distance_m: float | None = None
    # A list's normalised or average power.
    listed_power: float | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    # Where cleaning has rebuilt the streams: the recording's own time for each of their seconds.
    clock: Seconds | None = field(default=None, compare=False)

    @property
    def is_whole(self) -> bool:
        return all(part["counted"] for part in self.left_out)

    @property
    def is_nearly_whole(self) -> bool:
        """Nothing is left out but a spike or two."""
        return sum(part["seconds"] for part in self.left_out if not part["counted"]) <= 10


def clean(
    recorded: Recorded, *, trim: tuple[float, float] | None = None, counted: Collection[str] = ()
) -> Recorded:
    """`trim` is what to keep, on the samples' clock. `counted` are the reasons to overrule."""
    sport = get_sport(recorded.sport)
    if sport.motorised:
        seconds = recorded.moving_s or 0
        recorded = _amended(recorded, "motorised", seconds, counted, moving_s=0, streams=None)
    if recorded.streams is None or not len(recorded.streams.time):
        return _clean_summary(recorded, counted)
    cleaner = _Cleaner(Readings.of(recorded.streams), counted)
    if trim:
        outside = (cleaner.kept.clock < trim[0]) | (cleaner.kept.clock >= trim[1])
        # It may have been made on another recording, whose clock was wrong.
        cleaner.cut(TRIMMED, outside & (np.count_nonzero(~outside) >= SHORTEST_TRIM_S))
    _cut_what_is_not_training(cleaner, recorded)
    _blank_what_is_wrong(cleaner, sport)
    return _without_unrecorded_stop(cleaner.applied_to(recorded), cleaner.whole, recorded, counted)


class _Cleaner:
    """Takes out one fault after another, each judged on what the earlier ones have left."""

    def __init__(self, whole: Readings, counted: Collection[str]) -> None:
        self.whole, self.kept, self.counted = whole, whole, counted
        self.is_kept = np.ones(len(whole), np.bool_)
        # What the athlete has counted after all, which no later rule may take out again.
        self.is_vouched_for = ~self.is_kept
        self.left_out: list[LeftOut] = []

    def cut(self, reason: str, suspect: Mask) -> None:
        if (seconds := self._note(reason, suspect)).any():
            self.kept = self.kept[~seconds]
            self.is_kept[self.is_kept] = ~seconds

    def blank(self, reason: str, sensor: str, suspect: Mask) -> None:
        if (seconds := self._note(reason, suspect)).any():
            self.kept = _blanked(self.kept, sensor, seconds)

    def _note(self, reason: str, suspect: Mask) -> Mask:
        """Returns the seconds to take out."""
        seconds = suspect & ~self.is_vouched_for[self.is_kept]
        if not seconds.any():
            return seconds
        in_whole = self.is_kept.copy()
        in_whole[self.is_kept] = seconds
        spans = [[s.start, s.stop] for s in stretches(in_whole)[:MOST_STRETCHES]]
        counted = reason in self.counted
        self.left_out.append(
            LeftOut(reason=reason, seconds=int(seconds.sum()), stretches=spans, counted=counted)
        )
        self.is_vouched_for |= in_whole & counted
        return seconds & (not counted)

    def applied_to(self, recorded: Recorded) -> Recorded:
        found = replace(recorded, left_out=[*recorded.left_out, *self.left_out])
        if self.kept is self.whole:
            return found
        if not len(self.kept):
            return replace(found, streams=None, moving_s=0, distance_m=None)
        assert recorded.streams
        found = replace(
            found, streams=self.kept.as_streams(recorded.streams.rr), clock=self.kept.clock
        )
        if not self.is_kept[-1]:
            found = replace(found, elapsed_s=int(self.kept.clock[-1]) + 1)
        metres = recorded.distance_m and round(recorded.distance_m * self._share_of_distance(), 2)
        return replace(found, moving_s=self._moving_s(recorded), distance_m=metres)

    def _moving_s(self, recorded: Recorded) -> int | None:
        if self.is_kept.all():
            return recorded.moving_s
        # A file's moving time may have left the standing out already.
        lost = np.count_nonzero(~self.is_kept & (self.whole.speed > 0.5))
        rest = (recorded.moving_s or 0) - int(lost)
        return rest if len(self.kept) / 2 < rest < len(self.kept) else len(self.kept)

    def _share_of_distance(self) -> float:
        if not (whole := np.nansum(self.whole.speed)) > 0:
            trimmed = sum(part["seconds"] for part in self.left_out if part["reason"] == TRIMMED)
            return 1 - trimmed / len(self.whole)
        # The seconds whose speed was wrong went like the others, if enough others are left.
        read = np.count_nonzero(~np.isnan(self.whole.speed[self.is_kept]))
        believed = self.kept.speed[~np.isnan(self.kept.speed)]
        return float(believed.mean() * read / whole) if len(believed) > read / 4 else 0.0


def _cut_what_is_not_training(cleaner: _Cleaner, recorded: Recorded) -> None:
    sport = get_sport(recorded.sport)

    # A strap that is taken off can repeat its last reading for hours.
    def seen() -> Readings:
        return _blanked(cleaner.kept, "heart_rate", sensors.faulty_pulse(cleaner.kept))

    trust_speed = _speed_adds_up(cleaner.whole, recorded)
    cleaner.cut("standing_still", movement.standing_still(sport, seen(), trust_speed=trust_speed))
    cleaner.cut("vehicle", movement.in_a_vehicle(sport, seen()))
    if sport.on in ("foot", "wheels", "skis"):
        cleaner.cut("lift", movement.on_a_lift(cleaner.kept))


def _blank_what_is_wrong(cleaner: _Cleaner, sport: Sport) -> None:
    cleaner.blank("faulty_pulse", "heart_rate", sensors.faulty_pulse(cleaner.kept))
    if sport.effort == "pace":
        cleaner.blank("impossible_speed", "speed", movement.too_fast_to_run(cleaner.kept))
    if sport.effort == "power" and (cleaner.kept.power > 0).any():
        cleaner.blank("stuck_power", "power", sensors.stuck_power(cleaner.kept))
        cleaner.blank("impossible_power", "power", sensors.impossible_power(cleaner.kept))
        cleaner.blank("dead_meter", "power", sensors.dead_meter(cleaner.kept))


def _blanked(ride: Readings, sensor: str, seconds: Mask) -> Readings:
    if not seconds.any():
        return ride
    return replace(ride, **{sensor: np.where(seconds, np.nan, getattr(ride, sensor))})


def _speed_adds_up(whole: Readings, recorded: Recorded) -> bool:
    """If the distance grew while the speed read nothing, the athlete was moving."""
    return bool(np.nansum(whole.speed) >= 0.8 * (recorded.distance_m or 0))


def _without_unrecorded_stop(
    cleaned: Recorded, whole: Readings, recorded: Recorded, counted: Collection[str]
) -> Recorded:
    """Some devices write nothing while they lie still, though their timer runs on."""
    unrecorded = (cleaned.moving_s or 0) - len(whole)
    if unrecorded < movement.SILENCE_S or not get_sport(recorded.sport).slowest:
        return cleaned
    if not (recorded.distance_m and _speed_adds_up(whole, recorded)):
        return cleaned
    elapsed_s = int(whole.clock[-1]) + 1
    changes = {"moving_s": len(whole), "elapsed_s": elapsed_s}
    return _amended(cleaned, "standing_still", unrecorded, counted, **changes)


def _clean_summary(recorded: Recorded, counted: Collection[str]) -> Recorded:
    seconds, metres = recorded.moving_s or 0, recorded.distance_m or 0
    if (left_running := get_sport(recorded.sport).left_running) and metres >= 1000:
        least_s, most_speed, usual_speed = left_running
        if seconds >= least_s and metres < most_speed * seconds:
            likely = round(metres / usual_speed)
            changes = {"moving_s": likely, "elapsed_s": likely}
            return _amended(recorded, "standing_still", seconds - likely, counted, **changes)
    # Normalised power can lie well above what was held, which the margin allows for.
    if seconds and (recorded.listed_power or 0) > 1.1 * sensors.most_power(seconds):
        return _amended(recorded, "impossible_power", seconds, counted)
    return recorded


def _amended(
    recorded: Recorded, reason: str, seconds: int, counted: Collection[str], **changes: Any
) -> Recorded:
    part = LeftOut(reason=reason, seconds=seconds, stretches=[], counted=reason in counted)
    return replace(
        recorded, left_out=[*recorded.left_out, part], **({} if part["counted"] else changes)
    )
