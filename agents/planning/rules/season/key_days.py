"""Finds the days for a week's long sessions, its hard ones and its brick."""

import datetime as dt
from itertools import combinations, pairwise, permutations

from agents.planning.rules.season.days import Days, Slot
from agents.planning.rules.season.inputs import SHORTEST_HARD, SHORTEST_SESSION
from agents.planning.rules.season.volume import long_session
from agents.planning.rules.season.weeks import WeekSpec
from training.dates import DAY, monday_of, span
from training.sports import CYCLING, HIGH_IMPACT, RUNNING, get_sport

MOST_KEY_SESSIONS = 4
# In an easy week, the long session's shares of the month's longest and of its week.
EASY_LONG = {"recovery": (0.62, 0.55), "taper": (0.7, 0.62), "race_week": (0.42, 0.4)}
LAST_LONG_BEFORE = 6 * DAY
LONGEST_BRICK = 40
SECOND_LONG_DAY = 0.55


def long_minutes(days: Days, spec: WeekSpec, sport: str, day: dt.date) -> int:
    if spec.is_easy:
        longest = min(days.recent.longest(sport, day, monday_of(day)), spec.focus.longest(sport)[1])
        share, of_week = EASY_LONG.get(spec.phase, EASY_LONG["recovery"])
        return max(20, 5 * round(min(share * longest, of_week * spec.volume.fair[sport]) / 5))
    days_a_week = len(days.usable) * 7 / len(days.all)
    return long_session(days.recent, spec.focus, sport, day, spec.volume.fair[sport], days_a_week)


class KeyDays:
    def __init__(self, days: Days, spec: WeekSpec) -> None:
        self.days, self.spec, self.ledger = days, spec, days.ledger
        self.asked = days.ledger.inputs.preferences.weekdays

    def give_long(self, sport: str) -> None:
        days = self.days
        options = [
            day
            for day in days.for_work(sport)
            if not (days.is_key(day) or self.asked.bars_long(day) or sport in days.sports_on(day))
        ]
        options = [day for day in options if not self.ledger.lifts_heavy(day - DAY)]
        if self.spec.phase == "race_week":
            options = [day for day in options if self._suits_last_long(day, sport)]
        since = span(monday_of(days.all[0]), days.all[-1]) if not self.spec.is_easy else days.all
        there, its_day = max((max(days.recent.on(day, sport), default=0), day) for day in since)
        wanted = long_minutes(days, self.spec, sport, max(options or days.all))
        day = max(options, key=lambda day: self._merit_of_long(day, sport, wanted), default=None)
        room, window = days.opening(day) if day else (0, 0)
        if there >= 0.85 * min(wanted, room):
            self._ride_on(its_day, sport, wanted - there)
        elif day and not (len(days.usable) == 1 and room <= 120 and self.spec.hard):
            wish = min(long_minutes(days, self.spec, sport, day), room)
            days.add(Slot(day, "long", sport, max(wish, SHORTEST_SESSION), window))
            self._give_second_long_day(day + DAY, sport, wish)

    def _suits_last_long(self, day: dt.date, sport: str) -> bool:
        """Only its usual weekday, and only if that is well before the race."""
        recent, before = self.days.recent, day - 14 * DAY
        is_usual = max(recent.on(before, sport), default=0) > recent.longest(sport, day, day) / 2
        return is_usual and self.days.all[-1] + DAY - day >= LAST_LONG_BEFORE

    def _merit_of_long(self, day: dt.date, sport: str, wanted: int) -> tuple[float, dt.date]:
        room = self.days.opening(day)[0]
        beside_hard = self.ledger.is_hard(day - DAY) + self.ledger.is_race(day + DAY)
        merit: float = room - 15 * beside_hard
        if self.spec.focus.sports[sport].back_to_back and day + DAY in self.days.for_work(sport):
            merit += min(self.days.opening(day + DAY)[0], room) / 10
        # A long run follows the long ride, so that the ride is not done on sore legs.
        is_first_of_two = sport == CYCLING and self.spec.focus.is_multisport
        return merit + (is_first_of_two and day + DAY in self.days.usable), day

    def _ride_on(self, day: dt.date, sport: str, minutes: int) -> None:
        """A club ride that is shorter than the event needs is made longer on the way home."""
        entries = [each for each in self.ledger.entries(day) if each.workout.sport == sport]
        if entries and sport not in HIGH_IMPACT and day in self.days.for_work(sport):
            window = entries[0].window
            wish = min(minutes, self.days.spare(day, window)) // 5 * 5
            if wish >= 20 and not self.spec.is_easy:
                self.days.add(Slot(day, "long", sport, wish, window, follows=True))

    def _give_second_long_day(self, day: dt.date, sport: str, first: int) -> None:
        spec = self.spec
        is_wanted = spec.focus.sports[sport].back_to_back and spec.phase != "base"
        if is_wanted and not spec.is_easy and day in self.days.for_work(sport):
            room, window = self.days.opening(day)
            wish = min(room, 5 * int(SECOND_LONG_DAY * first / 5))
            if self.days.is_empty(day) and wish >= 60 and not self.asked.bars_long(day):
                self.days.add(Slot(day, "long", sport, wish, window, work="second day"))

    def give_hard(self, count: int) -> None:
        days, spec = self.days, self.spec
        longs = sum(slot.role == "long" for slot in days.slots)
        count = min(count, MOST_KEY_SESSIONS + spec.focus.is_multisport - longs)
        wanted = list(spec.hard[:count])
        for day in filter(self.ledger.is_hard, days.all):
            # A race or a track night is one of the week's hard sessions.
            same = [each for each in wanted if each[0] in days.sports_on(day)]
            wanted = [each for each in wanted if each is not (same or wanted)[-1]]
        merits = {
            (day, sport): self._merit_of_hard(day, sport)
            for sport in {sport for sport, _ in wanted}
            for day in days.for_work(sport)
            if self._may_be_hard(day)
        }
        options = sorted({day for day, _ in merits})
        while wanted:
            sports = [sport for sport, _ in wanted]
            orders = combinations if len(set(sports)) == 1 else permutations
            choices = [
                choice
                for choice in orders(options, len(wanted))
                if all(pair in merits for pair in zip(choice, sports, strict=True))
                and self._are_spaced(sorted(choice))
            ]
            if choices:
                best = max(choices, key=lambda choice: _merit(choice, sports, merits))
                for day, (sport, work) in zip(best, wanted, strict=True):
                    room, window = days.opening(day)
                    wish = min(room, self.spec.usual_minutes(sport, "hard"))
                    days.add(Slot(day, "hard", sport, wish, window, work=work))
                return
            wanted.pop()

    def _may_be_hard(self, day: dt.date) -> bool:
        ledger, days = self.ledger, self.days
        beside_hard = ledger.is_hard(day - DAY) or ledger.is_hard(day + DAY)
        after_long = days.has(day - DAY, "long") or ledger.is_key(day - DAY)
        tired = (after_long and len(days.usable) > 3) or ledger.lifts_heavy(day - DAY)
        fits = days.opening(day)[0] >= SHORTEST_HARD and not days.is_key(day)
        return fits and not (beside_hard or tired or self.asked.bars_hard(day))

    def _are_spaced(self, days: list[dt.date]) -> bool:
        if self.spec.type == "block":
            return not any(day + DAY in days and day + 2 * DAY in days for day in days)
        return all(later - day > DAY for day, later in pairwise(days))

    def _merit_of_hard(self, day: dt.date, sport: str) -> float:
        """Room for the intervals, and fresh legs for them and for the long session."""
        days, room = self.days, self.days.opening(day)[0]
        merit = min(room, 60 if self.spec.is_easy else 75) - max(0, room - 120) / 6
        merit -= 20 * days.is_key(day - DAY) + 40 * (day in self.spec.not_hard)
        merit -= 25 * self.ledger.is_race(day + 2 * DAY) + 12 * days.is_key(day + DAY)
        near = [slot for slot in days.slots if abs(slot.day - day) <= 2 * DAY]
        merit -= 3 * sum(slot.sport == sport for slot in near) + 8 * (not days.is_empty(day))
        pool = self.ledger.inputs.availability.pool_days
        merit -= 30 * (day.weekday() in pool and not get_sport(sport).under_water)
        if get_sport(sport).under_water:
            # The legs rest in the water, and a swim at one end of the week leaves room for another.
            merit += 12 * days.is_key(day + DAY) + abs(day.weekday() - 2.6)
        # A hard Sunday would rule out next Monday, which may be all that week has.
        return merit - day.weekday() / 10 - 5 * (day == days.all[-1])

    def give_brick(self) -> None:
        """After the long ride if its day has the time, or else after another."""
        days = self.days
        wish = min(max(15, 5 * round(self.spec.volume.fair[RUNNING] / 35)), LONGEST_BRICK)
        rides = [(s.day, s.window) for s in days.slots if s.sport == CYCLING]
        rides += [
            (day, each.window)
            for day in days.all
            for each in self.ledger.entries(day)
            if each.workout.sport == CYCLING and each.workout.is_key
        ]
        rides = [(day, window) for day, window in rides if day in days.for_work(RUNNING)]
        rides = [(day, window) for day, window in rides if RUNNING not in days.sports_on(day)]
        lately = (
            e for d in span(days.all[0] - 14 * DAY, days.all[0]) for e in self.ledger.entries(d)
        )
        is_overdue = not any(each.role == "brick" for each in lately)
        for shortened in ((), ("hard",), ("long",) * is_overdue):
            for day, window in rides:
                if days.make_room(day, window, 15, shortened):
                    minutes = min(wish, days.spare(day, window))
                    days.add(Slot(day, "brick", RUNNING, minutes, window, follows=True))
                    return


def _merit(
    days: tuple[dt.date, ...], sports: list[str], merits: dict[tuple[dt.date, str], float]
) -> float:
    """Only a block has hard days that meet, and it wants them in pairs."""
    pairs = sum(day + DAY in days for day in days)
    return sum(merits[each] for each in zip(days, sports, strict=True)) + 15 * pairs
