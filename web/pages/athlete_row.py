"""Many small facts about one athlete, each a subquery, in a single query."""

from typing import Any

from django.db.models import QuerySet

from athletes.models import Athlete

Rows = QuerySet[Any, Any]


def athlete_row(athlete_id: int, /, **columns: Any) -> Rows:
    """Filter an `Exists` by the id, since PostgreSQL plans one with an `OuterRef` twice."""
    return Athlete.objects.filter(pk=athlete_id).values(**columns)
