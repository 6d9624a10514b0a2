"""Turns a week's roles into workouts whose length is still to be settled."""

import datetime as dt
from dataclasses import dataclass

from agents.rules.planning.effort import Effort
from agents.rules.planning.ledger import DAY, Ledger, span
from agents.rules.planning.menu import Menu
from agents.rules.planning.roles import LONGEST_RECOVERY, Brief, Role, Roles
from training.library import Template
from training.metrics.workouts import Prescription

# Each role's share of the week's time, beside an easy day's.
WEIGHTS: dict[Role, float] = {"long": 2.1, "hard": 1.1, "strength": 0.9, "easy": 1, "recovery": 0.5}
# The most by which a run may exceed the longest of the last three weeks.
RUN_STEP = 10
RUN_RETURN_DAYS = 28


@dataclass(frozen=True)
class Slot:
    day: dt.date
    role: Role
    template: Template
    least: int
    most: int
    # Its fair share of the week's minutes.
    share: float

    def lasting(self, minutes: int) -> Prescription:
        template = self.template
        return Prescription(template.kind, minutes, template.name, template.sport, template.key)


class Slots:
    def __init__(self, ledger: Ledger, easy_days: dict[dt.date, int], effort: Effort) -> None:
        self._ledger, self._easy_days, self._effort = ledger, easy_days, effort
        self._menu = Menu(ledger.request)

    def for_days(self, days: list[dt.date], brief: Brief) -> list[Slot]:
        """The most important first."""
        roles = Roles(self._ledger, days, self._easy_days, brief)
        given = roles.assign()
        longest_run = self._longest_run(days[0])
        sports = self._sports(given)
        room = {day: self._room(day, roles.room[day], sports[day], longest_run) for day in given}
        shares = share_out(brief.minutes, {day: WEIGHTS[given[day]] for day in given}, room)
        kinds = iter(brief.hard_kinds)
        slots: dict[dt.date, Slot] = {}
        for day, role in sorted(given.items()):
            if role == "strength":
                template = self._menu.lift(shares[day], self._may_lift_heavy(day, given, slots))
            else:
                kind = next(kinds) if role == "hard" else role
                template = self._template(day, kind, sports[day], shares[day], brief)
            if template:
                self._menu.record(template)
                slots[day] = self._slot(day, role, template, room[day], shares[day])
        return [slots[day] for day in given if day in slots]

    def _sports(self, given: dict[dt.date, Role]) -> dict[dt.date, str | None]:
        """The main sport has the long session and the first hard one."""
        sports: dict[dt.date, str | None] = {}
        turns: dict[Role, int] = {"long": 0, "hard": 0, "easy": 1}
        for day, role in sorted(given.items()):
            sports[day] = self._menu.sport(day, turns[role]) if role in turns else None
            if role in turns:
                turns[role] += 1
        return sports

    def _template(
        self, day: dt.date, kind: str, sport: str | None, minutes: float, brief: Brief
    ) -> Template | None:
        if kind == "recovery":
            return self._menu.recovery(day, minutes)
        if kind == "easy" or sport is None:
            return self._menu.easy(sport, minutes)
        if kind == "long":
            return self._menu.long(sport, minutes, brief.specific)
        return self._menu.hard(sport, kind, minutes) or self._menu.easy(sport, minutes)

    def _may_lift_heavy(
        self, day: dt.date, given: dict[dt.date, Role], slots: dict[dt.date, Slot]
    ) -> bool:
        ledger, yesterday, tomorrow = self._ledger, day - DAY, day + DAY
        if given.get(tomorrow) in ("hard", "long") or ledger.is_key(tomorrow):
            return False
        if ledger.lifts_heavy(yesterday) or any(map(ledger.is_race, span(day, day + 6 * DAY))):
            return False
        if yesterday in slots and slots[yesterday].template.heavy_legs:
            return False
        # Next week is not planned yet, and its first day may be needed for a key session.
        return day.weekday() < 6 or self._menu.sport(tomorrow) is None

    def _room(self, day: dt.date, free: int, sport: str | None, longest_run: int) -> int:
        if sport == "running":
            free = min(free, longest_run, self._longest_run_back(day))
        return free - free % self._effort.rounding

    def _longest_run(self, first: dt.date) -> int:
        ledger = self._ledger
        recent = (w for day in span(first - 21 * DAY, first) for w in ledger.on(day))
        longest = max((w.minutes for w in recent if w.sport == "running"), default=0)
        # The plan knows no runs from before it began. Only a runner's fitness vouches for legs.
        is_runner = ledger.request.preferences.sports[0] == "running"
        vouched = (40 + ledger.morning(first).fitness) * (1 if is_runner else 0.5)
        return int(max(longest + RUN_STEP, vouched) * min(self._effort.stretch, 1.25))

    def _longest_run_back(self, day: dt.date) -> int:
        """After a ban on running, runs start short again whatever other sports kept up."""
        bans = self._ledger.request.preferences.restrictions
        since = [
            (day - ban.last).days
            for ban in bans
            if ban.sport == "running" and ban.last - ban.first >= 6 * DAY
        ]
        return min(
            (25 + 2 * days for days in since if 0 < days <= RUN_RETURN_DAYS), default=24 * 60
        )

    def _slot(self, day: dt.date, role: Role, template: Template, room: int, share: float) -> Slot:
        # More time in the gym than the routine needs would only be standing about.
        stretch = self._effort.stretch if template.sport in ("cycling", "running") else 1
        longest = LONGEST_RECOVERY if role == "recovery" else template.max_minutes * stretch
        most = min(room, int(min(longest, template.max_minutes * stretch)) // 5 * 5)
        return Slot(day, role, template, min(max(template.min_minutes, 20), most), most, share)


def share_out(
    minutes: float, weights: dict[dt.date, float], room: dict[dt.date, int]
) -> dict[dt.date, float]:
    """In proportion to the weights. What does not fit in one day goes to the others."""
    shares = {}
    weight_left = sum(weights.values())
    for day in sorted(weights, key=lambda day: room[day] / weights[day]):
        shares[day] = min(room[day], minutes * weights[day] / weight_left)
        minutes -= shares[day]
        weight_left -= weights[day]
    return shares
