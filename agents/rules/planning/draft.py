"""Plans a whole season at one level of effort, week by week."""

import datetime as dt
from dataclasses import replace

from agents.rules.planning import briefs, races
from agents.rules.planning.effort import Effort
from agents.rules.planning.ledger import DAY, REST, WEEK, Headroom, Ledger, monday_of, week_from
from agents.rules.planning.outline import TAPER, Outline
from agents.rules.planning.request import Availability, Request, Target
from agents.rules.planning.roles import Brief
from agents.rules.planning.season import Week
from agents.rules.planning.sizing import fill
from agents.rules.planning.slots import Slots
from agents.rules.planning.taper import FIRST_WEEK_SHARE, LAST_WEEK_SHARE, Taper
from training.metrics.fitness import projected_fitness

# The share of the way from fitness to the daily load that fitness moves in a week.
WEEKLY_PULL = projected_fitness(0, 1, 7)
# Daily load after a peak, as a share of fitness.
AFTER_A_PEAK = 0.45
# About this much of the fitness at a taper's start is left on race morning.
LEFT_AFTER_TAPER = 0.88


class Draft:
    def __init__(self, request: Request, outline: Outline, effort: Effort) -> None:
        self.request, self.outline, self.effort = request, outline, effort
        self.ledger = Ledger(request)
        self._slots = Slots(self.ledger, races.easy_days(request, outline.peaks), effort)

    def plan(self) -> Ledger:
        races.place_targets(self.ledger)
        peaks = [peak for peak in self.outline.peaks if peak.date >= self.request.first_day]
        for week in self.outline.weeks:
            # A taper's first days share a week with loading ones, and take their place.
            self._plan_week(week)
            while peaks and self._taper_week(peaks[0]) <= week.monday:
                self._plan_taper(peaks.pop(0))
                self._plan_week(week)
        return self.ledger

    def _taper_week(self, peak: Target) -> dt.date:
        """The week after which the taper can be sized: its own first, or an earlier peak's."""
        earlier = [each.date for each in self.outline.peaks if each.date < peak.date]
        return monday_of(max([peak.date - TAPER, *earlier]))

    def _plan_week(self, week: Week) -> None:
        days = week_from(week.monday)
        if not any(map(self.ledger.is_open, days)):
            return
        if self._is_after_a_peak(week):
            load = self._load_after_a_peak(week)
            brief = Brief(briefs.minutes_for(self.request, load))
        elif week.type == "recovery":
            load = self.effort.recovery_share * self._load_before(week)
            brief = briefs.recovery_brief(self.request, self.effort, load)
        else:
            load = self._loading_load(week.monday)
            brief = briefs.loading_brief(self.request, self.effort, week, load)
        self._fill(days, brief, load)

    def _fill(self, days: list[dt.date], brief: Brief, load: float) -> None:
        days = [day for day in days if day >= self.request.first_day]
        races.fit_events(self.ledger, days)
        share = self._share_of_week(days)
        load_left = max(0.0, load * share - sum(map(self.ledger.load, days)))
        hard_kinds = brief.hard_kinds[: round(len(brief.hard_kinds) * len(days) / 7)]
        brief = replace(
            brief, minutes=brief.minutes * load_left / max(load, 1), hard_kinds=hard_kinds
        )
        headroom = Headroom(self.ledger, days[0], days[-1])
        workouts = fill(self._slots.for_days(days, brief), load_left, headroom)
        for day in filter(self.ledger.is_open, days):
            self.ledger.put(day, workouts.get(day, REST))

    def _share_of_week(self, days: list[dt.date]) -> float:
        usual = self.request.availability.weekly_minutes
        return sum(usual[day.weekday()] for day in days) / sum(usual) if sum(usual) else 1.0

    def _loading_load(self, monday: dt.date) -> float:
        """Enough to grow as planned over a cycle, given what its recovery week will give back."""
        fitness = self.ledger.morning(max(monday, self.request.first_day)).fitness
        growth = max(self.effort.growth(self.request), self._growth_wanted(monday, fitness))
        cycle = 3 + self.effort.recovery_share
        daily = 4 * (fitness + growth / WEEKLY_PULL) / cycle
        return 7 * min(daily, fitness + 0.9 * self.request.policy.ramp_limit / WEEKLY_PULL)

    def _growth_wanted(self, monday: dt.date, fitness: float) -> float:
        wanted = [
            (target.fitness / LEFT_AFTER_TAPER - fitness) / max(1, (start - monday) / WEEK)
            for target in self.request.targets
            if target.fitness and (start := target.date - TAPER) > monday
        ]
        return min(max(wanted, default=0), 2 * self.effort.growth(self.request))

    def _load_before(self, week: Week) -> float:
        """Of the week before. Fatigue is a recent daily load, so it stands in for unknown days."""
        days = week_from(week.monday - WEEK)
        known = [day for day in days if day >= self.request.first_day]
        unknown = 7 * self.request.fatigue * (1 - self._share_of_week(known))
        load = unknown + sum(map(self.ledger.load, known))
        fitness = self.ledger.morning(week.monday).fitness
        is_loaded = len(known) == 7 and self.outline.is_loading(days[0])
        return load if is_loaded else max(load, 7 * fitness)

    def _is_after_a_peak(self, week: Week) -> bool:
        return any(0 <= (week.monday - monday_of(p.date)).days <= 7 for p in self.outline.peaks)

    def _load_after_a_peak(self, week: Week) -> float:
        days = week_from(week.monday)
        daily = AFTER_A_PEAK * self.ledger.morning(week.monday).fitness
        if week.type == "race":
            open_days = sum(map(self.ledger.is_open, days))
            return daily * open_days + sum(map(self.ledger.load, days))
        if week.monday - WEEK < self.request.first_day:
            return 7 * daily
        race_week = sum(self.ledger.load(day - WEEK) for day in days)
        return min(max(7 * daily, 0.58 * race_week), 0.7 * race_week)

    def _plan_taper(self, peak: Target) -> None:
        start = max(peak.date - TAPER, self.request.first_day)
        taper = Taper(self.ledger, self.outline, peak.date, self._usual_minutes(start))
        self.ledger.clear(taper.days)
        races.fit_events(self.ledger, taper.days)
        slots = []
        for days, share in ((taper.days[:7], FIRST_WEEK_SHARE), (taper.days[7:], LAST_WEEK_SHARE)):
            days = [day for day in days if day >= start]
            settled = sum(map(self.ledger.minutes, days))
            minutes = max(0, share * taper.loading_minutes() * self._share_of_week(days) - settled)
            if days:
                brief = briefs.taper_brief(
                    self.request, self.effort, minutes, peak.date - DAY in days
                )
                slots += (week := self._slots.for_days(days, brief))
                # Pencilled in, so that the second week keeps its hard days away from the first's.
                for slot in week:
                    self.ledger.put(slot.day, slot.lasting(slot.least))
        self.ledger.clear([slot.day for slot in slots])
        taper.settle(slots)
        for day in filter(self.ledger.is_open, taper.days):
            self.ledger.put(day, REST)
        self.ledger.clear(week_from(monday_of(peak.date))[peak.date.weekday() + 1 :])
        races.fit_events(self.ledger, [peak.date])

    def _usual_minutes(self, day: dt.date) -> float:
        ledger = ordinary_week(self.request, self.effort, self.ledger.morning(day).fitness)
        return sum(workout.minutes for workout in ledger.planned.values())


def ordinary_week(request: Request, effort: Effort, fitness: float) -> Ledger:
    """A loading week at this fitness, with nothing in its way."""
    monday = monday_of(request.first_day)
    plain = Request(
        monday,
        fitness,
        fitness,
        Availability(request.availability.weekly_minutes),
        request.policy,
        request.model,
        replace(request.preferences, restrictions=()),
    )
    return Draft(plain, Outline((), (Week(monday, "peak", "loading"),)), effort).plan()
