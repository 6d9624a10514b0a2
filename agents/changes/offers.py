"""Putting a change to the athlete in the way that their mode asks for."""

import datetime as dt
from dataclasses import replace

from django.conf import settings

from agentlog.content import Actor, Content, public, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.changes import changes
from agents.changes.answers import held_off_until
from agents.changes.times import times_of, workouts_at
from agents.phrases import day_name
from athletes import coaches, switches
from athletes.consent import has_consent
from athletes.jobs import JobKind
from athletes.models import Mode, Purpose
from athletes.transactions import AthleteTransaction


def offer(
    tx: AthleteTransaction,
    edits: changes.Edits,
    content: Content,
    *,
    key: str,
    is_cap: bool,
    ask_first: bool = False,
    for_safety: bool = False,
    move_to: dt.time | None = None,
    is_planning: bool = False,
    is_quiet: bool = False,
) -> None:
    """No veto stands in the way of a change `for_safety`, and its own answer teaches nothing.

    One that `is_planning` is part of writing the season, which the athlete has asked for.
    """
    if for_safety:
        content = replace(content, receipt={**content.receipt, "for_safety": True})
    if switches.only_advises(tx):
        summary = f"Would have changed {content.summary.text}"
        reason = "You asked for advice only, so the plan is unchanged."
        shadow = switches.as_advice(tx, headed(content, summary), reason)
        if move_to is not None:
            shadow = replace(shadow, outcome={**shadow.outcome, "reschedule": edits[0][0].pk})
        entry = tx.log(Kind.WORKOUT_ADAPTATION, shadow, about=edits[0][0].date, key=key)
    elif not for_safety and _holds_off(tx, edits, content, is_cap):
        return
    else:
        at_once = (is_planning and tx.athlete.mode != Mode.SUPERVISED) or (
            tx.athlete.mode == Mode.AUTO
            and not ask_first
            and _may_act_alone(tx)
            and (for_safety or not _is_a_time_to_ask(tx, edits))
        )
        entry = changes.make(
            tx, edits, content, at_once=at_once, is_cap=is_cap, key=key, move_to=move_to
        ).entry
        if is_cap and move_to is None and "changes" not in content.outcome:
            ask_for_wording(tx, entry)
        if tx.athlete.mode == Mode.SUPERVISED:
            _prompt_coaches(tx, edits, entry, move_to)
    if not is_quiet:
        tx.notify(entry)


def ask_for_wording(tx: AthleteTransaction, entry: AgentLogEntry) -> None:
    """The language model, if there is one, puts the entry in its own words later."""
    if settings.MODEL_NAME:
        tx.queue(JobKind.WORD, entry, seq=entry.seq)


def headed(content: Content, summary: str, *reasons: str) -> Content:
    """A summary that drew on a source still does, so its stand-in is kept too."""
    sources = content.summary.sources
    return replace(
        content,
        summary=replace(public(summary), sources=sources),
        summary_without_values=summary.replace(
            content.summary.text, content.summary_without_values
        ),
        reasoning=(*content.reasoning, *map(public, reasons)),
    )


def _prompt_coaches(
    tx: AthleteTransaction, edits: changes.Edits, entry: AgentLogEntry, move_to: dt.time | None
) -> None:
    """Those whose next digest would come too late. With no time, a workout may be done early."""
    athlete = tx.athlete
    starts = min(
        athlete.instant(workout.date, time)
        for workout, _ in edits
        for time in (athlete.train_from if workout.time is None else workout.time, move_to)
        if time is not None
    )
    for link in coaches.links_to(athlete):
        # One whose own move called for it has been told on the page.
        is_theirs = tx.origin.actor == Actor("coach", link.coach_id)
        if not is_theirs and starts <= coaches.next_digest_at(link.coach, tx.now):
            coaches.notify(tx, link, entry)


def _holds_off(
    tx: AthleteTransaction, edits: changes.Edits, content: Content, is_cap: bool
) -> bool:
    """Whether a recent veto stops this change. If it does, the log says so."""
    workout, after = edits[0]
    gives_back = is_cap and all(new.load > each.current.load for each, new in edits)
    until = held_off_until(tx.athlete, content.outcome["trigger"], tx.now)
    if gives_back or until is None:
        return False
    until = until.astimezone(tx.athlete.zone)
    reason = (
        "You turned down a change like this, so Soigneur holds the others back until "
        f"{until:%H:%M} on {day_name(until.date())}, unless a symptom appears."
    )
    held = replace(
        headed(content, f"Held off: {content.summary.text}", reason),
        mark="suppressed",
        outcome={**content.outcome, "gate": "recent_veto"},
    )
    key = f"recent_veto:{workout.pk}:{workout.date}:{after.kind}:{after.minutes}"
    tx.log(Kind.WORKOUT_ADAPTATION, held, about=workout.date, key=key)
    return True


def _is_a_time_to_ask(tx: AthleteTransaction, edits: changes.Edits) -> bool:
    for workout, _ in edits:
        for time in times_of(workout.date, workout.time):
            if time in tx.athlete.ask_first_on:
                summary = f"Asked instead of acting, as you chose for {workouts_at(time)}."
                content = suppressed("ask_first_on", summary, "You can change this in Settings.")
                key = f"ask_first_on:{workout.pk}:{tx.today}"
                tx.log(Kind.WORKOUT_ADAPTATION, content, about=workout.date, key=key)
                return True
    return False


def _may_act_alone(tx: AthleteTransaction) -> bool:
    if has_consent(tx.athlete, Purpose.AUTOMATIC_CHANGES):
        return True
    summary = "Asked instead of acting, because you have not consented to automatic changes."
    content = suppressed("automatic_changes_consent", summary)
    tx.log(Kind.CONSENT, content, key=f"no-automatic-changes:{tx.today}")
    return False
