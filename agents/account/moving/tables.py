"""Which tables move with an account: every one that it owns, unless it is named here."""

from typing import Any

from django.db import connection, models, transaction

from athletes.ownership import owned_models

# Rows as an export has them, by the name of their model in lower case.
Row = dict[str, Any]
Tables = dict[str, list[Row]]

APPS = ("athletes", "training", "agents")
LEFT_BEHIND = {
    # Rights, and dealings with the old site's other people.
    *("Athlete_groups", "Athlete_user_permissions", "ApiToken", "Invitation", "Incident"),
    *("CoachLink", "CoachInvitation", "DataAccess", "Assignment"),
    # Connections, and what mirrors a service.
    *("Connection", "BusyTime", "CalendarEvent", "RemoteWorkout"),
    # The old site's work.
    *("Job", "Lease", "Run", "Submission", "ModelCall"),
    # An export lacks the steps, and without them an undo would take back only part of an import.
    *("Import", "ImportedFile", "ImportStep"),
}


def owned() -> dict[str, type[models.Model]]:
    return {name_of(model): model for app in APPS for model in owned_models(app)}


def carried() -> dict[str, type[models.Model]]:
    return {name: model for name, model in owned().items() if model.__name__ not in LEFT_BEHIND}


def name_of(model: type[models.Model]) -> str:
    return str(model._meta.model_name)


def parents_of(model: type[models.Model]) -> dict["models.ForeignKey[Any]", str]:
    keys = (field for field in model._meta.fields if isinstance(field, models.ForeignKey))
    return {key: name_of(key.related_model) for key in keys if key.name != "chain"}


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
    """In rising order. Rows and entries name each other, so their ids must be known beforehand."""
    table = model._meta.db_table
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, count],
            )
            return sorted(each for (each,) in cursor.fetchall())
        cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0] or 0
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + count])
        return list(range(last + 1, last + count + 1))
