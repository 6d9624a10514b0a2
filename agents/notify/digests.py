"""A coach's one email a day."""

import datetime as dt

from agents.coaches import roster
from agents.notify import mail
from agents.notify.message import address_of
from agents.phrases import counted, day_name
from athletes import coaches
from athletes.models import Athlete


def send(coach: Athlete, day: dt.date, now: dt.datetime) -> None:
    if not coaches.roster_of(coach).exists():
        return
    # First, so that a digest which fails for good is not the last.
    today = coach.day_at(now)
    coaches.queue_digest(coach, max(today, day + dt.timedelta(1)))
    # After downtime, today's stands in for those that were missed.
    if day < today or not coach.email:
        return
    if rows := [row for row in roster.rows_for(coach, now) if row.has_news]:
        title = f"{counted(len(rows), 'athlete')} to look at, {day_name(day)}"
        context = {"title": title, "rows": rows, "url": address_of("coach:index")}
        mail.send_to(coach.email, title, "coach_digest", context)
        roster.record_accesses(coach, rows, "your summary in their daily email", now)
