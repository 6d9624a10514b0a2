"""What an athlete's efforts are measured against."""

from dataclasses import dataclass

from training.sports import RUNNING, SWIMMING


@dataclass(frozen=True)
class Thresholds:
    ftp: float | None = None
    lthr: float | None = None
    # Typical values that suit `lthr` are assumed for these two when they are None.
    resting_hr: float | None = None
    max_hr: float | None = None
    pace: float | None = None  # running threshold pace, in seconds per km
    swim_pace: float | None = None  # in seconds per 100 m
    female: bool = False  # chooses the TRIMP exponent

    def speed(self, sport: str) -> float | None:
        """At threshold, in metres a second, for a sport that goes by pace."""
        pace, metres = {RUNNING: (self.pace, 1000), SWIMMING: (self.swim_pace, 100)}.get(
            sport, (None, 0)
        )
        return metres / pace if pace else None
