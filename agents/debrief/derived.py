"""What Soigneur has made of a service's activities, which goes when they are deleted."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, OuterRef, Subquery

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import Reading
from agents.models import AgentAction, Turn
from agents.operations.settings import SetFtp
from athletes.models import Athlete
from training.dates import DAY
from training.models import Recording

ERASED = "This answer went with the activities that you deleted."
# Written outside the lane in which erasing runs, so they can cross with it.
REMARKS = (Kind.POST_WORKOUT, Kind.MEMORY, Kind.WORDING)

# Activities, each as its id and ISO date.
Scored = list[tuple[int, str]]


def latest_remark(athlete: Athlete) -> int:
    """If this moves while entries are being picked for erasure, they must be picked again."""
    return _latest(athlete, REMARKS)


def latest_erasure(athlete: Athlete) -> int:
    """If this moves while a remark is being made, what it rests on may have gone."""
    return _latest(athlete, [Kind.ERASURE])


def _latest(athlete: Athlete, kinds: Sequence[Kind]) -> int:
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind__in=kinds)
    return entries.aggregate(seq=Max("seq"))["seq"] or 0


def scored_from(athlete: Athlete, source: str) -> Scored:
    """A debrief reads the first recording alone."""
    first = Recording.objects.filter(activity=OuterRef("pk")).values("source")[:1]
    own = athlete.activities.alias(first=Subquery(first)).filter(first=source)
    return [(pk, day.isoformat()) for pk, day in own.values_list("pk", "date")]


@dataclass(frozen=True)
class Derived:
    athlete: Athlete
    activity_ids: set[int]
    ftp_proposals: list[AgentAction]

    @classmethod
    def of(cls, athlete: Athlete, scored: Scored) -> "Derived":
        days_after = {(dt.date.fromisoformat(day) + DAY).isoformat() for _, day in scored}
        proposals = athlete.agent_actions.filter(operation=SetFtp.key).select_related("entry")
        return cls(
            athlete,
            {pk for pk, _ in scored},
            [action for action in proposals if action.arguments["since"] in days_after],
        )

    def includes(self, entry: Reading) -> bool:
        if entry.kind in (Kind.POST_WORKOUT, Kind.MEMORY):
            return entry.outcome.get("activity") in self.activity_ids
        if entry.kind == Kind.WEEKLY_REVIEW:
            return not self.activity_ids.isdisjoint(entry.outcome.get("activities", ()))
        return any(action.entry_id == entry.id for action in self.ftp_proposals)

    def delete(self) -> None:
        """Inside a transaction. An FTP that was approved is a threshold, and stays."""
        athlete = self.athlete
        athlete.debriefs.filter(activity__in=self.activity_ids).delete()
        athlete.agent_actions.filter(pk__in=[each.pk for each in self.ftp_proposals]).delete()
        for memory in athlete.memories.all():
            if memory.figures.get("activity") in self.activity_ids:
                memory.delete()
        # Every turn that has looked at activities or the log is marked so.
        answered = athlete.turns.filter(state__in=(Turn.State.ANSWERED, Turn.State.STOOD_IN))
        answered.filter(read_outside_text=True).update(
            state=Turn.State.STOOD_IN, answer=ERASED, looked_up=[]
        )
