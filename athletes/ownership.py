"""Whose a row is, found by following foreign keys, so that a new table is covered from the start.

Each app's `personal_data` module builds its part of exporting and erasing an account on this.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, TypeVar

from django.apps import apps
from django.db import models
from pydantic_core import to_json

from athletes.models import Athlete
from config.pacing import Pace

# A path in the export, and what is written there.
File = tuple[str, Iterable[bytes]]
Row = TypeVar("Row", bound=models.Model)

BATCH = 200
# Few, because a row may hold a ride's samples.
ERASED_AT_ONCE = 50
# A field with such a name is never exported, whether or not anybody thought to withhold it.
SECRET = re.compile(r"secret|password|hash|(^|_)token$")


def path_to_owner(model: type[models.Model]) -> str | None:
    """The lookup that leads to the athlete. None if there is none, or if it is not clear whose."""
    if model is Athlete:
        return "pk"
    parents = {
        field.name: field.related_model
        for field in model._meta.fields
        if field.remote_field and field.remote_field.on_delete is models.CASCADE
        if isinstance(field.related_model, type) and field.related_model is not model
    }
    if people := [name for name, parent in parents.items() if parent is Athlete]:
        return people[0] if len(people) == 1 else "athlete" if "athlete" in people else None
    for name, parent in parents.items():
        if not model._meta.get_field(name).null and (rest := path_to_owner(parent)):
            return f"{name}__{rest}"
    return None


def owned_models(app: str) -> list[type[models.Model]]:
    """Parents come before their children."""
    found = apps.get_app_config(app).get_models(include_auto_created=True)
    return [model for model in found if not model._meta.proxy and path_to_owner(model)]


def rows_of(athlete: Athlete, model: type[Row]) -> models.QuerySet[Row]:
    return model._base_manager.filter(**{str(path_to_owner(model)): athlete.pk})


def in_batches(rows: models.QuerySet[Row], size: int = BATCH) -> Iterator[Row]:
    """Not `iterator`, because on SQLite an open cursor would keep every writer waiting."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), size):
        yield from rows.filter(pk__in=ids[start : start + size])


def export_tables(athlete: Athlete, app: str, *, withheld: Collection[str]) -> Iterator[File]:
    """A file of JSON Lines for each table. `withheld` names models, and fields as Model.field."""
    for model in owned_models(app):
        names = [
            field.attname
            for field in model._meta.fields
            if not SECRET.search(field.name) and f"{model.__name__}.{field.name}" not in withheld
        ]
        rows = rows_of(athlete, model).only(*names).order_by("pk")
        if model.__name__ not in withheld and rows.exists():
            yield f"records/{model._meta.model_name}.jsonl", _lines(rows, names)


def erase_tables(athlete: Athlete, app: str, *, kept: Collection[type[models.Model]] = ()) -> None:
    """In short transactions, so that nobody else waits for long. It can be run again."""
    pace = Pace()
    for model in reversed(owned_models(app)):
        rows = rows_of(athlete, model).order_by().values_list("pk", flat=True)
        while model not in kept and (ids := list(rows[:ERASED_AT_ONCE])):
            with pace:
                model._base_manager.filter(pk__in=ids).only("pk").delete()


def values_of(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _lines(rows: models.QuerySet[Any], names: list[str]) -> Iterator[bytes]:
    for row in in_batches(rows):
        yield to_json(values_of(row, names), bytes_mode="base64") + b"\n"
