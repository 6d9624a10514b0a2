"""Lays a week's sessions on its days, the most important first."""

import datetime as dt
from itertools import combinations, pairwise, permutations

from agents.planning.rules.season.days import Days, Slot
from agents.planning.rules.season.inputs import SHORTEST_HARD, SHORTEST_SESSION
from agents.planning.rules.season.ledger import Role
from agents.planning.rules.season.volume import long_session
from agents.planning.rules.season.weeks import WeekSpec
from training.dates import DAY, monday_of, span
from training.sports import CYCLING, HIGH_IMPACT, RUNNING, get_sport

MOST_KEY_SESSIONS = 4
LONGEST_RECOVERY = 45
# In an easy week, the long session's shares of the month's longest and of its week.
EASY_LONG = {"recovery": (0.62, 0.55), "taper": (0.7, 0.62), "race_week": (0.42, 0.4)}
LAST_LONG_BEFORE = 6 * DAY
# A second session in a day is not worth changing for with less.
SHORTEST_SECOND = 25
LIFT_MINUTES, LONGEST_BRICK = 45, 40
SECOND_LONG_DAY = 0.55


def lay_out(days: Days, spec: WeekSpec) -> list[Slot]:
    """With fewer hard sessions, if that is the only way to give each sport its turns."""
    tried = []
    for count in range(len(spec.hard), min(len(spec.hard), 1) - 1, -1):
        days.slots = []
        tried.append((Layout(days, spec).fill(count), -count, days.slots))
        if not tried[-1][0]:
            break
    days.slots = min(tried, key=lambda each: each[:2])[2]
    return days.slots


class Layout:
    def __init__(self, days: Days, spec: WeekSpec) -> None:
        self.days, self.spec, self.ledger = days, spec, days.ledger
        self.asked = days.ledger.inputs.preferences.weekdays

    def fill(self, hard_sessions: int) -> int:
        """Returns how many sessions of the sports' fewest found no place."""
        spec = self.spec
        in_water = [sport for sport in spec.long if get_sport(sport).under_water]
        # A taper keeps its intensity above all, and any other week its long sessions.
        self._give_hard(hard_sessions * (spec.type == "taper"))
        for sport in (each for each in spec.focus.sports if each in spec.long):
            if sport not in in_water:
                self._give_long(sport)
        self._give_hard(hard_sessions * (spec.type != "taper"))
        if spec.brick:
            self._give_brick()
        for sport in in_water if spec.phase != "race_week" else ():
            self._give_easy(sport, "long", is_needed=True)
        if self.ledger.inputs.preferences.main_sport == "strength":
            self._give_lifts()
        missing = self._give_fewest()
        if self.ledger.inputs.preferences.main_sport != "strength":
            self._give_lifts()
        self._give_volume()
        self._give_recovery()
        return missing if spec.focus.is_multisport else 0

    def _add(self, slot: Slot) -> None:
        self.days.slots.append(slot)

    def _for_work(self, sport: str) -> list[dt.date]:
        days = self.days
        return [day for day in days.usable if day not in days.easy_days and days.allows(sport, day)]

    def _long_minutes(self, sport: str, day: dt.date) -> int:
        spec, recent = self.spec, self.days.recent
        if spec.is_easy:
            longest = min(recent.longest(sport, day, monday_of(day)), spec.focus.longest(sport)[1])
            share, of_week = EASY_LONG.get(spec.phase, EASY_LONG["recovery"])
            return max(20, 5 * round(min(share * longest, of_week * spec.volume.fair[sport]) / 5))
        week, days = spec.volume.fair[sport], len(self.days.usable) * 7 / len(self.days.all)
        return long_session(recent, spec.focus, sport, day, week, days)

    def _give_long(self, sport: str) -> None:
        days = self.days
        options = [
            day
            for day in self._for_work(sport)
            if not (
                self.days.is_key(day) or self.asked.bars_long(day) or sport in days.sports_on(day)
            )
        ]
        options = [day for day in options if not self.ledger.lifts_heavy(day - DAY)]
        if self.spec.phase == "race_week":
            options = [day for day in options if self._suits_last_long(day, sport)]
        since = span(monday_of(days.all[0]), days.all[-1]) if not self.spec.is_easy else days.all
        there, its_day = max((max(days.recent.on(day, sport), default=0), day) for day in since)
        wanted = self._long_minutes(sport, max(options or days.all))
        day = max(options, key=lambda day: self._merit_of_long(day, sport, wanted), default=None)
        room, window = days.opening(day) if day else (0, 0)
        if there >= 0.85 * min(wanted, room):
            self._ride_on(its_day, sport, wanted - there)
        elif day and not (len(days.usable) == 1 and room <= 120 and self.spec.hard):
            wish = min(self._long_minutes(sport, day), room)
            self._add(Slot(day, "long", sport, max(wish, SHORTEST_SESSION), window))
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
        if self.spec.focus.sports[sport].back_to_back and day + DAY in self._for_work(sport):
            merit += min(self.days.opening(day + DAY)[0], room) / 10
        # A long run follows the long ride, so that the ride is not done on sore legs.
        is_first_of_two = sport == CYCLING and self.spec.focus.is_multisport
        return merit + (is_first_of_two and day + DAY in self.days.usable), day

    def _ride_on(self, day: dt.date, sport: str, minutes: int) -> None:
        """A club ride that is shorter than the event needs is made longer on the way home."""
        entries = [each for each in self.ledger.entries(day) if each.workout.sport == sport]
        if entries and sport not in HIGH_IMPACT and day in self._for_work(sport):
            window = entries[0].window
            wish = min(minutes, self.days.spare(day, window)) // 5 * 5
            if wish >= 20 and not self.spec.is_easy:
                self._add(Slot(day, "long", sport, wish, window, follows=True))

    def _give_second_long_day(self, day: dt.date, sport: str, first: int) -> None:
        spec = self.spec
        is_wanted = spec.focus.sports[sport].back_to_back and spec.phase != "base"
        if is_wanted and not spec.is_easy and day in self._for_work(sport):
            room, window = self.days.opening(day)
            wish = min(room, 5 * int(SECOND_LONG_DAY * first / 5))
            if self.days.is_empty(day) and wish >= 60 and not self.asked.bars_long(day):
                self._add(Slot(day, "long", sport, wish, window, work="second day"))

    def _give_hard(self, count: int) -> None:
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
            for day in self._for_work(sport)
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
                    wish = min(room, self._usual_minutes(sport, "hard"))
                    self._add(Slot(day, "hard", sport, wish, window, work=work))
                return
            wanted.pop()

    def _may_be_hard(self, day: dt.date) -> bool:
        ledger, days = self.ledger, self.days
        beside_hard = ledger.is_hard(day - DAY) or ledger.is_hard(day + DAY)
        after_long = days.has(day - DAY, "long") or ledger.is_key(day - DAY)
        tired = (after_long and len(days.usable) > 3) or ledger.lifts_heavy(day - DAY)
        fits = days.opening(day)[0] >= SHORTEST_HARD and not self.days.is_key(day)
        return fits and not (beside_hard or tired or self.asked.bars_hard(day))

    def _are_spaced(self, days: list[dt.date]) -> bool:
        if self.spec.type == "block":
            return not any(day + DAY in days and day + 2 * DAY in days for day in days)
        return all(later - day > DAY for day, later in pairwise(days))

    def _merit_of_hard(self, day: dt.date, sport: str) -> float:
        """Room for the intervals, and fresh legs for them and for the long session."""
        days, room = self.days, self.days.opening(day)[0]
        merit = min(room, 60 if self.spec.is_easy else 75) - max(0, room - 120) / 6
        merit -= 20 * self.days.is_key(day - DAY) + 40 * (day in self.spec.not_hard)
        merit -= 25 * self.ledger.is_race(day + 2 * DAY) + 12 * self.days.is_key(day + DAY)
        near = [slot for slot in days.slots if abs(slot.day - day) <= 2 * DAY]
        merit -= 3 * sum(slot.sport == sport for slot in near) + 8 * (not days.is_empty(day))
        pool = self.ledger.inputs.availability.pool_days
        merit -= 30 * (day.weekday() in pool and not get_sport(sport).under_water)
        if get_sport(sport).under_water:
            # The legs rest in the water, and a swim at one end of the week leaves room for another.
            merit += 12 * self.days.is_key(day + DAY) + abs(day.weekday() - 2.6)
        # A hard Sunday would rule out next Monday, which may be all that week has.
        return merit - day.weekday() / 10 - 5 * (day == days.all[-1])

    def _give_brick(self) -> None:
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
        rides = [(day, window) for day, window in rides if day in self._for_work(RUNNING)]
        rides = [(day, window) for day, window in rides if RUNNING not in days.sports_on(day)]
        lately = (
            e for d in span(days.all[0] - 14 * DAY, days.all[0]) for e in self.ledger.entries(d)
        )
        is_overdue = not any(each.role == "brick" for each in lately)
        for shortened in ((), ("hard",), ("long",) * is_overdue):
            for day, window in rides:
                if self._make_room(day, window, 15, shortened):
                    minutes = min(wish, days.spare(day, window))
                    self._add(Slot(day, "brick", RUNNING, minutes, window, follows=True))
                    return

    def _make_room(self, day: dt.date, window: int, minutes: int, roles: tuple[str, ...]) -> bool:
        """By shortening a session of the day that has one of these roles."""
        for slot in self.days.on(day):
            short = minutes - self.days.spare(day, window)
            if short > 0 and slot.role in roles and slot.wish - short >= 30:
                slot.wish -= short
                if self.days.spare(day, window) < minutes:
                    slot.wish += short
        return self.days.spare(day, window) >= minutes

    def _count(self, sport: str) -> int:
        return sum(self.days.sports_on(day).count(sport) for day in self.days.all)

    def _give_fewest(self) -> int:
        part, missing = len(self.days.all) / 7, 0
        fewest = {sport: round(each[0] * part) for sport, each in self.spec.sessions.items()}
        for count in range(1, 8):
            # Swims first, since they may have the fewest days to choose from.
            for sport in sorted(fewest, key=lambda sport: not get_sport(sport).under_water):
                if self._count(sport) < count <= fewest[sport]:
                    is_needed = self.spec.focus.is_multisport
                    missing += not self._give_easy(sport, "easy", is_needed=is_needed)
        return missing

    def _give_volume(self) -> None:
        """More sessions, until each sport's minutes fit into sessions of a comfortable length."""
        days, spec = self.days, self.spec
        short = dict(spec.volume.fair)
        for sport in short:
            short[sport] -= sum(sum(days.recent.on(day, sport)) for day in days.all)
            short[sport] -= sum(self._holds(slot) for slot in days.slots if slot.sport == sport)
        while short and short[sport := max(short, key=short.__getitem__)] >= SHORTEST_SESSION:
            if self._count(sport) < spec.sessions[sport][1] and self._give_easy(sport, "easy"):
                short[sport] -= self._holds(days.slots[-1])
            else:
                del short[sport]

    def _holds(self, slot: Slot) -> int:
        can_grow = slot.role == "easy" and len(self.days.on(slot.day)) == 1
        return slot.wish + min(self.days.spare(slot.day, slot.window), 15) * can_grow

    def _usual_minutes(self, sport: str, role: Role) -> int:
        usual, fair = get_sport(sport).session_minutes, self.spec.volume.fair[sport]
        if role == "hard":
            return min(max(usual, 60), max(30, 5 * round(0.3 * fair / 5)))
        return min(usual, max(20, 5 * round(fair / max(2, self.spec.sessions[sport][0]) / 5)))

    def _give_easy(self, sport: str, role: Role, *, is_needed: bool = False) -> bool:
        """On a day of its own if there is one, or else as a day's second session."""
        days = self.days
        options = [day for day in days.usable if days.allows(sport, day)]
        if role == "long":
            options = [day for day in self._for_work(sport) if not self.asked.bars_long(day)]
            options = [day for day in options if not self.ledger.lifts_heavy(day - DAY)]
        wish = self._usual_minutes(sport, role)
        if role == "long" and options:
            wish = max(self._long_minutes(sport, options[0]), 20)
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
        self._add(Slot(day, role, sport, min(wish, room), window))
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
            if first and self._make_room(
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

    def _give_lifts(self) -> None:
        days = self.days
        for _ in range(self.spec.lifts - self._count("strength")):
            options = [d for d in self._for_work("strength") if "strength" not in days.sports_on(d)]
            slots = [slot for day in options if (slot := self._lift_on(day))]
            if slots:
                self._add(min(slots, key=self._cost_of_lifting))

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
        cost = 60 * beside_lift + 35 * self.days.is_key(day + DAY) + LIFT_MINUTES - slot.wish
        cost += 15 * any(get_sport(sport).under_water for sport in days.sports_on(day))
        return cost + (time_lost + 15 if days.is_empty(day) else -10 * days.has(day, "hard"))

    def _give_recovery(self) -> None:
        """A spare day after a key session, for those who would rather move than rest."""
        days, liked = self.days, self.ledger.inputs.preferences.recovery
        empty = [day for day in days.usable if days.is_empty(day)]
        is_wanted = liked[0] != "rest" if liked else not self.spec.sessions
        if empty and is_wanted:
            day = next((day for day in empty if self.days.is_key(day - DAY)), empty[0])
            room, window = days.opening(day)
            self._add(Slot(day, "recovery", "", min(room, 30), window))


def _merit(
    days: tuple[dt.date, ...], sports: list[str], merits: dict[tuple[dt.date, str], float]
) -> float:
    """Only a block has hard days that meet, and it wants them in pairs."""
    pairs = sum(day + DAY in days for day in days)
    return sum(merits[each] for each in zip(days, sports, strict=True)) + 15 * pairs
