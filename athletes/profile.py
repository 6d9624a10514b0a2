"""Changing an athlete's settings."""

import copy
import datetime as dt
from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from agentlog.content import Content, Fact, Origin, Sentence, statement
from agentlog.kinds import Kind
from athletes.accounts import check_email_is_free
from athletes.coaches import links_to, retime_digest
from athletes.jobs import JobKind
from athletes.login import forget_old_addresses
from athletes.models import Athlete, Mode
from athletes.transactions import Refused, atomic_for

LIMITS = {
    "weekly_hours": (0, 40),
    "starting_fitness": (0, 200),
    "form_threshold": (-60, -5),
    "lead_minutes": (0, 180),
    "veto_hours": (0, 168),
    # Baselines read 60 days, and a wearable's first sync fetches 90.
    "retention_days": (90, 3650),
}
PERSONAL = ("sex", "cycle_allowance")
IN_ORDER = {
    ("morning_time", "audit_time"): "The audit must come later than the morning call.",
    ("recheck_from", "recheck_until"): "Re-checks must end later than they begin.",
    ("train_from", "train_until"): "The finish must be later than the start.",
}


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


def change_settings(athlete: Athlete, values: Mapping[str, Any], origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        changed = {name: new for name, new in values.items() if getattr(athlete, name) != new}
        if not changed:
            return
        check_changes(athlete, changed)

        before = {name: _shown(athlete, name) for name in changed}
        if "weekly_hours" in changed:
            athlete.weekly_hours_stated_on = tx.today
        for name, value in changed.items():
            setattr(athlete, name, value)
        athlete.save(update_fields=[*changed, "weekly_hours_stated_on"])
        if "email" in changed:
            forget_old_addresses(athlete)
        if "timezone" in changed:
            retime_digest(athlete)

        seen = tuple(_difference(athlete, name, before[name]) for name in changed)
        summary = f"Settings changed: {', '.join(map(_label, changed))}."
        headline = Sentence(summary, biometric="cycle_allowance" in changed)
        entry = tx.log(Kind.SETTINGS, Content(headline, "Settings changed.", seen=seen))
        if athlete.onboarded_at:
            tx.reset_next_tick()
            tx.queue(JobKind.INPUTS_CHANGED, entry)
            tx.enqueue_once(JobKind.PLAN_CHANGED)
            if "sex" in changed:
                tx.queue(JobKind.THRESHOLDS_CHANGED, entry)


def check_changes(athlete: Athlete, changed: Mapping[str, Any]) -> None:
    """Raises Refused. It changes nothing."""
    wanted = copy.copy(athlete)
    for name, value in changed.items():
        _check(athlete, name, value)
        setattr(wanted, name, value)
    for (earlier, later), problem in IN_ORDER.items():
        is_touched = earlier in changed or later in changed
        if is_touched and getattr(wanted, later) <= getattr(wanted, earlier):
            raise Refused(problem)


def describe_changes(athlete: Athlete, values: Mapping[str, Any]) -> list[str]:
    wanted = Athlete(**values)
    return [
        f"{_label(name)} from {_shown(athlete, name)} to {_shown(wanted, name)}"
        for name, value in values.items()
        if getattr(athlete, name) != value
    ]


def start_coaching(athlete: Athlete, origin: Origin) -> None:
    """End onboarding. From here on the scheduler makes this athlete's calls."""
    with atomic_for(athlete, origin) as tx:
        if athlete.onboarded_at:
            return
        athlete.onboarded_at = tx.now
        athlete.save(update_fields=["onboarded_at"])
        tx.reset_next_tick()
        summary = (
            f"Coaching started: a call at {athlete.morning_time:%H:%M} and an audit at "
            f"{athlete.audit_time:%H:%M} each day, {athlete.timezone} time."
        )
        tx.log(Kind.SETTINGS, statement(summary))


def _check(athlete: Athlete, name: str, value: Any) -> None:
    try:
        _field(name).clean(value, athlete)
    except ValidationError as problem:
        raise Refused(f"{capfirst(_label(name))}: {problem.messages[0]}") from None
    if name == "timezone" and value not in time_zones():
        raise Refused(f"{value!r} is not a time zone. Use a name such as Europe/Paris.")
    if name == "mode" and value == Mode.SUPERVISED and not links_to(athlete).exists():
        raise Refused("Changes can wait for a coach only once you have one. Invite a coach first.")
    if name == "email":
        check_email_is_free(value, athlete)
    if name in LIMITS and value is not None:
        low, high = LIMITS[name]
        if not low <= value <= high:
            raise Refused(f"{capfirst(_label(name))} must be between {low} and {high}.")


def _difference(athlete: Athlete, name: str, before: str) -> Fact:
    change = f"{before} → {_shown(athlete, name)}"
    return Fact(capfirst(_label(name)), change, biometric=name in PERSONAL)


def _field(name: str) -> Any:
    return Athlete._meta.get_field(name)


def _label(name: str) -> str:
    return str(_field(name).verbose_name)


def _shown(athlete: Athlete, name: str) -> str:
    value = getattr(athlete, name)
    if value in (None, "", {}, []):
        return "not set"
    if isinstance(value, dict | list):
        return _flattened(value)
    if isinstance(value, dt.time):
        return f"{value:%H:%M}"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | float):
        return f"{value:g}"
    return str(dict(_field(name).flatchoices).get(value, value))


def _flattened(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key.replace('_', ' ')} {_flattened(each)}" for key, each in value.items()]
    return (", ".join(value) or "none") if isinstance(value, list) else str(value)
