"""Picks the library workout for each role, and keeps the athlete's place in each progression."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence

from agents.planning.rules.season.inputs import PlanInputs
from training.library import Template, progression
from training.library.difficulty import difficulty
from training.prescribing import prescribe

# What stands in for a kind that the sport lacks or the athlete dislikes, the nearest first.
STAND_INS = {
    "tempo": ("sweet_spot", "threshold"),
    "sweet_spot": ("tempo", "threshold"),
    "threshold": ("sweet_spot", "tempo", "vo2max"),
    "vo2max": ("anaerobic", "threshold", "sprint"),
    "anaerobic": ("sprint", "vo2max", "threshold"),
    "sprint": ("anaerobic", "vo2max", "tempo"),
}
# A fit athlete does not start at the bottom of a progression.
FITNESS_PER_LEVEL = 30
SESSIONS_PER_LEVEL = 2
FIRST_LIFTS = 4


class Menu:
    def __init__(self, inputs: PlanInputs) -> None:
        self._preferences = inputs.preferences
        self._first_level = int(inputs.fitness // FITNESS_PER_LEVEL)
        self._levels = inputs.levels
        self._done: Counter[tuple[str, str]] = Counter()

    def record(self, template: Template) -> None:
        self._done[template.sport, template.kind] += 1

    def sport(self, day: dt.date, turn: int = 0) -> str | None:
        """Endurance sports take turns, beginning with the main one."""
        aerobic = self._preferences.endurance_sports_on(day)
        return aerobic[turn % len(aerobic)] if aerobic else None

    def hard(self, sport: str, kind: str, minutes: float) -> Template | None:
        offers = (self._offered(sport, each) for each in (kind, *STAND_INS[kind]))
        offered = next(filter(None, offers), None)
        if not offered:
            return None
        series, first = (sport, offered[0].kind), self._first_level
        if level := self._levels.get(sport, {}).get(offered[0].kind):
            whole = (prescribe(each, each.max_minutes) for each in offered[1:])
            first = sum((difficulty(each) or 0) <= level for each in whole)
        step = first + self._done[series] // SESSIONS_PER_LEVEL
        fitting = _fitting(offered, minutes)
        if step < len(fitting):
            return fitting[step]
        # At the top the last two alternate, unless the easier would leave the time half used.
        filling = [each for each in fitting[-2:] if each.min_minutes >= 0.65 * minutes]
        return self._in_turn(filling or fitting[-1:])

    def long(self, sport: str, minutes: float, specific: bool) -> Template | None:
        """Plain in Base. Later ones have work in them."""
        offered = self._offered(sport, "long")
        if not offered:
            return self.easy(sport, minutes)
        fitting = _fitting(offered, minutes)
        return self._in_turn(fitting[-3:] if specific else fitting[:2])

    def easy(self, sport: str | None, minutes: float) -> Template | None:
        if sport is None:
            return self._mobility(minutes)
        offered = self._offered(sport, "endurance") or self._offered(sport, "recovery")
        fitting = _fitting(offered, minutes)
        return self._in_turn([each for each in fitting if each.max_minutes >= minutes] or fitting)

    def recovery(self, day: dt.date, minutes: float) -> Template | None:
        for sport in self._preferences.recovery or (self.sport(day) or "mobility",):
            if sport == "rest":
                return None
            offered = self._offered(sport, "mobility" if sport == "mobility" else "recovery")
            if offered and self._preferences.allows(sport, day):
                return self._in_turn(_fitting(offered, minutes))
        return None

    def lift(self, minutes: float, heavy_legs: bool) -> Template | None:
        """`heavy_legs` says whether the days around allow them."""
        offered = self._offered("strength", "strength")
        fitting = _fitting([t for t in offered if heavy_legs or not t.heavy_legs], minutes)
        # Everyone learns the movements first, since fitness says nothing of skill with a bar.
        reached = fitting[: FIRST_LIFTS + self._done["strength", "strength"] // 2]
        legs = [each for each in reached if each.heavy_legs]
        return self._in_turn(legs[-3:] or reached[-3:])

    def _mobility(self, minutes: float) -> Template | None:
        return self._in_turn(_fitting(self._offered("mobility", "mobility"), minutes))

    def _offered(self, sport: str, kind: str) -> list[Template]:
        disliked, equipment = self._preferences.disliked, set(self._preferences.equipment)
        return [
            each
            for each in progression(sport, kind)
            if each.key not in disliked and kind not in disliked and equipment >= {*each.equipment}
        ]

    def _in_turn(self, templates: Sequence[Template]) -> Template | None:
        if not templates:
            return None
        return templates[self._done[templates[0].sport, templates[0].kind] % len(templates)]


def _fitting(templates: list[Template], minutes: float) -> list[Template]:
    """Those that fit whole, or else the first, which the library can shorten."""
    return [each for each in templates if each.min_minutes <= minutes] or templates[:1]
