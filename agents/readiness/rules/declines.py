"""What to ask and to offer while a decline lasts."""

import datetime as dt
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import TRENDS
from agents.readiness.rules.signals.base import Observation
from agents.readiness.rules.snapshot import Snapshot

WEEK = dt.timedelta(7)
PROPOSE_A_WEEK_AFTER = dt.timedelta(4)
OFFER_AS_NORMAL_AFTER = 6 * WEEK
# If it comes back within this time, it is the same decline.
SAME_SPELL_WITHIN = 2 * WEEK
FEWEST_WELL_CHECK_INS = 3
# Of the load that the athlete is used to.
HEAVY, LIGHT = 1.15, 0.7


def overnight(trends: Sequence[Observation]) -> list[Observation]:
    return [seen for seen in trends if TRENDS[seen.key] in ("hrv", "resting_hr")]


def began(trends: Sequence[Observation]) -> dt.date:
    return min(seen.since for seen in trends if seen.since)


def topics(trends: Sequence[Observation], snapshot: Snapshot) -> list[str]:
    """What there is to ask about today, the most pressing first."""
    # An illness explains it, and has questions of its own.
    if snapshot.symptoms.illness:
        return []
    nights = overnight(trends)
    has_stayed = bool(nights) and snapshot.day - began(nights) >= OFFER_AS_NORMAL_AFTER
    applies = {
        "cause": bool(nights),
        "illness": len(nights) < len(trends) and not snapshot.comeback,
        "new_normal": has_stayed and feels_well(snapshot),
    }
    return [topic for topic, is_so in applies.items() if is_so]


def feels_well(snapshot: Snapshot) -> bool:
    """By the last two weeks' check-ins. Saying nothing is not feeling well."""
    tired, sore = (
        [value for value in series.values[-14:] if value] if series else []
        for series in map(snapshot.wellness.get, ("fatigue", "soreness"))
    )
    # A hard session leaves anyone sore now and then.
    bad = sum(value >= Policy.felt_mild for value in (*tired, *sore))
    return len(tired) >= FEWEST_WELL_CHECK_INS and 4 * bad <= len(tired)


def calls_for_a_week(trends: Sequence[Observation], snapshot: Snapshot) -> bool:
    """Not during an illness or the return from one, which are easy already."""
    is_easy_already = snapshot.symptoms.illness or snapshot.comeback
    return snapshot.day - began(trends) >= PROPOSE_A_WEEK_AFTER and not is_easy_already


def is_overdue(began_on: dt.date, noticed_on: dt.date, day: dt.date) -> bool:
    """After two weeks. A slide is noticed late, and easing first gets a week to work."""
    return day >= max(began_on + 2 * WEEK, noticed_on + WEEK)


def training_before(
    snapshot: Snapshot, since: dt.date
) -> tuple[Literal["heavy", "usual", "light"], float] | None:
    """The ten days that led into it, as a share of the load that the athlete is used to."""
    state, days = snapshot.fitness_state, (snapshot.day - since).days
    # With its first days, in which the training that caused it often goes on.
    loads = state.loads[: len(state.loads) - max(days - 3, 0)][-10:] if state else ()
    if not state or len(loads) < 7 or days > len(state.loads) or state.fitness < 5:
        return None
    share = fmean(loads) / state.fitness
    return "heavy" if share >= HEAVY else "light" if share <= LIGHT else "usual", share
