"""Putting a debrief on the record, with what it teaches."""

from typing import Any

from agentlog.content import Origin
from agentlog.kinds import Kind
from agentlog.reading import OWNER, read
from agents import memory
from agents.changes import offers
from agents.debrief import entries, gathering, habits
from agents.debrief.derived import latest_erasure
from agents.debrief.notes import Note
from agents.debrief.rules.review import review
from agents.models import Debrief, Memory
from agents.phrases import day_name
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training.models import Activity


def record(athlete: Athlete, activity_id: int, note: Note, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        activity = athlete.activities.filter(pk=activity_id).first()
        if activity is None:
            return
        note = _unless_erased(note, activity)
        content, context = entries.content_of(note, activity_id), note.context
        found: dict[str, Any] = {"digest": context.digest, "pairing": context.pairing}
        said = athlete.debriefs.filter(activity=activity, **found).first()
        if said and read(said.entry, OWNER).outcome.get("recovery_hours") == context.recovery_hours:
            return
        entry = tx.log(Kind.POST_WORKOUT, content, about=activity.date)
        found |= {"entry": entry, "habits": note.review.habits}
        Debrief.objects.update_or_create(athlete=athlete, activity=activity, defaults=found)
        offers.ask_for_wording(tx, entry)


def learn(athlete: Athlete, activity_id: int, note: Note, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if not (activity := athlete.activities.filter(pk=activity_id).first()):
            return
        note = _unless_erased(note, activity)
        day = note.context.performed.date
        if note.review.new_ftp:
            text = f"Your estimated FTP was {note.review.new_ftp} W on {day_name(day)}."
            figures = {"activity": activity_id}
            memory.learn(tx, "ftp_estimate", Memory.Category.ESTIMATE, text, figures=figures)
        _learn_best(tx, activity_id, note)
        for habit in note.review.habits:
            habits.follow(tx, habit)


def _unless_erased(note: Note, activity: Activity) -> Note:
    """Inside a transaction. After an erasure, the note is made again from what is left."""
    if note.context.after_erasure == latest_erasure(activity.athlete):
        return note
    context = gathering.context_of(activity)
    return Note(context, review(context), activity.athlete.units)


def _learn_best(tx: AthleteTransaction, activity_id: int, note: Note) -> None:
    planned, held, day = note.context.planned, note.review.held, note.context.performed.date
    if not planned or not held or note.review.hits < len(note.review.intervals):
        return
    topic = f"best:{planned.template}"
    known = memory.recall(tx.athlete, topic)
    if not (known and known.figures) or held > known.figures["value"]:
        name = (planned.library_workout or planned).name or planned.label
        text = f"In “{name}”, your intervals averaged {note.effort(held)} on {day_name(day)}."
        figures = {"date": day.isoformat(), "value": held, "activity": activity_id}
        memory.learn(tx, topic, Memory.Category.BEST, text, figures=figures)
