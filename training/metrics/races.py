"""Running races: their distances, and which results a person could have run."""

from typing import NamedTuple

HALF_MARATHON, MARATHON = 21.0975, 42.195
EVENTS = {"5k": 5.0, "10k": 10.0, "half_marathon": HALF_MARATHON, "marathon": MARATHON}
SHORTEST_KM, LONGEST_KM = 0.8, 350
MOST_CLIMBING_M = 20_000
# A stroll, in seconds a kilometre.
SLOWEST_PACE = 30 * 60


class Result(NamedTuple):
    km: float
    seconds: float

    @property
    def fault(self) -> str | None:
        """It finishes a sentence that starts with the time."""
        if not SHORTEST_KM <= self.km <= LONGEST_KM:
            return f"is over a distance outside {SHORTEST_KM} to {LONGEST_KM} km"
        # A little inside the world records from 800 m to the marathon.
        if self.seconds < 700 * (self.km / 5) ** 1.07:
            return f"is faster than the world record for {self.km:g} km"
        if self.seconds > SLOWEST_PACE * self.km:
            return f"is slower than a walk over {self.km:g} km"
        return None


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
