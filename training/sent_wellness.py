"""Wellness that an app or a script sends, a day at a time."""

import datetime as dt
from collections.abc import Mapping

from agentlog.content import Content, Fact, Origin, public
from agentlog.kinds import Kind
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import Refused, atomic_for
from training.activities import Effect
from training.dates import DAY, with_year
from training.metrics.symptoms import added_to
from training.wellness import NoConsent

SOURCE = "api"
EARLIEST = dt.date(1980, 1, 1)


def record(
    athlete: Athlete, date: dt.date, values: Mapping[str, float | bool], origin: Origin
) -> Effect:
    """Values that are not given stay as they were, so sending the same again changes nothing."""
    with atomic_for(athlete, origin) as tx:
        if not has_consent(athlete, Purpose.BIOMETRICS):
            raise NoConsent
        # Tomorrow is allowed: the athlete may be travelling east of their time zone.
        if not EARLIEST <= date <= tx.today + DAY:
            raise Refused(f"The date must lie between {EARLIEST} and tomorrow.")
        earlier = athlete.wellness.filter(date=date, source=SOURCE).first()
        before = earlier.values if earlier else {}
        merged = added_to(before, values)
        changed = {name: value for name, value in merged.items() if before.get(name) != value}
        if not changed:
            return "skipped"
        athlete.wellness.update_or_create(date=date, source=SOURCE, defaults={"values": merged})
        summary = f"Received wellness for {with_year(date)}."
        names = Fact("Values", ", ".join(changed), biometric=True, sources=(SOURCE,))
        entry = tx.log(Kind.SYNC, Content(public(summary), summary, seen=(names,)))
        tx.queue(JobKind.INPUTS_CHANGED, entry)
        return "updated" if earlier else "added"
