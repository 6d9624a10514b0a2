"""The parts of Oura's replies that are read. Contributors are scores, and so are left out."""

import datetime as dt
from dataclasses import dataclass


@dataclass(frozen=True)
class Readiness:
    day: dt.date
    score: float | None = None
    temperature_deviation: float | None = None


@dataclass(frozen=True)
class Sleep:
    day: dt.date
    type: str | None = None
    total_sleep_duration: float | None = None
    average_hrv: float | None = None
    lowest_heart_rate: float | None = None


@dataclass(frozen=True)
class Stress:
    day: dt.date
    # In seconds.
    stress_high: float | None = None


@dataclass(frozen=True)
class RestMode:
    start_day: dt.date
    end_day: dt.date | None = None

    def covers(self, day: dt.date) -> bool:
        """Not the day on which it was switched off: the athlete has said that they are back."""
        return self.start_day <= day < (self.end_day or dt.date.max)


@dataclass(frozen=True)
class Subscription:
    id: str
    callback_url: str
    event_type: str
    data_type: str
    expiration_time: dt.datetime
