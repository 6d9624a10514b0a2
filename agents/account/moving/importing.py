"""Everything is read, checked and numbered first. Then one transaction stores it, or nothing."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db import DataError, IntegrityError, models, transaction

from agentlog.content import Origin
from agentlog.models import Chain
from agents.account.moving import archive, entries, rows, settling, tables
from agents.account.moving.errors import Damaged
from athletes import profile
from athletes.models import Athlete
from athletes.transactions import Refused
from training.models import Workout

# Few, because a row may hold a ride's samples.
STORED_AT_ONCE = 100
CHECKED_SETTINGS = ("timezone", "email", *profile.LIMITS, *sum(profile.IN_ORDER, ()))
# What comes of reading JSON that is of another shape than was stored.
MALFORMED = (TypeError, ValueError, LookupError, AttributeError)

Built = dict[type[models.Model], list[Any]]


@dataclass(frozen=True)
class Imported:
    athlete: Athlete
    warnings: list[str]


def import_account(
    path: Path, origin: Origin, *, name: str | None = None, email: str | None = None
) -> Imported:
    export = archive.read(path)
    given = {"username": name, "email": email and email.lower()}
    export.tables["athlete"][0] |= {key: new for key, new in given.items() if new is not None}
    dropped = rows.drop_orphans(export.tables)
    built = _build(export)

    chain = Chain(export.entries[0].chain_id, len(export.entries), export.head)
    (athlete,) = built[Athlete]
    athlete.chain = chain
    athlete.set_unusable_password()
    _check_workouts(built[Workout])
    try:
        with transaction.atomic():
            _check_account(athlete)
            chain.save(force_insert=True)
            for model, each in built.items():
                model._base_manager.bulk_create(each, STORED_AT_ONCE)
            settling.settle(athlete, export, origin)
    except MALFORMED as problem:
        raise Damaged(f"a record holds what Soigneur cannot use ({problem!r:.100})") from None
    except (IntegrityError, DataError) as problem:
        raise Damaged(f"its records cannot be stored ({str(problem).splitlines()[0]})") from None

    warnings = list(export.warnings)
    if dropped:
        counts = ", ".join(f"{what} ({count})" for what, count in dropped.items())
        warnings.append(f"Left out, as the export does not say what they belong to: {counts}.")
    return Imported(athlete, warnings)


def _build(export: archive.Export) -> Built:
    log = entries.Log(export.entries, export.tables.get("agentlogentry", []))
    found = {model: export.tables.get(name, []) for name, model in tables.carried().items()}
    new_ids = {tables.name_of(model): rows.number(model, each) for model, each in found.items()}
    new_ids["agentlogentry"] = log.new_ids
    built: Built = defaultdict(list)
    for row in log.build(new_ids):
        built[type(row)].append(row)
    for model, each in found.items():
        built[model] += rows.build(model, each, new_ids)
    return built


def _check_account(athlete: Athlete) -> None:
    if not athlete.username:
        raise Refused("The account has no name. Give it one with --name.")
    if Athlete.objects.filter(username__iexact=athlete.username).exists():
        raise Refused(f"The name {athlete.username} is taken. Give another with --name.")
    if owner := Athlete.objects.filter(chain=athlete.chain_id).first():
        raise Refused(f"This account is already on this site, as {owner.username}.")
    profile.check_changes(athlete, {name: getattr(athlete, name) for name in CHECKED_SETTINGS})


def _check_workouts(workouts: list[Workout]) -> None:
    """Nearly every page and call reads them, and the database cannot check what they hold."""
    for workout in workouts:
        try:
            str(workout.current), str(workout.original)
        except MALFORMED:
            raise Damaged(f"the workout of {workout.date} cannot be read") from None
