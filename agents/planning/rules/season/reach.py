"""What an event needs against what the season reaches, and what would close the gap."""

import datetime as dt
import math
from collections.abc import Callable, Iterator
from functools import partial

from agents.phrases import counted
from agents.planning.rules.season.inputs import Target
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.outline import MOST_WEEKS_LOADED
from agents.planning.rules.season.recent import Recent
from agents.planning.rules.season.result import Need, Reach
from agents.planning.rules.season.volume import MOST_LONG_SHARE, grown, longer
from training.dates import DAY, WEEK, monday_of, span, week_from
from training.events import EVENTS, Event
from training.metrics.workouts import length
from training.sports import RUNNING, get_sport

# Training further back than this no longer prepares for the day.
COUNTS_FOR = 10 * WEEK
FAR_SHORT = 0.7
BIGGEST_WEEK = "Biggest week"


def reach_of(ledger: Ledger, recent: Recent, peak: Target) -> Reach:
    assert peak.event
    event, days = peak.event, span(peak.date - COUNTS_FOR, peak.date - DAY)
    longest = {sport: _longest(ledger, recent, sport, days) for sport in event.sports}
    mondays = set(map(monday_of, days))
    biggest = int(max(sum(recent.minutes(s, monday) for s in longest) for monday in mondays))
    wanted = {sport: _least(event, sport, peak) for sport in event.sports}
    needs = [Need(f"Longest {get_sport(s).noun}", wanted[s], longest[s]) for s in event.sports]
    needs.append(Need(BIGGEST_WEEK, int(60 * event.hours[0]), biggest))
    remedies: list[str] = []
    if any(need.reached < need.wanted for need in needs):
        remedies += _more_time(ledger, event, wanted, longest, biggest)
        if all(longest[leg.sport] >= leg.minutes for leg in peak.legs):
            remedies.insert(0, "That is enough to finish it, if not to race it at your best.")
        else:
            remedies += _later(recent, peak, wanted, longest, biggest, is_enough=not remedies)
            remedies += _shorter(event, longest, biggest)
        if (run := peak.leg(RUNNING)) and longest[RUNNING] < FAR_SHORT * min(
            wanted[RUNNING], run.minutes
        ):
            remedies.append("If you start on this, plan to walk often, and from the beginning.")
    return Reach(peak.name, peak.date, event.noun, tuple(needs), tuple(remedies))


def _longest(ledger: Ledger, recent: Recent, sport: str, days: list[dt.date]) -> int:
    first = ledger.inputs.first_day
    said = recent.longest(sport, first, first) if days[0] < first else 0
    return max([said, *(minutes for day in days for minutes in recent.on(day, sport))])


def _least(event: Event, sport: str, peak: Target | None = None) -> int:
    leg = (peak and peak.leg(sport)) or next(leg for leg in event.legs if leg.sport == sport)
    return event.training[sport].longest_for(leg.minutes)[0]


def _more_time(
    ledger: Ledger, event: Event, wanted: dict[str, int], longest: dict[str, int], biggest: int
) -> Iterator[str]:
    free = ledger.inputs.availability
    usual = type(free)(free.weekly_minutes, {}, free.evening_minutes)
    week = week_from(monday_of(ledger.inputs.first_day))
    rooms = sorted((max(usual.windows(day)) for day in week), reverse=True)
    # Each long session needs a day of its own.
    for room, sport in zip(rooms, sorted(wanted, key=wanted.__getitem__)[::-1], strict=False):
        if room < wanted[sport] > longest[sport]:
            noun = get_sport(sport).noun
            yield f"Free {length(wanted[sport])} in one stretch a week, for the long {noun}."
    minutes = sum(free.weekly_minutes) - min(free.weekly_minutes)
    is_short = biggest < 60 * event.hours[0] or any(longest[s] < wanted[s] for s in wanted)
    needed = max(60 * event.hours[0], sum(wanted.values()) / MOST_LONG_SHARE * (len(wanted) == 1))
    days = sum(map(bool, free.weekly_minutes))
    if is_short and minutes < needed:
        more = length(15 * math.ceil((needed - minutes) / 15))
        yield f"Find {more} more a week{', such as another free day' if days < 6 else ''}."
    elif is_short and days < min(2 * len(wanted) + 1, 5):
        yield "Free another day a week."


def _later(
    recent: Recent,
    peak: Target,
    wanted: dict[str, int],
    longest: dict[str, int],
    biggest: int,
    *,
    is_enough: bool,
) -> Iterator[str]:
    """Unless it is only time that is lacking, and the plan has stopped growing."""
    assert peak.event
    mondays = [monday_of(peak.date) - n * WEEK for n in range(2, 11)]
    weeks = {s: [recent.minutes(s, monday) for monday in mondays] for s in wanted}
    steps = [0]
    for sport in wanted:
        week = max(wanted[sport] / MOST_LONG_SHARE, 60 * peak.event.hours[0] * _share(peak, sport))
        if longest[sport] < wanted[sport] or biggest < 60 * peak.event.hours[0]:
            steps.append(_steps(longest[sport], wanted[sport], partial(longer, key=sport)))
            steps.append(_steps(max(weeks[sport]), week, partial(grown, sport=sport)))
    is_growing = any(max(each[:4]) > max(each[4:]) for each in weeks.values())
    if is_enough or is_growing:
        # A recovery week comes with every three steps, and the last long session is weeks out.
        later = math.ceil((max(steps) + 1) * (MOST_WEEKS_LOADED + 1) / MOST_WEEKS_LOADED) + 1
        also = "" if is_enough else ", as well"
        yield f"Choose a date about {counted(later, 'week')} later{also}."


def _share(peak: Target, sport: str) -> float:
    assert peak.event
    return peak.event.training[sport].share


def _steps(start: float, end: float, step: Callable[[int], float]) -> int:
    count = 0
    while start < end:
        start, count = step(int(start)), count + 1
    return count


def _shorter(event: Event, longest: dict[str, int], biggest: int) -> Iterator[str]:
    while shorter := EVENTS.get(event.shorter):
        event = shorter
        is_long_enough = all(longest.get(s, 0) >= _least(event, s) for s in event.sports)
        if is_long_enough and biggest >= 60 * event.hours[0]:
            yield f"Or make it {event.noun}, which this training is enough for."
            return
