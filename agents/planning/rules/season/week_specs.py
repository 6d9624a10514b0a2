"""What each kind of week asks for, under each training model."""

import datetime as dt

from agents.planning.rules.season.effort import Effort
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.rules.season.result import Week
from agents.planning.rules.season.roles import SHORTEST_LONG, WeekSpec
from training.dates import DAY, WEEK, monday_of
from training.sports import HIGH_IMPACT, get_sport

# A week needs this much load for each hard session in it.
LOAD_PER_HARD_DAY = 95
# A newcomer's weeks are all easy until they carry this much.
LOAD_BEFORE_INTERVALS = 150

# Pyramidal work sits mostly just under threshold, and polarised work stays out of that middle.
HARD_KINDS: dict[str, dict[str, tuple[str, ...]]] = {
    "pyramidal": {
        "base": ("sweet_spot", "tempo"),
        "build": ("threshold", "sweet_spot"),
        "peak": ("vo2max", "threshold"),
        "taper": ("threshold", "vo2max"),
    },
    "polarised": {
        "base": ("vo2max", "sprint"),
        "build": ("vo2max", "anaerobic"),
        "peak": ("vo2max", "vo2max"),
        "taper": ("vo2max", "anaerobic"),
    },
    # The weeks after a block keep what it gained with one hard session.
    "block": {
        "base": ("threshold",),
        "build": ("vo2max",),
        "peak": ("vo2max", "threshold"),
        "taper": ("vo2max", "threshold"),
    },
}
BLOCK_KINDS = {
    "base": ("threshold", "sweet_spot", "threshold", "sweet_spot"),
    "build": ("vo2max", "vo2max", "threshold", "vo2max"),
}


def loading_brief(inputs: PlanInputs, effort: Effort, week: Week, load: float) -> WeekSpec:
    is_block = week.type == "block"
    phase = week.phase if week.phase in ("base", "build") else "peak"
    kinds = BLOCK_KINDS[phase] if is_block else HARD_KINDS[inputs.model][phase]
    if inputs.preferences.main_sport in HIGH_IMPACT:
        kinds = kinds[:3]
    affordable = max(int(load // LOAD_PER_HARD_DAY), 1)
    if phase == "base" and load < LOAD_BEFORE_INTERVALS:
        affordable = 0
    kinds = kinds[:affordable]
    lifts = _lifts(inputs, effort, 2 if phase == "base" and not is_block else 1, alone=4)
    return WeekSpec(
        hard_kinds=kinds,
        lifts=lifts,
        sessions=len(kinds) + lifts + 2,
        long=True,
        specific=phase != "base" and inputs.model != "polarised",
        block=is_block,
    )


def recovery_brief(inputs: PlanInputs, effort: Effort, last_long: int) -> WeekSpec:
    return WeekSpec(
        lifts=_lifts(inputs, effort, 1),
        long=True,
        longest_long=max(int(last_long * (effort.recovery_share + 0.1)), SHORTEST_LONG),
    )


def plain_brief(inputs: PlanInputs, effort: Effort) -> WeekSpec:
    """As much easy training as the days can hold."""
    lifts = _lifts(inputs, effort, 0, alone=4)
    return WeekSpec(lifts=lifts, sessions=7, long=True)


def taper_brief(
    inputs: PlanInputs, effort: Effort, minutes: float, days: list[dt.date], race: dt.date
) -> WeekSpec:
    """Less time on nearly as many days, with short hard sessions."""
    is_last = race - DAY in days
    hard_days = 2 if minutes >= (240 if is_last else 150) else 1
    # Race week should have a hard day of its own, and the last loading week has had its share.
    own_week = monday_of(race if is_last else race - WEEK)
    return WeekSpec(
        minutes,
        HARD_KINDS[inputs.model]["taper"][:hard_days],
        _lifts(inputs, effort, 0 if is_last or minutes < 150 else 1),
        sessions=min(5, int(minutes // 30)),
        long=not is_last,
        taper=True,
        longest_hard=min(60 if is_last else 75, max(30, int(minutes / 3))),
        not_hard=tuple(day for day in days if day < own_week and race.weekday() > 2),
    )


def minutes_for(inputs: PlanInputs, load: float) -> float:
    return load / get_sport(inputs.preferences.main_sport).load_per_minute


def _lifts(inputs: PlanInputs, effort: Effort, beside_endurance: int, alone: int = 3) -> int:
    liked = inputs.preferences
    if not liked.endurance_sports:
        return alone
    if liked.sports == liked.endurance_sports:
        return 0
    days = sum(minutes > 0 for minutes in inputs.availability.weekly_minutes)
    if liked.main_sport in liked.endurance_sports:
        return min(beside_endurance, effort.most_lifts, days // 3)
    return min(beside_endurance + 1, effort.most_lifts, days // 2) if beside_endurance else 0
