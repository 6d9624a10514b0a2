"""What a wearable makes of the day so far. None of it does more than settle a borderline day."""

from agents.readiness.rules.baselines import Comparison, Scale
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Range
from agents.readiness.rules.signals.wellness import WellnessSignal
from agents.readiness.rules.snapshot import Snapshot


class DaytimeSignal(WellnessSignal):
    """Listed only on a day that has a value, and its absence is never a doubt."""

    evidence = "weak"
    template = "{:.0f}"

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation | None:
        if self.key not in snapshot.wellness:
            return None
        seen, compared = self.read(snapshot, policy)
        if not isinstance(value := seen.value, float):
            return None
        is_bad = self.is_bad(value, compared, snapshot, policy)
        level = Level.SUPPORTING if is_bad else Level.NONE
        return Observation(self.key, value, seen.baseline, seen.source, level, fetch=seen.fetch)

    def is_bad(self, value: float, usual: Comparison, snapshot: Snapshot, policy: Policy) -> bool:
        """The usual is of whole days, so part of a day has to be plainly worse."""
        return (usual.distance or 0) >= policy.daytime_stress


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

    def is_bad(self, value: float, usual: Comparison, snapshot: Snapshot, policy: Policy) -> bool:
        """Its usual is the level at bedtime."""
        return value <= policy.body_battery_floor and (usual.distance or 0) >= 0

    @property
    def in_sentence(self) -> str:
        return self.label


class Nap(DaytimeSignal):
    key = "nap_minutes"
    label = "Nap"
    template = "{:.0f} min"
    measures = (key,)
    range = Range(0, 720, "min")

    def is_bad(self, value: float, usual: Comparison, snapshot: Snapshot, policy: Policy) -> bool:
        """A habit says nothing, and after a short night a nap is the remedy."""
        night = snapshot.wellness.get("sleep_hours")
        makes_up = night and night.today is not None and night.today < policy.enough_sleep_hours
        is_explained = makes_up or snapshot.wellness[self.key].is_habit
        return value >= policy.long_nap_minutes and not is_explained
