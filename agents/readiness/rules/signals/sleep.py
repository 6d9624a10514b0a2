"""Hours of sleep."""

from agents.readiness.rules.baselines import Scale
from agents.readiness.rules.days import Days
from agents.readiness.rules.grids import Mask, known
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Findings, Level, Range, grade
from agents.readiness.rules.signals.wellness import WellnessSignal


class Sleep(WellnessSignal):
    key = "sleep_hours"
    label = "Sleep"
    template = "{:.1f} h"
    worse = "lower"
    evidence = "modest"
    measures = (key,)
    is_overnight = True
    scale = Scale(-1, 0.75, can_step=False)
    range = Range(0, 14, "h", digits=1)

    def weigh(self, days: Days, policy: Policy) -> Findings:
        hours, distance = days.today(self.key), self.compared(days).distance
        found = grade(distance, policy.sleep_watch, policy.sleep_mild)
        is_too_little = hours < policy.enough_sleep_hours
        is_short = is_too_little & (hours <= policy.sleep_floor_hours)
        found = found.where(is_short & ~known(distance), Level.MILD, "Short for anyone.")
        return found.where(~is_too_little, Level.NONE)

    def beside_a_calm_heart(self, found: Findings, is_calm: Mask, days: Days) -> Findings:
        hours, policy = days.values(self.key), days.policy
        is_third = (hours[:, :3] <= policy.sleep_floor_hours).all(axis=1)
        is_too_little = is_third | (hours[:, 0] <= policy.hardly_any_sleep_hours)
        return self.set_aside(found, is_calm & ~is_too_little, days)
