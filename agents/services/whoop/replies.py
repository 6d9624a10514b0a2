"""The parts of WHOOP's replies that are read. Skin temperature is not a deviation, so is not."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from pydantic import AwareDatetime, BeforeValidator

Offset = Annotated[
    dt.timedelta, BeforeValidator(lambda text: dt.datetime.strptime(str(text), "%z").utcoffset())
]


@dataclass(frozen=True)
class Stages:
    total_light_sleep_time_milli: float
    total_slow_wave_sleep_time_milli: float
    total_rem_sleep_time_milli: float

    @property
    def hours_asleep(self) -> float:
        light, deep = self.total_light_sleep_time_milli, self.total_slow_wave_sleep_time_milli
        return round((light + deep + self.total_rem_sleep_time_milli) / 3_600_000, 2)


@dataclass(frozen=True)
class SleepScore:
    stage_summary: Stages


@dataclass(frozen=True)
class Sleep:
    id: str
    start: AwareDatetime
    end: AwareDatetime
    timezone_offset: Offset
    nap: bool
    score_state: str
    score: SleepScore | None = None

    @property
    def day(self) -> dt.date:
        """Of waking, where the athlete was."""
        return (self.end.astimezone(dt.UTC) + self.timezone_offset).date()


@dataclass(frozen=True)
class Cycle:
    id: int
    start: AwareDatetime
    timezone_offset: Offset

    @property
    def day(self) -> dt.date:
        """A cycle starts on falling asleep, before or after midnight."""
        local = self.start.astimezone(dt.UTC) + self.timezone_offset
        return (local + dt.timedelta(hours=12)).date()


@dataclass(frozen=True)
class RecoveryScore:
    user_calibrating: bool = False
    recovery_score: float | None = None
    hrv_rmssd_milli: float | None = None
    resting_heart_rate: float | None = None


@dataclass(frozen=True)
class Recovery:
    cycle_id: int
    sleep_id: str
    score_state: str
    score: RecoveryScore | None = None
