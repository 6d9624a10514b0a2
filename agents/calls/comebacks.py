"""Whether an athlete is just back from an illness or a break."""

import datetime as dt
from itertools import pairwise

from agents.rules.snapshot import Comeback
from athletes.models import Athlete
from training.metrics.symptoms import LONGEST_RETURN_DAYS, Report, last_illness
from training.models import Season

BREAK_DAYS = 14
SKIPS_THAT_SHOW_A_BREAK = 3


def comeback_on(
    athlete: Athlete, day: dt.date, reports: list[Report], season: Season | None
) -> Comeback | None:
    if ended := last_illness(day, reports):
        illness, last_day, severe = ended
        return Comeback(
            "illness" if severe else "mild_illness", (day - last_day).days - 1, illness.source
        )

    past = athlete.activities.filter(date__lt=day).order_by("-date")
    dates = list(past.values_list("date", flat=True).distinct()[:LONGEST_RETURN_DAYS])
    for back, before in pairwise([day, *dates]):
        if (day - back).days > LONGEST_RETURN_DAYS:
            break
        if (back - before).days > BREAK_DAYS and _was_a_break(athlete, before, back, season):
            return Comeback("break", (day - back).days, "activities")
    return None


def _was_a_break(athlete: Athlete, before: dt.date, back: dt.date, season: Season | None) -> bool:
    """Silence may only be unsynced rides, so it takes the athlete's word."""
    # A plan built well into the break already starts from what it has left.
    if season and (season.built_on - before).days > BREAK_DAYS:
        return False
    lately = back - dt.timedelta(BREAK_DAYS)
    holiday = athlete.time_off.filter(
        minutes=0, first__lte=back - dt.timedelta(7), last__gte=lately
    )
    skipped = athlete.workouts.filter(skipped=True, date__gte=lately, date__lt=back)
    return holiday.exists() or skipped.count() >= SKIPS_THAT_SHOW_A_BREAK
