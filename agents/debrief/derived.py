"""What Soigneur has made of a service's activities, which goes when they are deleted."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, OuterRef, Subquery

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.ability.estimates_entries import activities_behind
from agents.ability.level_entries import days_behind
from agents.models import AgentAction, Turn
from agents.operations.settings import SetThreshold
from athletes.models import Athlete, Threshold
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
    days: set[dt.date]
    proposals: list[AgentAction]

    @classmethod
    def of(cls, athlete: Athlete, scored: Scored) -> "Derived":
        ids = {pk for pk, _ in scored}
        days = {dt.date.fromisoformat(day) for _, day in scored}

        def is_derived(action: AgentAction) -> bool:
            proposed = SetThreshold(**action.arguments)
            if proposed.source == Threshold.Source.DEBRIEF:
                return proposed.since - DAY in days
            return not ids.isdisjoint(activities_behind(read(action.entry, OWNER)))

        proposals = athlete.agent_actions.filter(operation=SetThreshold.key).select_related("entry")
        return cls(athlete, ids, days, list(filter(is_derived, proposals)))

    def includes(self, entry: Reading) -> bool:
        if entry.kind in (Kind.POST_WORKOUT, Kind.MEMORY):
            return entry.outcome.get("activity") in self.activity_ids
        if entry.kind == Kind.LEVEL:
            return not self.days.isdisjoint(days_behind(entry.content))
        if entry.kind == Kind.WEEKLY_REVIEW:
            return not self.activity_ids.isdisjoint(entry.outcome.get("activities", ()))
        if not self.activity_ids.isdisjoint(activities_behind(entry)):
            return True
        return any(action.entry_id == entry.id for action in self.proposals)

    def delete(self) -> None:
        """Inside a transaction. A threshold that was approved stays."""
        athlete = self.athlete
        athlete.debriefs.filter(activity__in=self.activity_ids).delete()
        athlete.agent_actions.filter(pk__in=[each.pk for each in self.proposals]).delete()
        for memory in athlete.memories.all():
            if memory.figures.get("activity") in self.activity_ids:
                memory.delete()
        # Every turn that has looked at activities or the log is marked so.
        answered = athlete.turns.filter(state__in=(Turn.State.ANSWERED, Turn.State.STOOD_IN))
        answered.filter(read_outside_text=True).update(
            state=Turn.State.STOOD_IN, answer=ERASED, looked_up=[]
        )
