"""Best efforts across activities, from the figures stored when each was scored."""

import datetime as dt
from collections.abc import Iterable
from typing import Literal, NamedTuple

from athletes.models import Athlete
from training.documents import OLDEST_FIRST
from training.metrics.efforts import Efforts
from training.models import Activity

RECENT_DAYS = 90

Rank = Literal["all_time", "at_the_time", "recent"]


class Scored(NamedTuple):
    activity_id: int
    date: dt.date
    efforts: Efforts


class Best(NamedTuple):
    value: float
    activity_id: int
    date: dt.date


def scored(athlete: Athlete, sport: str) -> list[Scored]:
    """Oldest first."""
    activities = athlete.activities.filter(sport=sport).order_by(*OLDEST_FIRST)
    return [Scored(*row) for row in activities.values_list("pk", "date", "best_efforts")]


def recent(activities: Iterable[Scored], day: dt.date) -> list[Scored]:
    first = day - dt.timedelta(RECENT_DAYS - 1)
    return [activity for activity in activities if first <= activity.date <= day]


def curve(activities: Iterable[Scored]) -> dict[int, Best]:
    """By duration in seconds. A tie goes to the one that came first."""
    bests: dict[str, Best] = {}
    for activity_id, date, efforts in activities:
        for span, value in efforts.items():
            if span not in bests or value > bests[span].value:
                bests[span] = Best(value, activity_id, date)
    return {int(span): bests[span] for span in sorted(bests, key=int)}


def ranks(activity: Activity) -> dict[int, Rank | None]:
    """The highest rank that each of its efforts earns, by duration in seconds."""
    everything = scored(activity.athlete, activity.sport)
    place = next((n for n, each in enumerate(everything) if each.activity_id == activity.pk), 0)
    earlier, later = everything[:place], everything[place + 1 :]
    rivals = curve(earlier), curve(recent(earlier, activity.date)), curve(later)
    return {
        int(span): _rank(value, *(bests.get(int(span)) for bests in rivals))
        for span, value in activity.best_efforts.items()
    }


def _rank(
    value: float, before: Best | None, lately: Best | None, since: Best | None
) -> Rank | None:
    """An effort with nothing to compare it with earns none."""
    beaten_since = since is not None and since.value > value
    if before is None:
        return "all_time" if since and not beaten_since else None
    if value > before.value:
        return "at_the_time" if beaten_since else "all_time"
    return "recent" if lately and value > lately.value else None
