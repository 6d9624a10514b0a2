"""What the training says of an athlete's thresholds, and proposing a new one."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from agentlog.content import Origin, Sentence, suppressed
from agentlog.kinds import Kind
from agents.ability import estimates_entries
from agents.ability.estimates_inputs import digests, trainings
from agents.ability.rules.estimates import (
    SMALLEST_CHANGE,
    THRESHOLD_OF,
    Estimate,
    Training,
    estimate,
    threshold_shown_by,
)
from agents.models import AgentAction
from agents.operations import agent_actions
from agents.operations.settings import SetThreshold
from agents.readiness.inputs.comebacks import Comebacks, holidays_of
from athletes import thresholds
from athletes.models import Athlete, Measure, Threshold
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training.dates import DAY, WEEK
from training.sports import CYCLING, NOT_TRAINING

State = AgentAction.State
STANDS_FOR, DECLINED_FOR = WEEK, 4 * WEEK
# Older evidence changes no threshold, though it may give a first one.
FRESH_FOR = 6 * WEEK
SAME_FIGURE = 0.02
SMALLEST = {Measure.FTP: SMALLEST_CHANGE, Measure.MAX_HR: 0.01}
# A break of this many days lowers power by a share for each week, up to a limit. Speed loses less.
LONG_BREAK, LOST_A_WEEK, MOST_LOST, OF_SPEED = 21, 0.015, 0.12, 2 / 3


def estimates_of(athlete: Athlete, today: dt.date) -> dict[str, dict[str, Estimate]]:
    """By sport, and then as `rules.estimates.estimate` names them. It changes nothing."""
    return {each.sport: estimate(each) for each in trainings(athlete, today)}


def follow(athlete: Athlete, origin: Origin) -> None:
    """Take back what no longer holds, and propose what the training now shows."""
    # An import asks again when it ends, so a long one is read only once.
    if athlete.imports.filter(finished_at=None).exists():
        return
    with atomic_for(athlete, origin) as tx:
        sports = {each.sport: each for each in trainings(athlete, tx.today)}
        for action, proposed in _proposals(tx, state=State.PENDING):
            if not _still_holds(athlete, proposed, sports.get(proposed.sport)):
                agent_actions.withdraw(tx, action, "An effort behind it has changed or gone.")
        back_on, days_off = _long_break(tx) or (dt.date.min, 0)
        for sport, measure in THRESHOLD_OF.items():
            found = estimate(sports[sport]) if sport in sports else {}
            found = {name: each for name, each in found.items() if each.date >= back_on}
            for name in (measure, Measure.MAX_HR, Measure.LTHR):
                if name in found:
                    _offer_estimate(tx, Measure(name), found[name], sports[sport])
            if days_off and measure not in found:
                _offer_less(tx, Measure(measure), sport, back_on, days_off)


def propose(
    tx: AthleteTransaction,
    measure: Measure,
    value: float,
    reasons: Sequence[str | Sentence],
    *,
    sport: str,
) -> bool:
    """What the levels show, from tomorrow, in place of any other. Says whether it is on offer.

    A figure that is out of bounds, or was turned down or left unanswered lately, is not offered.
    """
    wanted = _wanted(measure, sport, value, None, None, since=tx.today + DAY, from_levels=True)
    return _propose(tx, wanted, reasons, key=f"{tx.today:%G-W%V}")


def withdraw(tx: AthleteTransaction, measure: Measure) -> None:
    """What `propose` has waiting."""
    for action, proposed in _proposals(tx, state=State.PENDING):
        if proposed.from_levels and proposed.measure == measure:
            agent_actions.withdraw(tx, action, "Your workouts no longer show it.")


def _wanted(
    measure: Measure, sport: str, value: float, low: float | None, high: float | None, **more: Any
) -> SetThreshold:
    return SetThreshold(
        measure=measure,
        sport=thresholds.FIXED_SPORTS.get(measure, sport),
        value=round(value),
        low=low and round(low),
        high=high and round(high),
        source=Threshold.Source.ESTIMATED.value,
        **more,
    )


def _propose(
    tx: AthleteTransaction,
    wanted: SetThreshold,
    reasons: Sequence[str | Sentence],
    *,
    key: str,
    receipt: dict[str, Any] | None = None,
) -> bool:
    """`key` names the evidence, so that the log says once what is not put as a proposal."""
    key = f"{wanted.measure}:{wanted.sport}:{key}"
    try:
        row = wanted.model_dump(include={"measure", "sport", "since", "value"})
        thresholds.check(tx.athlete, Threshold(**row))
    except Refused:
        return False
    agent_actions.expire_stale(tx)
    earlier = _proposals(tx, like=wanted, open_until__gte=tx.today - DECLINED_FOR)
    for action, proposed in earlier:
        if abs(proposed.value / wanted.value - 1) > SAME_FIGURE:
            continue
        if action.state == State.PENDING:
            return True
        is_old_news = wanted.rests_on.keys() <= proposed.rests_on.keys()
        if action.was_declined:
            if not is_old_news:
                summary = f"Did not propose a new {wanted.name}."
                reason = "You turned down much the same figure in the last four weeks."
                content = suppressed("declined", summary, reason)
                tx.log(Kind.AGENT_ACTION, content, key=f"declined:{key}")
            return False
        # One that was withdrawn before its time may come back, as when an effort is put back.
        if is_old_news and (action.state == State.DONE or action.open_until < tx.today):
            return False
    for action, _ in earlier:
        if action.state == State.PENDING:
            agent_actions.withdraw(tx, action, "Newer training has given another figure.")
    until = tx.today + STANDS_FOR
    agent_actions.propose(
        tx, wanted, reasons, until=until, receipt=receipt, advice_key=f"estimate:{key}"
    )
    return True


def _proposals(
    tx: AthleteTransaction, like: SetThreshold | None = None, **filters: Any
) -> list[tuple[AgentAction, SetThreshold]]:
    actions = tx.athlete.agent_actions.filter(operation=SetThreshold.key, **filters).order_by("pk")
    found = [(action, SetThreshold(**action.arguments)) for action in actions]
    return [
        (action, each)
        for action, each in found
        if like is None or (each.measure, each.sport) == (like.measure, like.sport)
    ]


def _still_holds(athlete: Athlete, proposed: SetThreshold, training: Training | None) -> bool:
    if proposed.source == Threshold.Source.DEBRIEF:
        rides = athlete.activities.filter(date=proposed.since - DAY, sport=CYCLING)
        bests = rides.values_list("best_efforts", flat=True)
        shown = (threshold_shown_by(each.get("1200"), each.get("3600")) for each in bests)
        return proposed.value in [round(each) for each in shown]
    return proposed.rests_on == (digests(training, proposed.rests_on) if training else {})


def _offer_estimate(
    tx: AthleteTransaction, measure: Measure, found: Estimate, training: Training
) -> None:
    held = training.thresholds.get(measure)
    if held and not _is_news(tx, measure, found, training.sport, held):
        return
    rests_on = digests(training, (effort.activity_id for effort in found.efforts))
    # From the day after, so that the effort which showed it keeps the load that it earned.
    since = max(found.date + DAY, tx.today)
    wanted = _wanted(
        measure, training.sport, found.value, found.low, found.high, since=since, rests_on=rests_on
    )
    # Failed workouts or a break since these efforts know better.
    waiting = _proposals(tx, like=wanted, state=State.PENDING, entry__about__gt=found.date)
    if all(each.rests_on or each.source == Threshold.Source.DEBRIEF for _, each in waiting):
        reasons = estimates_entries.reasons_for(tx.athlete, measure, found)
        key = f"{found.date}:{max(rests_on)}"
        _propose(tx, wanted, reasons, key=key, receipt=estimates_entries.receipt_of(training))


def _is_news(
    tx: AthleteTransaction, measure: Measure, found: Estimate, sport: str, held: float
) -> bool:
    """Only a test lowers a threshold, and no effort overrules a change that was made after it."""
    rows = tx.athlete.thresholds.filter(measure=measure, sport__in=("", sport))
    changed_on = sorted(rows.values_list("since", flat=True))[1:]
    if found.date < max([tx.today - FRESH_FOR, *changed_on]):
        return False
    value = round(found.value)
    gain = (held / value if measure in thresholds.PACES else value / held) - 1
    if abs(gain) < SMALLEST.get(measure, SAME_FIGURE):
        return False
    return gain > 0 or (found.is_tested and not found.low <= held <= found.high)


def _long_break(tx: AthleteTransaction) -> tuple[dt.date, int] | None:
    """The first day back and the days off, for someone who has lately begun to train again."""
    first = tx.today - FRESH_FOR
    trained = tx.athlete.activities.exclude(sport__in=NOT_TRAINING)
    if not (days := list(trained.filter(date__range=(first, tx.today)).dates("date", "day"))):
        return None
    before = trained.filter(date__lt=first).order_by("date").values_list("date", flat=True).last()
    back = Comebacks(tx.athlete, days, before, holidays_of(tx.athlete)).on(tx.today, [])
    if back and back.days_off >= LONG_BREAK and (day := tx.today - back.days * DAY) in days:
        return day, back.days_off
    return None


def _offer_less(
    tx: AthleteTransaction, measure: Measure, sport: str, back_on: dt.date, days_off: int
) -> None:
    held = tx.athlete.thresholds.filter(measure=measure).order_by("since").last()
    if held is None or held.since > back_on - LONG_BREAK * DAY:
        return
    lost = min(LOST_A_WEEK * days_off / 7, MOST_LOST)
    is_pace = measure in thresholds.PACES
    value, *ends = (
        held.value / (1 - OF_SPEED * share) if is_pace else held.value * (1 - share)
        for share in (lost, lost / 2, 1.5 * lost)
    )
    wanted = _wanted(measure, sport, value, min(ends), max(ends), since=tx.today + DAY)
    if not _proposals(tx, like=wanted, entry__about__gte=back_on):
        reasons = [
            f"You are back after {days_off // 7} weeks without training.",
            "This is what such a break usually costs. Your next hard efforts will correct it.",
        ]
        _propose(tx, wanted, reasons, key=f"back:{back_on}")
