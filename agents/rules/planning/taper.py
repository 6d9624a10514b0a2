"""The fourteen days before a peak: about half the time, with the intensity kept.

A week can be counted from Monday, or back from the race with or without its day, and the cut
should be 41-60% each way. Those weeks overlap, so the days are sized together.
"""

import datetime as dt
from dataclasses import dataclass

from agents.rules.planning.balance import Band, Choice, balance
from agents.rules.planning.ledger import (
    DAY,
    REST,
    WEEK,
    Headroom,
    Ledger,
    form_cost,
    monday_of,
    span,
    week_from,
)
from agents.rules.planning.outline import TAPER, Outline
from agents.rules.planning.roles import SHORTEST_HARD, SHORTEST_SESSION
from agents.rules.planning.slots import Slot
from training.metrics.workouts import Prescription

# Shares of the last loading week's minutes: what each week aims at, and what it stays between.
FIRST_WEEK_SHARE = 0.54
LAST_WEEK_SHARE = 0.46
LEAST_SHARE = 0.402
MOST_SHARE = 0.588
USUAL_EVE = 30
LONGEST_EVE = 120
RACE_FORM = 1.0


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

    def settle(self, slots: list[Slot]) -> None:
        slots = sorted(slots, key=lambda slot: slot.day)
        choices = {slot.day: self._choice(slot) for slot in slots}
        minutes = balance(choices, [*self._cuts(), self._freshness(slots)])
        for slot in slots:
            self.ledger.put(slot.day, self._within_limits(slot, minutes[slot.day]))

    def _choice(self, slot: Slot) -> Choice:
        # Only a week of very few minutes needs sessions this short.
        shortest = 20 if self.loading_minutes() >= 200 else SHORTEST_SESSION
        least = min(slot.least, max(shortest, SHORTEST_HARD if slot.role == "hard" else 0))
        wish = min(slot.share, slot.most)
        if slot.day == self.race - DAY:
            return Choice(min(wish, USUAL_EVE), least, min(slot.utmost, LONGEST_EVE), firmness=4)
        is_needed = slot.role in ("hard", "strength")
        return Choice(wish, least, slot.utmost, is_needed, firmness=1 + 2 * is_needed)

    def _cuts(self) -> list[Band]:
        race, race_week = self.race, monday_of(self.race)
        loaded = race_week - 2 * WEEK
        if not self.outline.is_loading(loaded):
            loaded -= WEEK
        # Each is a taper week's first day, the first day of the week it is cut from, and a weight.
        cuts = [
            (race - WEEK, race - 3 * WEEK, 1),
            (race - 2 * WEEK, race - 3 * WEEK, 1),
            *((monday, loaded, 1) for monday in span(loaded + WEEK, race_week - WEEK)[::7]),
            (race_week, loaded, 1 if race.weekday() == 6 else 0.1),
            (race - 6 * DAY, race - 20 * DAY, 0.1),
            (race - 13 * DAY, race - 20 * DAY, 0.1),
        ]
        if self.outline.is_loading(loaded - WEEK):
            # The taper's first days may have trimmed the last loading week.
            cuts.append((race_week - WEEK, loaded - WEEK, 0.02))
        # A calendar week may begin before the taper does, but not before the plan or another peak.
        is_whole = self.first == race - TAPER
        earliest = max(loaded, self.ledger.request.first_day) if is_whole else self.first
        return [band for cut in cuts if cut[0] >= earliest for band in self._cut(*cut)]

    def _cut(self, first: dt.date, loaded_first: dt.date, weight: float) -> list[Band]:
        week = [day for day in week_from(first) if day < self.race]
        loaded = week_from(loaded_first)
        # A week that ends early in a race, or follows another peak, cannot be held to a minimum.
        has_minimum = len(week) >= 5 and not self._follows_a_peak(first)
        scale = weight / max(self.loading_minutes(), 1)
        bands = []
        for sign, share in ((1, MOST_SHARE), (-1, LEAST_SHARE))[: 1 + has_minimum]:
            terms = dict.fromkeys(week, sign * scale)
            if self._is_loading(loaded):
                terms |= dict.fromkeys(loaded, -sign * share * scale)
                allowed = 0.0
            else:
                allowed = sign * share * scale * self.loading_minutes()
            settled = sum(factor * self._settled_minutes(day) for day, factor in terms.items())
            bands.append(Band(terms, allowed - settled))
        return bands

    def _settled_minutes(self, day: dt.date) -> int:
        return sum(workout.minutes for workout in self.ledger.on(day) if workout.kind != "race")

    def _is_loading(self, week: list[dt.date]) -> bool:
        if week[0] < self.ledger.request.first_day or self._follows_a_peak(week[0], TAPER):
            return False
        free = self.ledger.request.availability
        return sum(map(free.minutes, week)) >= sum(free.weekly_minutes) / 2

    def _follows_a_peak(self, day: dt.date, within: dt.timedelta = WEEK) -> bool:
        return any(day - within < peak.date < self.race for peak in self.outline.peaks)

    def _freshness(self, slots: list[Slot]) -> Band:
        """Form on race morning. It gives way to the cuts, since it may be out of reach."""
        weight = 0.0004
        terms = {}
        for slot in slots:
            minutes = max(slot.least, min(slot.most, int(slot.share) // 5 * 5))
            load_per_minute = slot.lasting(minutes).load / minutes
            terms[slot.day] = weight * load_per_minute * form_cost((self.race - slot.day).days - 1)
        return Band(terms, weight * (self.ledger.morning(self.race).form - RACE_FORM), firm=False)

    def _within_limits(self, slot: Slot, minutes: int) -> Prescription:
        most = Headroom(self.ledger, slot.day, slot.day).on(slot.day)
        while minutes >= SHORTEST_SESSION and slot.lasting(minutes).load > most:
            minutes -= 5
        return slot.lasting(minutes) if minutes >= SHORTEST_SESSION else REST
