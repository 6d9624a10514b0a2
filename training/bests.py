"""Best efforts across activities, and the athlete's say in which of them stand."""

import datetime as dt
from collections.abc import Iterable
from typing import Literal, NamedTuple

from agentlog.content import Origin
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from training import manual
from training.documents import OLDEST_FIRST
from training.metrics.cleaning.reasons import duration
from training.metrics.efforts import Efforts, effort_behind
from training.models import Activity
from training.models.activities import Struck
from training.scoring import Scorer, struck_out, what_counts

RECENT_DAYS = 90
SHORTEST_S, LONGEST_S = 5, 5 * 3600

Rank = Literal["all_time", "at_the_time", "recent"]


class Scored(NamedTuple):
    activity_id: int
    date: dt.date
    efforts: Efforts


class Best(NamedTuple):
    seconds: int
    # Watts, or graded metres a second.
    value: float
    date: dt.date
    activity_id: int


def curve(athlete: Athlete, sport: str, first: dt.date, last: dt.date) -> list[Best]:
    """Of these days and those between, shortest first."""
    bests = by_duration(scored(athlete, sport, first, last))
    return [best for best in bests.values() if SHORTEST_S <= best.seconds <= LONGEST_S]


def scored(
    athlete: Athlete, sport: str, first: dt.date = dt.date.min, last: dt.date = dt.date.max
) -> list[Scored]:
    """Oldest first."""
    activities = athlete.activities.filter(sport=sport, date__range=(first, last))
    activities = activities.order_by(*OLDEST_FIRST)
    return [Scored(*row) for row in activities.values_list("pk", "date", "best_efforts")]


def recent(activities: Iterable[Scored], day: dt.date) -> list[Scored]:
    first = day - dt.timedelta(RECENT_DAYS - 1)
    return [activity for activity in activities if first <= activity.date <= day]


def by_duration(activities: Iterable[Scored]) -> dict[int, Best]:
    """A tie goes to the one that came first."""
    bests: dict[str, Best] = {}
    for activity_id, date, efforts in activities:
        for span, value in efforts.items():
            if span not in bests or value > bests[span].value:
                bests[span] = Best(int(span), value, date, activity_id)
    return {int(span): bests[span] for span in sorted(bests, key=int)}


def ranks(activity: Activity) -> dict[int, Rank | None]:
    """The highest rank that each of its efforts earns, by duration in seconds."""
    everything = scored(activity.athlete, activity.sport)
    place = next((n for n, each in enumerate(everything) if each.activity_id == activity.pk), 0)
    earlier, later = everything[:place], everything[place + 1 :]
    rivals = [by_duration(each) for each in (earlier, recent(earlier, activity.date), later)]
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


def strike(athlete: Athlete, activity_id: int, seconds: int, origin: Origin) -> None:
    """The effort behind this best goes from every duration that it fed. The load stays."""
    with atomic_for(athlete, origin) as tx:
        activity = manual.find(athlete, activity_id)
        if not (value := activity.best_efforts.get(str(seconds))):
            raise Refused("This activity has no best effort of that length.")
        number = 1 + max((each["number"] for each in activity.struck), default=0)
        stretch = _stretch_behind(activity, seconds)
        efforts = {} if stretch else activity.best_efforts
        new = Struck(number=number, seconds=seconds, value=value, stretch=stretch, efforts=efforts)
        activity.edits["struck"], activity.best_efforts = [*activity.struck, new], {}
        Scorer(athlete).refresh(activity)
        why = f"The effort behind its best {duration(seconds)} makes no record and no threshold."
        if not stretch:
            why = "Its samples have been deleted, so all its best efforts go together."
        manual.log(tx, "Struck out an effort in", activity, why)


def put_back(athlete: Athlete, activity_id: int, number: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        activity = manual.find(athlete, activity_id)
        if not (struck := next((s for s in activity.struck if s["number"] == number), None)):
            return
        if activity.streams_erased and not struck["efforts"]:
            raise Refused("Its samples have been deleted, so that effort cannot be found again.")
        activity.edits["struck"] = [each for each in activity.struck if each != struck]
        activity.best_efforts = struck["efforts"]
        Scorer(athlete).refresh(activity)
        why = f"Its best {duration(struck['seconds'])} counts again."
        manual.log(tx, "Put back an effort in", activity, why)


def _stretch_behind(activity: Activity, seconds: int) -> list[float] | None:
    recordings = list(activity.recordings.all())
    recording = recordings[0]
    counts = what_counts(activity, recordings, recording.samples())
    if not counts.streams:
        return None
    struck = struck_out(activity, recording)
    stretch = effort_behind(seconds, activity.sport, counts.streams, counts.clock, struck)
    start = recording.start.timestamp() if recording.start else 0
    return [start + at for at in stretch]
