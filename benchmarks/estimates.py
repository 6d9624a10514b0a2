"""Critical power and speed, on generated athletes of known ability.

python -m benchmarks.estimates [ATHLETES]
"""

import datetime as dt
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from agents.ability.rules.estimates import THRESHOLD_OF, Estimate, Training, estimate
from agents.ability.rules.estimates_efforts import Performance, hardest
from training.metrics.cleaning.clean import Recorded, clean
from training.metrics.efforts import best_efforts, efforts_as_made
from training.metrics.heart_rate_bests import best_heart_rates
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds
from training.sports import CYCLING, RUNNING

TODAY = dt.date(2026, 3, 3)
# What each does besides twelve easy sessions. Only the first holds three all-out efforts.
HISTORIES = ("three_efforts", "easy", "easy_hills", "intervals", "one_effort")


@dataclass
class Body:
    """Its work is in shares of its critical power or speed."""

    sport: str
    seed: int
    # How far a good or a bad day moves an all-out ride. A run moves less.
    form: float = 0.01

    def __post_init__(self) -> None:
        self.chance = chance = np.random.default_rng(self.seed)
        self.rides = self.sport == CYCLING
        self.critical = chance.uniform(170, 340) if self.rides else chance.uniform(3, 5)
        self.reserve_s = chance.uniform(50, 110) if self.rides else chance.uniform(30, 70)
        self.cruise = chance.uniform(0.55, 0.70) if self.rides else chance.uniform(0.70, 0.82)
        self.max_hr = chance.uniform(165, 200)
        self.has_pulse, self.gave_thresholds = bool(self.seed % 2), bool(self.seed // 2 % 2)

    def easy(self, minutes: float) -> Seconds:
        seconds = round(60 * minutes)
        drift = self._smoothed(self.chance.normal(0, 0.6 if self.rides else 0.25, seconds), 90)
        return self.cruise * self.chance.uniform(0.94, 1.06) * (1 + drift)

    def all_out(self, seconds: int) -> Seconds:
        """Paced unevenly, on a good or a bad day."""
        day, fade = (
            self.chance.normal(1, self.form * (1 if self.rides else 0.7)),
            self.chance.normal(0, 0.02),
        )
        effort = day * (1 + self.reserve_s / seconds) * np.linspace(1 + fade, 1 - fade, seconds)
        return np.concatenate([self.easy(15), effort, self.easy(15)])

    def hills(self) -> Seconds:
        """Easy, but pressing a little on each rise, and more on a short one."""
        parts = [self.easy(10)]
        for seconds in self.chance.integers(60, 900, 3):
            press = (
                self.chance.uniform(0.05, 0.2) * (300 / seconds) ** 0.4 * (1 if self.rides else 0.4)
            )
            down = np.full(seconds // 3, self.cruise * (0.2 if self.rides else 0.9))
            parts += [np.full(seconds, self.cruise + press), down, self.easy(10)]
        return np.concatenate(parts)

    def intervals(self, repeats: int, minutes: int, share: float) -> Seconds:
        rest = np.full(60 * min(minutes, 5), 0.5 if self.rides else 0.65)
        work = np.full(60 * minutes, share if self.rides else (1 + share) / 2)
        return np.concatenate([self.easy(12), *[work, rest] * repeats, self.easy(8)])

    def sessions(self, history: str) -> Iterator[Seconds]:
        for _ in range(12):
            yield (
                self.hills() if history == "easy_hills" else self.easy(self.chance.uniform(30, 90))
            )
        if history == "three_efforts":
            for shortest, longest in ((150, 300), (360, 600), (720, 1260)):
                yield self.all_out(int(self.chance.integers(shortest, longest)))
        if history == "intervals":
            for each in ((5, 3, 1.15), (4, 5, 1.08), (3, 10, 0.98), (2, 20, 0.93)):
                yield self.intervals(*each)
        if history == "one_effort":
            yield self.all_out(1200)

    def recorded(self, shares: Seconds) -> Streams:
        """With noise, three spikes, and three dropouts of up to 20 seconds."""
        chance, seconds = self.chance, len(shares)
        values = self.critical * shares * chance.normal(1, 0.08 if self.rides else 0.04, seconds)
        values[chance.integers(0, seconds, 3)] = chance.uniform(
            *(900, 2500) if self.rides else (12, 40)
        )
        for at in chance.integers(0, seconds, 3):
            values[at : at + chance.integers(2, 21)] = chance.choice([0, np.nan])
        columns = {"power" if self.rides else "speed": values}
        if self.has_pulse:
            steady = np.interp(shares, (0.4 if self.rides else 0.55, 1, 1.2), (0.58, 0.91, 0.99))
            lagged = 0.58 + self._smoothed(steady - 0.58, 35)
            columns["heart_rate"] = (self.max_hr * lagged + chance.normal(0, 1, seconds)).round()
        samples = {name: each.astype(np.float32) for name, each in columns.items()}
        return Streams(np.arange(seconds, dtype=np.int32), **samples)  # type: ignore[arg-type]

    def training(self, history: str) -> Training:
        done, recorded = [], []
        for number, shares in enumerate(self.sessions(history)):
            counts = clean(
                Recorded(self.sport, self.recorded(shares), len(shares), None, None, None)
            )
            bests = best_efforts(self.sport, counts.streams, counts.clock)
            pulse = best_heart_rates(self.sport, counts.streams, counts.clock) or {}
            by_seconds = ({int(s): value for s, value in each.items()} for each in (bests, pulse))
            day = TODAY - dt.timedelta(int(self.chance.integers(1, 28)))
            done.append(Performance(number, day, next(by_seconds), next(by_seconds), len(shares)))
            recorded.append(counts)
        for number in hardest(done, TODAY):
            counts = recorded[number]
            assert counts.streams
            bests = efforts_as_made(self.sport, counts.streams, counts.clock)
            done[number] = replace(done[number], bests=bests)
        if not self.gave_thresholds:
            return Training(TODAY, self.sport, tuple(done))
        # Up to 10% wrong.
        given = self.critical * self.chance.uniform(0.9, 1.1)
        given = given if self.rides else 1000 / given
        known = {THRESHOLD_OF[self.sport]: given, "lthr": 0.9 * self.max_hr}
        return Training(
            TODAY, self.sport, tuple(done), known, dict.fromkeys(range(len(done)), given)
        )

    @staticmethod
    def _smoothed(values: Seconds, memory_s: int) -> Seconds:
        fading = np.exp(-np.arange(6 * memory_s) / memory_s)
        return np.convolve(values, fading / fading.sum())[: len(values)]


def critical_of(found: dict[str, Estimate]) -> Estimate | None:
    return found.get("critical_power") or found.get("critical_speed")


def main(athletes: int) -> bool:
    """Whether every target was met."""
    met = True
    for sport in (CYCLING, RUNNING):
        for history, form in (*((each, 0.01) for each in HISTORIES), (HISTORIES[0], 0)):
            bodies = [Body(sport, seed, form) for seed in range(athletes)]
            found = [(body, estimate(body.training(history))) for body in bodies]
            fits = [(body, fit) for body, each in found if (fit := critical_of(each))]
            line = f"{sport} {history}, form ±{form:.0%}: "
            line += f"any estimate {sum(bool(each) for _, each in found)}"
            line += f", critical {len(fits)} of {athletes}"
            if errors := [abs(fit.value / body.critical - 1) for body, fit in fits]:
                inside = sum(fit.low <= body.critical <= fit.high for body, fit in fits)
                line += f", within 3% {sum(each <= 0.03 for each in errors)}, in range {inside}"
                line += f", mean error {np.mean(errors):.1%}, worst {max(errors):.1%}"
            print(line)
            if history == "three_efforts":
                met &= len(fits) == athletes and max(errors) <= 0.03
            elif history.startswith("easy"):
                met &= not any(each for _, each in found)
    return met


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 200))
