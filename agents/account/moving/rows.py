"""An export's records as rows of this site, checked and with new ids, but not yet stored."""

import base64
import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from agentlog import renumbering
from agentlog.renumbering import NewIds
from agents.account.moving import tables
from agents.account.moving.errors import Damaged, FromLaterRelease
from agents.account.moving.tables import Row, Tables
from athletes.models import Athlete
from athletes.ownership import SECRET
from config.encryption import EncryptedBytesField, EncryptedJSONField

# This site decides these, whatever the export says.
DECIDED_HERE: dict[type[models.Model], set[str]] = {
    Athlete: {"is_staff", "is_superuser", "is_active", "last_login", "date_joined", "next_tick_at"}
}


def drop_orphans(found: Tables) -> Counter[str]:
    """Takes out each row whose parent the export lacks, and counts them by what they are."""
    dropped: Counter[str] = Counter()
    while True:
        before = dropped.total()
        ids = {name: {row["id"] for row in rows} for name, rows in found.items()}
        for name, model in tables.carried().items():
            for key, parent in tables.parents_of(model).items():
                if key.null or not (rows := found.get(name)):
                    continue
                parents = ids.get(parent, set())
                found[name] = [row for row in rows if _id(row.get(key.attname)) in parents]
                dropped[str(model._meta.verbose_name)] += len(rows) - len(found[name])
        if dropped.total() == before:
            return +dropped


def number(model: type[models.Model], rows: list[Row]) -> dict[str, int]:
    """In the same order, which settles ties in many places. Stand-in ids count downwards."""
    old = sorted((row["id"] for row in rows), key=abs)
    return dict(zip(map(str, old), tables.reserve_ids(model, len(old)), strict=True))


def build(model: type[models.Model], rows: list[Row], new_ids: NewIds) -> Iterator[Any]:
    name, renumber = tables.name_of(model), renumbering.by(new_ids)
    fields = {field.attname: field for field in model._meta.fields}
    parents = {key.attname: parent for key, parent in tables.parents_of(model).items()}
    ignored = {"id", "chain_id", *DECIDED_HERE.get(model, ()), *filter(SECRET.search, fields)}
    for row in rows:
        if unknown := row.keys() - fields.keys():
            raise FromLaterRelease(f"the field {name}.{min(unknown)} is unknown here")
        values = {}
        for column in row.keys() - ignored:
            if column in parents:
                values[column] = new_ids.get(parents[column], {}).get(str(row[column]))
                continue
            try:
                values[column] = renumbering.in_json(
                    clean(fields[column], row[column]), renumber, column
                )
            except ValidationError as problem:
                raise Damaged(f"{name} {row['id']}, {column}: {problem.messages[0]}") from None
        yield model(pk=new_ids[name][str(row["id"])], **values)


def clean(field: "models.Field[Any, Any]", value: Any) -> Any:
    """As strict on SQLite as PostgreSQL would be. Raises ValidationError."""
    if value is None or (value == "" and isinstance(field, models.CharField | models.TextField)):
        if value is None and not field.null:
            raise ValidationError("It cannot be null.")
        return value
    if isinstance(field, models.JSONField | EncryptedJSONField):
        if field.default in (list, dict, str) and not isinstance(value, field.default):
            raise ValidationError(f"It should be a {field.default.__name__}.")
        return value
    try:
        if isinstance(field, models.BinaryField | EncryptedBytesField):
            return value if isinstance(value, bytes) else base64.urlsafe_b64decode(value)
        value = field.clean(value, None)
    except (TypeError, ValueError, OverflowError):
        raise ValidationError("It is of the wrong type.") from None
    if not _is_possible(value):
        raise ValidationError("No site could have stored this value.")
    return value


def _is_possible(value: Any) -> bool:
    match value:
        case str():
            return "\0" not in value
        case float():
            return math.isfinite(value)
        case dt.datetime() if value.tzinfo is None:
            return False
        case dt.date():
            # Nearer the calendar's ends, adding days to it could overflow.
            return 100 <= value.year <= 9900
        case dt.time():
            return value.tzinfo is None
    return True


def _id(value: Any) -> int | None:
    return value if type(value) is int else None
