"""Queries whose SQL is written once, since Django takes longer to write one than to run it.

Only the SQL is kept: every call asks the database. Decorate a function that returns a queryset.
It is run once, with placeholders, so it may only filter by its positional arguments or test them
for None. Keyword arguments reach it as they are, and each value of them has SQL of its own.
"""

import datetime as dt
import uuid
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    DateField,
    DateTimeField,
    Expression,
    F,
    Field,
    Model,
    QuerySet,
    UUIDField,
)

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

# The types that an argument, or each member of a collection, may have besides str and int.
FIELDS: dict[type, "Field[Any, Any]"] = {
    dt.date: DateField(),
    dt.datetime: DateTimeField(),
    uuid.UUID: UUIDField(),
}


def compiled(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """For model instances. The queryset may use `select_related`, and `defer` its own fields."""
    return _written_once(build, _Instances)


def compiled_values(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[dict[str, Any]]]:
    """For a queryset that ends in `values(name=expression, ...)`."""
    return _written_once(build, _Values)


def _written_once(build: Callable[..., Any], kind: Any) -> Callable[..., list[Any]]:
    @lru_cache(maxsize=32)
    def written(are_none: tuple[bool, ...], **constants: Any) -> Any:
        places = (None if is_none else _Placeholder(n) for n, is_none in enumerate(are_none))
        return kind(build(*places, **constants))

    @wraps(build)
    def run(*arguments: Any, **constants: Any) -> list[Any]:
        return list(written(tuple(each is None for each in arguments), **constants).run(arguments))

    return run


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Values:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        sql, self.parameters = queryset.query.sql_with_params()
        # It is formatted twice: here for the collections, and then by the driver.
        self.sql = sql.replace("%%", "%%%%")
        self.columns, db = queryset.query.annotation_select, connections[DEFAULT_DB_ALIAS]
        self.converters = [
            (position, column, convert)
            for position, column in enumerate(self.columns.values())
            for convert in (*db.ops.get_db_converters(column), *column.get_db_converters(db))
        ]

    def run(self, arguments: Sequence[Any]) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows(arguments))

    def rows(self, arguments: Sequence[Any]) -> Iterator[list[Any]]:
        db = connections[DEFAULT_DB_ALIAS]
        groups = [
            _adapted(arguments[each.position], db) if isinstance(each, _Placeholder) else [each]
            for each in self.parameters
        ]
        # A collection takes a mark for each of its members. Nothing is `IN (NULL)`.
        sql = self.sql % tuple(", ".join(["%s"] * len(group)) or "NULL" for group in groups)
        with db.cursor() as cursor:
            cursor.execute(sql, [each for group in groups for each in group])
            found = cursor.fetchall()
        for row in map(list, found):
            for position, column, convert in self.converters:
                row[position] = convert(row[position], column, db)
            yield row


def _adapted(argument: Any, db: Any) -> list[Any]:
    is_several = isinstance(argument, Collection) and not isinstance(argument, str)
    values = argument if is_several else [argument]
    return [
        v if isinstance(v, str | int) else FIELDS[type(v)].get_db_prep_value(v, db) for v in values
    ]


class _Instances:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        query: Any = queryset.query
        deferred, is_defer = query.deferred_loading
        if query.annotations or not is_defer:
            raise TypeError("A compiled query for instances cannot use `annotate` or `only`.")
        paths: list[str] = []
        self.table = _Table(queryset.model, query.select_related or {}, deferred, "", paths)
        self.values = _Values(queryset.values(**{f"_{n}": F(path) for n, path in enumerate(paths)}))

    def run(self, arguments: Sequence[Any]) -> Iterator[Model | None]:
        return map(self.table.instance_in, self.values.rows(arguments))


class _Table:
    """Where one model's fields lie in a row. It adds the paths of those to `paths`."""

    def __init__(
        self,
        model: type[Model],
        related: Mapping[str, Any],
        deferred: Collection[str],
        prefix: str,
        paths: list[str],
    ) -> None:
        fields = [each for each in model._meta.concrete_fields if each.name not in deferred]
        self.model, self.names = model, [each.attname for each in fields]
        self.columns = slice(len(paths), len(paths) + len(fields))
        self.pk = len(paths) + fields.index(model._meta.pk)
        paths += [prefix + name for name in self.names]
        self.related: list[tuple[Any, _Table]] = []
        for name, further in related.items():
            field: Any = model._meta.get_field(name)
            table = _Table(field.related_model, further, (), f"{prefix}{name}__", paths)
            self.related.append((field, table))

    def instance_in(self, row: list[Any]) -> Model | None:
        if row[self.pk] is None:
            return None
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.columns])
        for field, table in self.related:
            field.set_cached_value(instance, table.instance_in(row))
        return instance
