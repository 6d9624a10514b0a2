"""Bringing a day's workouts into line with its call, as far as the athlete's mode allows."""

from dataclasses import replace

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.changes import changes, offers
from agents.models import Change, ChangeItem
from agents.phrases import ONLY_IF_WELL
from agents.readiness import wording
from agents.readiness.assessment import Assessment, assess
from agents.readiness.current import current_call
from agents.readiness.rules.caps import capped
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.safety import rests_on_safety
from athletes import coaches, switches
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training.dates import DAY, WEEK

GATES = {
    "workout_done": "Left {old} as it is, because it is already behind you.",
    "protected": "Advice only: {new} would suit the day better than {old}.",
    "declined": "Left {old} as it is, as was chosen earlier. Soigneur would still suggest {new}.",
}
GATE_REASONS = {
    "workout_done": "Finished workouts are never changed.",
    "protected": "Soigneur never changes a race or a protected session.",
    "declined": "Soigneur asks again only if a new symptom appears.",
}
# By a cap's signals, how the key begins of the advice that covers its days all at once.
ADVISED_AHEAD: dict[tuple[str, ...], str] = {
    ("comeback",): changes.LAID_AHEAD,
    ("recovery",): "repair:since:",
}


def adapt_day(
    athlete: Athlete, receipt: Receipt, origin: Origin, *, key: str, ask_first: bool = False
) -> None:
    """`ask_first` keeps automatic mode from at once overwriting what the athlete has just set."""
    with atomic_for(athlete, origin) as tx:
        changes.expire_stale(tx)
        for each in assess(athlete, receipt):
            content = _content(each, receipt, athlete)
            pending = changes.pending_item(each.workout)
            # A move, or a repair of the week, stands unless today's call has something more urgent.
            if pending and pending.only_moves and (not each.differs or _gate(each, content)):
                continue
            if pending and not pending.change.is_cap:
                _, bites = capped(pending.new, receipt.decision.caps, receipt.policy)
                if not bites:
                    continue
            if pending and (pending.new, _symptoms_behind(pending)) == (
                each.allowed,
                _symptoms(content),
            ):
                continue
            if pending:
                changes.release(tx, pending, "A newer call has taken its place.")
            if each.differs:
                _act(tx, each, receipt, content, f"{key}:{each.workout.pk}", ask_first)


def take_advice(athlete: Athlete, workout_id: int, wanted: str, origin: Origin) -> None:
    """The athlete makes a change that Soigneur only advised, or that they had turned down."""
    with atomic_for(athlete, origin) as tx:
        if obstacle := coaches.why_not_decide(athlete, origin.actor):
            raise Refused(obstacle)
        day = athlete.workouts.get(pk=workout_id).date
        call = current_call(athlete, day) if day >= tx.today else None
        for each in assess(athlete, call.receipt) if call else []:
            is_meant = (each.workout.pk, str(each.allowed)) == (workout_id, wanted)
            if call and is_meant and each.differs and not each.done:
                if pending := changes.pending_item(each.workout):
                    changes.release(tx, pending, "You made the change yourself.")
                content = _content(each, call.receipt, athlete)
                changes.make(tx, [(each.workout, each.allowed)], content, at_once=True, is_cap=True)
                return
        raise Refused("That advice no longer stands.")


def _act(
    tx: AthleteTransaction,
    each: Assessment,
    receipt: Receipt,
    content: Content,
    key: str,
    ask_first: bool,
) -> None:
    if tx.chain.find(key):
        return
    if gate := _gate(each, content):
        _hold_back(tx, each, content, gate)
    else:
        workout, allowed = each.workout, each.allowed
        if switches.only_advises(tx):
            key = f"shadow:{workout.pk}:{workout.revision}:{allowed.kind}:{allowed.minutes}"
        ask_first = ask_first or _is_blind_increase(each, tx.athlete)
        for_safety = rests_on_safety(receipt.decision) and allowed.load <= workout.current.load
        offers.offer(
            tx,
            [(workout, allowed)],
            content,
            key=key,
            is_cap=True,
            ask_first=ask_first,
            for_safety=for_safety,
            is_quiet=_has_been_told(tx, each, content),
        )


def _has_been_told(tx: AthleteTransaction, each: Assessment, content: Content) -> bool:
    """An illness, and the way back, get one message and not one a day."""
    entries = AgentLogEntry.objects.filter(chain_id=tx.athlete.chain_id)
    if each.cap and (key := ADVISED_AHEAD.get(each.cap.signals)):
        since = tx.today - (2 * WEEK if each.cap.kind == "comeback" else 2 * DAY)
        lately = entries.filter(about__gte=since, key__startswith=key)
        return switches.only_advises(tx) and lately.exists()
    if not (each.cap and "illness" in each.cap.signals):
        return False
    day, kinds = each.workout.date, (Kind.PROPOSED_ADAPTATION, Kind.WORKOUT_ADAPTATION)
    earlier = entries.filter(about__range=(day - 3 * DAY, day - DAY), kind__in=kinds)
    told = (_symptoms(read(entry, OWNER).content) for entry in earlier.select_related("stored"))
    return any(symptoms >= _symptoms(content) for symptoms in told)


def _gate(each: Assessment, content: Content) -> str | None:
    if each.done:
        return "workout_done"
    if each.workout.advice_only:
        return "protected"
    return "declined" if _was_declined(each, content) else None


def _was_declined(each: Assessment, content: Content) -> bool:
    current = each.workout.current
    for item in each.workout.change_items.filter(change__undoes=None).select_related(
        "change__entry__stored"
    ):
        declined = item.change.state == Change.State.REJECTED or item.change.is_undone
        if not declined or item.old != current:
            continue
        # A change to several days was the answer for each of them, as long as nothing is new.
        if "changes" in read(item.change.entry, OWNER).outcome:
            if item.new == each.allowed and not _symptoms(content):
                return True
            continue
        if not item.change.is_cap or item.change.day != each.workout.date:
            continue
        # Someone who chose to stay easy is not offered a different way of going harder.
        if min(item.new.load, each.allowed.load) > current.load:
            return True
        if item.new == each.allowed and _symptoms(content) <= _symptoms_behind(item):
            return True
    return False


def _symptoms(content: Content) -> set[str]:
    return set(content.receipt.get("symptoms", []))


def _symptoms_behind(item: ChangeItem) -> set[str]:
    return _symptoms(read(item.change.entry, OWNER).content)


def _is_blind_increase(each: Assessment, athlete: Athlete) -> bool:
    """Without consent Soigneur cannot see symptoms, which is not the same as there being none."""
    harder = each.allowed.load > each.workout.current.load
    return harder and not has_consent(athlete, Purpose.BIOMETRICS)


def _hold_back(tx: AthleteTransaction, each: Assessment, content: Content, gate: str) -> None:
    workout = each.workout
    summary = GATES[gate].format(old=workout.current, new=each.allowed)
    content = replace(
        offers.headed(content, summary, GATE_REASONS[gate]),
        mark="suppressed",
        outcome={**content.outcome, "gate": gate},
    )
    key = f"{gate}:{workout.pk}:{workout.date}:{each.allowed.kind}:{each.allowed.minutes}"
    entry = tx.log(Kind.WORKOUT_ADAPTATION, content, about=workout.date, key=key)
    if gate == "protected":
        tx.notify(entry)


def _content(each: Assessment, receipt: Receipt, athlete: Athlete) -> Content:
    units = athlete.units
    workout, summary = each.workout, f"{each.workout.current} → {each.allowed}"
    signals = wording.behind(each.cap, receipt) if each.cap else []
    reasons: list[Sentence] = [wording.reason(seen, receipt, units) for seen in signals]
    if _is_blind_increase(each, athlete):
        reasons.append(
            public(f"Soigneur can no longer read your check-ins. Go ahead {ONLY_IF_WELL}.")
        )
    elif each.cap is None:
        reasons.append(public("Nothing argues against the original workout any more."))
    elif each.cap.kind == "priority_week":
        reasons.append(public(wording.GUIDANCE["priority_week"]))
    return Content(
        public(summary),
        summary,
        seen=(
            wording.workout_fact(workout, workout.current, "Before"),
            wording.workout_fact(workout, each.allowed, "After"),
            *(wording.fact(seen, units) for seen in signals),
        ),
        steps=(
            f"Took the day’s call: {receipt.decision.verdict}",
            f"Applied it to the workout as you set it: {workout.original}",
        ),
        reasoning=tuple(reasons),
        outcome={
            "trigger": wording.public_cause(each.cap),
            "workout": workout.pk,
            "before": workout.current.as_json(),
            "after": each.allowed.as_json(),
        },
        receipt={"symptoms": receipt.snapshot.symptoms.listed()},
    )
