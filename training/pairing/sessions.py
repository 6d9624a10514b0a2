"""A session: what the athlete went out to do once, however many files it was saved as."""

from __future__ import annotations

import datetime as dt
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from typing import TYPE_CHECKING

from training.library.effort import Profile
from training.metrics.workouts import KINDS, intensity_of
from training.sports import get_sport

if TYPE_CHECKING:
    from training.models import Activity

# Long enough for lunch, and far too short for a day at work. Between two long parts, twice that.
LONGEST_STOP = dt.timedelta(hours=2)
LONGEST_TRANSITION = dt.timedelta(minutes=30)
LONGEST_COMMUTE_S = 70 * 60
COMMUTE = re.compile(r"commut|to work|from work|pendel|arbeitsweg|woon-?werk|v[eé]lotaf", re.I)
MOST_PARTS = 8


@dataclass(frozen=True)
class RecordedSession:
    """It has the id, the day and the name of its first part."""

    parts: tuple[Activity, ...]
    # It is one half of a day's journey there and back.
    is_round_trip: bool = field(default=False, compare=False)

    @property
    def pk(self) -> int:
        return self.parts[0].pk

    @property
    def date(self) -> dt.date:
        return self.parts[0].date

    @property
    def sport(self) -> str:
        return self.parts[0].sport

    @property
    def title(self) -> str:
        return self.parts[0].title

    @cached_property
    def ids(self) -> frozenset[int]:
        return frozenset(part.pk for part in self.parts)

    @cached_property
    def moving_s(self) -> int | None:
        return sum(part.moving_s or 0 for part in self.parts) or None

    @property
    def minutes(self) -> float | None:
        return self.moving_s and self.moving_s / 60

    @property
    def metres(self) -> float:
        return sum(part.distance_m or 0 for part in self.parts)

    @property
    def load(self) -> float | None:
        known = [part.load for part in self.parts if part.load is not None]
        return sum(known) if known else None

    @property
    def intensity(self) -> float | None:
        """Only where its load was measured or stated, since a guess says nothing of the effort."""
        is_guess = any(part.load_source in ("estimated", "rpe") for part in self.parts)
        if is_guess or not (self.load and self.minutes):
            return None
        return intensity_of(self.load, self.minutes)

    @property
    def is_hard(self) -> bool:
        return any(part.stimulus and KINDS[part.stimulus].hard for part in self.parts)

    @property
    def is_commute(self) -> bool:
        return self.is_round_trip or bool(COMMUTE.search(self.title))

    @property
    def is_race(self) -> bool:
        return any(part.is_race for part in self.parts)

    @cached_property
    def profile(self) -> Profile | None:
        return Profile.joined([part.profile for part in self.parts])

    def comes_straight_after(self, other: RecordedSession) -> bool:
        last, start = other.parts[-1], self.parts[0].start
        if not (start and last.start):
            return False
        end = last.start + dt.timedelta(seconds=last.elapsed_s or last.moving_s or 0)
        return last.start < start <= end + LONGEST_TRANSITION


def in_order(activities: Iterable[Activity]) -> list[Activity]:
    """By what they are, so that the order in which they arrived decides nothing."""
    return sorted(
        activities,
        key=lambda each: (
            each.date,
            each.start.timestamp() if each.start else math.inf,
            -(each.moving_s or 0),
            each.load or 0,
            each.title,
            each.pk,
        ),
    )


def round_trips(activities: Sequence[Activity]) -> set[int]:
    """The ids of a day's two short, easy rides of much the same length, hours apart."""
    by_day = defaultdict(list)
    for each in activities:
        is_easy_ride = get_sport(each.sport).on == "wheels" and not RecordedSession((each,)).is_hard
        if is_easy_ride and each.start and each.moving_s and each.moving_s <= LONGEST_COMMUTE_S:
            by_day[each.date].append((each.pk, each.start, each.moving_s))
    return {
        pk
        for rides in by_day.values()
        for (pk, start, seconds), (_, other_start, other_seconds) in permutations(rides, 2)
        if abs(start - other_start) > 2 * LONGEST_STOP
        if abs(seconds - other_seconds) <= 0.2 * max(seconds, other_seconds)
    }


def chains(
    activities: Iterable[Activity], commutes: set[int], *, untimed: bool = False
) -> list[RecordedSession]:
    """Those of one sport that follow each other. With `untimed`, also a day's rows of no time."""
    found: list[list[Activity]] = []
    for activity in in_order(activities):
        for chain in reversed(found):
            if len(chain) < MOST_PARTS and _follows(activity, chain[-1], untimed):
                chain.append(activity)
                break
        else:
            found.append([activity])
    return [_session(tuple(chain), commutes) for chain in found]


def possible_sessions(
    activities: Sequence[Activity], commutes: set[int]
) -> Iterator[RecordedSession]:
    """Each stretch of each chain: the ride home may be no part of the intervals before it."""
    for chain in chains(activities, commutes, untimed=True):
        for first in range(len(chain.parts)):
            for end in range(first + 1, len(chain.parts) + 1):
                yield _session(chain.parts[first:end], commutes)


def _session(parts: tuple[Activity, ...], commutes: set[int]) -> RecordedSession:
    return RecordedSession(parts, all(part.pk in commutes for part in parts))


def _follows(later: Activity, earlier: Activity, untimed: bool) -> bool:
    if later.sport != earlier.sport or not (later.moving_s and earlier.moving_s):
        return False
    if later.start and earlier.start:
        end = earlier.start + dt.timedelta(seconds=earlier.elapsed_s or earlier.moving_s)
        are_long = min(later.moving_s, earlier.moving_s) > LONGEST_COMMUTE_S
        return later.start - end <= LONGEST_STOP * (2 if are_long else 1)
    return untimed and not (later.start or earlier.start) and later.date == earlier.date
