from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from agentlog import triggers


class AgentLogConfig(AppConfig):
    name = "agentlog"

    def ready(self) -> None:
        # SQLite rebuilds a table to alter it, which silently drops its triggers and trips over
        # those of other tables. So they stand outside the migrations.
        pre_migrate.connect(_before_migrating, sender=self)
        post_migrate.connect(_after_migrating, sender=self)


def _before_migrating(plan: list[Any], **_: Any) -> None:
    if any(migration.app_label == "agentlog" for migration, _backwards in plan):
        triggers.drop()


def _after_migrating(**_: Any) -> None:
    triggers.install()
