"""Noticing that the athlete trains on another clock than their account's, and offering it."""

import datetime as dt
from zoneinfo import ZoneInfo

from agentlog.content import Origin
from agents.models import AgentAction
from agents.operations import agent_actions
from agents.operations.clock import MoveClock
from athletes import profile, zones
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training.dates import minutes_ahead

State = AgentAction.State

RECENT = dt.timedelta(3)
LEAST_MINUTES = 60
# An offer that went unanswered is not made again on the same journey.
JOURNEY = dt.timedelta(30)
REASON = "Your morning call, your audit and the start of each day follow your account’s clock."
# Where two share an offset for part of the year, the likelier comes first.
WELL_KNOWN = (
    *("Europe/London", "Europe/Paris", "Europe/Athens", "Europe/Istanbul"),
    *("America/New_York", "America/Los_Angeles", "America/Chicago", "America/Denver"),
    *("America/Sao_Paulo", "America/Halifax", "America/Anchorage", "Pacific/Honolulu"),
    *("Asia/Dubai", "Asia/Karachi", "Asia/Kolkata", "Asia/Kathmandu", "Asia/Dhaka"),
    *("Asia/Bangkok", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Australia/Brisbane"),
    *("Australia/Adelaide", "Australia/Darwin", "Pacific/Auckland", "Pacific/Fiji"),
)


def offer_local_time(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        wanted = _move_called_for(tx)
        offers = athlete.agent_actions.filter(operation=MoveClock.key).order_by("-pk")
        for offer in offers.filter(state=State.PENDING):
            if wanted and offer.arguments["timezone"] == wanted.timezone:
                agent_actions.expire_stale(tx)
                return
            agent_actions.withdraw(tx, offer, "Your latest activities no longer call for it.")
        if wanted and not _was_offered(wanted, list(offers), tx.today):
            agent_actions.offer(tx, wanted, [REASON], until=tx.today + RECENT)


def _move_called_for(tx: AthleteTransaction) -> MoveClock | None:
    athlete = tx.athlete
    recent = athlete.activities.filter(
        date__gte=tx.today - 2 * RECENT, start__range=(tx.now - RECENT, tx.now)
    )
    # A game's clock is that of a computer, and an edited day is not when the device was there.
    telling = recent.exclude(recordings__is_virtual=True).exclude(edits__has_key="date")
    known = telling.filter(utc_offset_minutes__isnull=False).order_by("-start")
    start, offset = known.values_list("start", "utc_offset_minutes").first() or (None, None)
    if start is None or offset is None:
        return None
    if abs(offset - minutes_ahead(start, athlete.zone)) < LEAST_MINUTES:
        return None

    former = zones.former_zones(athlete)
    places = (name for name in profile.time_zones() if zones.is_place(name))
    names = (*former, *WELL_KNOWN, *places)
    fitting = (name for name in names if minutes_ahead(start, ZoneInfo(name)) == offset)
    name = next(fitting, None)
    # Whoever set their clock on landing did their last ride before they left.
    if name is None or (name in former and start < former[name]):
        return None
    return MoveClock(timezone=name, start=start, utc_offset_minutes=offset)


def _was_offered(wanted: MoveClock, newest_first: list[AgentAction], today: dt.date) -> bool:
    """A no holds until they accept some other move, or one no could bar the way home for good."""
    for offer in newest_first:
        earlier = MoveClock(**offer.arguments)
        if earlier.start == wanted.start:
            return True
        if offer.state == State.DONE:
            return False
        went_unanswered = today - JOURNEY <= offer.open_until <= today
        is_same = earlier.utc_offset_minutes == wanted.utc_offset_minutes
        if is_same and (offer.was_declined or went_unanswered):
            return True
    return False
