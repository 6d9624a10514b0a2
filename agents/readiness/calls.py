"""Putting a call on the record, with the cap that it brings."""

import datetime as dt
from dataclasses import replace

from agentlog.content import Content, Origin, Sentence, public, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents import memory
from agents.models import ChangeItem, Total
from agents.phrases import day_name
from agents.readiness import entries, rechecks, wording
from agents.readiness.assessment import Assessment, assess, assess_these
from agents.readiness.current import Call, call_among, current_call
from agents.readiness.headlines import headline
from agents.readiness.inputs.lately import Lately
from agents.readiness.rules.receipts import Receipt
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training.metrics.symptoms import CHECK_IN

ASK_EVERY_DAYS = 3


def record_audit(
    athlete: Athlete, receipt: Receipt, origin: Origin, *, trigger: str, key: str
) -> None:
    with atomic_for(athlete, origin) as tx:
        day, workouts = receipt.snapshot.day, assess(athlete, receipt)
        call = current_call(athlete, day)
        pending = ChangeItem.objects.filter(workout__in=[e.workout for e in workouts], pending=True)
        # One that only an earlier call made is about to be withdrawn or kept by this one.
        proposed = {
            i.workout_id: i.new for i in pending.filter(change__is_cap=False) if not i.moves
        }
        content = entries.audit(receipt, workouts, proposed, athlete.units, trigger)
        if call and _repeats(call, receipt, trigger) and _saw(call, workouts, content):
            return
        kinds = [each.allowed.kind for each in workouts if each.allowed.minutes]
        reasoning = (*content.reasoning, *memory.bearing_on(athlete, day, kinds))
        content = replace(content, reasoning=reasoning)
        if not tx.chain.find(key):
            tx.log(Kind.LOAD_AUDIT, content, about=day, key=key)
            Total.add("calls", f"{Kind.LOAD_AUDIT}:{receipt.decision.verdict}")


def record_morning_call(
    lately: Lately, receipt: Receipt, origin: Origin, *, trigger: str, key: str, recheck: bool
) -> Receipt:
    """Returns the receipt of the call that now stands, which a gate may leave as it was."""
    with lately.locked(origin) as tx:
        athlete, day, span = lately.athlete, lately.today, lately.day
        call = call_among(e for e in lately.entries if e.kind in (Kind.READINESS, Kind.RECHECK))
        if call and lately.has_logged(key):
            return receipt
        # A day has one morning call, unless the operator asks for another.
        kind = Kind.RECHECK if call and (recheck or trigger != "command") else Kind.READINESS
        if call and kind == Kind.RECHECK and rechecks.holds_back(tx, call, receipt, trigger):
            return call.receipt
        workouts = assess_these(span.workouts, span.finished, receipt)
        is_off = lately.comebacks.is_time_off(day)
        said = headline(athlete, day, receipt.decision, span, may_be_off=is_off)
        is_as_said = call and call.entry.outcome.get("headline", said.word) == said.word
        if not (call and is_as_said and _repeats(call, receipt, trigger)):
            if not (receipt.snapshot.wellness or lately.has.biometrics_consent):
                _note_withheld_consent(tx, day)
            content = entries.morning(receipt, workouts, said, athlete.units, trigger)
            lately.log(tx, kind, content, key=key)
            Total.add("calls", f"{kind}:{receipt.decision.verdict}")
        return receipt


def record_caps(lately: Lately, receipt: Receipt, origin: Origin, *, key: str) -> None:
    with lately.locked(origin) as tx:
        athlete, span = lately.athlete, lately.day
        earlier = (entry for entry in lately.entries if entry.kind == Kind.LOAD_ADJUSTMENT)
        outcomes = [read(entry, OWNER).outcome for entry in earlier]
        latest = {outcome.get("workout"): outcome for outcome in outcomes}
        assessed = assess_these(span.workouts, span.finished, receipt)
        for each in assessed:
            # A cap that was laid beforehand, as on the way back from a break, is no news.
            is_laid = not each.differs and each.workout.pk not in latest
            if each.cap and not (each.done or is_laid):
                content = _cap_content(each, receipt, athlete.units, len(assessed) == 1)
                if content.outcome != latest.get(each.workout.pk):
                    lately.log(tx, Kind.LOAD_ADJUSTMENT, content, key=f"{key}:{each.workout.pk}")


def ask_if_still_ill(athlete: Athlete, day: dt.date, days_ill: int, origin: Origin) -> None:
    """`days_ill` counts from the last report. Today asks all along, and a message now and then."""
    if days_ill % ASK_EVERY_DAYS != 1:
        return
    with atomic_for(athlete, origin) as tx:
        # Not by a key, which is stored in clear and would give the illness away.
        entries_today = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, about=day)
        if entries_today.filter(kind=Kind.CHECK_IN).exists():
            return
        text = "Asked whether you are still ill. Soigneur holds back until you say you are well."
        content = Content(Sentence(text, True, (CHECK_IN,)), "Asked for a check-in.")
        entry = tx.log(Kind.CHECK_IN, content, about=day)
        tx.notify(entry)


def record_too_late(athlete: Athlete, kind: Kind, day: dt.date, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        what = "audit" if kind == Kind.LOAD_AUDIT else "morning call"
        summary = f"The {what} for {day_name(day)} was not finished in time, so it was dropped."
        content = suppressed("too_late", summary, "Soigneur was not running when it was due.")
        tx.log(Kind.JOB, content, about=day, key=f"too-late:{kind}:{day}")


def _repeats(call: Call, receipt: Receipt, trigger: str) -> bool:
    # The operator's first request always gets its own answer.
    asked_before = trigger != "command" or call.entry.outcome["trigger"] == "command"
    return asked_before and call.receipt == receipt


def _saw(call: Call, workouts: list[Assessment], content: Content) -> bool:
    # Of what it says beyond the receipt, only an approval can be overtaken, by a proposal.
    said = (each.summary_without_values for each in (call.entry.content, content))
    said_the_same = len({"approved as planned" in text for text in said}) == 1
    return said_the_same and call.entry.outcome["workouts"] == entries.planned_outcome(workouts)


def _note_withheld_consent(tx: AthleteTransaction, day: dt.date) -> None:
    summary = "Wellness data was not read, because you have not consented to its use."
    content = suppressed("biometrics_consent", summary, "The call rests on training load alone.")
    tx.log(Kind.CONSENT, content, about=day, key=f"no-biometrics:{day}")


def _cap_content(each: Assessment, receipt: Receipt, units: str, is_alone: bool) -> Content:
    assert each.cap
    planned, allowed = each.workout.original, each.allowed
    multiplier = round(allowed.load / planned.load, 2)
    limit = f"{multiplier:.0%} of its load, and no higher than zone {allowed.zone}"
    zero = "zero: a day to rest" if is_alone else f"zero: no {each.workout.noun} that day"
    plain = f"{planned.label} is capped at {limit if multiplier else zero}."
    signals = wording.behind(each.cap, receipt)
    why = wording.briefly(signals, receipt, units)
    return Content(
        public(plain),
        plain,
        seen=(
            wording.workout_fact(each.workout, planned, "Planned"),
            wording.workout_fact(each.workout, allowed, "Within the cap"),
            *(wording.fact(seen, units) for seen in signals),
        ),
        reasoning=(
            Sentence(f"{why} {wording.GUIDANCE[each.cap.kind]}", **wording.tags(signals)),
            public(f"Expected load goes from {planned.load:.0f} to {allowed.load:.0f}."),
        ),
        outcome={
            "workout": each.workout.pk,
            "multiplier": multiplier,
            "zone_ceiling": allowed.zone,
            "reason": wording.public_cause(each.cap),
        },
    )
