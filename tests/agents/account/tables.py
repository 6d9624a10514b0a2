"""Which tables make up an account. A test fails on any table that is not accounted for here."""

from django.apps import apps

from agentlog import personal_data as log
from athletes.ownership import owned_models

# Their rows are exported and erased by each app's `personal_data` module.
OWN_APPS = ("athletes", "training", "agents")
# Credentials and the admin's history. They go with the athlete's row, and are never exported.
LIBRARY_APPS = ("account", "mfa", "admin")
# Erased by `athletes.personal_data`, which looks inside each.
SEARCHED = {"sessions.Session"}
# They hold nothing about any one person.
SITE_WIDE = {
    *("athletes.Breaker", "athletes.KeyCheck", "athletes.Heartbeat", "athletes.Quota"),
    *("athletes.SwitchChange", "agents.Experiment", "agents.Total"),
    *("auth.Group", "auth.Group_permissions", "auth.Permission", "contenttypes.ContentType"),
}


def uncovered() -> list[str]:
    installed = [app for app in (*OWN_APPS, *LIBRARY_APPS) if app in apps.app_configs]
    covered = {model for app in installed for model in owned_models(app)}.union(log.MODELS)
    tables = [model for model in apps.get_models(include_auto_created=True) if model not in covered]
    return sorted({t._meta.label for t in tables if not t._meta.proxy} - SEARCHED - SITE_WIDE)
