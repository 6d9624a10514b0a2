"""Plans a whole season, week by week."""

import datetime as dt
import math
from dataclasses import replace

from agents.planning.rules.season import commitments, races, volume, weeks
from agents.planning.rules.season.days import Days, Slot
from agents.planning.rules.season.demands import Focus, focus_of
from agents.planning.rules.season.inputs import SHORTEST_SESSION, PlanInputs, Target
from agents.planning.rules.season.layout import lay_out
from agents.planning.rules.season.ledger import Ledger, Role
from agents.planning.rules.season.menu import Menu
from agents.planning.rules.season.outline import Outline
from agents.planning.rules.season.recent import Recent, share_of_week
from agents.planning.rules.season.result import Week
from agents.planning.rules.season.sizing import Sizer, Unsized, unsized, write
from agents.planning.rules.season.taper import Taper
from agents.planning.rules.season.weeks import WeekSpec
from training.dates import DAY, WEEK, monday_of, span, week_from

# A recovery week's load as a share of the week before, and the least that it should be.
RECOVERY, LIGHTEST_RECOVERY = 0.66, 0.52
# Daily load after a peak, as a share of fitness.
AFTER_A_PEAK = 0.45


class Draft:
    def __init__(self, inputs: PlanInputs, outline: Outline) -> None:
        self.inputs, self.outline = inputs, outline
        self.ledger = Ledger(inputs)
        self.recent = Recent(
            self.ledger, focus_of(_unrestricted(inputs), outline, inputs.first_day)
        )
        self._easy_days = races.easy_days(inputs, outline.peaks)
        self._menu = Menu(inputs)
        raced = (leg.sport for peak in outline.peaks for leg in peak.legs)
        self._sports = list(dict.fromkeys((*inputs.preferences.endurance_sports, *raced)))

    def plan(self) -> None:
        races.place_targets(self.ledger)
        commitments.place(self.ledger, self.outline, self._easy_days)
        peaks = [peak for peak in self.outline.peaks if peak.date >= self.inputs.first_day]
        start = self.inputs.first_day
        for week in self.outline.weeks:
            # The week in which a taper begins is planned whole, and the taper then takes its days.
            self._plan_week(week, start)
            while peaks and monday_of(self._taper_start(peaks[0])) <= week.monday:
                self._plan_taper(peaks[0])
                start = peaks.pop(0).date + DAY
                self._plan_week(week, start)

    def _plan_week(self, week: Week, start: dt.date) -> None:
        if not (dates := [day for day in week_from(week.monday) if day >= start]):
            return
        days, focus = self._open(dates), focus_of(self.inputs, self.outline, dates[0])
        part = share_of_week(self.inputs, dates)
        free = int(days.minutes / part) if part else 0
        if week.type in ("loading", "block") or self._ends_in_a_taper(dates):
            minutes = volume.loading(self.recent, focus, self._sports, week.monday, free)
            spec = weeks.loading_week(self.inputs, self.recent, focus, minutes, week, len(dates))
            self._fill(days, replace(spec, volume=minutes.times(part)), math.inf)
        elif week.type == "recovery" or self._is_after_a_peak(dates[0]):
            self._plan_recovery(week, days, focus, free)

    def _plan_recovery(self, week: Week, days: Days, focus: Focus, free: int) -> None:
        part, load = share_of_week(self.inputs, days.all), self._recovery_load(week)
        usual = volume.usual_week(self.recent, focus, self._sports, week.monday, free)
        share = AFTER_A_PEAK if self._is_after_a_peak(days.all[0]) else RECOVERY
        minutes = usual.times(share * part, (share + 0.1) * part)
        spec = weeks.recovery_week(self.inputs, self.recent, focus, minutes, week)
        self._fill(days, spec, load * part)
        least = load * LIGHTEST_RECOVERY / RECOVERY
        if share == RECOVERY and part == 1 and sum(map(self.ledger.load, days.all)) < least:
            # With very few days, the gym and a shortened long session leave too little.
            self.ledger.clear(days.all)
            lifts = 0 if focus.sports else 4
            plain = replace(spec, volume=usual.times(1.1), long=(), lifts=lifts)
            self._fill(self._open(days.all), plain, load * 1.1, stretch=True)

    def _recovery_load(self, week: Week) -> float:
        ledger, first = self.ledger, self.inputs.first_day
        usual = 7 * ledger.morning(max(week.monday, first)).fitness
        is_known = week.monday - WEEK >= first
        before = sum(map(ledger.load, week_from(week.monday - WEEK))) if is_known else 0
        if any(monday_of(peak.date) == week.monday - WEEK for peak in self.outline.peaks):
            return min(AFTER_A_PEAK * usual, RECOVERY * before or math.inf)
        if is_known and self.outline.is_loading(week.monday - WEEK):
            return RECOVERY * before
        return usual * (AFTER_A_PEAK if week.type == "race" else RECOVERY)

    def _ends_in_a_taper(self, dates: list[dt.date]) -> bool:
        starts = (self.outline.taper_start(peak) for peak in self.outline.peaks)
        week = self.outline.week_of(dates[0])
        return bool(week and week.type == "taper" and any(day in dates[1:] for day in starts))

    def _is_after_a_peak(self, day: dt.date) -> bool:
        return any(monday_of(day) - WEEK <= peak.date < day for peak in self.outline.peaks)

    def _open(self, dates: list[dt.date]) -> Days:
        races.fit_events(self.ledger, dates)
        commitments.fit(self.ledger, self.recent, dates)
        return Days(self.ledger, self.recent, dates, self._easy_days)

    def _fill(self, days: Days, spec: WeekSpec, load: float, *, stretch: bool = False) -> None:
        lay_out(days, spec)
        sessions = unsized(days, spec, self._menu)
        if stretch:
            sessions = [replace(e, least=min(e.least, 15), most=e.utmost, wish=0) for e in sessions]
        write(self.ledger, self.recent, Sizer(days, spec, load).size(sessions), check=False)

    def _taper_start(self, peak: Target) -> dt.date:
        return max(self.outline.taper_start(peak), self.inputs.first_day)

    def _plan_taper(self, peak: Target) -> None:
        ledger, start = self.ledger, self._taper_start(peak)
        focus, monday = focus_of(self.inputs, self.outline, start), monday_of(start)
        free = sum(self.inputs.availability.weekly_minutes)
        usual = volume.usual_week(self.recent, focus, self._sports, monday + WEEK, free)
        taper = Taper(ledger, self.outline, start, peak.date, usual.total or min(free, 150))
        ledger.clear(span(start, monday_of(peak.date) + 6 * DAY))
        scale = taper.loading_minutes() / (usual.total or 1)
        wishes: dict[Unsized, int] = {}
        # The last week has first pick of the hard days.
        for dates, share in zip((taper.days[-7:], taper.days[:-7]), focus.taper[::-1], strict=True):
            if dates:
                minutes = usual.times(share * scale * share_of_week(self.inputs, dates))
                wishes |= self._pencil_in(self._open(dates), focus, minutes)
        ledger.clear(taper.days)
        write(ledger, self.recent, taper.settle(wishes), check=True)
        races.fit_events(ledger, [peak.date])

    def _pencil_in(self, days: Days, focus: Focus, minutes: volume.Volume) -> dict[Unsized, int]:
        """Each empty day also gets an easy session, to be used only if the others cannot do."""
        spec = weeks.taper_week(self.inputs, self.recent, focus, minutes, days.all)
        wanted = len(lay_out(days, spec))
        for day in filter(days.is_empty, days.usable):
            room, window = days.opening(day)
            sport = next((sport for sport in focus.sports if days.allows(sport, day)), "")
            if room >= SHORTEST_SESSION:
                role: Role = "easy" if sport else "recovery"
                days.slots.append(Slot(day, role, sport, SHORTEST_SESSION, window))
        spare = [id(slot) for slot in days.slots[wanted:]]
        sessions = unsized(days, spec, self._menu)
        sized = Sizer(days, spec, math.inf).size([e for e in sessions if id(e.slot) not in spare])
        sized |= {e: e.least for e in sessions if e.slot.role == "hard" and e not in sized}
        write(self.ledger, self.recent, sized, check=False)
        return dict.fromkeys(sessions, 0) | sized


def _unrestricted(inputs: PlanInputs) -> PlanInputs:
    """What the athlete has been doing does not depend on what is ruled out now."""
    return replace(inputs, preferences=replace(inputs.preferences, restrictions=()))
