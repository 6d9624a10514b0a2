"""What Soigneur changed in a week, with the reasons that it gave at the time."""

import datetime as dt
from dataclasses import dataclass, replace

from agentlog.content import Sentence
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import Audience, read
from agents.models import Change, ChangeItem
from agents.planning.season_entries import BECAUSE
from agents.review.rules.week import Edit
from athletes.models import Athlete


@dataclass(frozen=True)
class Changed:
    entry_id: int
    day: dt.date
    lines: tuple[str, ...]
    reasons: tuple[Sentence, ...]
    # The trigger of a change to workouts, or why the plan was rebuilt. Blank if it is withheld.
    cause: str
    # A rebuild has none.
    edits: tuple[Edit, ...] = ()


def changes_in(
    athlete: Athlete, first: dt.date, last: dt.date, audience: Audience
) -> list[Changed]:
    found = [*_rebuilds(athlete, first, last, audience), *_edits(athlete, first, last, audience)]
    return sorted(found, key=lambda each: (each.day, each.entry_id))


def net_edits(changes: list[Changed]) -> list[Edit]:
    """One for each workout, and none for a workout that was eased and then given back."""
    net: dict[int, Edit] = {}
    for change in sorted(changes, key=lambda each: each.entry_id):
        for edit in change.edits:
            net[edit.workout_id] = replace(edit, old=net.get(edit.workout_id, edit).old)
    return [edit for edit in net.values() if edit.old != edit.new or edit.new_time is not None]


def _edits(athlete: Athlete, first: dt.date, last: dt.date, audience: Audience) -> list[Changed]:
    standing = athlete.changes.filter(state__in=Change.TOOK_EFFECT, undoes=None, undone_by=None)
    items = ChangeItem.objects.filter(
        change__in=standing, workout__date__range=(first, last), workout__cancelled=False
    )
    by_change: dict[Change, list[ChangeItem]] = {}
    for item in items.select_related("workout", "change__entry__stored").order_by("workout__date"):
        by_change.setdefault(item.change, []).append(item)

    found = []
    for change, own in by_change.items():
        entry = read(change.entry, audience)
        reasons = entry.content.reasoning
        found.append(
            Changed(
                entry.id,
                own[0].workout.date,
                tuple(f"{i.workout.date:%a}: {_line(i)}" if own[1:] else _line(i) for i in own),
                reasons,
                entry.outcome.get("trigger", "") if reasons else "",
                tuple(Edit(i.workout_id, i.workout.date, i.old, i.new, i.new_time) for i in own),
            )
        )
    return found


def _line(item: ChangeItem) -> str:
    """Two workouts of one kind and length differ only by name."""
    is_alike = item.was == item.becomes and item.old.name and item.new.name
    return f"{item.old.name} → {item.new.name}" if is_alike else str(item)


def _rebuilds(athlete: Athlete, first: dt.date, last: dt.date, audience: Audience) -> list[Changed]:
    entries = AgentLogEntry.objects.filter(
        chain_id=athlete.chain_id, kind=Kind.PLAN_REGENERATION, about__range=(first, last)
    )
    readings = [read(entry, audience) for entry in entries.select_related("stored")]
    return [
        Changed(each.id, each.about, (each.summary,), (), BECAUSE.get(each.outcome["source"], ""))
        for each in readings
        if each.outcome.get("changed")
    ]
