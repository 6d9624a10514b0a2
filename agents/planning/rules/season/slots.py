"""Turns a week's roles into workouts whose length is still to be settled."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from agents.planning.rules.season.effort import Effort
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.menu import Menu
from agents.planning.rules.season.roles import LONGEST_RECOVERY, Role, Roles, WeekSpec
from training.dates import DAY, monday_of, span
from training.library import Template
from training.metrics.workouts import Prescription
from training.prescribing import prescribe
from training.sports import ENDURANCE, HIGH_IMPACT

# Each role's share of the week's time, beside an easy day's.
WEIGHTS: dict[Role, float] = {"long": 2.1, "hard": 1.1, "strength": 0.9, "easy": 1, "recovery": 0.5}
# The most by which a run may exceed the longest of the last three weeks.
RUN_STEP = 10
RUN_MEMORY = 21 * DAY
# Real weeks are less regular than planned ones, so runs before the plan count for longer.
RUNS_BEFORE = 28 * DAY
# What anyone may run who has not run in those weeks.
FIRST_RUN = 30
RUN_RETURN_DAYS = 28
MOST_HEAVY_DAYS = 2
SHORTEST_WORTH_CHANGING_FOR = 20


@dataclass(frozen=True)
class Slot:
    day: dt.date
    role: Role
    template: Template
    least: int
    most: int
    # Its fair share of the week's minutes.
    share: float
    # What the day could hold at a push.
    utmost: int

    def lasting(self, minutes: int) -> Prescription:
        return prescribe(self.template, minutes)


class Slots:
    def __init__(self, ledger: Ledger, easy_days: dict[dt.date, int], effort: Effort) -> None:
        self._ledger, self._easy_days, self._effort = ledger, easy_days, effort
        self._menu = Menu(ledger.inputs)

    def for_days(self, days: list[dt.date], spec: WeekSpec) -> list[Slot]:
        """The most important first."""
        roles = Roles(self._ledger, days, self._easy_days, spec)
        given = roles.assign()
        longest_run = self._longest_run(days[0])
        # A taper is no time to take up running beside the main sport.
        sports = self._sports(given, take_turns=not spec.taper or longest_run > FIRST_RUN)
        room = {day: self._room(day, roles.room[day], sports[day], longest_run) for day in given}
        shares = share_out(spec.minutes, {day: WEIGHTS[given[day]] for day in given}, room)
        kinds = iter(spec.hard_kinds)
        slots: dict[dt.date, Slot] = {}
        for day, role in sorted(given.items()):
            if role == "strength":
                template = self._menu.lift(shares[day], self._may_lift_heavy(day, given, slots))
            else:
                kind = next(kinds) if role == "hard" else role
                template = self._template(day, kind, sports[day], shares[day], spec)
            if template:
                self._menu.record(template)
                slots[day] = self._slot(day, role, template, room[day], shares[day], longest_run)
        return [slots[day] for day in given if day in slots]

    def spare(self, days: list[dt.date]) -> list[Slot]:
        """An easy workout for each open day, to be used only if the others cannot do."""
        room = Roles(self._ledger, days, self._easy_days, WeekSpec()).room
        templates = {day: self._menu.easy(self._menu.sport(day), 0) for day in room}
        longest_run = self._longest_run(days[0]) if days else 0
        return [
            self._slot(day, "easy", template, room[day] // 5 * 5, 0, longest_run)
            for day, template in templates.items()
            if template
        ]

    def _sports(self, given: dict[dt.date, Role], take_turns: bool) -> dict[dt.date, str | None]:
        """The main sport has the long session and the first hard one."""
        sports: dict[dt.date, str | None] = {}
        turns: dict[Role, int] = {"long": 0, "hard": 0, "easy": 1}
        for day, role in sorted(given.items()):
            sports[day] = self._menu.sport(day, turns[role] * take_turns) if role in turns else None
            if role in turns:
                turns[role] += 1
        return sports

    def _template(
        self, day: dt.date, kind: str, sport: str | None, minutes: float, spec: WeekSpec
    ) -> Template | None:
        if kind == "recovery":
            return self._menu.recovery(day, minutes)
        if kind == "easy" or sport is None or (kind == "long" and spec.taper):
            return self._menu.easy(sport, minutes)
        if kind == "long":
            is_plain = self._ledger.inputs.preferences.weekdays.bars_hard(day)
            return self._menu.long(sport, minutes, spec.specific and not is_plain)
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
        if sum(slot.template.heavy_legs for slot in slots.values()) >= MOST_HEAVY_DAYS:
            return False
        # Next week is not planned yet, and its first day may be needed for a key session.
        return day.weekday() < 6 or self._menu.sport(tomorrow) is None

    def _room(self, day: dt.date, free: int, sport: str | None, longest_run: int) -> int:
        if sport in HIGH_IMPACT:
            free = min(free, longest_run, self._longest_run_back(day))
        return free - free % self._effort.rounding

    def _longest_run(self, first: dt.date) -> int:
        ledger, inputs = self._ledger, self._ledger.inputs
        days = span(max(first - RUN_MEMORY, inputs.first_day), first)
        limits = [longest_run_of(ledger.on(day)) + RUN_STEP for day in days]
        before = inputs.runs_before
        if before is None:
            before = {inputs.first_day - DAY: longest_run_of(inputs.day_before)}
            vouched = self._run_vouched_for(ledger.morning(first).fitness)
            is_early = first - RUN_MEMORY < inputs.first_day
            limits.append(int(vouched if is_early else min(vouched, FIRST_RUN)))
        else:
            limits.append(FIRST_RUN)
        monday = monday_of(first)
        for day, minutes in before.items():
            if day >= monday - RUNS_BEFORE:
                # This week's runs have had their step, or each rebuild would add another.
                limits.append(minutes + RUN_STEP if day < monday else minutes)
        return max(limits)

    def _run_vouched_for(self, fitness: float) -> float:
        """With no activities to go by, fitness has to speak for the legs."""
        inputs = self._ledger.inputs
        if inputs.preferences.main_sport not in HIGH_IMPACT:
            return (40 + fitness) / 2
        # A minute's running is about a point of load, and few days make for long runs.
        days = sum(map(bool, inputs.availability.weekly_minutes))
        return max(40 + fitness, 1.2 * 7 * fitness / days)

    def _longest_run_back(self, day: dt.date) -> int:
        """After a ban on running, runs start short again whatever other sports kept up."""
        bans = self._ledger.inputs.preferences.restrictions
        since = [
            (day - ban.last).days
            for ban in bans
            if ban.sport in HIGH_IMPACT and ban.last - ban.first >= 6 * DAY
        ]
        return min(
            (25 + 2 * days for days in since if 0 < days <= RUN_RETURN_DAYS), default=24 * 60
        )

    def _slot(
        self,
        day: dt.date,
        role: Role,
        template: Template,
        room: int,
        share: float,
        longest_run: int,
    ) -> Slot:
        free = self._ledger.inputs.availability.minutes(day)
        free = self._room(
            day, min(free, self._easy_days.get(day, free)), template.sport, longest_run
        )
        room = min(room, free)
        # More time in the gym than the routine needs would only be standing about.
        can_stretch = template.sport in ENDURANCE and role != "recovery"
        longest = template.max_minutes * (self._effort.stretch if can_stretch else 1)
        most = min(room, int(longest) // 5 * 5, LONGEST_RECOVERY if role == "recovery" else room)
        least = min(max(template.min_minutes, SHORTEST_WORTH_CHANGING_FOR), most)
        utmost = free // 5 * 5 if can_stretch else most
        return Slot(day, role, template, least, most, share, max(most, utmost))


def longest_run_of(workouts: Iterable[Prescription]) -> int:
    runs = (w for w in workouts if w.sport in HIGH_IMPACT and w.kind not in ("race", "test"))
    return max((run.minutes for run in runs), default=0)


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
