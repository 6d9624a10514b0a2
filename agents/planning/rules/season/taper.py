"""The fourteen days before a peak: about half the time, with the intensity kept.

A week can be counted from Monday, or back from the race with or without its day, and the cut
should be 41-60% each way. Those weeks overlap, so the days are sized together, and where they
cannot all be met, the intensity and the count back from the race come first.
"""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from agents.planning.rules.season.balance import Band, Choice, balance
from agents.planning.rules.season.inputs import SHORTEST_HARD, SHORTEST_SESSION
from agents.planning.rules.season.ledger import Ledger, form_cost
from agents.planning.rules.season.outline import TAPER, Outline
from agents.planning.rules.season.sizing import Unsized
from training.dates import DAY, WEEK, monday_of, span, week_from

LEAST_CUT, MOST_CUT = 0.41, 0.6
# The shares of the last loading week's minutes that each week stays between.
LEAST_SHARE = 0.402
MOST_SHARE = 0.588
USUAL_EVE, USUAL_LAST_DAYS = 30, 40
LONGEST_EVE = 120
RACE_FORM = 1.0
# Which gives way first when not everything can be had: the lower the weight, the sooner.
MAIN_COUNT, OTHER_COUNT, EARLIER_WEEK, FRESHNESS = 1.0, 0.1, 0.02, 0.0004


class Cut(NamedTuple):
    """A taper week and the loading week that it is measured against, by their first days."""

    tapered: dt.date
    loaded: dt.date
    weight: float


@dataclass(frozen=True)
class Taper:
    ledger: Ledger
    outline: Outline
    first: dt.date
    race: dt.date
    # A loading week's minutes, for when the plan has no such week just before the taper.
    usual_minutes: float

    @property
    def days(self) -> list[dt.date]:
        return span(self.first, self.race - DAY)

    def loading_minutes(self) -> float:
        week = week_from(self.race - TAPER - WEEK)
        return sum(map(self.ledger.minutes, week)) if self._is_loading(week) else self.usual_minutes

    def settle(self, wishes: dict[Unsized, int]) -> dict[Unsized, int]:
        """From the minutes that each session would have if its week stood alone."""
        sessions = sorted(wishes, key=lambda each: each.slot.day)
        needed = self._intense(sessions)
        choices = [self._choice(each, wishes[each], each in needed) for each in sessions]
        back, others = self._counting_back(), self._other_counts()
        minutes = balance(choices, [*self._bands(back + others), self._freshness(wishes)])
        is_cut = all(band.holds(choices, minutes) for band in self._bands(back))
        kept = [each for each, m in zip(sessions, minutes, strict=True) if m and each in needed]
        if not (is_cut and self._weeks_of(needed) == self._weeks_of(kept)):
            others = [cut._replace(weight=EARLIER_WEEK * cut.weight) for cut in others]
            choices = [replace(each, wish=m) for each, m in zip(choices, minutes, strict=True)]
            minutes = balance(choices, [*self._bands(back + others), self._freshness(wishes)])
        return dict(zip(sessions, minutes, strict=True))

    def missed(self) -> Iterator[tuple[dt.date, int, int]]:
        """Each settled week that is cut too much or too little, its minutes, and those before."""
        for cut in self._counting_back() + self._other_counts():
            is_whole = cut.tapered + 6 * DAY <= self.race and cut.weight > EARLIER_WEEK
            if is_whole and self._is_loading(week_from(cut.loaded)):
                tapered, loaded = (
                    sum(map(self._settled_minutes, week_from(first)))
                    for first in (cut.tapered, cut.loaded)
                )
                if loaded and not LEAST_CUT <= 1 - tapered / loaded <= MOST_CUT:
                    yield cut.tapered, tapered, loaded

    def _intense(self, sessions: list[Unsized]) -> set[Unsized]:
        """The hard sessions, or for someone who only lifts, one lift in each week."""
        hard = {each for each in sessions if each.slot.role == "hard"}
        lifts = [each for each in sessions if each.slot.role == "strength"]
        in_last_week = [each for each in lifts if each.slot.day >= self.race - WEEK]
        return hard or {*lifts[:1], *in_last_week[:1]}

    def _weeks_of(self, sessions: Iterable[Unsized]) -> set[int]:
        return {(self.race - DAY - each.slot.day) // WEEK for each in sessions}

    def _choice(self, each: Unsized, wish: int, is_needed: bool) -> Choice:
        # Only a week of very few minutes needs sessions this short.
        shortest = 20 if self.loading_minutes() >= 200 else SHORTEST_SESSION
        least = min(each.least, max(shortest, SHORTEST_HARD * (each.slot.role == "hard")))
        day = each.slot.day
        if day == self.race - DAY:
            most = min(each.utmost, LONGEST_EVE)
            return Choice(day, min(wish, USUAL_EVE), least, most, firmness=4)
        if day >= self.race - 3 * DAY:
            return Choice(day, min(wish, USUAL_LAST_DAYS), least, each.utmost, is_needed, 4)
        is_key = each.slot.role in ("hard", "long")
        return Choice(day, wish, least, each.utmost, is_needed, firmness=1 + 2 * is_key)

    def _counting_back(self) -> list[Cut]:
        cuts = [Cut(self.race - n * WEEK, self.race - 3 * WEEK, MAIN_COUNT) for n in (1, 2)]
        return [cut for cut in cuts if cut.tapered >= self.first]

    def _other_counts(self) -> list[Cut]:
        race, race_week = self.race, monday_of(self.race)
        loaded = race_week - 2 * WEEK
        if not self.outline.is_loading(loaded):
            loaded -= WEEK
        mondays = span(loaded + WEEK, race_week - WEEK)[::7]
        cuts = [
            *(Cut(monday, loaded, MAIN_COUNT) for monday in mondays),
            Cut(race_week, loaded, MAIN_COUNT if race.weekday() == 6 else OTHER_COUNT),
            Cut(race + DAY - WEEK, race + DAY - 3 * WEEK, OTHER_COUNT),
            Cut(race + DAY - 2 * WEEK, race + DAY - 3 * WEEK, OTHER_COUNT),
        ]
        if self.outline.is_loading(loaded - WEEK):
            # The taper's first days may have trimmed the last loading week.
            cuts.append(Cut(race_week - WEEK, loaded - WEEK, EARLIER_WEEK))
        # A calendar week may begin before the taper does, but not before the plan or another peak.
        is_whole = self.first == race - TAPER
        earliest = max(loaded, self.ledger.inputs.first_day) if is_whole else self.first
        return [cut for cut in cuts if cut.tapered >= earliest]

    def _bands(self, cuts: list[Cut]) -> list[Band]:
        bands = []
        for cut in cuts:
            week = [day for day in week_from(cut.tapered) if day < self.race]
            scale = cut.weight / max(self.loading_minutes(), 1)
            bands.append(self._band(week, cut.loaded, MOST_SHARE, scale))
            if self._can_have_a_minimum(week):
                bands.append(self._band(week, cut.loaded, LEAST_SHARE, -scale))
        return bands

    def _band(self, week: list[dt.date], loaded: dt.date, share: float, scale: float) -> Band:
        """At most this share of the loading week's minutes. A negative scale makes it at least."""
        factors = dict.fromkeys(week, scale)
        if self._is_loading(week_from(loaded)):
            # Its last days may be the taper's first, and so are still to be settled as well.
            factors |= dict.fromkeys(week_from(loaded), -share * scale)
            allowed = 0.0
        else:
            allowed = share * scale * self.loading_minutes()
        settled = sum(factor * self._settled_minutes(day) for day, factor in factors.items())
        return Band(factors, allowed - settled)

    def _can_have_a_minimum(self, week: list[dt.date]) -> bool:
        """Not if it follows another peak, ends early in the race, or has only the eve free."""
        free = self.ledger.inputs.availability.minutes
        room = sum(min(free(d), LONGEST_EVE) if d == self.race - DAY else free(d) for d in week)
        has_room = room >= LEAST_SHARE * self.loading_minutes()
        return len(week) >= 5 and has_room and not self._follows_a_peak(week[0])

    def _settled_minutes(self, day: dt.date) -> int:
        return sum(workout.minutes for workout in self.ledger.on(day) if workout.kind != "race")

    def _is_loading(self, week: list[dt.date]) -> bool:
        if week[0] < self.ledger.inputs.first_day or self._follows_a_peak(week[0], TAPER):
            return False
        free = self.ledger.inputs.availability
        return sum(map(free.minutes, week)) >= sum(free.weekly_minutes) / 2

    def _follows_a_peak(self, day: dt.date, within: dt.timedelta = WEEK) -> bool:
        return any(day - within < peak.date < self.race for peak in self.outline.peaks)

    def _freshness(self, wishes: dict[Unsized, int]) -> Band:
        """Form on race morning. It gives way to the cuts, since it may be out of reach."""
        factors: dict[dt.date, float] = {}
        for each, wish in wishes.items():
            day, minutes = each.slot.day, max(each.least, wish)
            cost = each.lasting(minutes).load / minutes * form_cost((self.race - day).days - 1)
            factors[day] = max(FRESHNESS * cost, factors.get(day, 0))
        form_if_rested = self.ledger.morning(self.race).form
        return Band(factors, FRESHNESS * (form_if_rested - RACE_FORM), firm=False)
