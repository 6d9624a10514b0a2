"""What other settings would have made of a day. It is written down, and changes nothing."""

from dataclasses import replace

from agentlog.content import Origin, public
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.phrases import listed
from agents.readiness import entries, wording
from agents.readiness.assessment import assess
from agents.readiness.headlines import Headline
from agents.readiness.inputs.policies import shadow_policy_of
from agents.readiness.rules import receipts
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.receipts import Inputs, Receipt
from athletes.models import Athlete
from athletes.transactions import atomic_for


def record(athlete: Athlete, live: Receipt, origin: Origin) -> None:
    """Once a day, and again whenever either verdict or what it allows has changed."""
    if (policy := shadow_policy_of(athlete)) is None:
        return
    with atomic_for(athlete, origin) as tx:
        policy = replace(policy, recovery_sport=live.policy.recovery_sport)
        receipt = receipts.issue(Inputs(live.snapshot, policy))
        workouts, verdict = assess(athlete, receipt), receipt.decision.verdict
        outcome = {
            "would_be": verdict,
            "live": live.decision.verdict,
            "workouts": entries.planned_outcome(workouts),
            "allowed": [each.allowed.as_json() for each in workouts],
        }
        day = live.snapshot.day
        earlier = AgentLogEntry.objects.filter(
            chain_id=athlete.chain_id, about=day, kind=Kind.SHADOW_CALL
        )
        if (latest := earlier.order_by("seq").last()) and read(latest, OWNER).outcome == outcome:
            return

        agreement = "too" if verdict == outcome["live"] else f"instead of {outcome['live']}"
        allowed = f": {listed([str(each.allowed) for each in workouts])}" if workouts else ""
        summary = f"Your trial settings would have said {verdict} {agreement}{allowed}."
        said = Headline(verdict, wording.guidance(receipt.decision))
        content = entries.morning(receipt, workouts, said, athlete.units, "shadow")
        closing = public("They run beside your live settings, and change nothing.")
        content = replace(
            content,
            summary=public(summary),
            summary_without_values=summary,
            reasoning=(*content.reasoning, closing),
            mark="shadow",
            outcome=outcome,
        )
        tx.log(Kind.SHADOW_CALL, content, about=day)


def tally(athlete: Athlete, most: int = 90) -> tuple[int, int]:
    """Of the latest days of these trial settings, how many there are and how many differed."""
    rows = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind=Kind.SHADOW_CALL)
    latest = rows.select_related("stored").order_by("-seq")[:most]
    readings = [read(entry, OWNER) for entry in latest]
    policy = shadow_policy_of(athlete)
    outcomes = {
        each.about: each.outcome for each in reversed(readings) if _policy_in(each) == policy
    }
    return len(outcomes), sum(each["would_be"] != each["live"] for each in outcomes.values())


def _policy_in(reading: Reading) -> Policy | None:
    stored = reading.content.receipt
    return replace(receipts.from_json(stored).policy, recovery_sport="") if stored else None
