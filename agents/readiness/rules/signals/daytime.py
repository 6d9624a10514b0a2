"""What a wearable makes of the day so far. None of it does more than settle a borderline day."""

from dataclasses import replace

from agents.readiness.rules.baselines import Scale
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Mask, known, or_zero
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Findings, Level, Observation, Range
from agents.readiness.rules.signals.wellness import WellnessSignal


class DaytimeSignal(WellnessSignal):
    """Listed only on a day that has a value, and its absence is never a doubt."""

    evidence = "weak"
    template = "{:.0f}"

    def weigh(self, days: Days, policy: Policy) -> Findings:
        is_bad = known(days.today(self.key)) & self.is_bad(days, policy)
        return Findings.nothing(days).where(is_bad, Level.SUPPORTING)

    def is_bad(self, days: Days, policy: Policy) -> Mask:
        """The usual is of whole days, so part of a day has to be plainly worse."""
        return or_zero(self.compared(days).distance) >= policy.daytime_stress

    def describe(self, day: Days, found: Findings) -> Observation | None:
        seen = replace(self.read(day), level=found.level, note="", doubt="")
        return None if seen.value is None else seen


class Stress(DaytimeSignal):
    key = "day_stress"
    label = "Stress today"
    measures = (key,)
    scale = Scale(1, 6, can_step=False)
    range = Range(0, 100)


class TimeStressed(DaytimeSignal):
    key = "stressed_minutes"
    label = "Time stressed today"
    template = "{:.0f} min"
    measures = (key,)
    scale = Scale(1, 45, can_step=False)
    range = Range(0, 1440, "min")


class BodyBattery(DaytimeSignal):
    key = "body_battery"
    label = "Body Battery"
    worse = "lower"
    measures = (key,)
    scale = Scale(-1, 8, can_step=False)
    range = Range(0, 100)

    def is_bad(self, days: Days, policy: Policy) -> Mask:
        """Its usual is the level at bedtime."""
        is_low = days.today(self.key) <= policy.body_battery_floor
        return is_low & (or_zero(self.compared(days).distance) >= 0)

    @property
    def in_sentence(self) -> str:
        return self.label


class Nap(DaytimeSignal):
    key = "nap_minutes"
    label = "Nap"
    template = "{:.0f} min"
    measures = (key,)
    range = Range(0, 720, "min")

    def is_bad(self, days: Days, policy: Policy) -> Mask:
        """A habit says nothing, and after a short night a nap is the remedy."""
        makes_up = days.today("sleep_hours") < policy.enough_sleep_hours
        is_explained = makes_up | days.is_habit(self.key)
        return (days.today(self.key) >= policy.long_nap_minutes) & ~is_explained
