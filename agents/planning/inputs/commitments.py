"""What each standing commitment usually costs, from the sessions that were really done."""

import datetime as dt
import re
from dataclasses import dataclass
from statistics import median

from agents.planning.rules.season import inputs
from agents.planning.rules.season.timetable import EVENING
from agents.readiness.rules.recovery import LONG_RUN_MINUTES, LONGEST_EASY_MINUTES
from athletes.models import Athlete
from training.dates import WEEK
from training.metrics.workouts import Prescription, intensity_of
from training.models import Commitment
from training.prescribing import as_it_comes
from training.sports import get_sport

LEARNS_FROM, FEWEST = 8 * WEEK, 2
# A session on its weekday is the commitment if its length is within these shares of the stated one.
SHORTEST, LONGEST = 0.6, 1.6
SOUNDS_HARD = re.compile(
    r"track|interval|race|chain ?gang|hill|fartlek|tempo|parkrun", re.IGNORECASE
)
SOUNDS_LATE = re.compile(r"night|evening", re.IGNORECASE)
# Intensity factors of a whole session: how far above its sport's usual it counts as hard, and what
# is assumed of a hard one.
HARD_ABOVE_USUAL, ASSUMED_ABOVE_USUAL = 0.10, 0.14


@dataclass(frozen=True)
class Cost:
    workout: Prescription
    # How many sessions it was learned from. With none, it is a guess from the name and the sport.
    sessions: int


def commitments_of(athlete: Athlete, today: dt.date) -> tuple[inputs.Commitment, ...]:
    rows = athlete.commitments.order_by("pk")
    return tuple(inputs.Commitment(r.weekday, cost_of(r, today).workout, _time(r)) for r in rows)


def _time(commitment: Commitment) -> dt.time | None:
    return commitment.time or (EVENING if SOUNDS_LATE.search(commitment.name) else None)


def cost_of(commitment: Commitment, today: dt.date) -> Cost:
    sport, minutes, loads = (
        get_sport(commitment.sport),
        commitment.minutes,
        _loads(commitment, today),
    )
    is_hard = commitment.is_hard
    if len(loads) >= FEWEST:
        # The load is the real one, so a ride that always runs over counts as harder for its length.
        intensity = intensity_of(median(load for load, _ in loads), minutes)
        as_ridden = median(intensity_of(*each) for each in loads)
        is_hard = as_ridden >= sport.intensity + HARD_ABOVE_USUAL if is_hard is None else is_hard
    else:
        is_hard = bool(SOUNDS_HARD.search(commitment.name)) if is_hard is None else is_hard
        intensity, loads = sport.intensity + ASSUMED_ABOVE_USUAL * is_hard, []
    is_long = minutes >= (LONG_RUN_MINUTES if sport.high_impact else LONGEST_EASY_MINUTES)
    kind = sport.kind or ("tempo" if is_long else "threshold")
    kind = kind if is_hard or sport.kind else "long" if is_long else "endurance"
    workout = as_it_comes(sport.key, kind, minutes, commitment.name, round(intensity, 2))
    return Cost(workout, len(loads))


def _loads(commitment: Commitment, today: dt.date) -> list[tuple[float, float]]:
    """Load and minutes. Of several on one day, the nearest in length is taken."""
    seconds = 60 * commitment.minutes
    rows = commitment.athlete.activities.filter(
        sport=commitment.sport,
        date__range=(today - LEARNS_FROM, today),
        date__iso_week_day=commitment.weekday + 1,
        moving_s__range=(SHORTEST * seconds, LONGEST * seconds),
        load__gt=0,
        is_race=False,
    ).values_list("date", "load", "moving_s")
    nearest_last = sorted(rows, key=lambda row: -abs((row[2] or 0) - seconds))
    return list({day: (load or 0, (time or 0) / 60) for day, load, time in nearest_last}.values())
