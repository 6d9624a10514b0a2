"""Picks the library workouts for each slot, and keeps the athlete's place in each progression."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence

from agents.planning.rules.season.days import Days, Slot
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.rules.season.lifting import lift
from agents.planning.rules.season.weeks import LONG_RACE, WeekSpec
from training import library
from training.dates import DAY, monday_of, span
from training.library import Template
from training.library.difficulty import difficulty
from training.metrics.workouts import KINDS
from training.prescribing import prescribe
from training.sports import HIGH_IMPACT, get_sport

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
FITNESS_PER_LEVEL = 25
SESSIONS_PER_LEVEL = 2
MOST_HEAVY_DAYS = 2
# The month's longest session, in minutes, before any hard work, and before more than strides.
BEFORE_INTERVALS, RUN_BEFORE_INTERVALS = 25, 40
# Whoever begins with shorter runs than this also walks, and walks less after every few runs.
RUN_WITHOUT_WALKS, RUNS_PER_STEP = 25, 3


class Menu:
    """Each slot gets a few workouts, shortest first. Its length then decides among them."""

    def __init__(self, inputs: PlanInputs) -> None:
        self._inputs = inputs
        self._turns: Counter[tuple[str, str]] = Counter()
        self._turns["strength", ""] = sum(each.sport == "strength" for each in inputs.done or ())
        self._heavy_days: set[dt.date] = set()

    def choose(self, slot: Slot, days: Days, spec: WeekSpec) -> list[Template]:
        if slot.role == "strength":
            found = self._lift(slot, days, spec)
        elif slot.role == "hard":
            found = self._hard(slot, days, spec) or self._easy(slot, days, spec)
        elif slot.role == "long":
            found = self._long(slot, days, spec)
        elif slot.role == "brick":
            found = self._series("run_brick")[: 1 if spec.phase == "base" else None]
        elif slot.role == "recovery":
            found = self._recovery(slot, days, spec)
        else:
            found = self._easy(slot, days, spec)
        leg = spec.focus.peak and spec.focus.peak.leg(slot.sport)
        effort, pace = leg.effort if leg else None, self._inputs.swim_pace
        return [library.paced(each, race_effort=effort, swim_pace=pace) for each in found]

    def _hard(self, slot: Slot, days: Days, spec: WeekSpec) -> list[Template]:
        lately = days.recent.longest(slot.sport, slot.day, slot.day)
        is_taper, is_walking = spec.type == "taper", self._walk_runs(slot, days, spec.is_easy)
        if (is_walking or lately < BEFORE_INTERVALS) and not is_taper:
            return []
        # Someone far short of their event's distance needs easy running more than intervals.
        enough = max(RUN_BEFORE_INTERVALS, min(spec.focus.longest(slot.sport)[0] / 2, 75))
        enough = RUN_BEFORE_INTERVALS if is_taper else enough
        wants_strides = is_walking or lately < enough or (is_taper and slot.work == "sprint")
        strides = self._offered(slot.sport, "sprint")[:1]
        if slot.sport in HIGH_IMPACT and wants_strides and strides:
            return strides
        own = [] if slot.work in KINDS else self._series(slot.work)
        kind = slot.work if slot.work in KINDS else library.series(slot.work)[0].kind
        kinds = (self._offered(slot.sport, each) for each in (kind, *STAND_INS[kind]))
        if not (offered := own or next(filter(None, kinds), [])):
            return []
        # What comes in only for the last weeks has no time to move slowly.
        name, pace = (slot.work, 1) if own else (offered[0].kind, SESSIONS_PER_LEVEL)
        step = self._first_step(offered) + self._turn(slot.sport, name) // pace
        if spec.type == "taper":
            return offered[: min(step // 2, 1 if spec.phase == "race_week" else 2) + 1]
        # At the top of what there is time for, the last two alternate.
        room = slot.wish + days.spare(slot.day, slot.window)
        offered = [each for each in offered if each.min_minutes <= room] or offered[:1]
        if step < len(offered):
            return offered[: step + 1]
        return offered[: len(offered) - self._turn(slot.sport, f"top {name}") % 2 or 1]

    def _first_step(self, offered: list[Template]) -> int:
        sport, kind = offered[0].sport, offered[0].kind
        if level := self._inputs.levels.get(sport, {}).get(kind):
            whole = (prescribe(each, each.max_minutes) for each in offered[1:])
            return sum((difficulty(each) or 0) <= level for each in whole)
        return min(int(self._inputs.fitness // FITNESS_PER_LEVEL), 2)

    def _long(self, slot: Slot, days: Days, spec: WeekSpec) -> list[Template]:
        """It is an easy session by name until it is long enough, and has work in it only later."""
        short, offered = self._easy(slot, days, spec)[:1], self._offered(slot.sport, "long")
        if not offered or self._walk_runs(slot, days, spec.is_easy):
            return short
        plain, eve = short if slot.follows else [*short, offered[0]], slot.day - DAY
        is_tired = (
            days.has(eve, "hard") or days.ledger.is_hard(eve) or days.ledger.is_hard(slot.day)
        )
        is_barred = self._inputs.preferences.weekdays.bars_hard(slot.day)
        if spec.is_easy or is_tired or is_barred or slot.work:
            return plain
        if slot.sport == spec.rehearsed:
            series = self._series(spec.focus.sports[slot.sport].rehearsal)
            step = self._turn(slot.sport, "rehearsal") + (spec.phase == "peak")
            return [*plain, *series[: step + 2]]
        is_raced = spec.focus.is_raced(slot.sport)
        if slot.follows or (slot.sport in HIGH_IMPACT and is_raced):
            return plain
        has_work = spec.phase != "base" and not is_raced and self._inputs.model != "polarised"
        return [*plain, self._in_turn(offered if has_work else offered[:2])]

    def _easy(self, slot: Slot, days: Days, spec: WeekSpec) -> list[Template]:
        sport = slot.sport
        offered = self._offered(sport, "endurance") or self._offered(sport, "recovery")
        if walk_runs := self._walk_runs(slot, days, spec.is_easy):
            return walk_runs
        if len(offered) < 2 or slot.role != "easy" or spec.phase == "recovery":
            return offered[:1]
        if get_sport(sport).under_water:
            # The first is for those who cannot yet swim far.
            return [offered[0], self._in_turn(offered[1:])]
        if days.ledger.is_race(slot.day + DAY):
            # Strides or fast pedalling, to open the legs.
            return offered[:2]
        before, after = (days.is_key(slot.day + n * DAY) for n in (-1, 1))
        varied = 1 if before or days.is_key(slot.day) else 2 if after or spec.is_easy else None
        return [offered[0], self._in_turn(offered[:varied])]

    def _walk_runs(self, slot: Slot, days: Days, is_easy: bool) -> list[Template]:
        """The one that a new runner has reached, if they are still new."""
        inputs, monday = self._inputs, monday_of(slot.day)
        if slot.sport not in HIGH_IMPACT:
            return []
        series = self._series("run_beginner")
        done = [each.minutes for each in inputs.done or () if each.sport == slot.sport]
        began = days.recent.longest(slot.sport, inputs.first_day, inputs.first_day)
        if (
            max(done[:RUNS_PER_STEP] or [began]) >= RUN_WITHOUT_WALKS
            or began >= 2 * RUN_WITHOUT_WALKS
        ):
            return []
        planned = span(inputs.first_day, monday - DAY)
        runs = len(done) + sum(len(days.recent.on(day, slot.sport)) for day in planned)
        # An easy week brings nothing new.
        return series[max(0, runs // RUNS_PER_STEP - is_easy) :][:1]

    def _recovery(self, slot: Slot, days: Days, spec: WeekSpec) -> list[Template]:
        sports = self._inputs.preferences.recovery or (slot.sport or "mobility",)
        for sport in sports:
            if sport == "rest":
                break
            offered = self._offered(sport, "mobility" if sport == "mobility" else "recovery")
            if offered and days.allows(sport, slot.day):
                return [offered[0], self._in_turn(offered)]
        return []

    def _lift(self, slot: Slot, days: Days, spec: WeekSpec) -> list[Template]:
        liked = self._inputs.preferences
        minutes = slot.wish + days.spare(slot.day, slot.window) * (liked.main_sport == "strength")
        # Easy weeks move no progression on, and long sessions leave no legs for heavy lifting.
        done = self._turns["strength", ""]
        done += self._turn("strength", "easy") % 2 if spec.is_easy else 0
        self._turns["strength", ""] += not spec.is_easy
        is_long_race = bool(spec.focus.peak and (spec.focus.peak.minutes or 0) >= LONG_RACE)
        chosen = lift(
            liked,
            "peak" if is_long_race and spec.phase == "build" else spec.phase,
            minutes,
            done=done,
            heavy_legs=self._may_lift_heavy(slot.day, days, spec),
            is_easy=spec.is_easy,
        )
        self._heavy_days.discard(slot.day)
        if chosen and chosen.heavy_legs:
            self._heavy_days.add(slot.day)
        return [chosen] if chosen else []

    def _may_lift_heavy(self, day: dt.date, days: Days, spec: WeekSpec) -> bool:
        ledger, tomorrow = days.ledger, day + DAY
        if days.is_key(tomorrow):
            return False
        if ledger.lifts_heavy(day - DAY) or any(map(ledger.is_race, span(day, day + 6 * DAY))):
            return False
        earlier = [each for each in days.all if each < day and each in self._heavy_days]
        if day - DAY in earlier or len(earlier) >= MOST_HEAVY_DAYS:
            return False
        # The next week is not planned yet, and its first day may be needed for a key session.
        week = self._inputs.availability.weekly_minutes
        is_rest_next = day.weekday() == 6 and week[0] == min(week) and not spec.is_easy
        return day != days.all[-1] or is_rest_next or not spec.sessions

    def _turn(self, sport: str, name: str) -> int:
        """How many of these came before this one."""
        self._turns[sport, name] += 1
        return self._turns[sport, name] - 1

    def _in_turn(self, templates: Sequence[Template]) -> Template:
        return templates[self._turn(templates[0].sport, templates[0].kind) % len(templates)]

    def _offered(self, sport: str, kind: str) -> list[Template]:
        return self._liked(library.progression(sport, kind))

    def _series(self, name: str) -> list[Template]:
        return self._liked(library.series(name))

    def _liked(self, templates: Sequence[Template]) -> list[Template]:
        liked = self._inputs.preferences
        return [
            each
            for each in templates
            if {each.key, each.kind}.isdisjoint(liked.disliked)
            and {*each.equipment} <= {*liked.equipment}
        ]
