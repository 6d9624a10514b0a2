"""What the athlete is used to as a week begins: what they did, and what is planned until then."""

import datetime as dt
from collections import defaultdict

from agents.planning.rules.season.demands import Focus
from agents.planning.rules.season.inputs import PlanInputs, Usual
from agents.planning.rules.season.ledger import Ledger
from training.dates import DAY, WEEK, monday_of, span, week_from
from training.sports import HIGH_IMPACT, get_sport

MONTH = 30 * DAY
# A run is at most this much longer than the month's longest, or else this many minutes.
RUN_GROWTH, RUN_STEP = 1.1, 5
# What anyone may run, or run and walk.
FIRST_RUN = 20
RUN_RETURN_DAYS = 28
# One big week among small ones is no habit.
FREAK_WEEK = 1.15
# How much of the weeks before a break, or before a race, is still there afterwards.
KEPT = 0.7


def share_of_week(inputs: PlanInputs, days: list[dt.date]) -> float:
    usual = inputs.availability.weekly_minutes
    return sum(usual[day.weekday()] for day in days) / sum(usual)


def next_run(longest: int) -> int:
    return max(int(longest * RUN_GROWTH), longest + RUN_STEP, FIRST_RUN)


class Recent:
    def __init__(self, ledger: Ledger, focus: Focus) -> None:
        self._ledger, self._inputs = ledger, ledger.inputs
        self._done: dict[tuple[dt.date, str], list[int]] = defaultdict(list)
        for date, sport, minutes in self._inputs.done or ():
            self._done[date, sport].append(minutes)
        guessed = {s: self._guess(s, focus) for s in focus.sports if self._inputs.done is None}
        self._usual = guessed | self._inputs.usual

    def on(self, day: dt.date, sport: str) -> list[int]:
        """The minutes of each session, races aside."""
        if day < self._inputs.first_day:
            return self._done.get((day, sport), [])
        # A workout that was entered without its sport is in the main one.
        main = self._inputs.preferences.main_sport
        own = (w for w in self._ledger.on(day) if (w.implied_sport or main) == sport)
        found = [w.minutes for w in own if w.minutes and w.kind != "race"]
        # A ride that goes on after a club ride is one ride with it.
        joins = any(each.follows and each.role == "long" for each in self._ledger.entries(day))
        return [sum(found)] if joins and found else found

    def trained(self, day: dt.date) -> bool:
        return any(date == day for date, _ in self._done)

    def minutes(self, sport: str, monday: dt.date) -> float:
        days = week_from(monday)
        known = sum(sum(self.on(day, sport)) for day in days)
        if monday >= self._inputs.first_day or sport not in self._usual:
            return known
        before = [day for day in days if day < self._inputs.first_day]
        done = sum(sum(self.on(day, sport)) for day in before)
        usual = self._usual[sport].weekly_minutes * share_of_week(self._inputs, before)
        return known + max(0, usual - done)

    def weekly_minutes(self, sports: list[str], monday: dt.date) -> list[float]:
        """For each of the sports, and then for all of them together."""
        weeks = [[self.minutes(s, monday - n * WEEK) for n in range(1, 9)] for s in sports]
        weeks.append([sum(each[n] for each in weeks) for n in range(8)])
        return [max(_habit(each[:4]), KEPT * _habit(each)) for each in weeks]

    def sessions(self, sport: str, monday: dt.date) -> int:
        """A week, as the second fullest of the last four had."""
        counts = []
        for first in (monday - n * WEEK for n in range(1, 5)):
            count = sum(len(self.on(day, sport)) for day in week_from(first))
            is_usual = first < self._inputs.first_day and sport in self._usual
            counts.append(max(count, self._usual[sport].sessions if is_usual else 0))
        return sorted(counts)[-2]

    def longest(self, sport: str, day: dt.date, until: dt.date) -> int:
        """In the month before the day, up to but not on `until`."""
        days = span(day - MONTH, until - DAY)
        longest = max((minutes for each in days for minutes in self.on(each, sport)), default=0)
        # Nobody says on which day their longest was, so it is taken to be two weeks back.
        if sport in self._usual and day - self._inputs.first_day < MONTH / 2:
            # A guess vouches for the first run, and for none once there is a real one to go by.
            is_guess = sport in HIGH_IMPACT and sport not in self._inputs.usual
            if not (is_guess and longest):
                return max(longest, self._usual[sport].longest)
        return longest

    def run_limit(self, sport: str, day: dt.date) -> int:
        """This week's runs have had their step, or each run and each rebuild would add another."""
        monday = monday_of(day)
        lately = self.longest(sport, day, day)
        limit = max(min(next_run(self.longest(sport, day, monday)), next_run(lately)), lately)
        # After a ban, runs start short again whatever came before it.
        for ban in self._inputs.preferences.restrictions:
            since = (day - ban.last).days
            if ban.sport == sport and ban.last - ban.first >= 6 * DAY:
                limit = min(limit, 25 + 2 * since) if 0 < since <= RUN_RETURN_DAYS else limit
        return limit

    def _guess(self, key: str, focus: Focus) -> Usual:
        """With no activities to go by, fitness and commitments have to speak for the athlete."""
        inputs, sport = self._inputs, get_sport(key)
        weekly = focus.share(key) * 7 * inputs.fitness / sport.load_per_minute
        regular = [each.workout.minutes for each in inputs.commitments if each.workout.sport == key]
        weekly = max(weekly, sum(regular) + sport.session_minutes * bool(regular))
        days = sum(map(bool, inputs.availability.weekly_minutes))
        sessions = max(1, min(round(weekly / sport.session_minutes), days))
        longest = max(0.35 * weekly, weekly / sessions if weekly > 150 else 25, *regular)
        return Usual(weekly, sessions, int(longest))


def _habit(weeks: list[float]) -> float:
    *_, second, biggest = sorted(weeks)
    return min(biggest, FREAK_WEEK * second)
