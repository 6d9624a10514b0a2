"""What the athlete says about a decision: a thumb, or the reason for a veto."""

from dataclasses import replace

from agentlog.content import Origin, Sentence, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.models import Change
from agents.phrases import day_name
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for

# The kinds of entry that take a thumb, with what to call each.
DECISIONS: dict[str, str] = {
    Kind.READINESS: "the morning call",
    Kind.RECHECK: "a re-check",
    Kind.LOAD_AUDIT: "the audit",
    Kind.LOAD_ADJUSTMENT: "a load cap",
    Kind.PROPOSED_ADAPTATION: "a proposal",
    Kind.WORKOUT_ADAPTATION: "a decision about a workout",
    Kind.WORKOUT_SELECTION: "the choice of workout",
    Kind.POST_WORKOUT: "a debrief",
    Kind.AGENT_ACTION: "an action",
    Kind.PLAN_REGENERATION: "the new plan",
    Kind.WEEKLY_PLAN: "the week’s plan",
}
THUMBS = {True: "Thumbs up for", False: "Thumbs down for", None: "Took back the thumb for"}
LONGEST_NOTE = 500


def rate(athlete: Athlete, entry_id: int, is_up: bool | None, origin: Origin) -> None:
    """None takes the thumb back."""
    with atomic_for(athlete, origin) as tx:
        entry = AgentLogEntry.objects.get(chain_id=athlete.chain_id, pk=entry_id)
        if entry.kind not in DECISIONS:
            raise Refused("Only Soigneur’s decisions can be rated.")
        if thumb_on(athlete, entry_id) == is_up:
            return
        athlete.ratings.filter(entry=entry).delete()
        if is_up is not None:
            athlete.ratings.create(entry=entry, is_up=is_up)
        summary = f"{THUMBS[is_up]} {DECISIONS[entry.kind]} of {day_name(entry.about)}."
        content = statement(summary, outcome={"thumb_is_up": is_up, "refers_to": entry.seq})
        tx.log(Kind.FEEDBACK, content, about=entry.about)


def thumb_on(athlete: Athlete, entry_id: int) -> bool | None:
    return athlete.ratings.filter(entry=entry_id).values_list("is_up", flat=True).first()


def explain_veto(athlete: Athlete, change_id: int, reason: str, note: str, origin: Origin) -> None:
    note = " ".join(note.split())
    if reason not in Change.Reason.values:
        raise Refused("Choose one of the reasons.")
    if len(note) > LONGEST_NOTE:
        raise Refused(f"Keep your note to {LONGEST_NOTE} characters. It has {len(note)}.")
    with atomic_for(athlete, origin) as tx:
        change = athlete.changes.get(pk=change_id)
        if not change.vetoed_at:
            raise Refused("You have not rejected or undone this change.")
        if change.veto_reason == reason and not note:
            return
        change.veto_reason = reason
        change.save(update_fields=["veto_reason"])
        content = statement(
            f"You turned down {change.description}: “{Change.Reason(reason).label}”.",
            outcome={"reason": reason, "refers_to": change.entry.seq},
        )
        if note:
            # Untagged, so that only the athlete can read it: it may say anything.
            content = replace(content, reasoning=(Sentence(f"You added: “{note}”"),))
        tx.queue(JobKind.LEARN, tx.log(Kind.FEEDBACK, content, about=change.day))
