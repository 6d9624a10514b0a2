"""Writing each week's review once, on Sunday evening or as soon after as the site is running."""

import datetime as dt

from agentlog.content import Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.readiness.inputs.lately import Lately
from agents.review import entries
from agents.review.reviews import Review, review_of
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training.dates import DAY, WEEK, monday_of


def latest(athlete: Athlete, now: dt.datetime) -> dt.date:
    """The last Sunday whose evening has come."""
    sunday = monday_of(athlete.day_at(now)) + 6 * DAY
    return sunday if athlete.instant(sunday, athlete.audit_time) <= now else sunday - WEEK


def write_review(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        sunday = latest(athlete, tx.now)
        is_new_here = not athlete.onboarded_at or athlete.day_at(athlete.onboarded_at) >= sunday
        if is_new_here or tx.chain.find(_key(sunday)):
            return
        review = review_of(athlete, monday_of(sunday), tx.today)
        gate = _gate(athlete, review)
        content = entries.not_sent(review.week, gate) if gate else entries.review(review)
        entry = tx.log(Kind.WEEKLY_REVIEW, content, about=sunday, key=_key(sunday))
        if athlete.review_message and not gate:
            tx.notify(entry)


def just_reviewed(athlete: Athlete, now: dt.datetime) -> dt.date | None:
    """On Sunday evening and Monday, the Sunday of a week that had something to review."""
    sunday = latest(athlete, now)
    if athlete.day_at(now) > sunday + DAY:
        return None
    entry = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, key=_key(sunday)).first()
    return sunday if entry and not read(entry, OWNER).content.mark else None


def _gate(athlete: Athlete, review: Review) -> str | None:
    week = review.week
    if week.is_all_time_off:
        return "time_off"
    if not (week.planned or week.trained or (review.ahead and review.ahead.planned)):
        return "nothing_to_review"
    return "silence" if Lately(athlete, week.sunday).away_since else None


def _key(sunday: dt.date) -> str:
    return f"review:{sunday}"
