"""What must change in an account that has just arrived, inside the transaction that stores it."""

import datetime as dt

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agentlog.reading import OWNER, read
from agents.ability.estimates_entries import training_in
from agents.ability.estimates_inputs import digests
from agents.account.moving.archive import Export
from agents.debrief import due
from agents.feedback import experiments
from agents.models import Turn
from agents.operations.settings import SetThreshold
from agents.planning.inputs.digest import digest_of
from athletes import coaches, profile
from athletes.consent import set_consent
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import atomic_for
from training import plan
from training.models import Season

NOT_CARRIED = (
    "Passwords, two-factor login, API tokens, the calendar feed, coaches and connections did not "
    "come along. Set them up again."
)
ASKED_AGAIN = "Consent to a language model and to experiments is asked afresh on each site."
UNANSWERED = "This was still unanswered when your account moved. Ask again."


def settle(athlete: Athlete, export: Export, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        summary, outcome = "Your account moved here from another site.", {"account": "imported"}
        entry = tx.log(Kind.ACCOUNT, statement(summary, NOT_CARRIED, ASKED_AGAIN, outcome=outcome))
        if not export.has_manifest:
            # Those releases did not all work the digest out as this one does.
            Season.objects.filter(athlete=athlete).update(digest=digest_of(athlete))
        for purpose in (Purpose.LANGUAGE_MODEL, Purpose.EXPERIMENTS):
            set_consent(athlete, purpose, False, origin)
        _leave_experiments(athlete, export, origin)
        coaches.end_unattended_supervision(tx)
        waiting = athlete.turns.filter(state=Turn.State.THINKING)
        waiting.update(state=Turn.State.STOOD_IN, answer=UNANSWERED)
        _renew_debriefs(athlete)
        _renew_estimates(athlete)
        # It scores again only what an earlier release scored in another way.
        tx.queue(JobKind.THRESHOLDS_CHANGED, entry)
        tx.reset_next_tick()


def _leave_experiments(athlete: Athlete, export: Export, origin: Origin) -> None:
    for row in export.tables.get("assignment", ()):
        setting = experiments.setting_of(str(row.get("arm")))
        if setting and not row.get("last_day") and getattr(athlete, setting) == row["arm"]:
            profile.change_settings(athlete, {setting: row.get("before")}, origin)


def _renew_debriefs(athlete: Athlete) -> None:
    """Their digests cover ids, so each would pass for the debrief of something since edited."""
    debriefs = list(athlete.debriefs.select_related("activity"))
    if not (days := [each.activity.date for each in debriefs]):
        return
    span = plan.span(athlete, min(days) - dt.timedelta(1), max(days))
    for each in debriefs:
        each.digest = due.digest_of(each.activity)
        each.pairing = each.pairing and due.pairing_of(span.session_of(each.activity), span)
    athlete.debriefs.bulk_update(debriefs, ["digest", "pairing"], 100)


def _renew_estimates(athlete: Athlete) -> None:
    """Likewise a proposed threshold's, which would be withdrawn."""
    for action in athlete.agent_actions.filter(operation=SetThreshold.key):
        rests_on = SetThreshold(**action.arguments).rests_on
        if rests_on and (training := training_in(read(action.entry, OWNER))):
            action.arguments["rests_on"] = digests(training, rests_on)
            action.save(update_fields=["arguments"])
