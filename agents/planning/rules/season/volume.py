"""How many minutes each sport gets in a week, and how long its long session is."""

import datetime as dt
from dataclasses import dataclass

from agents.planning.rules.season.demands import Focus
from agents.planning.rules.season.recent import Recent, next_run
from training.dates import WEEK, monday_of
from training.sports import get_sport

# From one loading week to the next: until the event has the hours that it needs, and afterwards.
GROWTH, SLOW_GROWTH = 0.10, 0.04
# An event's least hours only just prepare for it. This share of its least and most is ample.
AMPLE = 0.42
BIGGEST_FIRST_WEEK = 180
# A rider's week may be this much of all their training, whatever sport that was.
CARRIED_OVER = 0.5
# Each week further from the last long session, the long session is this much shorter.
# Far from the race, the slope is gentler.
LONG_BUILD_UP, EARLY_BUILD_UP = 0.955, 0.008
# Shares of the longest session: the most in Base, and the most once that session is past.
HELD_LONG, LATE_LONG = 0.75, 0.75
LONG_GROWTH = 1.12
# Shares of a sport's week that the long session takes: as a rule, and when the event needs it.
USUAL_LONG_SHARE, MOST_LONG_SHARE = 0.36, 0.55


@dataclass(frozen=True)
class Volume:
    total: float
    # By sport: its fair part of the total, and what it could take if another cannot use its own.
    fair: dict[str, float]
    most: dict[str, float]
    # What the athlete does already.
    held: dict[str, float]

    def times(self, share: float, most: float | None = None) -> "Volume":
        return Volume(
            self.total * (most or share),
            {sport: share * minutes for sport, minutes in self.fair.items()},
            {sport: (most or share) * minutes for sport, minutes in self.most.items()},
            {sport: share * minutes for sport, minutes in self.held.items()},
        )


def grown(minutes: float, sport: str, *, slowly: bool = False) -> float:
    step, first = get_sport(sport).weekly_step, get_sport(sport).first_week
    if slowly:
        return max(minutes * (1 + SLOW_GROWTH), minutes + step / 2, first)
    return max(minutes * (1 + GROWTH), minutes + step, first)


def longer(minutes: int, key: str) -> int:
    """The next long session after one of this length."""
    sport = get_sport(key)
    if sport.high_impact:
        return next_run(minutes)
    step = 2 * sport.weekly_step // 3
    return max(int(minutes * LONG_GROWTH), minutes + step, sport.first_week // 2)


def loading(recent: Recent, focus: Focus, every: list[str], monday: dt.date, free: int) -> Volume:
    """A step on from what the athlete is used to. `every` includes the sports that are out."""
    *own, used_to = recent.weekly_minutes(every, monday)
    usual = dict(zip(every, own, strict=True))
    # After a week that was mostly lost, the next one picks up where the others left off.
    is_back = sum(recent.minutes(sport, monday - WEEK) for sport in every) < 0.35 * used_to
    needed = max(AMPLE * 60 * sum(focus.hours), 2 * sum(_aim(focus, s, 0) for s in focus.sports))
    most = {}
    for key in focus.sports:
        sport, slowly = get_sport(key), usual[key] >= needed * focus.share(key)
        most[key] = grown(usual[key] * (0.8 if is_back else 1), key, slowly=slowly)
        if not sport.high_impact:
            # Legs and shoulders need time to adapt to their sport. On a bike, fitness is enough.
            carried = CARRIED_OVER * used_to * focus.share(key) * (sport.on == "wheels")
            spared = focus.freed * used_to * (1 if sport.on == "wheels" else 0.25)
            most[key] = max(most[key], carried, usual[key] + spared)
    steps = [grown(used_to, sport, slowly=used_to >= needed) for sport in focus.sports]
    first_week = sum(get_sport(sport).first_week for sport in focus.sports)
    total = min(
        max([min(first_week, BIGGEST_FIRST_WEEK), *steps]), max(60 * focus.hours[1], used_to), free
    )
    fair = _shared(focus, total, most)
    return Volume(total, fair, most, {sport: min(most[sport], usual[sport]) for sport in fair})


def usual_week(
    recent: Recent, focus: Focus, every: list[str], monday: dt.date, free: int
) -> Volume:
    """What an easy week is a part of."""
    *own, used_to = recent.weekly_minutes(every, monday)
    usual = dict(zip(every, own, strict=True))
    most = {}
    for key in focus.sports:
        sport = get_sport(key)
        spared = 0 if sport.high_impact else focus.freed * used_to
        most[key] = max(usual[key] + spared, sport.first_week)
    total = min(max(used_to, *(get_sport(s).first_week for s in most), 0), sum(most.values()), free)
    fair = {sport: total * each / sum(most.values()) for sport, each in most.items()}
    return Volume(total, fair, most, fair)


def _shared(focus: Focus, total: float, most: dict[str, float]) -> dict[str, float]:
    """By the event's shares. What one sport is not ready for goes to the others."""
    fair, left, share_left = {}, total, 1.0
    for sport in sorted(most, key=lambda sport: most[sport] / focus.share(sport)):
        fair[sport] = min(most[sport], left * focus.share(sport) / share_left)
        left, share_left = left - fair[sport], share_left - focus.share(sport)
    return fair


def long_session(
    recent: Recent, focus: Focus, sport: str, day: dt.date, week: float, days: float
) -> int:
    """It builds towards the event's range, as fast as is safe but no sooner than is needed."""
    least, aim = focus.longest(sport)[0], _aim(focus, sport, week)
    lately = recent.longest(sport, day, monday_of(day))
    wanted, on_course = float(aim), 0.0
    if (peak := focus.peak) and peak.event:
        weeks_left = ((peak.date - day).days - peak.event.last_long_days) // 7
        everyday = min(aim, 2 * get_sport(sport).session_minutes)
        held = min(lately, max(HELD_LONG * aim, everyday))
        share = max(LONG_BUILD_UP**weeks_left, HELD_LONG - EARLY_BUILD_UP * (weeks_left + 4), 0.5)
        built = max(share * aim, held)
        wanted = built if weeks_left >= 0 else LATE_LONG * aim
        on_course = aim * LONG_BUILD_UP**weeks_left
    is_long_race = focus.is_multisport or bool(focus.peak and (focus.peak.minutes or 0) >= least)
    needed = (aim if is_long_race else least) * (focus.is_raced(sport) or is_long_race)
    # On few days a week, each session is a big part of it.
    usual_share = max(USUAL_LONG_SHARE, 1.25 / max(days, 1))
    most_share = MOST_LONG_SHARE + 0.1 * focus.is_multisport
    wanted = min(wanted, max(usual_share * week, min(needed, most_share * week)))
    limit = longer(lately, sport)
    # Odd minutes are only for a runner who has a long way to go, and can waste no step.
    is_behind = get_sport(sport).high_impact and limit < min(least, on_course)
    return min(5 * round(wanted / 5 + 0.2), limit if is_behind else limit // 5 * 5)


def _aim(focus: Focus, sport: str, week: float) -> int:
    """The middle of the event's range, or more for someone who trains a lot."""
    least, most = focus.longest(sport)
    share = 0.28 if get_sport(sport).high_impact else USUAL_LONG_SHARE
    middle = (least + most) / 2 if focus.is_raced(sport) else 0.75 * most
    return min(most, -5 * int(-max(middle, share * week) // 5))
