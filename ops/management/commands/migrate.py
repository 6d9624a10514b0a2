from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from athletes.models import Athlete
from athletes.transactions import Refused
from ops.backups import automatic


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if automatic.is_on() and not only_looks and _would_change_accounts():
            try:
                path = automatic.make_before_migrating(timezone.now())
            except Refused as refusal:
                raise CommandError(
                    f"Nothing was migrated, because no backup could be made first. {refusal} "
                    "To go without, set SOIGNEUR_BACKUPS=0."
                ) from None
            self.stderr.write(f"Backed up to {path} before migrating.", str)
        super().handle(*args, **options)


def _would_change_accounts() -> bool:
    if Athlete._meta.db_table not in connection.introspection.table_names():
        return False
    executor = MigrationExecutor(connection)
    is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(is_behind) and Athlete.objects.exists()
