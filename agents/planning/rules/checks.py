"""What a coach would object to in days that a person has planned, and how each is put right."""

import datetime as dt
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations, product
from typing import Literal

from agents.phrases import day_name
from agents.planning.rules.repair import importance
from agents.planning.rules.season.recent import MONTH, next_run
from agents.readiness.rules.caps import SHORTEST_MINUTES, recast, renamed
from training.dates import DAY
from training.metrics.workouts import REST, Prescription, length
from training.prescribing import resized
from training.sports import HIGH_IMPACT, get_sport, is_in_water

Kind = Literal["restricted", "hours", "long_run", "two_hard", "hard_days", "form"]


@dataclass(frozen=True)
class Session:
    id: int
    workout: Prescription
    # Never blank, as the workout's own may be.
    sport: str
    # Done, protected or a race. It counts, but no repair changes it.
    is_fixed: bool = False
    is_done: bool = False
    # Its minutes are an activity's, and not the plan's.
    is_as_recorded: bool = False


@dataclass(frozen=True)
class Day:
    date: dt.date
    sessions: Sequence[Session]
    # None if the athlete has not said.
    free_minutes: int | None = None
    barred_sports: Collection[str] = ()


@dataclass(frozen=True)
class Finding:
    kind: Kind
    date: dt.date
    # The sessions that it is about.
    ids: tuple[int, ...]
    text: str
    # By session id. Empty if nothing that may be changed would put it right.
    repair: Mapping[int, Prescription] = field(default_factory=dict)
    # Its text may give away how long an activity was.
    is_as_recorded: bool = False


def check(
    days: Sequence[Day],
    runs_done: Mapping[dt.date, int] | None = None,
    *,
    moved: Collection[int] = (),
    following: Collection[int] = (),
    only: Collection[Kind] = (),
    in_turn: bool = True,
) -> list[Finding]:
    """`in_turn`, each finding takes the earlier ones' repairs as made, so all can be applied.

    `runs_done` has the minutes of each day's longest run. With `moved`, only what bears on those
    sessions is found. They were put there on purpose: they are shortened to fit, but never rested.
    `following` came along with them, as a brick's run does, and may be.
    """
    plan = _Plan({day.date: day for day in days}, runs_done or {}, {*moved}, {*following})
    recorded = {each.id for day in days for each in day.sessions if each.is_as_recorded}
    findings = []
    for rule in (rule for kind, rule in RULES if kind in only or not only):
        for finding in (each for date in sorted(plan.days) for each in rule(plan, date)):
            if moved and plan.arrived.isdisjoint(finding.ids):
                continue
            if any(finding.repair.get(pk) == REST for pk in moved):
                finding = replace(finding, repair={})
            findings.append(replace(finding, is_as_recorded=not recorded.isdisjoint(finding.ids)))
            plan.repaired |= finding.repair if in_turn else {}
    return findings


def kinds_checked(*, with_runs: bool) -> list[Kind]:
    """A run's limit comes from activities, which not every coach may see."""
    return [kind for kind, _ in RULES if with_runs or kind != "long_run"]


def repair_of(findings: Sequence[Finding]) -> dict[int, Prescription]:
    return {pk: new for finding in findings for pk, new in finding.repair.items()}


def repaired(days: Sequence[Day], repair: Mapping[int, Prescription]) -> list[Day]:
    return [
        replace(
            day, sessions=[replace(s, workout=repair.get(s.id, s.workout)) for s in day.sessions]
        )
        for day in days
    ]


@dataclass
class _Plan:
    days: Mapping[dt.date, Day]
    runs_done: Mapping[dt.date, int]
    moved: set[int]
    following: set[int]
    repaired: dict[int, Prescription] = field(default_factory=dict)

    @property
    def arrived(self) -> set[int]:
        return self.moved | self.following

    def on(self, date: dt.date) -> list[Session]:
        sessions = self.days[date].sessions if date in self.days else ()
        now = (replace(each, workout=self.repaired.get(each.id, each.workout)) for each in sessions)
        return [each for each in now if each.workout.minutes]

    def runs_on(self, date: dt.date) -> list[Session]:
        return [s for s in self.on(date) if s.sport in HIGH_IMPACT and s.workout.kind != "race"]

    def as_given(self, session: Session, date: dt.date) -> Prescription:
        """Before any repair, as the athlete sees it."""
        return next(each.workout for each in self.days[date].sessions if each.id == session.id)

    def stays_hard(self, session: Session) -> bool:
        return self.repaired.get(session.id, session.workout).is_hard


def _restricted(plan: _Plan, date: dt.date) -> Iterator[Finding]:
    for each in plan.on(date):
        if each.sport in plan.days[date].barred_sports:
            text = f"{get_sport(each.sport).label} is ruled out on {day_name(date)}."
            repair = {} if each.is_fixed else {each.id: REST}
            yield Finding("restricted", date, (each.id,), text, repair)


def _hours(plan: _Plan, date: dt.date) -> Iterator[Finding]:
    sessions, free = plan.on(date), plan.days[date].free_minutes
    total = _minutes(sessions)
    if free is None or total <= free:
        return
    open_ = [each for each in reversed(sessions) if not each.is_fixed]
    if any(each.id in plan.moved for each in open_):
        repair = _making_room(plan, open_, total - free)
    else:
        repair = _giving_way(open_, total - free)
    you_have = f"{length(free)} free" if free else "no time free"
    text = f"{day_name(date)} has {length(total)} of training, and you have {you_have}."
    yield Finding("hours", date, tuple(each.id for each in sessions), text, repair)


def _giving_way(sessions: Sequence[Session], over: int) -> dict[int, Prescription]:
    """The least important first, until `over` minutes are saved."""
    repair = {}
    for each in sorted(sessions, key=lambda each: importance(each.workout)):
        if over > 0:
            repair[each.id] = shortened(each.workout, each.workout.minutes - over)
            over -= each.workout.minutes - repair[each.id].minutes
    return repair


def _making_room(plan: _Plan, sessions: Sequence[Session], over: int) -> dict[int, Prescription]:
    """What has arrived is shortened. If under half would be left, easy sessions go first."""
    moved = [each for each in sessions if each.id in plan.moved]
    following = [each for each in sessions if each.id in plan.following]
    room, repair = _minutes(moved + following) - over, {}
    if room < max(_minutes(moved + following) / 2, SHORTEST_MINUTES * len(moved)):
        rank = max(importance(each.workout) for each in moved)
        easy = [s for s in sessions if s.id not in plan.arrived and not s.workout.is_key]
        lesser = [each for each in easy if importance(each.workout) < rank]
        repair = _giving_way(lesser, over)
        room += sum(s.workout.minutes - repair[s.id].minutes for s in lesser if s.id in repair)

    # A brick shrinks as a whole, and loses its run only if there is no room for both.
    after = _shares(following, room * _minutes(following) // _minutes(moved + following))
    first = _shares(moved, room - sum(after.values()))
    if sum(after.values()) + sum(first.values()) > room:
        after, first = dict.fromkeys(after, 0), _shares(moved, room)
    if sum(first.values()) > room:
        return {}
    lengths = first | after
    cut = (each for each in moved + following if lengths[each.id] < each.workout.minutes)
    return repair | {each.id: shortened(each.workout, lengths[each.id]) for each in cut}


def _shares(sessions: Sequence[Session], room: int) -> dict[int, int]:
    """Minutes by id, in proportion, though none is cut to less than is worth doing."""
    lengths, left = {}, _minutes(sessions)
    for each in sorted(sessions, key=lambda each: each.workout.minutes):
        minutes = each.workout.minutes
        share = max(room * minutes // left // 5 * 5, SHORTEST_MINUTES)
        lengths[each.id] = minutes if room >= left else min(share, minutes)
        room, left = room - lengths[each.id], left - minutes
    return lengths


def _minutes(sessions: Sequence[Session]) -> int:
    return sum(each.workout.minutes for each in sessions)


def _long_run(plan: _Plan, date: dt.date) -> Iterator[Finding]:
    if not (runs := plan.runs_on(date)):
        return
    month = [date - n * DAY for n in range(1, MONTH.days + 1)]
    before = [plan.runs_done.get(day, 0) for day in month]
    before += [each.workout.minutes for day in month for each in plan.runs_on(day)]
    # With no run on record, there is nothing to compare with.
    if not (longest := max(before)):
        return
    most = next_run(longest)
    for each in (each for each in runs if each.workout.minutes > most):
        minutes = plan.as_given(each, date).minutes
        text = (
            f"A run of {length(minutes)} on {day_name(date)} is a big step from "
            f"{length(longest)}, your longest of the {MONTH.days} days before."
        )
        repair = {} if each.is_fixed else {each.id: shortened(each.workout, most, shortest=5)}
        yield Finding("long_run", date, (each.id,), text, repair)


def _two_hard(plan: _Plan, date: dt.date) -> Iterator[Finding]:
    on_land = [each for each in plan.on(date) if not is_in_water(each.sport)]
    for one, other in combinations(on_land, 2):
        is_one_race = one.workout.kind == other.workout.kind == "race"
        if plan.stays_hard(one) and plan.stays_hard(other) and not is_one_race:
            both = f"{plan.as_given(one, date)} and {plan.as_given(other, date)}"
            text = f"{day_name(date)} has two hard sessions: {both}."
            yield Finding("two_hard", date, (one.id, other.id), text, _eased(plan, one, other))


def _hard_days(plan: _Plan, date: dt.date, *, with_fixed: bool) -> Iterator[Finding]:
    for one, other in product(plan.on(date - DAY), plan.on(date)):
        is_alike = is_in_water(one.sport) == is_in_water(other.sport)
        is_due = with_fixed == (one.is_fixed or other.is_fixed)
        if is_due and is_alike and plan.stays_hard(one) and plan.stays_hard(other):
            text = (
                f"Hard days meet: {plan.as_given(one, date - DAY)} on {day_name(date - DAY)}, "
                f"then {plan.as_given(other, date)} on {day_name(date)}."
            )
            yield Finding("hard_days", date, (one.id, other.id), text, _eased(plan, one, other))


RULES: tuple[tuple[Kind, Callable[[_Plan, dt.date], Iterator[Finding]]], ...] = (
    ("restricted", _restricted),
    ("hours", _hours),
    ("long_run", _long_run),
    # What is beside a race has to give way, which may spare its other neighbours.
    ("hard_days", partial(_hard_days, with_fixed=True)),
    ("two_hard", _two_hard),
    ("hard_days", partial(_hard_days, with_fixed=False)),
)


def _eased(plan: _Plan, earlier: Session, later: Session) -> dict[int, Prescription]:
    """The neighbour of the one that was moved, or else the later."""
    open_ = [each for each in (later, earlier) if not each.is_fixed]
    if not (each := min(open_, key=lambda each: each.id in plan.arrived, default=None)):
        return {}
    return {each.id: recast(each.workout, "endurance", each.workout.minutes)}


def shortened(workout: Prescription, most: int, shortest: int = SHORTEST_MINUTES) -> Prescription:
    if (minutes := most // 5 * 5) < shortest:
        return REST
    # Part of a test measures nothing.
    if workout.kind == "test":
        return recast(workout, "endurance", minutes)
    return renamed(resized(workout, minutes))
