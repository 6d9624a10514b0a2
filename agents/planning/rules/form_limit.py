"""Where a plan would take form past the athlete's limit, and what to shorten instead."""

import math
from collections.abc import Iterator, Sequence

from agents.phrases import day_name, signed
from agents.planning.rules.checks import Day, Finding, Session, repaired, shortened
from agents.planning.rules.repair import LEAST_SHARE, importance
from agents.planning.rules.season.ledger import form_cost
from training.dates import DAY
from training.metrics import fitness
from training.metrics.workouts import Prescription

# Training from before then has little left to give back.
DAYS_THAT_GIVE = 7
LEAST_EASY_SHARE = 0.5


def overloads(
    days: Sequence[Day], so_far: fitness.Day, limit: float, *, in_turn: bool = True
) -> list[Finding]:
    """One finding for each spell past the limit. `so_far` is the first day, with what is done."""
    findings, index = [], 0
    forms = _forms(days, so_far)
    while index < len(days):
        if not _is_too_much(days[index], forms[index], limit):
            index += 1
            continue
        end = next((n for n in range(index, len(days)) if forms[n] >= limit), len(days))
        spell = [n for n in range(index, end) if _is_too_much(days[n], forms[n], limit)]
        repair = _lightened(days[:end], so_far, limit, spell)
        ids = tuple(each.id for n in spell for each in _to_do(days[n]))
        first, last = days[index].date + DAY, days[spell[-1]].date + DAY
        text = (
            f"Form would be past your limit of {signed(limit)} "
            + (
                f"on {day_name(first)}"
                if first == last
                else f"from {day_name(first)} to {day_name(last)}"
            )
            + f", as low as {signed(math.floor(min(forms[n] for n in spell)))}."
        )
        findings.append(Finding("form", days[index].date, ids, text, repair))
        if in_turn:
            days = repaired(days, repair)
            forms = _forms(days, so_far)
        index = spell[-1] + 1
    return findings


def _to_do(day: Day) -> list[Session]:
    return [each for each in day.sessions if each.workout.minutes and not each.is_done]


def _forms(days: Sequence[Day], so_far: fitness.Day) -> list[float]:
    """At the end of each day, which is what the next morning's call sees."""
    first, *rest = (sum(each.workout.load for each in _to_do(day)) for day in days)
    curve = [fitness.topped_up(so_far, first)]
    for load in rest:
        curve.append(fitness.after(curve[-1], load))
    return [day.form for day in curve]


def _is_too_much(day: Day, form: float, limit: float) -> bool:
    """A race is meant to tire, and a recovery day is already the cure."""
    workouts = [each.workout for each in _to_do(day)]
    is_training = any(importance(each) > 1 for each in workouts)
    return form < limit and is_training and all(each.kind != "race" for each in workouts)


def _lightened(
    days: Sequence[Day], so_far: fitness.Day, limit: float, spell: list[int]
) -> dict[int, Prescription]:
    repair: dict[int, Prescription] = {}
    for index in spell:
        until = days[: index + 1]
        for session, days_before, least in _giving(until):
            if (short := limit - _forms(repaired(until, repair), so_far)[-1]) <= 0:
                break
            now = repair.get(session.id, session.workout)
            if now.load and now.minutes > least:
                share = 1 - short / form_cost(days_before) / now.load
                new = shortened(now, max(int(share * now.minutes), least))
                if new.load < now.load and (new.minutes or not least):
                    repair[session.id] = new
    return repair


def _giving(days: Sequence[Day]) -> Iterator[tuple[Session, int, int]]:
    """In order, each with how many days back it is and the least minutes that it keeps."""
    open_ = []
    for back, day in enumerate(reversed(days[-DAYS_THAT_GIVE:])):
        # Nothing before a race is to blame for what comes after it.
        if any(each.workout.kind == "race" for each in day.sessions):
            break
        open_ += [(each, back) for each in _to_do(day) if not each.is_fixed]
    open_.sort(key=lambda pair: (pair[0].workout.is_key, pair[1]))
    for each, back in open_:
        share = LEAST_SHARE if each.workout.is_key else LEAST_EASY_SHARE
        if importance(each.workout) > 1:
            yield each, back, 5 * math.ceil(share * each.workout.minutes / 5)
    # Twice, since what is cut from intervals is not cut in proportion.
    yield from ((each, 0, 0) for each, back in open_ * 2 if back == 0)
