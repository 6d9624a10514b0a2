"""Adding a row that may be there already, in one statement."""

from django.db import connection
from django.db.models import Model


def insert_if_new(row: Model) -> bool:
    """Whether it was new. Django can ignore a conflict too, but does not say if there was one."""
    quoted = connection.ops.quote_name
    values = {
        field.column: field.get_db_prep_save(getattr(row, field.attname), connection)
        for field in row._meta.concrete_fields
        if field.column and not field.primary_key
    }
    columns, blanks = ", ".join(map(quoted, values)), ", ".join("%s" for _ in values)
    insert = f"INSERT INTO {quoted(row._meta.db_table)} ({columns}) VALUES ({blanks})"
    with connection.cursor() as cursor:
        cursor.execute(f"{insert} ON CONFLICT DO NOTHING", [*values.values()])
        return bool(cursor.rowcount)
