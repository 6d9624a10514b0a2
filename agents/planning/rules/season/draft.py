"""Plans a whole season at one level of effort, week by week."""

import datetime as dt
from dataclasses import replace

from agents.planning.rules.season import races, week_specs
from agents.planning.rules.season.budget import Budget, share_of_week
from agents.planning.rules.season.effort import Effort
from agents.planning.rules.season.inputs import Availability, PlanInputs, Target
from agents.planning.rules.season.ledger import Headroom, Ledger
from agents.planning.rules.season.outline import Outline
from agents.planning.rules.season.result import Week
from agents.planning.rules.season.roles import SHORTEST_SESSION, WeekSpec
from agents.planning.rules.season.sizing import fill
from agents.planning.rules.season.slots import Slot, Slots
from agents.planning.rules.season.taper import FIRST_WEEK_SHARE, LAST_WEEK_SHARE, Taper
from training.dates import DAY, WEEK, monday_of, span, week_from
from training.metrics.workouts import REST, Prescription

# A recovery week is at least half of the week before. This leaves a little to spare.
LIGHTEST_RECOVERY = 0.53


class Draft:
    def __init__(self, inputs: PlanInputs, outline: Outline, effort: Effort) -> None:
        self.inputs, self.outline, self.effort = inputs, outline, effort
        self.ledger = Ledger(inputs)
        self._budget = Budget(self.ledger, outline, effort)
        self._slots = Slots(self.ledger, races.easy_days(inputs, outline.peaks), effort)

    def plan(self) -> Ledger:
        races.place_targets(self.ledger)
        peaks = [peak for peak in self.outline.peaks if peak.date >= self.inputs.first_day]
        for week in self.outline.weeks:
            # The week in which a taper begins is planned whole, and the taper then takes its days.
            self._plan_week(week)
            while peaks and monday_of(self._taper_start(peaks[0])) <= week.monday:
                self._plan_taper(peaks.pop(0))
                self._plan_week(week)
        return self.ledger

    def _plan_week(self, week: Week) -> None:
        days = [day for day in week_from(week.monday) if day >= self.inputs.first_day]
        if not any(map(self.ledger.is_open, days)):
            return
        races.fit_events(self.ledger, days)
        if week.type == "race":
            share = sum(map(self.ledger.is_open, days)) / 7
            self._fill(days, WeekSpec(), share * self._budget.after_a_peak(week.monday))
        elif any(monday_of(peak.date) == week.monday - WEEK for peak in self.outline.peaks):
            self._fill(
                days, WeekSpec(), self._left(self._budget.week_after_a_peak(week.monday), days)
            )
        elif week.type == "recovery":
            self._plan_recovery(days, self._budget.recovery(week.monday))
        else:
            load = self._budget.loading(week.monday)
            spec = week_specs.loading_brief(self.inputs, self.effort, week, load)
            hard_days = round(len(spec.hard_kinds) * len(days) / 7)
            spec = replace(spec, hard_kinds=spec.hard_kinds[:hard_days])
            self._fill(days, spec, self._left(load, days))

    def _plan_recovery(self, days: list[dt.date], load: float) -> None:
        last_long = max(self.ledger.minutes(day - WEEK) for day in days)
        spec = week_specs.recovery_brief(self.inputs, self.effort, last_long)
        self._fill(days, spec, self._left(load, days))
        least = load * LIGHTEST_RECOVERY / self.effort.recovery_share
        if len(days) == 7 and sum(map(self.ledger.load, days)) < least:
            # With very few days, the gym and a shortened long session leave too little.
            self.ledger.clear(days)
            self._fill(
                days, week_specs.plain_brief(self.inputs, self.effort), self._left(load, days)
            )

    def _left(self, load: float, days: list[dt.date]) -> float:
        """These days' part of a week's load, less what is already on them."""
        settled = sum(map(self.ledger.load, days))
        return max(0.0, load * share_of_week(self.inputs, days) - settled)

    def _fill(self, days: list[dt.date], spec: WeekSpec, load: float) -> None:
        spec = replace(spec, minutes=week_specs.minutes_for(self.inputs, load))
        headroom = Headroom(self.ledger, days[0], days[-1])
        workouts = fill(self._slots.for_days(days, spec), load, headroom)
        for day in filter(self.ledger.is_open, days):
            self.ledger.put(day, workouts.get(day, REST))

    def _taper_start(self, peak: Target) -> dt.date:
        return max(self.outline.taper_start(peak), self.inputs.first_day)

    def _plan_taper(self, peak: Target) -> None:
        ledger, start = self.ledger, self._taper_start(peak)
        usual = ordinary_week(self.inputs, self.effort, ledger.morning(start).fitness)
        taper = Taper(ledger, self.outline, start, peak.date, sum(each.minutes for each in usual))
        ledger.clear(span(start, monday_of(peak.date) + 6 * DAY))
        races.fit_events(ledger, taper.days)
        # The last week has first pick of the hard days.
        slots = self._pencil_in(taper.days[-7:], LAST_WEEK_SHARE * taper.loading_minutes(), peak)
        slots += self._pencil_in(taper.days[:-7], FIRST_WEEK_SHARE * taper.loading_minutes(), peak)
        slots += self._slots.spare(taper.days)
        ledger.clear(taper.days)
        self._settle(taper, slots)
        for day in filter(ledger.is_open, taper.days):
            ledger.put(day, REST)
        races.fit_events(ledger, [peak.date])

    def _settle(self, taper: Taper, slots: list[Slot]) -> None:
        """Again and again, with less room for whichever day took it past a limit."""
        taper.settle(slots)
        while excess := self._without_rest(slots) or self._over_its_week(slots, taper.first):
            cut, minutes = excess
            slots = [slot for slot in slots if slot is not cut]
            if minutes >= SHORTEST_SESSION:
                least = min(cut.least, minutes)
                slots.append(replace(cut, least=least, most=minutes, utmost=minutes))
            self.ledger.clear(taper.days)
            taper.settle(slots)

    def _without_rest(self, slots: list[Slot]) -> tuple[Slot, int] | None:
        """A taper's weeks are counted back from the race, but each calendar week needs a rest."""
        minutes = self.ledger.minutes
        full = [slot for slot in slots if all(map(minutes, week_from(monday_of(slot.day))))]
        full.sort(key=lambda slot: (slot.role == "hard", minutes(slot.day)))
        return (full[0], 0) if full else None

    def _over_its_week(self, slots: list[Slot], first: dt.date) -> tuple[Slot, int] | None:
        """A taper's first days can fall in a loading week, which may have no load to spare."""
        ledger, monday = self.ledger, monday_of(first)
        early = [s for s in slots if monday_of(s.day) == monday and ledger.minutes(s.day)]
        is_over = sum(map(ledger.load, week_from(monday))) > self._budget.most(monday)
        if not (early and is_over and self.outline.is_loading(monday)):
            return None
        cut = min(early, key=lambda slot: slot.role == "hard")
        return cut, ledger.minutes(cut.day) - 5

    def _pencil_in(self, days: list[dt.date], weekly_minutes: float, peak: Target) -> list[Slot]:
        if not days:
            return []
        settled = sum(map(self.ledger.minutes, days))
        minutes = max(0, weekly_minutes * share_of_week(self.inputs, days) - settled)
        spec = week_specs.taper_brief(self.inputs, self.effort, minutes, days, peak.date)
        slots = self._slots.for_days(days, spec)
        for slot in slots:
            self.ledger.put(slot.day, slot.lasting(slot.least))
        return slots


def ordinary_week(inputs: PlanInputs, effort: Effort, fitness: float) -> list[Prescription]:
    """A loading week at this fitness, with nothing in its way."""
    monday = monday_of(inputs.first_day)
    plain = PlanInputs(
        monday,
        fitness,
        fitness,
        Availability(inputs.availability.weekly_minutes),
        inputs.policy,
        inputs.model,
        replace(inputs.preferences, restrictions=()),
    )
    week = Outline((), (Week(monday, "peak", "loading"),))
    return list(Draft(plain, week, effort).plan().planned.values())
