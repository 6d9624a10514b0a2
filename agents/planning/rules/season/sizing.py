"""Gives a week's sessions their minutes: the key ones first, and then easy volume."""

from collections import Counter
from dataclasses import dataclass

from agents.planning.rules.season.days import Days, Slot
from agents.planning.rules.season.easy_days import LONGEST_RECOVERY
from agents.planning.rules.season.inputs import SHORTEST_SESSION
from agents.planning.rules.season.ledger import Entry, Headroom, Ledger
from agents.planning.rules.season.menu import Menu
from agents.planning.rules.season.recent import Recent
from agents.planning.rules.season.weeks import WeekSpec
from training.dates import monday_of
from training.library import Template
from training.metrics.workouts import Prescription
from training.prescribing import prescribe
from training.sports import HIGH_IMPACT, get_sport

STEP = 5
SHORTEST_WORTH_CHANGING_FOR = 20
# An easy session stays this far short of the long one.
EASY_TO_LONG = 0.75


@dataclass(frozen=True, eq=False)
class Unsized:
    """A slot with its workouts, and the lengths that it could have."""

    slot: Slot
    templates: list[Template]
    least: int
    # What it should have before any easy session grows.
    wish: int
    most: int
    # What its day could hold at a push.
    utmost: int

    def lasting(self, minutes: int) -> Prescription:
        fitting = (each for each in reversed(self.templates) if each.min_minutes <= minutes)
        return prescribe(next(fitting, self.templates[0]), minutes)

    @property
    def sport(self) -> str:
        return self.templates[0].sport


def unsized(days: Days, spec: WeekSpec, menu: Menu) -> list[Unsized]:
    """In the slots' order. A day's spare time goes to the first of its sessions that can use it."""
    in_order = sorted(days.slots, key=lambda slot: slot.day)
    chosen = {id(slot): menu.choose(slot, days, spec) for slot in in_order}
    longs = {s.sport: s.wish for s in reversed(days.slots) if s.role == "long" and not s.follows}
    found = []
    for slot in days.slots:
        if not (templates := chosen[id(slot)]):
            continue
        sport, top = templates[0].sport, templates[-1]
        room = (slot.wish + days.spare(slot.day, slot.window)) // STEP * STEP
        if sport in HIGH_IMPACT:
            limit = days.recent.run_limit(sport, slot.day)
            room = min(max(room, slot.wish), limit if slot.role == "long" else limit // STEP * STEP)
        most = min(room, _longest(slot, top, spec, longs.get(sport)))
        if spec.focus.is_raced(sport) and sport in spec.focus.sports:
            most = min(most, spec.focus.longest(sport)[1])
        is_worth_more = not (slot.follows or (spec.is_easy and spec.volume.total < 90))
        least = max(templates[0].min_minutes, SHORTEST_WORTH_CHANGING_FOR * is_worth_more)
        wish = {"long": slot.wish, "brick": slot.wish, "strength": top.min_minutes}.get(
            slot.role, 0
        )
        if slot.role == "hard":
            wish = min(top.min_minutes, max(slot.wish, int(0.35 * spec.volume.fair[sport])))
        can_stretch = slot.role in ("long", "easy", "hard") and len(days.on(slot.day)) == 1
        utmost = max(most, min(room, _at_a_push(slot, days, spec)) if can_stretch else 0)
        found.append(Unsized(slot, templates, min(least, most), min(wish, most), most, utmost))
        slot.wish = max(slot.wish, most)
    return [each for each in found if each.most >= SHORTEST_SESSION]


def _at_a_push(slot: Slot, days: Days, spec: WeekSpec) -> int:
    """Never more than the athlete is used to, or than the event has use for."""
    longest = days.recent.longest(slot.sport, slot.day, monday_of(slot.day))
    longest = min(longest, spec.focus.longest(slot.sport)[1] or longest)
    is_whole = slot.role == "long" and spec.phase in ("base", "build")
    return int(longest * (1 if is_whole else EASY_TO_LONG)) // STEP * STEP


def _longest(slot: Slot, top: Template, spec: WeekSpec, long: int | None) -> int:
    usual = get_sport(top.sport).session_minutes
    if top.series == "run_beginner":
        return max(top.min_minutes, 25)
    if slot.role == "long" and spec.type == "recovery":
        return max(slot.wish, usual)
    if slot.role in ("long", "brick"):
        return slot.wish
    if slot.role == "recovery":
        return min(top.max_minutes, 30 if top.sport in HIGH_IMPACT else LONGEST_RECOVERY)
    if slot.role == "hard" and spec.type == "taper":
        most = 60 if spec.phase == "race_week" else 75
        return min(top.max_minutes, most, max(20, 5 * int(spec.volume.total / 15)))
    if slot.role == "strength":
        # More time in the gym than the routine needs would only be standing about.
        return top.min_minutes if spec.sessions else top.max_minutes
    if spec.phase == "recovery":
        return usual
    if long is None:
        return max(top.max_minutes, 2 * usual) if slot.role == "easy" else top.max_minutes
    beside_long = max(min(long, usual + 15), int(EASY_TO_LONG * long) // STEP * STEP)
    if slot.role == "hard":
        return min(top.max_minutes, max(beside_long, top.min_minutes))
    return min(beside_long, 90) if top.sport in HIGH_IMPACT else beside_long


class Sizer:
    """No step is taken that would pass the week's minutes or its load, or a limit on any day."""

    def __init__(self, days: Days, spec: WeekSpec, load: float) -> None:
        self._spec, self._load = spec, load - sum(map(days.ledger.load, days.all))
        self._headroom = Headroom(days.ledger, days.all[0], days.all[-1])
        self._used: Counter[str] = Counter()
        for sport in spec.volume.fair:
            self._used[sport] = sum(sum(days.recent.on(day, sport)) for day in days.all)
        self._workouts: dict[Unsized, Prescription] = {}

    def size(self, sessions: list[Unsized]) -> dict[Unsized, int]:
        volume, first = self._spec.volume, self._spec.long
        sessions = [each for each in sessions if self._lengthen(each, each.least, volume.most)]
        longs = [each for each in sessions if each.slot.role == "long"]
        for each in sorted(longs, key=lambda each: first.index(each.slot.sport)):
            self._grow({each: each.wish}, volume.most)
        self._grow({each: each.wish for each in sessions}, volume.most)
        for limits in (volume.fair, volume.most):
            self._grow({each: each.most for each in sessions}, limits)
        if not self._spec.is_easy:
            # With few days, only longer sessions keep up what the athlete does now.
            self._grow({each: each.utmost for each in sessions}, volume.held)
        return {each: self._workouts[each].minutes for each in sessions}

    def _grow(self, until: dict[Unsized, int], limits: dict[str, float]) -> None:
        """The one that is shortest, for its sport, grows next."""
        while until:
            each = min(until, key=lambda e: self._workouts[e].minutes / _usual_minutes(e))
            minutes = self._workouts[each].minutes
            longer = min(minutes + STEP, until[each])
            if longer <= minutes or not self._lengthen(each, longer, limits):
                del until[each]

    def _lengthen(self, each: Unsized, minutes: int, limits: dict[str, float]) -> bool:
        was, sport, day = self._workouts.get(each), each.sport, each.slot.day
        more = (minutes - (was.minutes if was else 0)) * (sport in limits)
        if more and self._used[sport] + more > limits[sport]:
            return False
        if more and was and self._used.total() + more > self._spec.volume.total:
            return False
        longer = each.lasting(minutes)
        extra = longer.load - (was.load if was else 0)
        if extra > min(self._load, self._headroom.on(day)):
            return False
        self._workouts[each] = longer
        self._headroom.spend(day, extra)
        self._load -= extra
        self._used[sport] += more
        return True


def _usual_minutes(each: Unsized) -> int:
    return get_sport(each.sport).session_minutes


def write(ledger: Ledger, recent: Recent, sized: dict[Unsized, int], *, check: bool) -> None:
    """In order of days, since a run is limited by those before it. `check` is for form and ramp."""
    for each in sorted(sized, key=lambda each: (each.slot.day, each.slot.follows)):
        slot, minutes = each.slot, sized[each]
        if each.sport in HIGH_IMPACT:
            minutes = min(minutes, recent.run_limit(each.sport, slot.day))
        if check and minutes:
            most = Headroom(ledger, slot.day, slot.day).on(slot.day)
            while minutes >= SHORTEST_SESSION and each.lasting(minutes).load > most:
                minutes -= STEP
        leads = any(entry.window == slot.window for entry in ledger.entries(slot.day))
        if minutes >= SHORTEST_SESSION and (leads or slot.role != "brick"):
            entry = Entry(each.lasting(minutes), slot.role, slot.window, slot.follows and leads)
            ledger.add(slot.day, entry)
