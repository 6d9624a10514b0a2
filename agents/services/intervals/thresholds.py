"""Following the thresholds that an athlete keeps at intervals.icu."""

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agents.services.intervals.client import Client
from agents.services.intervals.replies import SportSettings
from athletes import connections
from athletes.models import Connection, Measure
from athletes.thresholds import FIXED_SPORTS, History, set_threshold
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.sports import CYCLING, ENDURANCE, RUNNING, get_sport


def fetch(connection: Connection, origin: Origin) -> None:
    """Only a value that has changed there is taken, so an edit made here stands until then."""
    groups = Client(connection, origin).sport_settings()
    with atomic_for(connection.athlete, origin) as tx:
        if not connections.working(tx.athlete, connection.service):
            return
        here = _in_force(tx)
        there = _values(groups, plan.main_sport(tx.athlete))
        before = connection.cursor.get("thresholds", {"here": here, "there": {}})
        # Threshold heart rate must stay below the maximum at each step.
        max_first = there.get(Measure.MAX_HR, 0) > here.get(Measure.LTHR, 0)
        for measure in reversed(there) if max_first else there:
            if there[measure] not in (before["there"].get(measure), here.get(measure)):
                was_edited = here.get(measure) != before["here"].get(measure)
                _take(tx, measure, there[measure], was_edited)
        after = {"here": _in_force(tx), "there": before["there"] | there}
        connections.remember(connection, thresholds=after)


def _in_force(tx: AthleteTransaction) -> dict[str, float]:
    """What is followed: FTP, pace, and the heart rates for all sports."""
    history = History(tx.athlete)
    values = {m: history.on(tx.today, FIXED_SPORTS.get(m, "")).get(m) for m in Measure}
    return {measure.value: value for measure, value in values.items() if value}


def _values(groups: list[SportSettings], main_sport: str) -> dict[Measure, float]:
    def group(sport: str) -> SportSettings:
        name = get_sport(sport).intervals_type
        return next((each for each in groups if name in (each.types or ())), SportSettings())

    ride, run = group(CYCLING), group(RUNNING)
    heart = group(main_sport) if main_sport in ENDURANCE else ride
    values = {
        Measure.FTP: ride.ftp,
        Measure.PACE: run.threshold_pace and 1000 / run.threshold_pace,
        Measure.LTHR: heart.lthr,
        Measure.MAX_HR: heart.max_hr,
    }
    return {measure: round(value, 0) for measure, value in values.items() if value}


def _take(tx: AthleteTransaction, measure: Measure, value: float, was_edited: bool) -> None:
    summary = f"{measure.label} was not taken from intervals.icu."
    if was_edited:
        reason = "It has changed both there and here since the last sync, so yours stands."
        tx.log(Kind.SETTINGS, suppressed("own_threshold", summary, reason))
        return
    try:
        set_threshold(tx.athlete, measure, value, tx.today, tx.origin, source="intervals")
    except Refused as refusal:
        tx.log(Kind.SETTINGS, suppressed("implausible_threshold", summary, str(refusal)))
