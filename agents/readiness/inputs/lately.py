"""Where an athlete stands on a day, read once for all the steps of its run."""

import datetime as dt
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

from django.db.models import Q, QuerySet, Subquery

from agentlog.content import Content, Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.readiness.inputs.records import REACH, Records
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from config.queries import compiled
from training import plan
from training.pairing.reconcile import Reconciled, reconcile

# The newest entry of each of these holds until the next, however old it is.
STANDING = (Kind.PHASE_TRANSITION, Kind.LEVEL)


class Lately(Records):
    """A step looks here for whether it has anything to do, and may `log` what it sees.

    To change anything else, it takes the lock with `atomic_for` and reads what that rests on.
    """

    def __init__(self, athlete: Athlete, today: dt.date) -> None:
        super().__init__(athlete, today, today)
        self.today, self._chain = today, athlete.chain

    def caught_up(self) -> Self:
        """Forgets all once a transaction has read the athlete again, as every change does."""
        if self._chain is not self.athlete.chain:
            self._chain = self.athlete.chain
            for name in [*vars(self)]:
                if isinstance(getattr(type(self), name, None), cached_property):
                    delattr(self, name)
        return self

    @contextmanager
    def locked(self, origin: Origin) -> Iterator[AthleteTransaction]:
        """For `log`. If anything else has been logged meanwhile, all is read again in the lock."""
        with atomic_for(self.athlete, origin, only_logs=True) as tx:
            self.caught_up()
            yield tx

    def log(self, tx: AthleteTransaction, kind: Kind, content: Content, *, key: str) -> None:
        """About today, and once for each key."""
        if not self.has_logged(key):
            self.entries.append(tx.chain.add(kind, content, about=self.today, key=key))

    def has_logged(self, key: str) -> bool:
        """Of a key for an entry about today."""
        return any(entry.key == key for entry in self.entries)

    def standing(self, kind: Kind) -> dict[str, Any]:
        """The outcome of the newest entry of a kind in `STANDING`."""
        newest = next((entry for entry in reversed(self.entries) if entry.kind == kind), None)
        return read(newest, OWNER).outcome if newest else {}

    @cached_property
    def entries(self) -> list[AgentLogEntry]:
        """Oldest first: those about today, and those that are `STANDING`."""
        # Sorted here, so that the database uses its index on the day and never walks the chain.
        return sorted(_entries(self.athlete.chain_id, self.today), key=lambda entry: entry.seq)

    def span(self, first: dt.date, last: dt.date) -> plan.Span:
        """The steps ask about days that overlap, so all are paired once."""
        assert first >= self.today - REACH
        workouts = [each for each in self.workouts if first <= each.date <= last]
        activities = [each for each in self.activities if first <= each.date <= last]
        return plan.Span(workouts, activities, self._paired, {w.pk: w for w in self.workouts})

    @cached_property
    def _paired(self) -> Reconciled:
        return reconcile(self.workouts, self.activities)

    @cached_property
    def day(self) -> plan.Span:
        return self.span(self.today, self.today)

    @cached_property
    def silent_since(self) -> dt.date | None:
        """Rest after a race is no silence."""
        since = self.comebacks.silent_since(self.today)
        return None if since and self.recoveries.holding(self.today) else since

    @property
    def away_since(self) -> dt.date | None:
        """The first day of a silence, unless the athlete has said that they are training."""
        since = self.silent_since
        return None if since and self.comebacks.is_unsynced(since, self.today) else since


@compiled
def _entries(chain_id: uuid.UUID, day: dt.date) -> QuerySet[AgentLogEntry]:
    own = AgentLogEntry.objects.filter(chain_id=chain_id)
    wanted = Q(chain_id=chain_id, about=day)
    for kind in STANDING:
        wanted |= Q(pk=Subquery(own.filter(kind=kind).order_by("-seq").values("pk")[:1]))
    return AgentLogEntry.objects.filter(wanted).select_related("stored")
