"""Advising an athlete to seek care, and telling their coaches, once for each episode."""

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agentlog.reading import OWNER, Audience, read
from agents.models import Decline
from agents.phrases import listed
from agents.readiness import wording
from agents.readiness.current import open_escalations
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules import concerns, declines
from agents.readiness.rules.concerns import Cause
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.signals import SIGNALS, TRENDS
from athletes import coaches
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import AthleteTransaction, atomic_for
from training.metrics.symptoms import RED_FLAGS

WITHOUT_VALUES = "Soigneur advised getting a doctor’s opinion."


def review(lately: Lately, receipt: Receipt, decline: Decline | None, origin: Origin) -> None:
    athlete, snapshot = lately.athlete, receipt.snapshot
    begun = concerns.beginning(snapshot)
    is_overdue = decline and declines.is_overdue(decline.began_on, decline.noticed_on, snapshot.day)
    # An illness that lasts has an escalation of its own.
    if is_overdue and not snapshot.symptoms.illness and "lasting_shift" not in begun:
        begun.append("lasting_shift")
    if not begun and not lately.has.open_escalations:
        return
    with atomic_for(athlete, origin) as tx:
        # Without consent nothing can be seen, which does not mean that all is well.
        if not has_consent(athlete, Purpose.BIOMETRICS):
            return
        for episode in athlete.escalations.filter(ended_on=None):
            if episode.cause in begun:
                begun.remove(episode.cause)
            elif concerns.is_over(episode.cause, receipt):
                episode.ended_on = tx.today
                episode.save(update_fields=["ended_on"])
                summary = "What prompted the advice to see a doctor has passed."
                outcome = {"refers_to": episode.entry.seq}
                tx.log(Kind.ESCALATION, Content(public(summary), summary, outcome=outcome))
        for cause in begun:
            _begin(tx, cause, receipt)


def advice(athlete: Athlete, audience: Audience = OWNER) -> list[str]:
    """For a shift in the numbers. Symptoms bring advice of their own, which waits for no job."""
    ongoing = open_escalations(athlete)
    readings = [read(each.entry, audience) for each in ongoing if each.cause == "lasting_shift"]
    return [reading.summary for reading in readings if reading.actor]


def _begin(tx: AthleteTransaction, cause: Cause, receipt: Receipt) -> None:
    is_coached = coaches.links_to(tx.athlete).exists()
    told = (public("Your coach is being told."),) if is_coached else ()
    reasons = (public("This is not a diagnosis."), *told)
    outcome = {"coaches_told": is_coached}
    content = Content(_advice(cause, receipt), WITHOUT_VALUES, reasoning=reasons, outcome=outcome)
    entry = tx.log(Kind.ESCALATION, content)
    tx.athlete.escalations.create(cause=cause, entry=entry, began_on=tx.today)
    tx.notify(entry)
    for link in coaches.links_to(tx.athlete):
        coaches.notify(tx, link, entry)


def _advice(cause: Cause, receipt: Receipt) -> Sentence:
    snapshot, trends = receipt.snapshot, receipt.decision.decline
    if illness := snapshot.symptoms.illness if cause != "lasting_shift" else None:
        flags = listed([RED_FLAGS[flag] for flag in illness.red_flags])
        text = {
            "red_flag": f"You reported {flags}. Do not train, and see a doctor today.",
            "long_illness": "You have been ill for over a week. See a doctor.",
        }[cause]
        return Sentence(text, biometric=True, sources=(illness.source,))
    keys = concerns.shifted(snapshot)
    if not keys:
        named = listed([SIGNALS[TRENDS[seen.key]].in_sentence for seen in trends])
        text = (
            f"Your {named} {'have' if trends[1:] else 'has'} been worse than usual for two weeks "
            "or more. Unless something else explains it, consider seeing a doctor."
        )
        return Sentence(text, **wording.tags(trends))
    names = list(dict.fromkeys(SIGNALS[key.removesuffix("_sdnn")].in_sentence for key in keys))
    text = (
        f"Your {listed(names)} {'have' if names[1:] else 'has'} been far from normal for most of "
        "a week or more. Unless a new device or something else explains it, consider seeing a "
        "doctor."
    )
    return Sentence(text, True, tuple(sorted({snapshot.wellness[key].source for key in keys})))
