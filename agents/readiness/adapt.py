"""Bringing a day's workouts into line with its call, as far as the athlete's mode allows."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.changes import changes, offers
from agents.changes.wording import day_summary, item_outcome
from agents.models import Change, ChangeItem
from agents.phrases import ONLY_IF_WELL, listed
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
    "workout_done": "Left {old} as {it_is}, because {it_is} already behind you.",
    "protected": "Advice only: {new} would suit the day better than {old}.",
    "declined": (
        "Left {old} as {it_is}, as was chosen earlier. Soigneur would still suggest {new}."
    ),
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
        news, outdated = [], []
        waiting: dict[ChangeItem, Assessment] = {}
        day = assess(athlete, receipt)
        items = changes.items_of([each.workout for each in day])
        for each in day:
            content = _content([each], receipt, athlete)
            own = [item for item in items if item.workout_id == each.workout.pk]
            pending = next((item for item in own if item.pending), None)
            its_gate = _gate(each, content, own) if each.differs else None
            if pending and _stands(pending, each, receipt, its_gate):
                continue
            if pending and (pending.new, _symptoms_behind(pending)) == (
                each.allowed,
                _symptoms(content),
            ):
                waiting |= {pending: each} if _is_a_calls(pending.change) else {}
                continue
            outdated += [pending] if pending else []
            news += [(each, its_gate)] if each.differs else []

        for gate in GATES:
            if held := [each for each, its_gate in news if its_gate == gate]:
                _hold_back(tx, held, receipt, gate)
        wanted = [each for each, gate in news if not gate]
        # A day has one proposal, so what is still waiting is put again with what is new.
        if wanted or any(_is_a_calls(item.change) for item in outdated):
            outdated += waiting
            wanted = sorted([*wanted, *waiting.values()], key=_by_time)
        _withdraw(tx, outdated)
        if wanted and not tx.chain.find(key := f"{key}:{wanted[0].workout.pk}"):
            _act(tx, wanted, receipt, key, ask_first)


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
                content = _content([each], call.receipt, athlete)
                changes.make(tx, [(each.workout, each.allowed)], content, at_once=True, is_cap=True)
                return
        raise Refused("That advice no longer stands.")


def _stands(pending: ChangeItem, each: Assessment, receipt: Receipt, gate: str | None) -> bool:
    """A move, or a repair of the week, stands unless today's call has something more urgent."""
    if pending.only_moves and (not each.differs or gate):
        return True
    _, bites = capped(pending.new, receipt.decision.caps, receipt.policy)
    is_crowded_out = pending.new.minutes and each.cap and not each.allowed.minutes
    return not (pending.change.is_cap or bites or is_crowded_out)


def _is_a_calls(change: Change) -> bool:
    return change.is_cap and not _is_laid_ahead(change)


def _is_laid_ahead(change: Change) -> bool:
    """A repair or a way back, and not the answer to one day's call."""
    content = read(change.entry, OWNER).content
    return "changes" in content.outcome and "symptoms" not in content.receipt


def _by_time(each: Assessment) -> tuple[dt.time, int]:
    return each.workout.time or dt.time.max, each.workout.pk


def _withdraw(tx: AthleteTransaction, items: Sequence[ChangeItem]) -> None:
    reason = "A newer call has taken its place."
    for item in items:
        item.change.refresh_from_db()
        if item.change.state != Change.State.PENDING:
            continue
        if _is_a_calls(item.change):
            changes.supersede(tx, item.change, reason)
        else:
            changes.release(tx, item, reason)


def _act(
    tx: AthleteTransaction, day: Sequence[Assessment], receipt: Receipt, key: str, ask_first: bool
) -> None:
    content = _content(day, receipt, tx.athlete)
    if switches.only_advises(tx):
        revisions = sum(each.workout.revision for each in day)
        key = f"shadow:{day[0].workout.pk}:{revisions}:{_in_brief(day)}"
    is_lighter = sum(each.allowed.load - each.workout.current.load for each in day) <= 0
    offers.offer(
        tx,
        [(each.workout, each.allowed) for each in day],
        content,
        key=key,
        is_cap=True,
        ask_first=ask_first or any(_is_blind_increase(each, tx.athlete) for each in day),
        for_safety=rests_on_safety(receipt.decision) and is_lighter,
        is_quiet=all(_has_been_told(tx, each, content) for each in day),
    )


def _in_brief(day: Sequence[Assessment]) -> str:
    return f"{day[0].allowed.kind}:{sum(each.allowed.minutes for each in day)}"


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


def _gate(each: Assessment, content: Content, items: Sequence[ChangeItem]) -> str | None:
    if each.done:
        return "workout_done"
    if each.workout.advice_only:
        return "protected"
    return "declined" if _was_declined(each, content, items) else None


def _was_declined(each: Assessment, content: Content, items: Sequence[ChangeItem]) -> bool:
    current = each.workout.current
    for item in items:
        declined = item.change.state == Change.State.REJECTED or item.change.is_undone
        if item.change.undoes_id or not declined or item.old != current:
            continue
        # A change to several days was the answer for each of them, as long as nothing is new.
        if item.change.days > 1 or _is_laid_ahead(item.change):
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


def _hold_back(
    tx: AthleteTransaction, day: Sequence[Assessment], receipt: Receipt, gate: str
) -> None:
    first, content = day[0].workout, _content(day, receipt, tx.athlete)
    left = [each.allowed for each in day if each.allowed.minutes] or [day[0].allowed]
    old = listed([str(each.workout.current) for each in day])
    is_a_race = len(day) > 1 and all(each.workout.kind == "race" for each in day)
    summary = GATES[gate].format(
        old="the race" if is_a_race else old,
        new=listed([str(each) for each in left]),
        it_is="it is" if is_a_race or len(day) == 1 else "they are",
    )
    content = replace(
        offers.headed(content, summary, GATE_REASONS[gate]),
        mark="suppressed",
        outcome={**content.outcome, "gate": gate},
    )
    key = f"{gate}:{first.pk}:{first.date}:{_in_brief(day)}"
    entry = tx.log(Kind.WORKOUT_ADAPTATION, content, about=first.date, key=key)
    if gate == "protected":
        tx.notify(entry)


def _content(day: Sequence[Assessment], receipt: Receipt, athlete: Athlete) -> Content:
    units, caps = athlete.units, [each.cap for each in day if each.cap]
    behind = (seen for cap in caps for seen in wording.behind(cap, receipt))
    signals = list({seen.key: seen for seen in behind}.values())
    reasons: list[Sentence] = [wording.reason(seen, receipt, units) for seen in signals]
    if any(_is_blind_increase(each, athlete) for each in day):
        reasons.append(
            public(f"Soigneur can no longer read your check-ins. Go ahead {ONLY_IF_WELL}.")
        )
    elif not caps:
        workout = "workouts" if len(day) > 1 else "workout"
        reasons.append(public(f"Nothing argues against the original {workout} any more."))
    elif any(cap.kind == "priority_week" for cap in caps):
        reasons.append(public(wording.GUIDANCE["priority_week"]))
    if any(each.allowed != capped(each.workout.original, caps, receipt.policy)[0] for each in day):
        reasons.append(public("The limit is for the whole day, and not for each session."))

    edits = [(each.workout, each.allowed) for each in day]
    summary = day_summary(edits)
    outcomes = [item_outcome(*edit) for edit in edits]
    originals = listed([str(each.workout.original) for each in day])
    return Content(
        public(summary),
        summary,
        seen=(
            *(
                wording.workout_fact(workout, version, label)
                for workout, after in edits
                for label, version in (("Before", workout.current), ("After", after))
            ),
            *(wording.fact(seen, units) for seen in signals),
        ),
        steps=(
            f"Took the day’s call: {receipt.decision.verdict}",
            f"Applied it to {'what you had set' if day[1:] else 'the workout as you set it'}: "
            f"{originals}",
        ),
        reasoning=tuple(reasons),
        outcome={
            "trigger": wording.public_cause(next(iter(caps), None)),
            **({"changes": outcomes} if day[1:] else outcomes[0]),
        },
        receipt={"symptoms": receipt.snapshot.symptoms.listed()},
    )
