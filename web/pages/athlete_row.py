"""Many small facts about one athlete, each a subquery, in a single query."""

from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

from athletes.models import Athlete


class RowQuery:
    """Keep one and ask it often: Django takes far longer to write the SQL than it takes to run."""

    def __init__(self, **columns: Any) -> None:
        query = Athlete.objects.filter(pk=0).values(**columns).query
        self.columns = query.annotation_select
        # The last parameter is the athlete's id.
        self.sql, (*self.parameters, _) = query.sql_with_params()

    def row_of(self, athlete: Athlete) -> dict[str, Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [*self.parameters, athlete.pk])
            row = dict(zip(self.columns, cursor.fetchone(), strict=True))
        for name, column in self.columns.items():
            for convert in connection.ops.get_db_converters(column):
                row[name] = convert(row[name], column, connection)
        return row


def any_of(rows: QuerySet[Any], owner: str = "athlete") -> Exists:
    """Whether any of these rows is the athlete's."""
    return Exists(rows.filter(**{owner: OuterRef("pk")}))
