"""Which phase each day is in, and which weeks load and which recover."""

import datetime as dt
from dataclasses import dataclass

from agents.planning.rules.season.inputs import PlanInputs, Target
from agents.planning.rules.season.result import Week, WeekType
from training.dates import DAY, WEEK, monday_of, week_from
from training.phases import Phase

TAPER = dt.timedelta(days=14)
WEEKS_WITHOUT_A_GOAL = 12
MOST_WEEKS_LOADED = 3
PEAK_WEEKS = 2
BUILD_WEEKS = 6
# Below this fitness, Base takes all but the last two weeks before the taper.
GROUNDED_FITNESS = 25
# A week is a taper week if no more than this share of its time comes before the taper begins.
LOADED_SHARE_OF_A_TAPER_WEEK = 0.36


@dataclass(frozen=True)
class Outline:
    # The targets that get a taper and a recovery, past ones included.
    peaks: tuple[Target, ...]
    weeks: tuple[Week, ...]

    @property
    def last_day(self) -> dt.date:
        return self.weeks[-1].monday + 6 * DAY

    def week_of(self, day: dt.date) -> Week | None:
        index = self._index_of(day)
        return self.weeks[index] if 0 <= index < len(self.weeks) else None

    def is_loading(self, day: dt.date) -> bool:
        week = self.week_of(day)
        return week is not None and week.type in ("loading", "block")

    def taper_start(self, peak: Target) -> dt.date:
        after_earlier = (each.date + DAY for each in self.peaks if each.date < peak.date)
        return max([peak.date - TAPER, *after_earlier])

    def phase_of(self, day: dt.date) -> Phase:
        index = self._index_of(day)
        week = self.weeks[index]
        ahead = [peak for peak in self.peaks if peak.date >= day]
        if week.phase == "race_week" and not (ahead and ahead[0].date - day < WEEK):
            return "recovery"
        if week.phase == "taper" and index and day < ahead[0].date - TAPER:
            return self.phase_of(week.monday - DAY)
        return week.phase

    def _index_of(self, day: dt.date) -> int:
        return (day - self.weeks[0].monday) // WEEK


def outline(inputs: PlanInputs) -> Outline:
    peaks = _peaks(inputs)
    weeks: list[Week] = []
    loaded = inputs.weeks_loaded
    mondays = _mondays(inputs, peaks)
    settled = {monday: _around_peaks(inputs, peaks, monday) for monday in mondays}
    for index, monday in enumerate(mondays):
        week = settled[monday]
        if week is None:
            end = next((later for later in mondays[index:] if settled[later]), None)
            left = (end - monday).days // 7 if end else None
            phase = _phase(inputs, index, left)
            week = Week(monday, phase, _type(inputs, monday, phase, loaded, left))
        loaded = loaded + 1 if week.type in ("loading", "block") else 0
        weeks.append(week)
    return Outline(peaks, tuple(weeks))


def _peaks(inputs: PlanInputs) -> tuple[Target, ...]:
    """The A targets, and the last target of all if no A target is ahead."""
    peaks = {target.date: target for target in inputs.targets if target.priority == "A"}
    ahead = [target for target in inputs.targets if target.date >= inputs.first_day]
    if ahead and not any(target.priority == "A" for target in ahead):
        peaks[ahead[-1].date] = ahead[-1]
    return tuple(peaks.values())


def _mondays(inputs: PlanInputs, peaks: tuple[Target, ...]) -> list[dt.date]:
    first = monday_of(inputs.first_day)
    if peaks and peaks[-1].date >= inputs.first_day:
        last = monday_of(peaks[-1].date + WEEK)
    else:
        last = monday_of(inputs.first_day + WEEKS_WITHOUT_A_GOAL * WEEK - DAY)
    return [first + n * WEEK for n in range((last - first).days // 7 + 1)]


def _around_peaks(inputs: PlanInputs, peaks: tuple[Target, ...], monday: dt.date) -> Week | None:
    """The week, if a peak decides what it is."""
    weeks_to = {(monday_of(peak.date) - monday).days // 7: peak for peak in peaks}
    if 0 in weeks_to:
        return Week(monday, "race_week", "race")
    if 1 in weeks_to:
        return Week(monday, "taper", "taper")
    if -1 in weeks_to or any(_is_still_recovering(peak, monday) for peak in peaks):
        return Week(monday, "recovery", "recovery")
    if 2 in weeks_to and _is_mostly_after(inputs, weeks_to[2].date):
        return Week(monday, "taper", "taper")
    return None


def _is_still_recovering(peak: Target, monday: dt.date) -> bool:
    """For most of the week."""
    days = peak.event.recovery_days if peak.event else 0
    return peak.date < monday <= peak.date + (days - 4) * DAY


def _is_mostly_after(inputs: PlanInputs, day: dt.date) -> bool:
    minutes = inputs.availability.weekly_minutes
    before = sum(minutes[: day.weekday()])
    # Before a weekend race, the taper is thought of as two calendar weeks wherever it can be.
    share = LOADED_SHARE_OF_A_TAPER_WEEK / (2 if day.weekday() >= 5 else 1)
    return before <= share * sum(minutes)


def _phase(inputs: PlanInputs, weeks_done: int, weeks_left: int | None) -> Phase:
    """Counted back from the taper, so that a rebuild finds the phases where it left them."""
    if weeks_left is None:
        return "base" if weeks_done < WEEKS_WITHOUT_A_GOAL // 2 else "build"
    is_grounded = inputs.fitness + 4 * weeks_done >= GROUNDED_FITNESS
    peak, build = (PEAK_WEEKS, BUILD_WEEKS) if is_grounded else (1, 1)
    return "peak" if weeks_left <= peak else "build" if weeks_left <= peak + build else "base"


def _type(
    inputs: PlanInputs, monday: dt.date, phase: Phase, loaded: int, left: int | None
) -> WeekType:
    is_easy, easy_next = (_is_easy_already(inputs, each) for each in (monday, monday + WEEK))
    if is_easy or (_is_time_to_recover(loaded, left) and not easy_next):
        return "recovery"
    is_block = inputs.model == "block" and loaded == 0 and phase != "peak"
    return "block" if is_block else "loading"


def _is_easy_already(inputs: PlanInputs, monday: dt.date) -> bool:
    agreed = inputs.recovery_days.intersection(week_from(monday))
    return len(agreed) >= 4 or _is_holiday(inputs, monday)


def _is_holiday(inputs: PlanInputs, monday: dt.date) -> bool:
    """Time off or restrictions take over half of the week."""
    liked = inputs.preferences
    main = liked.endurance_sports or liked.sports
    usable = [day for day in week_from(monday) if any(liked.allows(s, day) for s in main)]
    minutes = sum(map(inputs.availability.minutes, usable))
    return minutes < sum(inputs.availability.weekly_minutes) / 2


def _is_time_to_recover(loaded: int, left: int | None) -> bool:
    if left is None:
        return loaded >= MOST_WEEKS_LOADED
    if left == 1:
        # The taper is the next easy week, and it needs a loading week to taper from.
        return False
    # Early cycles are cut to two weeks until whole ones fit the time that is left.
    whole_cycles_fit = (loaded + left + 1) % (MOST_WEEKS_LOADED + 1) == 0
    return loaded >= (MOST_WEEKS_LOADED if whole_cycles_fit else MOST_WEEKS_LOADED - 1)
