"""A first threshold pace, from a race result that is typed at the welcome."""

import datetime as dt
from typing import NamedTuple

from agentlog.content import Origin
from agents.ability.estimates_inputs import performance_of
from agents.ability.rules.estimates import PACE_METRES, from_race
from athletes.models import Athlete, Measure, Threshold
from athletes.threshold_limits import LIMITS
from athletes.thresholds import set_threshold
from athletes.transactions import Refused, atomic_for
from training import manual
from training.readers.records import ActivityRecord
from training.sports import RUNNING

OLDEST = dt.timedelta(365)


class RaceResult(NamedTuple):
    metres: float
    seconds: int
    date: dt.date


def add_first_race(athlete: Athlete, race: RaceResult, origin: Origin) -> None:
    """A threshold pace that the athlete has given stands."""
    with atomic_for(athlete, origin) as tx:
        if not tx.today - OLDEST <= race.date <= tx.today:
            raise Refused("The race must be one that you have run in the last year.")
        record = ActivityRecord(
            RUNNING, date=race.date, name="Race", moving_s=race.seconds, distance_m=race.metres
        )
        activity = manual.add_activity(athlete, record, origin)
        activity.is_race = True
        activity.save(update_fields=["is_race"])
        speed = from_race(performance_of(activity, None, True), RUNNING)
        pace = speed and speed.on(tx.today).as_pace(PACE_METRES[Measure.PACE])
        if not pace or pace.value > LIMITS[Measure.PACE][1]:
            raise Refused(
                "That race gives no threshold pace. Check its distance and time: "
                "it must be a run of between 4 minutes and 5 hours."
            )
        if not athlete.thresholds.filter(measure=Measure.PACE).exists():
            value, low, high = (round(each) for each in (pace.value, pace.low, pace.high))
            source = Threshold.Source.RACE
            set_threshold(
                athlete, Measure.PACE, value, tx.today, origin, source=source, low=low, high=high
            )
