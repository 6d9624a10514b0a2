"""Finds the days for what surrounds the key sessions: easy volume, lifting and recovery."""

import datetime as dt

from agents.planning.rules.season.days import SHORTEST_SECOND, Days, Slot
from agents.planning.rules.season.inputs import SHORTEST_SESSION
from agents.planning.rules.season.key_days import long_minutes
from agents.planning.rules.season.ledger import Role
from agents.planning.rules.season.weeks import WeekSpec
from training.dates import DAY
from training.sports import get_sport

LONGEST_RECOVERY = 45
LIFT_MINUTES = 45


class EasyDays:
    def __init__(self, days: Days, spec: WeekSpec) -> None:
        self.days, self.spec, self.ledger = days, spec, days.ledger
        self.asked = days.ledger.inputs.preferences.weekdays

    def give_fewest(self) -> int:
        part, missing = len(self.days.all) / 7, 0
        fewest = {sport: round(each[0] * part) for sport, each in self.spec.sessions.items()}
        for count in range(1, 8):
            # Swims first, since they may have the fewest days to choose from.
            for sport in sorted(fewest, key=lambda sport: not get_sport(sport).under_water):
                if self.days.count(sport) < count <= fewest[sport]:
                    is_needed = self.spec.focus.is_multisport
                    missing += not self.give_easy(sport, "easy", is_needed=is_needed)
        return missing

    def give_volume(self) -> None:
        """More sessions, until each sport's minutes fit into sessions of a comfortable length."""
        days, spec = self.days, self.spec
        short = dict(spec.volume.fair)
        for sport in short:
            short[sport] -= sum(sum(days.recent.on(day, sport)) for day in days.all)
            short[sport] -= sum(self._holds(slot) for slot in days.slots if slot.sport == sport)
        while short and short[sport := max(short, key=short.__getitem__)] >= SHORTEST_SESSION:
            if days.count(sport) < spec.sessions[sport][1] and self.give_easy(sport, "easy"):
                short[sport] -= self._holds(days.slots[-1])
            else:
                del short[sport]

    def _holds(self, slot: Slot) -> int:
        can_grow = slot.role == "easy" and len(self.days.on(slot.day)) == 1
        return slot.wish + min(self.days.spare(slot.day, slot.window), 15) * can_grow

    def give_easy(self, sport: str, role: Role, *, is_needed: bool = False) -> bool:
        """On a day of its own if there is one, or else as a day's second session."""
        days = self.days
        options = [day for day in days.usable if days.allows(sport, day)]
        if role == "long":
            options = [day for day in days.for_work(sport) if not self.asked.bars_long(day)]
            options = [day for day in options if not self.ledger.lifts_heavy(day - DAY)]
        wish = self.spec.usual_minutes(sport, role)
        if role == "long" and options:
            wish = max(long_minutes(days, self.spec, sport, options[0]), 20)
        empty = [d for d in options if days.is_empty(d) and days.opening(d)[0] >= SHORTEST_SESSION]
        if empty:
            day = max(empty, key=lambda day: self._merit_of_easy(day, sport, wish))
        elif not (second := self._second_session(sport, options, is_needed)):
            return False
        else:
            day = second
        room, window = days.opening(day)
        if days.easy_days.get(day, room + 1) <= min(room, LONGEST_RECOVERY):
            role = "recovery"
        days.add(Slot(day, role, sport, min(wish, room), window))
        return True

    def _may_double(self, sport: str, day: dt.date) -> bool:
        """Only a triathlete, or someone with evening hours, has a second easy session."""
        days, there = self.days, self.days.sports_on(day)
        if len(there) != 1 or day in days.easy_days or self._is_near_a_race(day):
            return False
        has_evening = self.ledger.inputs.availability.evening_minutes[day.weekday()]
        if there == [sport]:
            return bool(has_evening) and len(self.spec.sessions) == 1 and not self._is_long(day)
        return bool(has_evening or self.spec.focus.is_multisport)

    def _is_near_a_race(self, day: dt.date) -> bool:
        return any(self.ledger.is_race(day + n * DAY) for n in (1, 2, 3))

    def _is_long(self, day: dt.date) -> bool:
        return self.days.has(day, "long") or any(w.kind == "long" for w in self.ledger.on(day))

    def _second_session(self, sport: str, days: list[dt.date], is_needed: bool) -> dt.date | None:
        options = [day for day in days if self._may_double(sport, day)]
        options.sort(key=lambda day: -self._merit_of_easy(day, sport, 60))
        least = SHORTEST_SECOND if is_needed else 0.6 * get_sport(sport).session_minutes
        roomy = [day for day in options if self.days.opening(day)[0] >= least]
        if roomy or not is_needed:
            return next(iter(roomy), None)
        for day in options:
            first = self.days.on(day)
            if first and self.days.make_room(
                day, 1 - first[0].window, SHORTEST_SECOND, ("hard", "easy")
            ):
                return day
        return None

    def _merit_of_easy(self, day: dt.date, sport: str, wish: int) -> float:
        days, room = self.days, self.days.opening(day)[0]
        beside = sum(sport in days.sports_on(day + n * DAY) for n in (-1, 1))
        # A sport whose sessions are short leaves the big days to the others.
        wasted = max(0, room - 2 * get_sport(sport).session_minutes) * (len(self.spec.sessions) > 1)
        return (
            min(room, wish + 30 * (not self.spec.is_easy))
            - 20 * beside
            - wasted / 4
            - 15 * days.has(day, "long")
        )

    def give_lifts(self) -> None:
        days = self.days
        for _ in range(self.spec.lifts - days.count("strength")):
            options = [d for d in days.for_work("strength") if "strength" not in days.sports_on(d)]
            slots = [slot for day in options if (slot := self._lift_on(day))]
            if slots:
                days.add(min(slots, key=self._cost_of_lifting))

    def _lift_on(self, day: dt.date) -> Slot | None:
        days = self.days
        room, window = days.opening(day)
        if days.is_empty(day):
            wish = min(room, LIFT_MINUTES)
            return Slot(day, "strength", "strength", wish, window) if wish >= 15 else None
        if len(days.sports_on(day)) > 1 or not days.has(day, "hard", "easy"):
            return None
        first = days.on(day)[0]
        # Never before the day's main session.
        is_later = window > first.window and days.ledger.inputs.availability.windows(day)[0]
        has_evening = is_later and days.ledger.inputs.availability.evening_minutes[day.weekday()]
        window = window if has_evening else first.window
        wish = min(days.spare(day, window), LIFT_MINUTES)
        slot = Slot(day, "strength", "strength", wish, window, follows=not has_evening)
        return slot if wish >= SHORTEST_SECOND else None

    def _cost_of_lifting(self, slot: Slot) -> float:
        """After a hard session is best, since it keeps the easy days easy."""
        days, day = self.days, slot.day
        beside_lift = any("strength" in days.sports_on(day + n * DAY) for n in (-1, 1))
        time_lost = max(0, days.opening(day)[0] - 60) * bool(self.spec.sessions)
        cost = 60 * beside_lift + 35 * days.is_key(day + DAY) + LIFT_MINUTES - slot.wish
        cost += 15 * any(get_sport(sport).under_water for sport in days.sports_on(day))
        return cost + (time_lost + 15 if days.is_empty(day) else -10 * days.has(day, "hard"))

    def give_recovery(self) -> None:
        """A spare day after a key session, for those who would rather move than rest."""
        days, liked = self.days, self.ledger.inputs.preferences.recovery
        empty = [day for day in days.usable if days.is_empty(day)]
        is_wanted = liked[0] != "rest" if liked else not self.spec.sessions
        if empty and is_wanted:
            day = next((day for day in empty if days.is_key(day - DAY)), empty[0])
            room, window = days.opening(day)
            days.add(Slot(day, "recovery", "", min(room, 30), window))
